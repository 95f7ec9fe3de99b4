package review

import (
	"fmt"

	"toposweep/explorer"
)

// Covered says how many shapes a run looked at.
func Covered(c explorer.Coverage) string {
	return fmt.Sprintf("Considered %s and evaluated %s.", Count(c.Considered, "shape"), Text(int64(c.Evaluated)))
}

// Uncovered says what a run's search had to leave, and how to get it.
func Uncovered(c explorer.Coverage) (warnings []string) {
	for _, size := range c.Unsearched {
		warnings = append(warnings, fmt.Sprintf("the shapes for %s endpoints did not fit the memory budget, so only their spread was evaluated; raise --memory to search them", Text(size)))
	}
	if c.Unsettled == 0 {
		return warnings
	}
	lead := "far"
	if c.Doubt < 1 {
		lead = fmt.Sprintf("up to %.0f%%", 100*c.Doubt)
	}
	return append(warnings, fmt.Sprintf(`the search ran out of effort with %s untried, which by its most hopeful estimates may be %s ahead of a front; fewer families leave more for each, and effort = "exact" has no limit`,
		Count(c.Unsettled, "shape"), lead))
}

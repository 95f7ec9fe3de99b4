package review

import (
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/routing"
)

// AdaptiveCaveat is the sentence to go with these rows' calculated throughputs. It is empty if none of their routings is adaptive.
func AdaptiveCaveat(rows []*explorer.Result) string {
	var routings []string
	for _, r := range rows {
		if r.Adaptive != nil && *r.Adaptive && r.Routing != nil && !slices.Contains(routings, *r.Routing) {
			routings = append(routings, *r.Routing)
		}
	}
	if routings == nil {
		return ""
	}
	slices.Sort(routings)
	return "For " + strings.Join(routings, ", ") + ": " + routing.AdaptiveCaveat + "."
}

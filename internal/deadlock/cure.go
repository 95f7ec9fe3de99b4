package deadlock

import (
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// Cures names the other routings that are proved free on this network with so
// many VCs. Each gets only a quick check. Detours are left out: they need more VCs than their legs.
func (c *Checker) Cures(vcs int) ([]string, error) {
	budget := c.Budget
	budget.Effort = min(budget.Effort, work.Quick)
	var names []string
	for _, spec := range routing.All() {
		r, err := spec.For(vcs).New(budget, c.g)
		if err != nil || spec.Name() == c.traits.Name || r.Traits().Detour != nil {
			continue
		}
		verdict, err := NewChecker(budget, c.g, r).Verdict(vcs)
		if err != nil {
			return nil, err
		}
		if verdict.Outcome == Free {
			names = append(names, spec.Name())
		}
	}
	return names, c.Context.Err()
}

package distance

import (
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// Rehearse plans the exact search of a connected network with no shortcut, and
// keeps an evenly spread part with about so many sources. It returns a function
// that runs that part, and its share of the whole. It lets benchmarks time a
// search that takes minutes.
func Rehearse(g *graph.Graph, sources int) (run func() error, share float64) {
	b, n := work.Alone(work.Exact), newNetwork(g).study()
	all := n.sources()
	p := n.cheapestPlan(b, all)
	whole := len(p.batches)
	part := min(whole, max(1, sources*whole/all.count))
	return func() error {
		_, err := p.runItems(b, part, evenly(part, whole), nil)
		return err
	}, float64(part) / float64(whole)
}

// evenly picks the middle of each of so many parts of a whole.
func evenly(parts, whole int) func(i int) int {
	return func(i int) int { return (2*i + 1) * whole / (2 * parts) }
}

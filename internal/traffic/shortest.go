package traffic

import (
	"cmp"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

func carryShortest(b work.Budget, g *graph.Graph, r routing.Routing, d *demand.Demand) (carried, error) {
	return carryByDestination(b, g, r, d, func(reduced *demand.Demand) []engine { return shortestEngines(g, reduced) })
}

// shortestEngines lists the engines that are worth a trial, the likeliest first.
func shortestEngines(g *graph.Graph, d *demand.Demand) []engine {
	lanes, pairs := laneEngine(g, d, kernels()[0]), pairEngine(g, d)
	switch sources := d.Pairs / float64(len(d.Destinations)); {
	case len(d.Destinations) <= 2:
		return []engine{pairs}
	case 16*sources > float64(g.Routers()) || g.Routers() < 256:
		return []engine{lanes}
	}
	if l := latticeOf(g); l != nil {
		return []engine{l.engine(d), lanes}
	}
	return []engine{pairs, lanes}
}

// sample is a way to estimate a load. Its run may return errUnfit, where its error turns out too large.
type sample struct {
	operations float64
	run        func() (carried, error)
}

// maxError is the most that a sample of uniform traffic may have.
const maxError = 0.03

// sampleFor returns the sample that is to stand in for an exact load of so many operations, or nil.
func sampleFor(b work.Budget, g *graph.Graph, r routing.Routing, d *demand.Demand, exact float64) *sample {
	var s *sample
	switch {
	case routing.PathsOf(r) != routing.EveryShortestHop || prefersExact(b, exact, d.Uniform):
	case d.Shuffled:
		s = walkSample(b, g, d)
	case d.Uniform:
		s = cmp.Or(expanderSample(b, g, d), shuffleSample(b, g, d))
	}
	if s == nil || s.operations >= exact || !b.Allows(s.operations) {
		return nil
	}
	return s
}

// prefersExact says whether an exact load is worth its operations where a sample could stand in.
// That of uniform traffic is worth more, since most figures rest on it.
func prefersExact(b work.Budget, operations float64, uniform bool) bool {
	if uniform {
		return b.Allows(2 * operations)
	}
	return b.Allows(4 * operations)
}

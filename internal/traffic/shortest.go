package traffic

import (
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

// sample is a way to estimate a load, tested to put the busiest channel within 5%.
type sample struct {
	operations float64
	run        func() ([]float64, error)
}

// sampleFor returns nil where no sample is known to be good. Uniform traffic has none:
// even in a random regular network, the busiest channel carries 12 to 35% more than the mean.
func sampleFor(b work.Budget, g *graph.Graph, r routing.Routing, d *demand.Demand) *sample {
	if routing.PathsOf(r) != routing.EveryShortestHop || !d.Shuffled {
		return nil
	}
	return walkSample(b, g, d)
}

// prefersExact says whether an exact load is worth its operations where a sample could stand in.
func prefersExact(b work.Budget, operations float64) bool { return b.Allows(4 * operations) }

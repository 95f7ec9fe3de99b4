package traffic

import (
	"sync"

	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// maxRemembered bounds the loads kept on one graph, beside the uniform one.
const maxRemembered = 3

// carryShortest serves the routings that take every shortest hop. Their loads are
// remembered on the graph: each can take seconds, and is needed again by ugal, by
// Valiant's legs and by the patterns with a uniform share.
func carryShortest(b work.Budget, g *graph.Graph, r routing.Routing, d *demand) (carried, error) {
	if d.name == "" {
		return carryShortestAnew(b, g, r, d)
	}
	type memoryKey struct {
		effort work.Effort
		seed   uint64
	}
	type outcome struct {
		load carried
		err  error
	}
	type memory struct {
		sync.Mutex
		outcomes map[string]outcome
		aimed    int
	}
	m := graph.Derived(g, memoryKey{b.Effort, b.Seed}, func() *memory { return &memory{outcomes: map[string]outcome{}} })
	m.Lock()
	defer m.Unlock()
	if known, ok := m.outcomes[d.name]; ok {
		return known.load, known.err
	}
	load, err := carryShortestAnew(b, g, r, d)
	if work.IsDeclined(err) || err == nil && (d.uniform || m.aimed < maxRemembered) {
		m.outcomes[d.name] = outcome{load, err}
		if err == nil && !d.uniform {
			m.aimed++
		}
	}
	return load, err
}

// carryShortestAnew tries the structures in which a route needs no search.
func carryShortestAnew(b work.Budget, g *graph.Graph, r routing.Routing, d *demand) (carried, error) {
	if s := fanningOf(g); s != nil && b.Allows(s.operations(g, d)) {
		load, err := s.carry(b, g, d)
		return scaled(load, d.scale, byStages), err
	}
	if f := foldingOf(g); f != nil && b.Allows(f.operations(d)) {
		if load, err := f.carry(b, g, d); load != nil || err != nil {
			return scaled(load, d.scale, byTree), err
		}
	}
	if c := cactusOf(g); c != nil && b.Allows(c.operations(d)) {
		load, err := c.carry(b, g, d)
		return scaled(load, d.scale, byRings), err
	}
	return carryByDestination(b, g, r, d)
}

// enginesFor lists the engines that are worth a trial, the likeliest first.
func enginesFor(g *graph.Graph, r routing.Routing, d *demand) []engine {
	if r.Traits().Paths != routing.EveryShortestHop {
		return []engine{enumeration(g, r, d)}
	}
	return shortestEngines(g, d)
}

func shortestEngines(g *graph.Graph, d *demand) []engine {
	lanes, pairs := laneEngine(g, d, spreaders()[0]), pairEngine(g, d)
	switch sources := d.pairs / float64(len(d.destinations)); {
	case len(d.destinations) <= 2:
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
func sampleFor(b work.Budget, g *graph.Graph, r routing.Routing, d *demand) *sample {
	if r.Traits().Paths != routing.EveryShortestHop || !d.shuffled {
		return nil
	}
	return walkSample(b, g, d)
}

// prefersExact says whether an exact load is worth its operations where a sample could stand in.
func prefersExact(b work.Budget, operations float64) bool { return b.Allows(4 * operations) }

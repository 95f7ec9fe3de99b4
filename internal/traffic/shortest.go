package traffic

import (
	"sync"

	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// carryShortest serves the routings that take every shortest hop. Their uniform
// load is remembered on the graph: it can take seconds, and Valiant's legs and
// the patterns with a uniform share need it again.
func carryShortest(b work.Budget, g *graph.Graph, r routing.Routing, d *demand) (carried, error) {
	if !d.uniform {
		return carryShortestAnew(b, g, r, d)
	}
	type uniformKey struct {
		effort work.Effort
		seed   uint64
	}
	type memory struct {
		sync.Mutex
		known bool
		load  carried
		err   error
	}
	m := graph.Derived(g, uniformKey{b.Effort, b.Seed}, func() *memory { return &memory{} })
	m.Lock()
	defer m.Unlock()
	if !m.known {
		m.load, m.err = carryShortestAnew(b, g, r, d)
		m.known = m.err == nil || work.IsDeclined(m.err)
	}
	return m.load, m.err
}

func carryShortestAnew(b work.Budget, g *graph.Graph, r routing.Routing, d *demand) (carried, error) {
	if f := foldingOf(g); f != nil && b.Allows(f.operations(d)) {
		if load, err := f.carry(b, g, d); load != nil || err != nil {
			return scaled(load, d.scale, byTree), err
		}
	}
	return carryByDestination(b, g, r, d)
}

// enginesFor lists the engines that are worth a trial, the likeliest first.
func enginesFor(g *graph.Graph, r routing.Routing, d *demand) []engine {
	if r.Traits().Paths != routing.EveryShortestHop {
		return []engine{enumeration(g, r, d)}
	}
	lanes, pairs := laneEngine(g, d, spreaders()[0]), pairEngine(g, d)
	switch sources := d.pairs / float64(len(d.destinations)); {
	case len(d.destinations) <= 2:
		return []engine{pairs}
	case 16*sources > float64(g.Routers()) || g.Routers() < 256:
		return []engine{lanes}
	}
	return []engine{pairs, lanes}
}

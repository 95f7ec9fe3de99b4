// Up*/down* is every shortest hop in a network with three copies of each router:
// one for packets that may still climb, one for those that have descended, and
// one where packets for that router end.

package traffic

import (
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

func isConnected(g *graph.Graph) bool {
	return len(graph.NewBall(g).Within(0, g.Routers())) == g.Routers()
}

func carryByPhases(b work.Budget, g *graph.Graph, rule routing.Routing, d *demand.Demand) (carried, error) {
	r, climbs := rule.(*routing.UpDown)
	if !climbs || !isConnected(g) {
		return carried{}, errUnfit
	}
	if least := float64(len(d.Destinations)) * float64(g.Routers()) / groupLanes; d.From != nil && !b.Allows(least) {
		return carried{}, tooMuch(b, least)
	}
	copies, origins := copyByPhase(g, r)
	ends := 2 * int32(g.Routers())
	moved := endingAt(d, ends)
	engines := shortestEngines(copies, moved)
	for i := range engines {
		if engines[i].arrange != nil {
			engines[i].arrange = func([]int32) []int32 { return plus(cluster(g, d.Destinations), ends) }
		}
	}
	best, err := choose(b, copies, moved, engines)
	if err != nil {
		return carried{}, err
	}
	if !b.Allows(best.operations) {
		return carried{}, tooMuch(b, best.operations)
	}
	flows, err := best.run(b, copies)
	load := make([]float64, g.Channels())
	for c, origin := range origins {
		if origin >= 0 {
			load[origin] += flows[c]
		}
	}
	return scaled(load, d.Scale, best.method), err
}

// copyByPhase also returns the channel of g that each channel copies, or -1.
func copyByPhase(g *graph.Graph, r *routing.UpDown) (copies *graph.Graph, origins []int32) {
	n := int32(g.Routers())
	channels := g.Channels()*3/2 + 2*g.Routers()
	copies = &graph.Graph{Traits: graph.Traits{OneWay: true}, Offsets: make([]int32, 1, 3*n+1), Targets: make([]int32, 0, channels)}
	origins = make([]int32, 0, channels)
	add := func(from, first int32, climbing bool) {
		for c := g.Offsets[from]; c < g.Offsets[from+1]; c++ {
			if r.Climbs(from, g.Targets[c]) == climbing {
				copies.Targets, origins = append(copies.Targets, first+g.Targets[c]), append(origins, c)
			}
		}
	}
	for node := range 3 * n {
		if node < n {
			add(node, 0, true)
		}
		if node < 2*n {
			add(node%n, n, false)
			copies.Targets, origins = append(copies.Targets, 2*n+node%n), append(origins, -1)
		}
		copies.Offsets = append(copies.Offsets, int32(len(origins)))
	}
	return copies, origins
}

// endingAt adds ends to the number of every destination.
func endingAt(d *demand.Demand, ends int32) *demand.Demand {
	if d.From != nil {
		none := make([]float64, ends)
		return demand.Product(slices.Concat(d.From, none), slices.Concat(none, d.To), d.Scale)
	}
	return &demand.Demand{Scale: d.Scale, Pairs: d.Pairs, Destinations: plus(d.Destinations, ends), Reader: func() func(int32) []demand.Flow {
		read := d.Reader()
		return func(destination int32) []demand.Flow { return read(destination - ends) }
	}}
}

func plus(routers []int32, step int32) []int32 {
	moved := make([]int32, len(routers))
	for i, r := range routers {
		moved[i] = r + step
	}
	return moved
}

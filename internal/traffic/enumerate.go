package traffic

import (
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// enumerator follows the routing's own hops to one destination at a time. It
// lists every place (a router and a phase) that the traffic reaches, and lets
// a place pass its flow on once all hops into it have delivered theirs. Places
// that never get their turn lie on or behind a loop.
type enumerator struct {
	g      *graph.Graph
	r      routing.Routing
	traits routing.Traits
	read   func(int32) []demand.Flow
	goal   routing.Goal
	// slots holds one more than each place's index in places, or 0.
	slots  []int32
	places []place
	steps  []step
	hops   []routing.Hop
	ready  []int32
}

type place struct {
	router, phase int32
	// Its hops are steps[first:end]. So many hops into it are still awaited.
	first, end, awaited int32
	flow                float64
}

type step struct{ channel, weight, to int32 }

func carryByEnumeration(b work.Budget, g *graph.Graph, r routing.Routing, d *demand.Demand) (carried, error) {
	return carryByDestination(b, g, r, d, func(reduced *demand.Demand) []engine { return []engine{enumeration(g, r, reduced)} })
}

func enumeration(g *graph.Graph, r routing.Routing, d *demand.Demand) engine {
	return engine{method: enumerated, width: 1, start: func() worker {
		traits := r.Traits()
		return &enumerator{g: g, r: r, traits: traits, read: d.Reader(), slots: make([]int32, g.Routers()*traits.Phases)}
	}}
}

func (e *enumerator) route(batch []int32, load []float64) (operations float64, err error) {
	destination := batch[0]
	for _, p := range e.places {
		e.slots[p.router*int32(e.traits.Phases)+p.phase] = 0
	}
	e.places, e.steps = e.places[:0], e.steps[:0]
	for _, f := range e.read(destination) {
		for phase := range int32(e.traits.Starts) {
			slot := e.slot(f.Source, phase)
			e.places[slot].flow += f.Amount / float64(e.traits.Starts)
		}
	}
	if err := e.explore(destination); err != nil {
		return 0, err
	}
	operations = float64(30*len(e.places) + 15*len(e.steps))
	if e.traits.Searches {
		operations += float64(3*e.g.Channels()*e.traits.Phases + 2*len(e.places)*(e.g.Channels()/e.g.Routers()))
	}
	return operations, e.pass(destination, load)
}

func (e *enumerator) slot(router, phase int32) int32 {
	slot := &e.slots[router*int32(e.traits.Phases)+phase]
	if *slot == 0 {
		e.places = append(e.places, place{router: router, phase: phase})
		*slot = int32(len(e.places))
	}
	return *slot - 1
}

func (e *enumerator) explore(destination int32) error {
	e.r.Aim(&e.goal, destination)
	for i := 0; i < len(e.places); i++ {
		at := e.places[i]
		if at.router == destination {
			continue
		}
		first := len(e.steps)
		e.hops = e.r.Next(e.hops[:0], routing.Start(at.router, int(at.phase)), &e.goal)
		for _, hop := range e.hops {
			if hop.Weight > 0 {
				to := e.slot(hop.Router, int32(hop.Phase))
				e.places[to].awaited++
				e.steps = append(e.steps, step{hop.Channel, hop.Weight, to})
			}
		}
		if len(e.steps) == first {
			return noRoute(e.g, at.router, destination)
		}
		e.places[i].first, e.places[i].end = int32(first), int32(len(e.steps))
	}
	return nil
}

func (e *enumerator) pass(destination int32, load []float64) error {
	ready := e.ready[:0]
	for i, p := range e.places {
		if p.awaited == 0 {
			ready = append(ready, int32(i))
		}
	}
	for head := 0; head < len(ready); head++ {
		from := e.places[ready[head]]
		steps, weight := e.steps[from.first:from.end], 0
		for _, s := range steps {
			weight += int(s.weight)
		}
		each := from.flow / float64(weight)
		for _, s := range steps {
			share, to := float64(each*float64(s.weight)), &e.places[s.to]
			load[s.channel] += share
			to.flow += share
			if to.awaited--; to.awaited == 0 {
				ready = append(ready, s.to)
			}
		}
	}
	if e.ready = ready; len(ready) < len(e.places) {
		return work.Decline("the routes to router %s run in a loop", e.g.Name(destination))
	}
	return nil
}

func noRoute(g *graph.Graph, from, to int32) error {
	return work.Decline("there is no route from router %s to router %s", g.Name(from), g.Name(to))
}

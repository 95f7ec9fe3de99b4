package traffic

import (
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// enumerator follows the routing's own hops to one destination at a time. It
// lists every place (a packet at a router) that the traffic reaches, and lets
// a place pass its flow on once all hops into it have delivered theirs. Places
// that never get their turn lie on or behind a loop.
type enumerator struct {
	g      *graph.Graph
	r      routing.Routing
	traits routing.Traits
	read   func(int32) []demand.Flow
	// readEndpoint is set where both the routing and the demand tell a router's endpoints apart.
	readEndpoint func(int32) []demand.Flow
	goal         routing.Goal
	// classBlind says that packets which differ only in their Class and Note share a place.
	classBlind bool
	// latest holds one more than the index of each router's last place, or 0.
	latest []int32
	places []place
	steps  []step
	hops   []routing.Hop
	ready  []int32
}

type place struct {
	routing.Packet
	// earlier is one more than the index of the router's previous place.
	earlier int32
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
		e := &enumerator{g: g, r: r, traits: traits, read: d.Reader(), classBlind: routing.ClassBlind(r), latest: make([]int32, g.Routers())}
		if traits.ByEndpoint && d.ByEndpoint != nil {
			e.readEndpoint = d.ByEndpoint().Reader()
		}
		return e
	}}
}

func (e *enumerator) route(batch []int32, load []float64) (operations float64, err error) {
	destination := batch[0]
	endpoints := e.traits.Endpoints(e.g, destination)
	for _, endpoint := range endpoints {
		if e.readEndpoint != nil {
			e.launch(e.readEndpoint(endpoint), 1)
		} else {
			e.launch(e.read(destination), len(endpoints))
		}
		spent, err := e.deliver(destination, endpoint, load)
		if err != nil {
			return 0, err
		}
		operations += spent
	}
	return operations, nil
}

// deliver carries what has been launched. Only a routing that is ByEndpoint reads the endpoint.
func (e *enumerator) deliver(destination, endpoint int32, load []float64) (operations float64, err error) {
	e.r.Aim(&e.goal, destination)
	e.traits.Address(&e.goal, endpoint)
	if err := e.explore(destination); err != nil {
		return 0, err
	}
	operations = float64(30*len(e.places) + 15*len(e.steps))
	if e.traits.Searches {
		operations += float64(3*e.g.Channels()*e.traits.Phases + 2*len(e.places)*(e.g.Channels()/e.g.Routers()))
	}
	return operations, e.pass(destination, load)
}

// launch starts afresh with one of so many equal shares of some flows.
func (e *enumerator) launch(flows []demand.Flow, shares int) {
	for _, p := range e.places {
		e.latest[p.Router] = 0
	}
	e.places, e.steps = e.places[:0], e.steps[:0]
	for _, f := range flows {
		for phase := range e.traits.Starts {
			slot := e.slot(routing.Start(f.Source, phase))
			e.places[slot].flow += f.Amount / float64(e.traits.Starts*shares)
		}
	}
}

// slot returns the index of a packet's place, which it adds if it is new.
func (e *enumerator) slot(packet routing.Packet) int32 {
	if e.classBlind {
		packet.Class, packet.Note = routing.None, 0
	}
	latest := &e.latest[packet.Router]
	for i := *latest; i > 0; i = e.places[i-1].earlier {
		if e.places[i-1].Packet == packet {
			return i - 1
		}
	}
	e.places = append(e.places, place{Packet: packet, earlier: *latest})
	*latest = int32(len(e.places))
	return *latest - 1
}

func (e *enumerator) explore(destination int32) error {
	for i := 0; i < len(e.places); i++ {
		at := e.places[i].Packet
		if at.Arrived(destination) {
			continue
		}
		if int(at.Class) > 2*e.g.Routers()+e.traits.Classes {
			return looping(e.g, destination) // only a packet that goes round and round can count so far
		}
		first := len(e.steps)
		e.hops = e.r.Next(e.hops[:0], at, &e.goal)
		for _, hop := range e.hops {
			if hop.Weight > 0 {
				to := e.slot(hop.Packet)
				e.places[to].awaited++
				e.steps = append(e.steps, step{hop.Channel, hop.Weight, to})
			}
		}
		if len(e.steps) == first {
			return noRoute(e.g, at.Router, destination)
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
		return looping(e.g, destination)
	}
	return nil
}

func looping(g *graph.Graph, destination int32) error {
	return work.Decline("the routes to router %s run in a loop", g.Name(destination))
}

func noRoute(g *graph.Graph, from, to int32) error {
	return work.Decline("there is no route from router %s to router %s%s", g.Name(from), g.Name(to), g.Parting(from, to))
}

// No verdict rests on an audit. An audit holds a verdict against the routing's real
// hops, to catch a fault in a part or a method: what it finds is an internal error.

package deadlock

import (
	"fmt"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/routing"
)

// probe sends one packet across a network that is proved free, and says what went wrong, if anything.
func (s *subject) probe() string {
	source, destination := s.g.SendAt[s.g.Endpoints()/2], s.g.ReceiveAt[0]
	at := routing.Start(source, 0)
	var goal routing.Goal
	s.r.Aim(&goal, destination)
	s.traits.Address(&goal, 0)
	var hops []routing.Hop
	for made := 0; !at.Arrived(destination); made++ {
		hops = s.r.Next(hops[:0], at, &goal)
		if len(hops) == 0 || made > s.g.Channels()*max(1, s.traits.Classes) {
			return fmt.Sprintf("it is proved free, but a packet from router %s does not reach router %s", s.g.Name(source), s.g.Name(destination))
		}
		if !s.isHop(&at, &hops[0], destination) || s.countsHops && int(hops[0].Class) != made {
			return s.noSuchHop(at, hops[0])
		}
		at = hops[0].Packet
	}
	return ""
}

// auditedRanks returns a proof's ranks, once they hold on some records of real routes.
func (s *subject) auditedRanks(p proof, lanes routing.Lanes, records ...*waits) (ranking, error) {
	ranks := p.ranks()
	if ranks.of == nil {
		return ranks, s.internalError("it is proved free by %s, but has no ranks", p.method)
	}
	for _, record := range records {
		if against := s.against(p, ranks, record.fold(lanes)); against != "" {
			return ranks, s.internalError("it is proved free by %s, but %s", p.method, against)
		}
	}
	return ranks, nil
}

// against says how some recorded routes break a proof's condition, or is empty.
func (s *subject) against(p proof, ranks ranking, f *folded) string {
	if f.fault != "" || f.broken != "" {
		return f.fault + f.broken
	}
	var escape laneSet
	if p.escape != 0 && f.lanes.Count() <= maxEscapeLanes {
		for lane := range int32(f.lanes.Count()) {
			if p.isEscape(lane) {
				escape |= 1 << lane
			}
		}
		if slices.ContainsFunc(f.offers(), func(offer laneSet) bool { return offer&escape == 0 }) {
			return "some packet has no escape"
		}
	} else if p.escape != 0 {
		return s.against(p, ranks, f.fold(s.deal(p.safe)))
	}
	dependencies := f.graphFor(escape)
	places, acyclic := dependencies.Ranks(s.Context)
	if !acyclic {
		return "the dependencies of real routes have a cycle"
	}
	order := make([]int32, len(places))
	for node, place := range places {
		order[place] = int32(node)
	}
	// floor is the least rank that each node may have, given the lanes that lead to it.
	floor := make([]int64, len(places))
	var successors []int32
	for _, node := range order {
		above := floor[node]
		if int(node) < len(f.nodes) && p.isEscape(f.nodes[node].class) {
			lane := f.nodes[node]
			rank := ranks.of(lane.channel, p.lane(lane.class))
			if rank < floor[node] {
				return fmt.Sprintf("the rank does not rise into the channel from router %s to router %s",
					s.g.Name(s.g.Sources()[lane.channel]), s.g.Name(s.g.Targets[lane.channel]))
			}
			above = rank + 1
		}
		successors = dependencies.Successors(successors[:0], node)
		for _, next := range successors {
			floor[next] = max(floor[next], above)
		}
	}
	return ""
}

// acrossWraps records a short route each way over the wrap link of every ring of a grid.
// A proof axis by axis has run on one ring of each size, so a lone ring needs none.
func (s *subject) acrossWraps(lanes routing.Lanes) *waits {
	if _, byAxes := s.r.(*routing.AxisOrder); !byAxes {
		return newWaits()
	}
	const reach = 2
	w := s.walkerFor(lanes.Count(), s.share(400))
	for index, a := range s.g.Grid.Axes {
		if a.Kind != graph.Ring && a.Kind != graph.OneWayRing || a.Size <= 2*reach || a.Size == s.g.Routers() {
			continue
		}
		size, step := int32(a.Size), stride(s.g.Grid, index)
		for block := int32(0); int(block) < s.g.Routers(); block += size * step {
			for first := block; first < block+step; first++ {
				before, after := first+(size-reach)*step, first+(reach-1)*step
				w.walkTo([]int32{before}, after)
				if a.Kind == graph.Ring {
					w.walkTo([]int32{after}, before)
				}
			}
		}
	}
	return w.waits
}

// atRim records the routes among a few routers at the rim of the network, and to them from afar.
func (s *subject) atRim(lanes routing.Lanes) *waits {
	const routers = 3
	w := s.walkerFor(lanes.Count(), s.share(50))
	order, far := s.rim()
	w.walkBetween(s.withEndpoints(order, s.g.Receivers, routers), far)
	return w.waits
}

// auditWitness sends each packet of a witness from its source, as far as a part of the effort
// allows. It must be able to get into its lane, and there to wait for none but full ones.
func (s *subject) auditWitness(verdict Verdict) error {
	packets := slices.Concat(verdict.Cycle, verdict.Others)
	if len(packets) == 0 {
		return s.internalError("it is said to deadlock, but its routes have no witness")
	}
	full := make(map[Lane]bool, len(packets))
	for _, p := range packets {
		full[p.Lane] = true
	}
	w := s.walkerFor(verdict.Lanes.Count(), s.share(50))
	for _, p := range packets {
		w.walkJourney(journey{p.Source, p.Via, p.Destination, p.Endpoint})
	}
	if w.stopped && w.broken == "" {
		return nil
	}
	f := w.fold(verdict.Lanes)
	stuck := map[Lane]bool{}
	var wanted []int32
	for i, h := range f.holds {
		wanted = f.wanted(wanted[:0], int32(i))
		blocked := 0
		for _, node := range wanted {
			if full[f.lane(node)] {
				blocked++
			}
		}
		if blocked >= f.needed(h.choices) {
			stuck[f.lane(f.nodeOf[h.vertex])] = true
		}
	}
	for _, p := range packets {
		if !stuck[p.Lane] {
			return s.internalError("it is said to deadlock, but the packet from router %s to router %s is not stuck", s.g.Name(p.Source), s.g.Name(p.Destination))
		}
	}
	return nil
}

// walkJourney follows the routes of one packet.
func (w *walker) walkJourney(j journey) {
	if w.stopped {
		return
	}
	if w.traits.Detour == nil || j.via == routing.None {
		w.traits.Address(&w.goal, j.endpoint)
		w.launch(j)
		w.follow(j.destination)
		return
	}
	w.walkToVia([]int32{j.source}, j.via)
	w.walkTo(nil, j.destination)
	w.arrivals = w.arrivals[:0]
	clear(w.arrived)
}

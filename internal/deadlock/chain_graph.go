// The dependency graph of a chain, which is listed for people to look at. No verdict rests on it.
//
// Each kind has the routing's own dependencies. The rest pass through an endpoint, from a message's last hop to its
// answer's first. In a chain of two, the answer goes back to the sender. In a longer one it may go to anyone.

package deadlock

import (
	"slices"

	"toposweep/internal/routing"
)

// stateOperations is the effort of finding the last hops of one packet's state.
const stateOperations = 2000

// chainGraph returns the dependencies, or nil if they take more than a small part of the effort.
func (s *subject) chainGraph(shares []routing.Share) []Dependency {
	lanes := shares[len(shares)-1].Lanes.Count()
	answers, complete := s.answerEdges(lanes, len(shares) == 2)
	if !complete {
		return nil
	}
	known, err := s.settled()
	if err != nil {
		return nil
	}
	record := s.enumerate(lanes, known.longest, s.share(8))
	if !record.complete {
		return nil
	}
	laneIn := func(share routing.Share, v vertex) Lane {
		first, _ := share.VCs(v.class)
		return Lane{v.channel, first}
	}
	edges := []Dependency{}
	for kind, share := range shares {
		own := record.fold(share.Lanes).list(s.room(maxRecord)/2 - len(edges))
		if own == nil {
			return nil
		}
		for _, edge := range own {
			edge.Held.VC += share.Offset
			edge.Wanted.VC += share.Offset
			edges = append(edges, edge)
		}
		if share.Answer == "" {
			continue
		}
		for edge := range answers {
			edges = append(edges, Dependency{laneIn(share, edge[0]), laneIn(shares[kind+1], edge[1])})
		}
	}
	return sortedOnce(edges)
}

// station stands for the endpoints that send from one router and receive at one, and that no route tells apart.
type station struct{ sendAt, receiveAt, endpoint int32 }

func (s *subject) stations() (stations []station) {
	seen := map[station]bool{}
	for endpoint, router := range s.g.SendAt {
		at := station{router, s.g.ReceiveAt[endpoint], 0}
		if s.traits.ByEndpoint {
			at.endpoint = int32(endpoint)
		}
		if !seen[at] {
			seen[at] = true
			stations = append(stations, at)
		}
	}
	return stations
}

// routeEnds finds the first and the last hops of routes.
type routeEnds struct {
	*subject
	lastClass int32
	goals     map[int32]*routing.Goal
	// left is how many more states may be followed.
	left float64

	to station
	// last has the last hops that each state on the way to that station leads to.
	last map[routing.Packet][]vertex
}

// answerEdges returns the pairs of a message's last hop and its answer's first, and whether those are all.
func (s *subject) answerEdges(lanes int, toSender bool) (map[[2]vertex]bool, bool) {
	stations := s.stations()
	n := len(stations)
	e := &routeEnds{subject: s, lastClass: s.ceilingFor(lanes), goals: map[int32]*routing.Goal{}, left: s.share(8) / stateOperations}
	if pairs := n * n; float64(pairs*max(1, len(s.vias()))) > e.left || pairs > s.room(maxRecord)/16 {
		return nil, false
	}
	// Each has an entry for a station and the one that it exchanges messages with, or with all others in the first.
	arriving, leaving := make([][]vertex, n*n), make([][]vertex, n*n)
	entry := func(at, other int) int {
		if toSender {
			return at*n + other
		}
		return at * n
	}
	for to := range stations {
		e.to, e.last = stations[to], map[routing.Packet][]vertex{}
		for from := range stations {
			first, last := e.from(stations[from].sendAt)
			leaving[entry(from, to)] = union(leaving[entry(from, to)], first)
			arriving[entry(to, from)] = union(arriving[entry(to, from)], last)
		}
		if e.left < 0 || s.Context.Err() != nil {
			return nil, false
		}
		if s.traits.Detour == nil {
			clear(e.goals)
		}
	}
	edges := map[[2]vertex]bool{}
	for i := range arriving {
		if e.left -= float64(len(arriving[i])*len(leaving[i])) / 4; e.left < 0 {
			return nil, false
		}
		for _, held := range arriving[i] {
			for _, wanted := range leaving[i] {
				edges[[2]vertex{held, wanted}] = true
			}
		}
	}
	return edges, true
}

func (e *routeEnds) from(source int32) (first, last []vertex) {
	for _, packet := range e.traits.Launches(nil, source, e.to.receiveAt) {
		for _, hop := range e.hopsOf(e.goals, packet, e.to.receiveAt, e.to.endpoint) {
			first = union(first, []vertex{{hop.Channel, min(hop.Class, e.lastClass)}})
			last = union(last, e.after(hop))
		}
	}
	return first, last
}

// after returns the last hops of the routes that take a hop.
func (e *routeEnds) after(hop routing.Hop) []vertex {
	hop.Class = min(hop.Class, e.lastClass)
	if hop.Arrived(e.to.receiveAt) {
		return []vertex{{hop.Channel, hop.Class}}
	}
	last, known := e.last[hop.Packet]
	if known || e.left < 0 {
		return last
	}
	e.last[hop.Packet] = nil // a route that loops ends here
	for _, next := range e.hopsOf(e.goals, hop.Packet, e.to.receiveAt, e.to.endpoint) {
		e.left--
		last = union(last, e.after(next))
	}
	e.last[hop.Packet] = last
	return last
}

// union changes neither set, but may return one of them.
func union(a, b []vertex) []vertex {
	if len(a) == 0 {
		return b
	}
	a = slices.Clip(a)
	for _, v := range b {
		if !slices.Contains(a, v) {
			a = append(a, v)
		}
	}
	return a
}

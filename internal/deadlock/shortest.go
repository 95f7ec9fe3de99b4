package deadlock

import (
	"slices"

	"toposweep/internal/depgraph"
	"toposweep/internal/distance"
	"toposweep/internal/routing"
)

const disconnected = "some endpoints have no path between them"

// takesShortestPaths says that the routing is every shortest hop, in the class of its number.
func (s *subject) takesShortestPaths() bool {
	return s.countsHops() && s.traits.Paths == routing.EveryShortestHop
}

// proveShortest proves a routing that takes shortest paths. With a lane for each
// hop of the longest, classes only rise. One lane will do in a tree, in a
// network without any cycle, and where no route climbs again after descending.
func (s *subject) proveShortest(b *bounds) {
	found, err := distance.Measure(s.Budget, s.g)
	switch {
	case err != nil || s.hasLoneRoundTrip():
		return
	case !found.Connected:
		b.fault = disconnected
		return
	}
	if b.longest = max(1, found.Diameter); !found.DiameterExact {
		if b.longest = s.longestBy(s.g.SendAt[0]); b.longest == nowhere {
			return
		}
	}
	b.prove(proof{safe: b.longest, method: ByHopCount})
	switch {
	case b.safe == 1:
	case s.g.OneWay && s.hasNoCycle() || !s.g.OneWay && s.isTree():
		b.prove(proof{safe: 1, method: ByTurns})
	case slices.Contains(s.g.Receivers, 0):
		b.prove(s.proveBySymmetry())
	}
}

// hasLoneRoundTrip reports whether some two routers are a pair only for an
// endpoint's packets to itself, which distances leave out.
func (s *subject) hasLoneRoundTrip() bool {
	for endpoint, from := range s.g.SendAt {
		if to := s.g.ReceiveAt[endpoint]; from != to && s.g.Senders[from] == 1 && s.g.Receivers[to] == 1 {
			return true
		}
	}
	return false
}

// longestBy bounds the diameter by the longest way through one router, if all can take it.
func (s *subject) longestBy(router int32) int {
	farthest := func(hops, endpoints []int32) int {
		most := 0
		for _, r := range endpoints {
			if hops[r] == nowhere {
				return nowhere
			}
			most = max(most, int(hops[r]))
		}
		return most
	}
	in, out := farthest(distances(s.g.Backward(), router), s.g.SendAt), farthest(distances(s.g, router), s.g.ReceiveAt)
	if min(in, out) == nowhere {
		return nowhere
	}
	return in + out
}

func (s *subject) hasNoCycle() bool {
	// Stages are numbered in order, which spares the search.
	for router := range int32(s.g.Routers()) {
		if next := s.g.Neighbours(router); len(next) > 0 && next[0] < router {
			return depgraph.Rows{Offsets: s.g.Offsets, Values: s.g.Targets}.Graph().Acyclic(s.Context)
		}
	}
	return true
}

// isTree reports whether the endpoints' part of the network is a tree, but for parallel links.
func (s *subject) isTree() bool {
	neighbours := func(router int32) (count int) {
		last := int32(nowhere)
		for _, next := range s.g.Neighbours(router) {
			if next != last {
				count, last = count+1, next
			}
		}
		return count
	}
	isLeaf := func(router int32) bool { return neighbours(router) == 1 }
	hasLeaf := false
	for router := int32(0); int(router) < s.g.Routers() && !hasLeaf; router++ {
		hasLeaf = isLeaf(router)
	}
	if !hasLeaf {
		return false
	}
	_, part := search(s.g, s.g.SendAt[0])
	ends := 0
	for _, router := range part {
		ends += neighbours(router)
	}
	return ends == 2*(len(part)-1)
}

// turn is a packet on a shortest path, which has come from one router to
// another, and has only one to go on to.
type turn struct {
	from, at, to int32
	journey
	// made counts its hops before the one that it holds.
	made int32
}

// ring is turns of which each wants what the next holds. They deadlock with any
// number of lanes that puts them all in the last.
type ring []turn

func (r ring) lanes() int {
	return 1 + int(slices.MinFunc(r, func(a, b turn) int { return int(a.made - b.made) }).made)
}

// ringRecord puts a packet in each of the parallel channels of every turn.
func (s *subject) ringRecord(r ring) *waits {
	w := newWaits(true)
	for _, t := range r {
		var wanted []int32
		for channel, end := s.g.Between(t.at, t.to); channel < end; channel++ {
			wanted = append(wanted, w.number(vertex{channel, t.made + 1}))
		}
		for channel, end := s.g.Between(t.from, t.at); channel < end; channel++ {
			w.add(hold{w.number(vertex{channel, t.made}), w.choice(wanted), t.journey})
		}
	}
	return w
}

func (s *subject) refuteByRing(b *bounds, lanes int, find func() ring) {
	if lanes > b.unsafe {
		b.refute(lanes, func() *waits { return s.ringRecord(find()) })
		b.ring = find
	}
}

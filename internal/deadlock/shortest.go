// Proof by hop count, for a routing.Shortest.
//
// Lemma. If a hop's class is its number, a packet's lane rises with every hop until it
// is in the last. So only the dependencies within the last lane need ranks. There are none if
// there are as many lanes as the longest shortest path has hops. One lane is enough in
// a tree, where routes climb and then descend, and in a one-way network without a cycle.
//
// Assumptions, and where each is enforced:
//   - Every hop leads nearer the target: Shortest.Next.
//   - A hop's class is its number: routing.CountsHops, which runs the rule for classes.
//   - All endpoints are connected, by paths no longer than the bound: proveByHopCount.

package deadlock

import (
	"slices"

	"toposweep/internal/depgraph"
	"toposweep/internal/distance"
)

func (s *subject) settleShortest(b *bounds) {
	if !s.countsHops {
		return
	}
	s.proveByHopCount(b)
	s.refuteByShortCycles(b)
	if b.safe > 0 && !b.met() {
		s.settleByFrontiers(b)
	}
	if b.safe > 0 && !b.met() {
		s.settleByOrbits(b)
	}
}

func (s *subject) proveByHopCount(b *bounds) {
	found, err := distance.Measure(s.Budget, s.g)
	switch {
	case err != nil || s.hasLoneRoundTrip():
		return
	case !found.Connected:
		b.fault = disconnected
		return
	}
	b.longest = max(1, found.Diameter)
	if !found.DiameterExact {
		b.longest = s.longestBy(s.g.SendAt[0])
	}
	if b.longest == nowhere {
		return
	}
	lanes := b.longest
	b.prove(proof{safe: lanes, method: ByHopCount, ranks: func() ranking { return rankByHops(lanes, 1, func(int32) int64 { return 0 }) }})
	switch {
	case lanes == 1:
	case s.g.OneWay && s.hasNoCycle():
		b.prove(proof{safe: 1, method: ByTurns, ranks: s.rankByRouters})
	case !s.g.OneWay && s.isTree():
		b.prove(proof{safe: 1, method: ByTurns, ranks: s.rankTree})
	case slices.Contains(s.g.Receivers, 0):
		b.prove(s.proveBySymmetry())
	}
}

// rankByHops ranks each lane by its number, and the last above that by a channel's own rank, which is below limit.
func rankByHops(lanes int, limit int64, last func(channel int32) int64) ranking {
	return ranking{limit: int64(lanes) + limit, of: func(channel, lane int32) int64 {
		if int(lane) < lanes-1 {
			return int64(lane)
		}
		return int64(lane) + last(channel)
	}}
}

func (s *subject) routerGraph() depgraph.Graph {
	return depgraph.Rows{Offsets: s.g.Offsets, Values: s.g.Targets}.Graph()
}

// rankByRouters gives each channel of a network without a cycle the rank of its far end.
func (s *subject) rankByRouters() ranking {
	ranks, ok := s.routerGraph().Ranks(s.Context)
	if !ok {
		return ranking{}
	}
	return ranking{limit: int64(len(ranks)), of: func(channel, _ int32) int64 { return int64(ranks[s.g.Targets[channel]]) }}
}

func (s *subject) rankTree() ranking {
	hops := distances(s.g, s.g.SendAt[0])
	return s.rankUpThenDown(func(router int32) int64 { return int64(hops[router] - nowhere) })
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
		longest := 0
		for _, r := range endpoints {
			if hops[r] == nowhere {
				return nowhere
			}
			longest = max(longest, int(hops[r]))
		}
		return longest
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
			return s.routerGraph().Acyclic(s.Context)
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
				count++
				last = next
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
	_, part := s.g.HopsFrom(s.g.SendAt[0])
	ends := 0
	for _, router := range part {
		ends += neighbours(router)
	}
	return ends == 2*(len(part)-1)
}

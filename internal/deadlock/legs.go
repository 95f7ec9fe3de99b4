// Proof by legs, for a routing.Valiant whose detours go by way of a router.
//
// Lemma. Each leg is a route of the leg's routing, so it arrives if those do. No second
// leg waits for a first. Hence, if the legs have classes of their own, the leg's ranks serve
// twice, with the second copy above the first. If classes count hops, a packet in the last
// lane has finished its first leg and is in the leg's own last lane, once there are as
// many more lanes as a first leg can have hops.
//
// Lemma, for witnesses. If every router with endpoints is a via, any packet of the leg's witness
// can be a second leg. With fresh classes it starts at its own via, and so deadlocks in the lanes
// above the first leg's. If classes count hops, let it first come from its destination to its source. A
// packet that had made k hops before the one that it holds is at least k+2 from its destination,
// so over two-way links it has then made at least 2k+2. A witness in n lanes has k >= n-1, and so becomes one in 2n+1.
//
// Lemma, for turning back. Over two-way links, let packets go from one via to another that is n hops away and
// back, from both ends. From the last hop of the first leg on, they are in the last of n lanes, and they wait
// only for the channels of shortest paths between the two. That is a witness, even in a tree.
//
// Assumptions, and where each is enforced:
//   - Each leg takes the leg's hops, from the leg's start: Valiant.Next.
//   - A via both sends and receives, so the leg's proof covers both legs: Detour.Routers.
//   - The leg is proved on this network, by Dally and Seitz's condition: settleByLegs.
//   - For a witness, all routers with endpoints are vias: settleByLegs.

package deadlock

import (
	"math"
	"slices"

	"toposweep/internal/routing"
)

func (s *subject) settleValiant(b *bounds, part *routing.Valiant) {
	if part.GroupSize > 0 {
		b.prove(s.proveBySymmetry())
		return
	}
	s.settleByLegs(b, &part.Detour)
	for _, settle := range []func(*bounds){s.refuteByTurningBack, s.settleByFrontiers, s.settleByOrbits} {
		if s.countsHops && b.longest > 0 && b.safe > 0 && !b.met() {
			settle(b)
		}
	}
}

// refuteByTurningBack takes two vias that are far apart. In a tree, none are farther.
func (s *subject) refuteByTurningBack(b *bounds) {
	if s.g.OneWay || len(s.vias()) != len(s.senders()) || b.unsafe >= b.longest {
		return
	}
	one, _ := s.farthestSender(s.g.SendAt[0])
	other, hops := s.farthestSender(one)
	b.refute(int(hops), func() *waits {
		w := s.walkerFor(int(hops)+1, math.Inf(1))
		w.walkBetween([]int32{one, other}, nil)
		return w.waits
	})
}

func (s *subject) settleByLegs(b *bounds, detour *routing.Detour) {
	legs := newSubject(s.Budget, s.g, detour.Leg)
	leg, err := legs.settled()
	if err != nil {
		b.broken = err.Error()
		return
	}
	b.fault, b.longest = leg.fault, leg.longest
	vias := len(detour.Routers)
	switch {
	case leg.safe == 0 || leg.escape != 0:
	case detour.Fresh > 0:
		b.prove(twice(leg.proof, detour.Fresh))
	case vias == 0:
		b.prove(proof{safe: leg.safe, method: ByLegs, ranks: leg.ranks})
	case s.countsHops && leg.longest > 0:
		b.prove(delayed(leg.proof, leg.longest))
	}
	// The leg's witness carries over if all of its packets can be second legs.
	switch {
	case leg.unsafe == 0 || vias != len(s.senders()) || vias != len(s.receivers()):
	case detour.Fresh > 0:
		// A packet whose via is its source has only a second leg.
		b.refute(int(detour.Fresh)+leg.unsafe, func() *waits { return leg.evidence().raised(detour.Fresh) })
	case leg.forced == nil:
	case s.g.OneWay:
		s.refuteByCycle(b, leg.unsafe, leg.forced)
	default:
		s.refuteByCycle(b, 2*leg.unsafe+1, func() forcedCycle { return thereAndBack(leg.forced()) })
	}
}

// twice is the proof for two legs, of which the second starts at the class fresh.
func twice(leg proof, fresh int32) proof {
	return proof{safe: int(fresh) + leg.safe, method: ByLegs, ranks: func() ranking {
		ranks := leg.ranks()
		if ranks.of == nil {
			return ranking{}
		}
		return ranking{limit: 2 * ranks.limit, of: func(channel, lane int32) int64 {
			if lane < fresh {
				return ranks.of(channel, leg.lane(lane))
			}
			return ranks.limit + ranks.of(channel, lane-fresh)
		}}
	}}
}

// delayed is the proof for a second leg that counts on from up to so many hops.
func delayed(leg proof, hops int) proof {
	lanes := hops + leg.safe
	return proof{safe: lanes, method: ByLegs, ranks: func() ranking {
		ranks := leg.ranks()
		if ranks.of == nil {
			return ranking{}
		}
		return rankByHops(lanes, ranks.limit, func(channel int32) int64 { return ranks.of(channel, int32(leg.safe-1)) })
	}}
}

// thereAndBack sends each packet of a cycle from its destination to where it came from, first.
func thereAndBack(direct forcedCycle) forcedCycle {
	turns := slices.Clone(direct)
	for i, t := range turns {
		turns[i].journey = journey{source: t.destination, via: t.source, destination: t.destination}
		turns[i].made = 2*t.made + 2
		if t.to != t.destination {
			turns[i].made++
		}
	}
	return turns
}

// raised moves a record up by so many classes.
func (w *waits) raised(classes int32) *waits {
	for i := range w.vertices {
		w.vertices[i].class += classes
	}
	return w
}

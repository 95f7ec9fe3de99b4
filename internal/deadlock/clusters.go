// Proof by turns, for a routing.ClusterLGL.
//
// Lemma. Within a class a packet climbs in one cluster's tree, descends, and takes
// at most one global link, after which its class is one higher. So ranks by class,
// and then by that order, rise along its route, given a lane for each class.
//
// Assumptions, and where each is enforced:
//   - Local hops are up*/down* in a breadth-first tree, which joins all of a cluster: UpDown.Next.
//   - Each global hop leads to a cluster that is nearer the target, and raises the class: ClusterLGL.Next.
//   - The clusters with endpoints are connected, by fewer global hops than there are classes: measureClusters.

package deadlock

import "toposweep/internal/routing"

func (s *subject) settleClusters(b *bounds, part *routing.ClusterLGL) {
	if part.Parted() {
		b.fault = disconnected
		return
	}
	lanes, limit := s.traits.Classes, part.OrderLimit()
	b.prove(proof{safe: lanes, method: ByTurns, ranks: func() ranking {
		sources := s.g.Sources()
		return ranking{limit: int64(lanes) * limit, of: func(channel, lane int32) int64 {
			return int64(lane)*limit + part.Order(sources[channel], s.g.Targets[channel], lane)
		}}
	}})
}

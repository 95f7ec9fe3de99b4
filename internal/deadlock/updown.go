// Proof by turns, for a routing.UpDown.
//
// Lemma. Rank the upward channels by how high they lead, and above them the downward
// ones by how low. A route that never climbs after it has descended then takes rising
// ranks. There is such a route between any two connected routers if only one router of
// their part of the network has no upward channel: climb to that one, and then descend.
//
// Assumptions, and where each is enforced:
//   - No packet climbs after it has descended, and each takes a shortest such route: UpDown.Next.
//   - No two routers have the same depth: UpDown.Depth.
//   - The endpoints are connected, and their part has one top: settleUpDown.

package deadlock

import (
	"slices"

	"toposweep/internal/routing"
)

const disconnected = "some endpoints have no path between them"

func (s *subject) settleUpDown(b *bounds, part *routing.UpDown) {
	hops, connected := s.g.HopsFrom(s.g.SendAt[0])
	if slices.ContainsFunc(slices.Concat(s.senders(), s.receivers()), func(router int32) bool { return hops[router] == nowhere }) {
		b.fault = disconnected
		return
	}
	tops := 0
	for _, router := range connected {
		if !slices.ContainsFunc(s.g.Neighbours(router), func(next int32) bool { return part.Climbs(router, next) }) {
			tops++
		}
	}
	if tops == 1 && !s.g.OneWay {
		b.prove(proof{safe: 1, method: ByTurns, ranks: func() ranking { return s.rankUpThenDown(part.Depth) }})
	}
}

// rankUpThenDown ranks the channels for routes on which the depth falls and then rises. No depth is below 0.
func (s *subject) rankUpThenDown(depth func(router int32) int64) ranking {
	var deepest int64
	for router := range int32(s.g.Routers()) {
		deepest = max(deepest, depth(router))
	}
	sources := s.g.Sources()
	return ranking{limit: 2*deepest + 2, of: func(channel, _ int32) int64 {
		to := depth(s.g.Targets[channel])
		if to < depth(sources[channel]) {
			return deepest - to
		}
		return deepest + 1 + to
	}}
}

// The worst permutation of requests and replies.
//
// On shortest paths over two-way links, the sources of a channel's flows are nearer to its tail than to its head,
// and their destinations are nearer to its head. So no endpoint is both, and the pairs that load the channel most
// can send each other requests. It then carries their requests one way and their replies the other: a whole unit each.

package study

import (
	"slices"

	"toposweep/internal/routing"
	"toposweep/internal/traffic"
)

// AttainsWorst reports whether one permutation of the requests is known to be as bad as any for each kind of message.
func (s *Study) AttainsWorst(r routing.Routing, kinds int) bool {
	_, isPlane := r.(*routing.Plane)
	shortest := []routing.Paths{routing.EveryShortestHop, routing.DimensionOrder, routing.BothDimensionOrders}
	return kinds == 1 || kinds == 2 && !s.Graph.OneWay && (isPlane || slices.Contains(shortest, routing.PathsOf(r)))
}

// mutual keeps an attack's pairs that may cross its channel, and makes each endpoint its partner's partner.
func (s *Study) mutual(attack traffic.Attack) (traffic.Attack, error) {
	const unpaired = -1
	g, channel := s.Graph, attack.Channel%int32(s.Graph.Channels())
	toTail, _ := g.HopsFrom(g.Sources()[channel])
	toHead, _ := g.HopsFrom(g.Targets[channel])
	partners := slices.Repeat([]int32{unpaired}, g.Endpoints())
	err := attack.Pattern.EachFlow(s.Budget, g, func(source, destination int32, _ float64) {
		if from, to := g.SendAt[source], g.ReceiveAt[destination]; toTail[from] < toHead[from] && toHead[to] < toTail[to] {
			partners[source], partners[destination] = destination, source
		}
	})
	// The others pair off in order. An odd one is its own partner.
	waiting := int32(unpaired)
	for e := range int32(len(partners)) {
		switch {
		case partners[e] != unpaired:
		case waiting == unpaired:
			partners[e], waiting = e, e
		default:
			partners[e], partners[waiting], waiting = waiting, e, unpaired
		}
	}
	attack.Pattern = attack.Pattern.WithPartners(partners)
	return attack, err
}

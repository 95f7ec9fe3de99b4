// The receivers that a channel's matching needs. Twins, such as the leaves of a pod,
// have the same neighbours. So their shortest routes differ in the last hop alone, and
// one stands in for all on every channel that does not touch them.

package traffic

import (
	"cmp"
	"slices"

	"toposweep/internal/graph"
)

// receiver is so many endpoints of one router, from a first one on, that have the same routes.
type receiver struct{ router, first, endpoints int32 }

// listReceivers has one for each router with endpoints, or else for each endpoint. It also returns each endpoint's.
func listReceivers(g *graph.Graph, byEndpoint bool) (receivers []receiver, receiverOf []int32) {
	receiverOf = make([]int32, g.Endpoints())
	latest := make([]int32, g.Routers()) // one more than a router's receiver, or 0
	for e, r := range g.ReceiveAt {
		if byEndpoint || latest[r] == 0 {
			receivers = append(receivers, receiver{router: r, first: int32(e)})
			latest[r] = int32(len(receivers))
		}
		receiverOf[e] = latest[r] - 1
		if e%g.RailCount() == 0 { // a channel leads to one rail network's
			receivers[receiverOf[e]].endpoints++
		}
	}
	return receivers, receiverOf
}

// twinSymmetries has one that moves each twin to the next, or none if there are no twins.
func twinSymmetries(g *graph.Graph) []graph.Symmetry {
	receivers, _ := listReceivers(g, false)
	twins := findTwins(g, receivers)
	if twins == nil {
		return nil
	}
	image := graph.NewPartition(g.Routers())
	for i, first := range twins {
		next := first
		if i+1 < len(twins) && twins[i+1] == first {
			next = int32(i + 1)
		}
		image[receivers[i].router] = receivers[next].router
	}
	return []graph.Symmetry{{Map: func(r int32) int32 { return image[r] }}}
}

// findTwins looks for runs of receivers with the same row and endpoints. It returns nil if there are none.
func findTwins(g *graph.Graph, receivers []receiver) []int32 {
	twins, found := graph.NewPartition(len(receivers)), false
	for i := 1; i < len(receivers) && !g.OneWay; i++ {
		a, b := receivers[i-1].router, receivers[i].router
		if g.Senders[a] == g.Senders[b] && g.Receivers[a] == g.Receivers[b] && slices.Equal(g.Neighbours(a), g.Neighbours(b)) {
			twins[i], found = twins[i-1], true
		}
	}
	if !found {
		return nil
	}
	return twins
}

// touches reports whether a channel starts or ends at a receiver.
func (t *chartTargets) touches(channel, number int32) bool {
	r := t.receivers[number].router
	return r == t.g.Sources()[channel] || r == t.g.Targets[channel]
}

// standIns returns, for each receiver, the one that stands for it in a channel's matching:
// itself if the channel touches it, and otherwise the first of its twins that is not touched.
func (t *chartTargets) standIns(channel int32) []int32 {
	standIns := graph.NewPartition(len(t.receivers))
	for number, first := range t.twins {
		if !t.touches(channel, int32(number)) {
			standIns[number] = t.firstUntouched(channel, first)
		}
	}
	return standIns
}

// firstUntouched takes the first of some twins. They are no neighbours, so a channel touches at most one.
func (t *chartTargets) firstUntouched(channel, first int32) int32 {
	if t.touches(channel, first) {
		return first + 1
	}
	return first
}

// endpointsOf counts the endpoints that a receiver stands for in a channel's matching, which may be none.
func (t *chartTargets) endpointsOf(channel, number int32) (endpoints int64) {
	if t.twins == nil || t.touches(channel, number) {
		return int64(t.receivers[number].endpoints)
	}
	first := t.twins[number]
	if number != t.firstUntouched(channel, first) {
		return 0
	}
	for twin := number; int(twin) < len(t.twins) && t.twins[twin] == first; twin++ {
		if !t.touches(channel, twin) {
			endpoints += int64(t.receivers[twin].endpoints)
		}
	}
	return endpoints
}

// everyReceiver numbers those that stand in for any on some of the channels.
func (t *chartTargets) everyReceiver(channels []int32) []int32 {
	numbers := graph.NewPartition(len(t.receivers))
	if t.twins == nil {
		return numbers
	}
	touched := make([]bool, t.g.Routers())
	for _, channel := range channels {
		touched[t.g.Sources()[channel]], touched[t.g.Targets[channel]] = true, true
	}
	return slices.DeleteFunc(numbers, func(number int32) bool {
		first := t.twins[number]
		replacesFirst := number == first+1 && touched[t.receivers[first].router]
		return number != first && !replacesFirst && !touched[t.receivers[number].router]
	})
}

// nearestReceivers orders those that stand in for any on a channel. First come those
// to which all shortest paths from its tail take it, then those to which some do, each by distance.
func (t *chartTargets) nearestReceivers(channel int32) []int32 {
	const byChannel, byOthers = 1, 2
	g, tail := t.g, t.g.Sources()[channel]
	hops, ways := make([]int32, g.Routers()), make([]int32, g.Routers())
	for _, r := range graph.NewBall(g).Within(tail, g.Routers()) {
		for _, next := range g.Neighbours(r) {
			if next == tail || ways[next] != 0 && hops[next] <= hops[r] {
				continue
			}
			hops[next] = hops[r] + 1
			switch {
			case r != tail:
				ways[next] |= ways[r]
			case next == g.Targets[channel]:
				ways[next] = byChannel
			default:
				ways[next] = byOthers
			}
		}
	}
	rank := [...]int32{byChannel: 0, byChannel | byOthers: 1, byOthers: 2, 0: 3}
	numbers := t.everyReceiver([]int32{channel})
	slices.SortFunc(numbers, func(i, j int32) int {
		a, b := t.receivers[i].router, t.receivers[j].router
		return int(cmp.Or(rank[ways[a]]-rank[ways[b]], hops[a]-hops[b], i-j))
	})
	return numbers
}

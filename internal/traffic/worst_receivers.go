// The receivers that a channel's matching needs. Twins, such as the leaves of a pod,
// have the same neighbours. So their shortest routes differ in the last hop alone, and
// one stands in for all on every channel that does not touch them.

package traffic

import (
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

// The ways in which the shortest paths from a channel's tail to a router may start.
const byChannel, byOthers = 1, 2

// nearest returns so many of some receivers, in order. First come those to which all shortest
// paths from a channel's tail take the channel, then those to which some do, each by distance.
func (t *chartTargets) nearest(numbers []int32, count int, channel int32) []int32 {
	const numberBits, hopBits = 31, 31
	held := make([]int32, t.g.Routers())
	for _, number := range numbers {
		held[t.receivers[number].router]++
	}
	hops, ways := searchBeyond(t.g, channel, held, count)
	rank := [...]uint64{byChannel: 0, byChannel | byOthers: 1, byOthers: 2, 0: 3}
	keys := make([]uint64, len(numbers))
	for i, number := range numbers {
		r := t.receivers[number].router
		keys[i] = (rank[ways[r]]<<hopBits|uint64(hops[r]))<<numberBits | uint64(number)
	}
	slices.Sort(keys)
	nearest := make([]int32, count)
	for i := range nearest {
		nearest[i] = int32(keys[i] % (1 << numberBits))
	}
	return nearest
}

// searchBeyond gives the routers their hops from a channel's tail, and the ways in which those start.
// Routers hold so many receivers, and it leaves both 0 at those too far away to hold any of the first count.
func searchBeyond(g *graph.Graph, channel int32, held []int32, count int) (hops []int32, ways []uint8) {
	tail := g.Sources()[channel]
	hops, ways = make([]int32, g.Routers()), make([]uint8, g.Routers())
	var level []int32
	for _, next := range g.Neighbours(tail) {
		if next == tail || ways[next] != 0 {
			continue
		}
		hops[next], ways[next], level = 1, byOthers, append(level, next)
		if next == g.Targets[channel] {
			ways[next] = byChannel
		}
	}
	var found [byChannel | byOthers + 1]int
	for len(level) > 0 {
		// Only beyond a router that the channel alone leads to can there be another.
		leadsOn := false
		for _, r := range level {
			found[ways[r]] += int(held[r])
			leadsOn = leadsOn || ways[r] == byChannel
		}
		if found[byChannel] >= count || !leadsOn && found[byChannel]+found[byChannel|byOthers] >= count {
			break
		}
		var farther []int32
		for _, r := range level {
			for _, next := range g.Neighbours(r) {
				if ways[next] == 0 && next != tail {
					hops[next], farther = hops[r]+1, append(farther, next)
				}
				if hops[next] > hops[r] {
					ways[next] |= ways[r]
				}
			}
		}
		level = farther
	}
	return hops, ways
}

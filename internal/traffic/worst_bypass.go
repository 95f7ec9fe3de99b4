// The worst case of a routing.Bypassing on a grid that is too large to chart. A channel
// carries streams: its own ideal routes, and those of each gap whose bypass takes it. A
// stream joins the sources behind it to the destinations ahead, so it carries the fewer
// of the two. The channels with the most from their streams get a permutation that
// fills each stream in turn, and its real load is measured. That is never called exact.

package traffic

import (
	"cmp"
	"iter"
	"slices"

	"toposweep/internal/bypass"
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/matching"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// stream is the ideal routes through some ends, of which a share takes a channel.
type stream struct {
	bypass.Ends
	share float64
	// fromBehind and toBeyond say that routes may go straight on into its start, and out of its end.
	fromBehind, toBeyond bool
}

// streamProbes is the number of channels that get a permutation.
const streamProbes = 24

type streamTargets struct {
	*bypass.Plan
	g    *graph.Graph
	part *routing.Bypassing
	// bypassing has the streams of the bypasses on each channel.
	bypassing map[int32][]stream
}

func attackRoundDamage(s subject) (*targets, error) {
	const operationsPerPair = 60 // of a chart
	if routers := float64(s.g.Routers()); operationsPerPair*routers*routers <= s.probe {
		return attackByEnumeration(s)
	}
	return attackStreams(s.b, s.g, s.r.(*routing.Bypassing))
}

func attackStreams(b work.Budget, g *graph.Graph, part *routing.Bypassing) (*targets, error) {
	if _, err := carry(b, g, part, demand.AllToAll(g)); err != nil {
		return nil, err // the network may be parted
	}
	t := &streamTargets{Plan: part.Plan, g: g, part: part, bypassing: map[int32][]stream{}}
	for _, gap := range t.Gaps {
		s := stream{gap.Ends, gap.Share / float64(len(gap.Bypasses)), t.Open(gap.From, gap.First.Reverse()), t.Open(gap.To, gap.Last)}
		for _, step := range gap.Bypasses {
			for ; step != nil; step = step.Next {
				to, _ := t.Step(step.From, step.Along)
				channel := part.Channel(step.From, to)
				t.bypassing[channel] = append(t.bypassing[channel], s)
			}
		}
	}
	s := &search{
		bound: slices.Repeat([]float64{float64(g.Endpoints())}, g.Channels()), estimate: make([]float64, g.Channels()),
		firstBatch: streamProbes, match: t.match, solved: map[problem]solution{},
	}
	var streams []stream
	for channel := range s.estimate {
		streams = t.streamsOn(streams[:0], int32(channel))
		for _, stream := range streams {
			_, routers := t.scarcer(stream)
			s.estimate[channel] += float64(stream.share * float64(routers*g.Senders[0]))
		}
	}
	return &targets{classOf: graph.NewPartition(g.Channels()), classes: g.Channels(), worst: s.worst, aim: t.aim}, nil
}

func (t *streamTargets) streamsOn(streams []stream, channel int32) []stream {
	from, to := t.g.InWhole(t.g.Sources()[channel]), t.g.InWhole(t.g.Targets[channel])
	if t.InCore(from) && t.InCore(to) {
		h, _, _ := t.Toward(from, to)
		streams = append(streams, stream{bypass.Ends{From: from, To: to, First: h, Last: h}, 1, true, true})
	}
	return append(streams, t.bypassing[channel]...)
}

// reach returns how many coordinates of an axis, from a router's on, a route can come from or go to if it has made so many hops.
func (t *streamTargets) reach(router int32, h bypass.Heading, made int32, straightOn bool) int32 {
	a := t.Grid[h.Axis()]
	switch {
	case !straightOn:
		return 1
	case a.Ring:
		return max(1, (a.Size-1)/2-made+1)
	case h.Sign() > 0:
		return a.Size - a.Coordinate(router)
	}
	return a.Coordinate(router) + 1
}

func (t *streamTargets) behind(s stream) int32 {
	return t.reach(s.From, s.First.Reverse(), t.Hops(s.Ends, s.First), s.fromBehind)
}

func (t *streamTargets) beyond(s stream) int32 {
	return t.reach(s.To, s.Last, t.Hops(s.Ends, s.Last), s.toBeyond)
}

// The sides of a stream.
const (
	sending = iota
	receiving
)

// scarcer returns the side of a stream with fewer routers, and their number in the intact grid.
func (t *streamTargets) scarcer(s stream) (side int, routers int32) {
	first, last := t.Grid[s.First.Axis()], t.Grid[s.Last.Axis()]
	sources, destinations := t.behind(s)*first.Stride, t.beyond(s)*(int32(len(t.Gate))/(last.Stride*last.Size))
	if sources < destinations {
		return sending, sources
	}
	return receiving, destinations
}

// endpointsOf yields those of one side, the nearest first.
func (t *streamTargets) endpointsOf(s stream, side int) iter.Seq[int32] {
	first, last := t.Grid[s.First.Axis()], t.Grid[s.Last.Axis()]
	if side == sending {
		return t.endpointsOn(s.From-s.From%first.Stride, s.First.Reverse(), t.behind(s), first.Stride, 1)
	}
	span := last.Stride * last.Size
	return t.endpointsOn(s.To%span, s.Last, t.beyond(s), int32(len(t.Gate))/span, span)
}

// endpointsOn yields those of so many coordinates from a router on, and of the routers that the offsets lead to from each.
func (t *streamTargets) endpointsOn(router int32, h bypass.Heading, coordinates, offsets, step int32) iter.Seq[int32] {
	perRouter := t.g.Senders[0]
	return func(yield func(int32) bool) {
		for ; coordinates > 0; coordinates-- {
			for offset := range offsets {
				r := t.g.FromWhole(router + offset*step)
				for e := r * perRouter; r != graph.Dead && e < (r+1)*perRouter; e++ {
					if !yield(e) {
						return
					}
				}
			}
			router, _ = t.Step(router, h)
		}
	}
}

// pairs fills a channel's streams, those with the largest share first. For its more
// plentiful side, a stream takes what a later one is short of only if there is nothing else.
func (t *streamTargets) pairs(channel int32) (matches []matching.Match) {
	streams := t.streamsOn(nil, channel)
	slices.SortStableFunc(streams, func(a, b stream) int { return cmp.Compare(b.share, a.share) })
	taken, wanted := [2]map[int32]bool{{}, {}}, [2]map[int32]bool{{}, {}}
	for _, s := range streams {
		side, _ := t.scarcer(s)
		for e := range t.endpointsOf(s, side) {
			wanted[side][e] = true
		}
	}
	for _, s := range streams {
		var ends [2][]int32
		few, _ := t.scarcer(s)
		many := 1 - few
		ends[few] = firstOf(t.endpointsOf(s, few), t.g.Endpoints(), func(e int32) bool { return !taken[few][e] })
		for _, last := range [...]bool{false, true} {
			more := firstOf(t.endpointsOf(s, many), len(ends[few])-len(ends[many]), func(e int32) bool { return !taken[many][e] && wanted[many][e] == last })
			ends[many] = append(ends[many], more...)
		}
		count := len(ends[many])
		for k := range count {
			// The farthest source takes the nearest destination, which keeps routes within half a ring.
			source, destination := ends[sending][count-1-k], ends[receiving][k]
			taken[sending][source], taken[receiving][destination] = true, true
			matches = append(matches, matching.Match{Sender: source, Receiver: destination, Units: 1})
		}
	}
	return matches
}

// firstOf returns up to so many endpoints that pass a test.
func firstOf(endpoints iter.Seq[int32], most int, passes func(e int32) bool) (found []int32) {
	for e := range endpoints {
		if len(found) == most {
			break
		}
		if passes(e) {
			found = append(found, e)
		}
	}
	return found
}

func (t *streamTargets) match(b work.Budget, channels []int32, _ bool) ([]solution, error) {
	solutions := make([]solution, len(channels))
	for i, channel := range channels {
		matches := t.pairs(channel)
		load, err := carryRoundDamage(b, t.g, t.part, demand.List(t.g.Routers(), func(send func(from, to int32, amount float64)) {
			for _, m := range matches {
				send(t.g.SendAt[m.Sender], t.g.ReceiveAt[m.Receiver], 1)
			}
		}))
		if err != nil {
			return nil, err
		}
		solutions[i] = solution{load: load.channel[channel]}
	}
	return solutions, nil
}

func (t *streamTargets) aim(_ work.Budget, channel int32, _ float64) (pairing, error) {
	itself := func(endpoint int32) int32 { return endpoint }
	return pairing{senderKind: itself, receiverKind: itself, matches: t.pairs(channel)}, nil
}

// The worst case of dimension order. A channel serves the senders that share its
// later coordinates and the receivers that share its earlier ones, or the other way
// round if the order is downward. Beyond that only the coordinate along its own axis
// matters. So the routers fall into a few kinds, or round a ring into a staircase.

package traffic

import (
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/matching"
	"toposweep/internal/routing"
)

// axisTarget is one axis of a grid, and the first class of its channels.
type axisTarget struct {
	g     *graph.Graph
	rules []gridRule
	graph.Axis
	// The earlier axes have stride settings, and the later ones have later.
	size, stride, later int32
	firstClass          int32
	problem             matching.Problem
	solver              matching.Solver
}

func attackDimensions(s subject) (*targets, error) {
	g, rules := s.g, gridRules(&s.g.Traits, routing.PathsOf(s.r))
	var axes []*axisTarget
	var loads []float64
	stride := int32(1)
	for _, axis := range g.Grid.Axes {
		size := int32(axis.Size)
		if size == 1 {
			continue
		}
		a := &axisTarget{
			g: g, rules: rules, Axis: axis,
			size: size, stride: stride, later: int32(g.Routers()) / (stride * size), firstClass: int32(len(loads)),
		}
		axes, loads = append(axes, a), a.appendLoads(loads)
		stride *= size
	}
	axisOf := func(from, to int32) *axisTarget {
		index := len(axes) - 1
		for axes[index].stride > max(from-to, to-from) {
			index--
		}
		return axes[index]
	}
	classOf := make([]int32, g.Channels())
	for from := range int32(g.Routers()) {
		for c := g.Offsets[from]; c < g.Offsets[from+1]; c++ {
			classOf[c] = axisOf(from, g.Targets[c]).class(from, g.Targets[c])
		}
	}
	return closedForm(classOf, loads, func(channel int32) pairing {
		from, to := g.Sources()[channel], g.Targets[channel]
		own := *axisOf(from, to)
		own.problem, own.solver = matching.Problem{}, matching.Solver{}
		return own.aim(from, to)
	}), s.b.Context.Err()
}

// isEven says that all channels along the axis are alike.
func (a *axisTarget) isEven() bool {
	return a.Kind != graph.Line && (a.Kind != graph.Ring || !a.rules[0].cut)
}

func (a *axisTarget) coordinate(router int32) int32 { return router / a.stride % a.size }

// linkOf names a channel by the coordinate that its link leaves in the plus direction, and by its own direction.
func (a *axisTarget) linkOf(from, to int32) (link int32, forward bool) {
	x, y := a.coordinate(from), a.coordinate(to)
	if y == x+1 || a.Kind != graph.Line && x == a.size-1 && y == 0 {
		return x, true
	}
	return y, false
}

func (a *axisTarget) class(from, to int32) int32 {
	if a.isEven() {
		return a.firstClass
	}
	link, forward := a.linkOf(from, to)
	if forward {
		return a.firstClass + 2*link
	}
	return a.firstClass + 2*link + 1
}

func (a *axisTarget) appendLoads(loads []float64) []float64 {
	trunk := float64(a.Trunk)
	if a.isEven() {
		return append(loads, a.staircase().Weight()/trunk)
	}
	links := a.size
	if a.Kind == graph.Line {
		links--
	}
	for link := range links {
		loads = append(loads, a.solve(link, true)/trunk, a.solve(link, false)/trunk)
	}
	return loads
}

func (a *axisTarget) staircase() matching.Staircase {
	s := matching.Staircase{Reach: 1}
	switch a.Kind {
	case graph.Ring:
		s = ringStaircase(a.Size)
	case graph.OneWayRing:
		s.Reach = a.Size - 1
	}
	p := int64(a.g.Senders[0])
	s.Supply = slices.Repeat([]int64{p * int64(a.stride)}, s.Reach+1)
	s.Capacity = slices.Repeat([]int64{p * int64(a.later)}, s.Reach+1)
	return s
}

// ringStaircase is the shorter way round a ring. A ring of two is a single link.
func ringStaircase(size int) matching.Staircase {
	return matching.Staircase{Reach: max(1, (size-1)/2), Tie: size > 2 && size%2 == 0}
}

// A router's side says which of a channel's other coordinates it shares. There is no kind for neither.
const (
	sharesEarlier = 1
	sharesLater   = 2
	sides         = 3
)

func (a *axisTarget) side(router, channelRouter int32) (side int32) {
	if router%a.stride == channelRouter%a.stride {
		side |= sharesEarlier
	}
	if span := a.stride * a.size; router/span == channelRouter/span {
		side |= sharesLater
	}
	return side
}

// ranges cuts the axis where a coordinate's trips over the link change. It returns each range's start, and the end.
func (a *axisTarget) ranges(link int32, room []int32) []int32 {
	starts := append(room, 0, link+1, a.size)
	if a.Kind == graph.Ring {
		starts = append(starts, 1, (a.size+1)/2, a.size/2+1)
		slices.Sort(starts)
	}
	return slices.Compact(starts)
}

// solve matches the kinds of routers for a channel of a line or of a cut ring. A kind is a range and a side.
func (a *axisTarget) solve(link int32, forward bool) float64 {
	var room [6]int32
	starts := a.ranges(link, room[:0])
	onSide := [sides]int64{int64(a.later) - 1, int64(a.stride) - 1, 1}
	endpoints := func(kind int32) int64 {
		return int64(a.g.Senders[0]) * int64(starts[kind/sides+1]-starts[kind/sides]) * onSide[kind%sides]
	}
	kinds := int32(len(starts)-1) * sides
	a.problem.Reset()
	for kind := range kinds {
		a.problem.AddSender(endpoints(kind))
	}
	for to := range kinds {
		a.problem.AddReceiver(endpoints(to))
		for from := int32(0); from < kinds && endpoints(to) > 0; from += sides {
			share := a.share(starts[from/sides], starts[to/sides], link, forward)
			for side := int32(0); side < sides && share > 0; side++ {
				a.problem.Join(from+side, share*a.rulesServing(side+1, to%sides+1))
			}
		}
	}
	return a.solver.Solve(&a.problem)
}

// rulesServing returns the share of the rules that take a pair with such sides along the channel's line.
func (a *axisTarget) rulesServing(sender, receiver int32) (share float64) {
	for _, rule := range a.rules {
		first, last := sender, receiver
		if rule.downward {
			first, last = receiver, sender
		}
		if first&sharesLater != 0 && last&sharesEarlier != 0 {
			share += 1 / float64(len(a.rules))
		}
	}
	return share
}

// share returns how much of a trip from x to y takes the channel.
func (a *axisTarget) share(x, y, link int32, forward bool) float64 {
	plus := plusShare(a.Kind, a.rules[0].cut, a.size, x, y)
	if !forward {
		x, y, plus = y, x, 1-plus
	}
	if (link-x+a.size)%a.size < (y-x+a.size)%a.size {
		return plus
	}
	return 0
}

func (a *axisTarget) aim(from, to int32) pairing {
	link, forward := a.linkOf(from, to)
	if a.isEven() {
		// A kind is the number of hops before the channel, or beyond it.
		hops := func(end, direction, needed int32) func(int32) int32 {
			if !forward {
				direction = -direction
			}
			return func(r int32) int32 {
				if a.side(r, from)&needed == 0 {
					return nobody
				}
				return ((a.coordinate(r)-a.coordinate(end))*direction + a.size) % a.size
			}
		}
		return pairRouters(a.g, hops(from, -1, sharesLater), hops(to, 1, sharesEarlier), a.staircase().Matches())
	}
	starts := a.ranges(link, nil)
	kindOf := func(r int32) int32 {
		side := a.side(r, from)
		if side == 0 {
			return nobody
		}
		next, _ := slices.BinarySearch(starts, a.coordinate(r)+1)
		return int32(next-1)*sides + side - 1
	}
	a.solve(link, forward)
	return pairRouters(a.g, kindOf, kindOf, a.solver.Matches())
}

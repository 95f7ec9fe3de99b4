// Proof by views, on one or two axes of a grid.
//
// Seen from a router, each axis is cut into a few spans of coordinates. A packet's view
// is the span that its target lies in, along each axis. For instance, a rule that asks
// only whether the target is to the east has three spans: west, here and east.
//
// Lemma. Run Next once for each view, and after each hop let the view be any that
// overlaps the one before. Every real route is one of these, so if none of them is
// stranded and their lanes have ranks, the same holds for the real ones. The work
// grows with the routers, where enumeration's grows with their square.
//
// Assumptions, and where each is enforced:
//   - Next is the same for all targets of one view: the rule is given a routing.Trip or
//     a routing.Quadrant and no target, and the part's Spans say where that can change.
//   - The axes stand for the whole grid: axes.go, by its lemma or in provePlane.
//   - Each hop is one step along an axis, and each packet has one that is not adaptive: hopsOf.

package deadlock

import (
	"math/bits"

	"toposweep/internal/depgraph"
	"toposweep/internal/routing"
)

const (
	maxViewAxes = 2
	// statesPerPlace is the bits of a word.
	statesPerPlace = 64
)

// viewGraph holds the states that packets can reach. A place is a router on the
// axes, a memory is a packet without its router, and a state is a place, a view and a
// memory. The states of one place are the bits of a word: memory*views + view.
// A link is a place and a direction, which is twice its axis, plus one for the minus way.
type viewGraph struct {
	*subject
	axes                      []viewAxis
	places, views, directions int32
	memories                  []routing.Packet

	reached []uint64
	// arrivals has the states that follow each link, by class.
	arrivals []uint64
	// failed says that the proof is off: a packet is stranded, or a hop does not fit the views.
	failed bool

	goal routing.Goal
	hops []routing.Hop
}

type viewAxis struct {
	size, routerStride, placeStride int32
	// A view's number is the sum of its spans' numbers, each shifted by its axis's shift.
	shift, mask int32
	// spans has the first coordinate of each span, for each coordinate of a packet.
	spans depgraph.Rows
}

// viewHop takes a link to another place, and may lead to any of some states there.
type viewHop struct {
	link, class, place int32
	states             uint64
}

// newViewGraph follows new packets from every place, with every view.
func (s *subject) newViewGraph(spans func(starts []int32, axis int, x int32) []int32, axes ...int) *viewGraph {
	v := &viewGraph{subject: s, places: 1, views: 1, directions: int32(2 * len(axes))}
	for _, index := range axes {
		a := viewAxis{size: int32(s.g.Grid.Axes[index].Size), routerStride: stride(s.g.Grid, index), placeStride: v.places}
		a.spans.Offsets = make([]int32, 1, a.size+1)
		maxSpans := 0
		for x := range a.size {
			a.spans.Values = spans(a.spans.Values, index, x)
			a.spans.Offsets = append(a.spans.Offsets, int32(len(a.spans.Values)))
			maxSpans = max(maxSpans, len(a.spans.Of(x)))
		}
		a.shift = int32(bits.TrailingZeros32(uint32(v.views)))
		a.mask = 1<<bits.Len(uint(maxSpans-1)) - 1
		v.axes = append(v.axes, a)
		v.places *= a.size
		v.views *= a.mask + 1
	}
	v.reached = make([]uint64, v.places)
	v.arrivals = make([]uint64, int(v.places*v.directions)*s.traits.Classes)
	for phase := range s.traits.Starts {
		v.launch(routing.Start(0, phase))
	}
	return v
}

func (v *viewGraph) launch(start routing.Packet) {
	type state struct{ place, bit int32 }
	var pending []state
	var hops []viewHop
	follow := func(place, view int32, memory routing.Packet) {
		hops = v.hopsOf(hops[:0], place, view, memory)
		for _, hop := range hops {
			v.arrivals[int(hop.link)*v.traits.Classes+int(hop.class)] |= hop.states
			for fresh := hop.states &^ v.reached[hop.place]; fresh != 0; fresh &= fresh - 1 {
				pending = append(pending, state{hop.place, int32(bits.TrailingZeros64(fresh))})
			}
			v.reached[hop.place] |= hop.states
		}
	}
	for place := int32(0); place < v.places && !v.failed; place++ {
		v.failed = place&1023 == 0 && v.Context.Err() != nil
		for view := range v.views {
			follow(place, view, start)
		}
		for len(pending) > 0 {
			last := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			follow(last.place, last.bit&(v.views-1), v.memories[last.bit/v.views])
		}
	}
}

// hopsOf runs Next for the first target of a view. It appends no hop if the
// view does not exist at that place, or is of the place itself.
func (v *viewGraph) hopsOf(hops []viewHop, place, view int32, packet routing.Packet) []viewHop {
	at, target := v.coordinates(place), int32(0)
	for i := range v.axes {
		a := &v.axes[i]
		starts, span := a.spans.Of(at[i]), view>>a.shift&a.mask
		if int(span) >= len(starts) {
			return hops
		}
		packet.Router += at[i] * a.routerStride
		target += starts[span] * a.routerStride
	}
	if packet.Router == target {
		return hops
	}
	v.r.Aim(&v.goal, target)
	v.hops = v.r.Next(v.hops[:0], packet, &v.goal)
	escapes := false
	for i := range v.hops {
		hop := &v.hops[i]
		direction, to := v.directionOf(at, hop.Router-packet.Router)
		if direction == nowhere || !v.isHop(&packet, hop, target) {
			v.failed = true
			return hops
		}
		escapes = escapes || !v.isAdaptive(hop.Class)
		a, x := &v.axes[direction/2], at[direction/2]
		states := a.viewsAfter(view, x, to, target-hop.Router) << (v.memoryOf(&hop.Packet) * v.views)
		hops = append(hops, viewHop{place*v.directions + direction, hop.Class, place + (to-x)*a.placeStride, states})
	}
	v.failed = v.failed || !escapes
	return hops
}

func (v *viewGraph) coordinates(place int32) [maxViewAxes]int32 {
	if len(v.axes) == 1 {
		return [...]int32{place, 0}
	}
	return [...]int32{place % v.axes[0].size, place / v.axes[0].size}
}

func (v *viewGraph) isAdaptive(class int32) bool {
	return v.traits.Escape && int(class) == v.traits.Classes-1
}

// next returns the coordinate one step from x in a direction, round the wrap if need be.
func (a *viewAxis) next(x, direction int32) int32 {
	switch to := x + 1 - 2*(direction&1); to {
	case -1:
		return a.size - 1
	case a.size:
		return 0
	default:
		return to
	}
}

// directionOf returns the first direction that adds step to the router's number, or nowhere, and the coordinate that it leads to.
func (v *viewGraph) directionOf(at [maxViewAxes]int32, step int32) (direction, to int32) {
	for direction := range v.directions {
		a, x := &v.axes[direction/2], at[direction/2]
		if to := a.next(x, direction); (to-x)*a.routerStride == step {
			return direction, to
		}
	}
	return nowhere, nowhere
}

// viewsAfter returns, as bits, the views that a packet may have after a step from x, unless
// it has arrived. left is the view's first target, less the router that the step leads to.
func (a *viewAxis) viewsAfter(view, x, to, left int32) (views uint64) {
	starts, span := a.spans.Of(x), view>>a.shift&a.mask
	first, end := starts[span], a.size
	if int(span)+1 < len(starts) {
		end = starts[span+1]
	}
	othersFinished := left == (first-to)*a.routerStride
	others := view &^ (a.mask << a.shift)
	starts = a.spans.Of(to)
	for i, start := range starts {
		overlaps := start < end && (i+1 == len(starts) || starts[i+1] > first)
		if arrived := othersFinished && start == to; overlaps && !arrived {
			views |= 1 << (others | int32(i)<<a.shift)
		}
	}
	return views
}

// memoryOf numbers what a packet remembers.
func (v *viewGraph) memoryOf(p *routing.Packet) int32 {
	for i := range v.memories {
		if m := &v.memories[i]; m.Class == p.Class && m.Note == p.Note && m.Phase == p.Phase && m.Via == p.Via {
			return int32(i)
		}
	}
	v.memories = append(v.memories, routing.Packet{Via: p.Via, Class: p.Class, Phase: p.Phase, Note: p.Note})
	v.failed = v.failed || len(v.memories)*int(v.views) > statesPerPlace
	return int32(len(v.memories) - 1)
}

// graph returns the graph that must have no cycle. Its nodes are the lanes of the
// links, and then the states. A hop leads through its lane, which gives the direct
// dependencies. An adaptive hop in a lane of its own leads straight to the next
// states, which gives Duato's indirect ones. A packet that could loop closes a cycle too.
func (v *viewGraph) graph(lanes routing.Lanes) depgraph.Graph {
	count, classes := int32(lanes.Count()), int32(v.traits.Classes)
	firstState, width := v.places*v.directions*count, int32(len(v.memories))*v.views
	skipsLane := func(class int32) bool { return count > 1 && v.isAdaptive(class) }
	appendStates := func(list []int32, place int32, states uint64) []int32 {
		for ; states != 0; states &= states - 1 {
			list = append(list, firstState+place*width+int32(bits.TrailingZeros64(states)))
		}
		return list
	}
	afterLane := func(list []int32, link, lane int32) []int32 {
		var states uint64
		for class := range classes {
			if lanes.Of(class) == lane && !skipsLane(class) {
				states |= v.arrivals[link*classes+class]
			}
		}
		if states == 0 {
			return list
		}
		return appendStates(list, v.farEnd(link), states)
	}
	var hops []viewHop
	return depgraph.Graph{Nodes: int(firstState + v.places*width), Successors: func(list []int32, node int32) []int32 {
		if node < firstState {
			return afterLane(list, node/count, node%count)
		}
		place, bit := (node-firstState)/width, (node-firstState)%width
		if v.reached[place]>>bit&1 == 0 {
			return list
		}
		hops = v.hopsOf(hops[:0], place, bit&(v.views-1), v.memories[bit/v.views])
		for _, hop := range hops {
			if skipsLane(hop.class) {
				list = appendStates(list, hop.place, hop.states)
			} else {
				list = append(list, hop.link*count+lanes.Of(hop.class))
			}
		}
		return list
	}}
}

func (v *viewGraph) farEnd(link int32) (place int32) {
	place, direction := link/v.directions, link%v.directions
	a, x := &v.axes[direction/2], v.coordinates(place)[direction/2]
	return place + (a.next(x, direction)-x)*a.placeStride
}

// ranking ranks the lanes of every channel along the graph's axes, whatever its other coordinates.
func (v *viewGraph) ranking(lanes routing.Lanes) ranking {
	ranks, ok := v.graph(lanes).Ranks(v.Context)
	if !ok || v.failed {
		return ranking{}
	}
	sources, count := v.g.Sources(), int32(lanes.Count())
	return ranking{limit: int64(len(ranks)), of: func(channel, lane int32) int64 {
		from, place := sources[channel], int32(0)
		for i := range v.axes {
			a := &v.axes[i]
			place += from / a.routerStride % a.size * a.placeStride
		}
		direction, _ := v.directionOf(v.coordinates(place), v.g.Targets[channel]-from)
		return int64(ranks[(place*v.directions+direction)*count+lane])
	}}
}

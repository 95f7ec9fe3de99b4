package deadlock

import (
	"math/bits"
	"slices"

	"toposweep/internal/depgraph"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
)

// viewGraph follows packets over some axes of a grid, knowing of each target
// only the span that it lies in along each axis: its view. After a hop, the view
// may be any that overlaps the old one, so the graph contains the true one.
//
// A place is a router on those axes. A state is a place, a view and what the
// packet remembers. The states of one place are the bits of a word.
type viewGraph struct {
	*subject
	axes          []viewAxis
	places, views int32
	memories      []routing.Packet
	// adrift lists what hops along further axes may turn a memory into, midway.
	adrift []routing.Packet

	reached []uint64
	// arrivals has the states that follow each place's hops, by direction and class.
	arrivals []uint64
	pending  []viewState
	// failed says that the proof is off: a packet is stranded, or a hop does not fit the views.
	failed bool

	goal routing.Goal
	hops []routing.Hop
}

type viewAxis struct {
	size, routerStride, placeStride int32
	// A view's number is the sum of its spans' numbers, each shifted by its axis's shift.
	shift, mask int32
	spans       depgraph.Rows
}

type viewState struct{ place, bit int32 }

// viewHop is a hop between places. Its direction is twice its axis, plus one for the minus way.
type viewHop struct {
	direction, class, place int32
	states                  uint64
}

const statesPerPlace = 64

func (s *subject) newViewGraph(viewer routing.Viewer, axes []int) *viewGraph {
	v := &viewGraph{subject: s, places: 1, views: 1}
	for _, index := range axes {
		a := viewAxis{size: int32(s.g.Grid.Axes[index].Size), routerStride: stride(s.g.Grid, index), placeStride: v.places}
		a.spans.Offsets = make([]int32, 1, a.size+1)
		most := 0
		for x := range a.size {
			a.spans.Values = viewer.Views(a.spans.Values, index, x)
			a.spans.Offsets = append(a.spans.Offsets, int32(len(a.spans.Values)))
			most = max(most, len(a.spans.Of(x)))
		}
		a.shift, a.mask = int32(bits.TrailingZeros32(uint32(v.views))), 1<<bits.Len(uint(most-1))-1
		v.axes, v.places, v.views = append(v.axes, a), v.places*a.size, v.views*(a.mask+1)
	}
	v.reached = make([]uint64, v.places)
	v.arrivals = make([]uint64, int(v.places)*v.directions()*s.traits.Classes)
	return v
}

func stride(grid *graph.Grid, axis int) int32 {
	step := 1
	for _, a := range grid.Axes[:axis] {
		step *= a.Size
	}
	return int32(step)
}

func (v *viewGraph) directions() int { return 2 * len(v.axes) }

// enter follows packets that start with one memory, from every place and with every view.
func (v *viewGraph) enter(memory routing.Packet) {
	var hops []viewHop
	follow := func(place, view int32, memory routing.Packet) {
		hops = v.next(hops[:0], place, view, memory)
		for _, hop := range hops {
			v.arrivals[(int(place)*v.directions()+int(hop.direction))*v.traits.Classes+int(hop.class)] |= hop.states
			for fresh := hop.states &^ v.reached[hop.place]; fresh != 0; fresh &= fresh - 1 {
				v.pending = append(v.pending, viewState{hop.place, int32(bits.TrailingZeros64(fresh))})
			}
			v.reached[hop.place] |= hop.states
		}
	}
	for place := int32(0); place < v.places && !v.failed; place++ {
		v.failed = place&1023 == 0 && v.Context.Err() != nil
		for view := range v.views {
			follow(place, view, memory)
		}
		for len(v.pending) > 0 {
			state := v.pending[len(v.pending)-1]
			v.pending = v.pending[:len(v.pending)-1]
			follow(state.place, state.bit&(v.views-1), v.memories[state.bit/v.views])
		}
	}
}

// next appends the hops of a packet. There is none if the view does not exist there, or is of the place itself.
func (v *viewGraph) next(hops []viewHop, place, view int32, packet routing.Packet) []viewHop {
	var room [maxViewAxes]int32
	at, target := room[:len(v.axes)], int32(0)
	for i, rest := 0, place; i < len(at); i++ {
		a := &v.axes[i]
		if at[i] = rest; i+1 < len(at) {
			at[i], rest = rest%a.size, rest/a.size
		}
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
	for _, hop := range v.hops {
		escapes = escapes || !v.isAdaptive(hop.Class)
		taken, ok := v.take(at, place, view, hop.Router-packet.Router, target-hop.Router, hop.Packet)
		if v.failed = v.failed || !ok; ok {
			hops = append(hops, taken)
		}
	}
	v.failed = v.failed || !escapes
	return hops
}

func (s *subject) isAdaptive(class int32) bool {
	return s.traits.Escape && int(class) == s.traits.Classes-1
}

// take finds the axis of a hop that adds step to the router's number, and the states that it may lead to.
func (v *viewGraph) take(at []int32, place, view, step, toTarget int32, after routing.Packet) (viewHop, bool) {
	for direction := range int32(v.directions()) {
		a, x := &v.axes[direction/2], at[direction/2]
		to := x + 1 - 2*(direction&1)
		if to < 0 {
			to = a.size - 1
		} else if to == a.size {
			to = 0
		}
		if (to-x)*a.routerStride != step {
			continue
		}
		starts, span := a.spans.Of(x), view>>a.shift&a.mask
		first, end := starts[span], a.size
		if int(span)+1 < len(starts) {
			end = starts[span+1]
		}
		// The other axes are finished if this one accounts for the whole way left.
		last := toTarget == (first-to)*a.routerStride
		var views uint64
		starts, others := a.spans.Of(to), view&^(a.mask<<a.shift)
		for i, start := range starts {
			if start < end && (i+1 == len(starts) || starts[i+1] > first) && (!last || start != to) {
				views |= 1 << (others | int32(i)<<a.shift)
			}
		}
		after.Router = 0
		place += (to - x) * a.placeStride
		return viewHop{direction, after.Class, place, v.states(views, after)}, int(after.Class) < v.traits.Classes
	}
	return viewHop{}, false
}

// states returns the states of one place that have one of the views, after a hop that leaves a memory.
func (v *viewGraph) states(views uint64, memory routing.Packet) uint64 {
	states := views << (numberIn(&v.memories, memory) * v.views)
	for _, other := range v.adrift {
		states |= views << (numberIn(&v.memories, other) * v.views)
	}
	v.failed = v.failed || len(v.memories)*int(v.views) > statesPerPlace
	return states
}

// numberIn returns a memory's place in a list, at whose end it is put if it is new.
func numberIn(list *[]routing.Packet, memory routing.Packet) int32 {
	i := slices.Index(*list, memory)
	if i < 0 {
		i, *list = len(*list), append(*list, memory)
	}
	return int32(i)
}

// acyclic checks Dally and Seitz's condition, or Duato's where there is a lane
// for an escape. The nodes are the lanes and then the states. A hop leads
// through its lane, but an adaptive one straight on, which gives the indirect
// dependencies. A packet that could loop would close a cycle too.
func (v *viewGraph) acyclic(lanes routing.Lanes) bool {
	count, directions, classes := int32(lanes.Count()), int32(v.directions()), int32(v.traits.Classes)
	laneNodes, width := v.places*directions*count, int32(len(v.memories))*v.views
	straightOn := func(class int32) bool { return count > 1 && v.isAdaptive(class) }
	appendStates := func(list []int32, place int32, states uint64) []int32 {
		for ; states != 0; states &= states - 1 {
			list = append(list, laneNodes+place*width+int32(bits.TrailingZeros64(states)))
		}
		return list
	}
	var hops []viewHop
	return depgraph.Graph{Nodes: int(laneNodes + v.places*width), Successors: func(list []int32, node int32) []int32 {
		if node < laneNodes {
			link, states := node/count, uint64(0)
			for class := range classes {
				if lanes.Of(class) == node%count && !straightOn(class) {
					states |= v.arrivals[link*classes+class]
				}
			}
			if states == 0 {
				return list
			}
			return appendStates(list, v.beyond(link/directions, link%directions), states)
		}
		place, bit := (node-laneNodes)/width, (node-laneNodes)%width
		if v.reached[place]>>bit&1 == 0 {
			return list
		}
		hops = v.next(hops[:0], place, bit&(v.views-1), v.memories[bit/v.views])
		for _, hop := range hops {
			if straightOn(hop.class) {
				list = appendStates(list, hop.place, hop.states)
			} else {
				list = append(list, (place*directions+hop.direction)*count+lanes.Of(hop.class))
			}
		}
		return list
	}}.Acyclic(v.Context)
}

func (v *viewGraph) beyond(place, direction int32) int32 {
	a := &v.axes[direction/2]
	x := place / a.placeStride % a.size
	return place + ((x+a.size+1-2*(direction&1))%a.size-x)*a.placeStride
}

package routing

import "toposweep/internal/graph"

// Trip is all that a rule sees of a packet that is on its way along one axis.
// It holds no other coordinate, and of the target only three facts.
type Trip struct {
	// Size is the number of routers along the axis, and At the packet's coordinate.
	Size, At int32
	// Shorter holds the directions of the shortest paths: both at a tie.
	Shorter Ways
	// Above says that the target's coordinate is above At, and ToZero that it is 0, if the rules are SeesZero.
	Above, ToZero bool
}

// Step is one hop of a Trip.
type Step struct {
	Trip
	Way Ways
	// Wraps says that the hop takes the link between the last coordinate and 0.
	Wraps bool
	// Held is the class of the packet's last hop along this axis, or None for its
	// first. An escape always sees None, since adaptive hops may come between.
	Held int32
}

// AxisRules define a routing on a grid that finishes one axis before it starts
// the next. A clique is crossed in one hop, in the first class, without asking them.
type AxisRules struct {
	// Way picks the directions, among which the flow splits evenly.
	Way func(Trip) Ways
	// Class picks a hop's class, which is held to the range from 0 to Classes-1. With nil it is 0.
	Class   func(Step) int32
	Classes int
	// SeesZero lets the rules tell a target at 0 from others, and Halves lets a proof tell
	// the halves of a ring apart. Each makes the proof longer.
	SeesZero, Halves bool
	// BothOrders sends half of the packets from the highest axis down, in classes of their own above the others.
	BothOrders bool
	// Escape makes these hops an escape: any shortest hop is open too, in one more class above them.
	Escape bool
}

// AxisOrder is the routing that some AxisRules define. A packet's Phase is 1 if it
// takes the axes downward, and its Note is one more than the axis of its last hop.
type AxisOrder struct {
	grid
	rules  AxisRules
	traits Traits
}

// NewAxisOrder puts the rules on a grid.
func NewAxisOrder(g *graph.Graph, name string, rules AxisRules) *AxisOrder {
	rules.Classes = max(1, rules.Classes)
	traits := Traits{Name: name, Classes: rules.Classes, Phases: 1, Starts: 1}
	if rules.BothOrders {
		traits.Classes, traits.Phases, traits.Starts = 2*rules.Classes, 2, 2
	}
	if rules.Escape {
		traits.Classes++
		traits.Adaptive, traits.Escape = true, true
	}
	return &AxisOrder{grid: newGrid(g), rules: rules, traits: traits}
}

func theShorterWay(t Trip) Ways { return t.Shorter }

// classIf returns class 1 if the condition holds, and otherwise class 0.
func classIf(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}

func (o *AxisOrder) trip(a axis, x, y int32) Trip {
	return Trip{Size: a.size, At: x, Shorter: a.shorter(x, y), Above: y > x, ToZero: y == 0 && o.rules.SeesZero}
}

// Spans cuts an axis into ranges of targets that give a packet at x the same Trip,
// and appends the first coordinate of each, ascending from 0. x is a span of its own.
func (o *AxisOrder) Spans(starts []int32, index int, x int32) []int32 {
	a := o.axes[index]
	cuts := append(make([]int32, 0, 8), x, x+1)
	if o.rules.SeesZero {
		cuts = append(cuts, 1)
	}
	half := (a.size + 1) / 2
	if a.kind == graph.Ring {
		cuts = append(cuts, (x+half)%a.size, (x+a.size/2+1)%a.size)
	}
	if a.kind == graph.Ring && o.rules.Halves {
		cuts = append(cuts, a.size/2, half)
	}
	return a.appendSpans(starts, cuts...)
}

// Position returns how many axes a packet takes before one, given the class of its hop along that one.
func (o *AxisOrder) Position(index int, class int32) int {
	if int(class) >= o.rules.Classes {
		return len(o.axes) - 1 - index
	}
	return index
}

// Traits implements Routing.
func (o *AxisOrder) Traits() Traits { return o.traits }

// Next implements Routing. It lists the adaptive hops, if any, before the escape.
func (o *AxisOrder) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	index, x, y := o.unfinishedAxis(at, goal.Router)
	a := o.axes[index]
	after := Packet{Via: None, Phase: at.Phase}
	firstClass := int32(at.Phase) * int32(o.rules.Classes)
	weight, held := int32(1), int32(None)
	if o.rules.Escape {
		hops = o.appendShortest(hops, at, goal.Router)
		weight = 0
	} else if o.rules.Classes > 1 {
		after.Note = uint16(index + 1)
		if at.Note == after.Note {
			held = at.Class - firstClass
		}
	}
	after.Class = firstClass
	if a.kind == graph.Clique {
		after.Router = at.Router + (y-x)*a.stride
		return appendHops(hops, o.g, at.Router, after, weight)
	}
	trip := o.trip(a, x, y)
	ways := o.rules.Way(trip)
	for way := Plus; way <= Minus; way++ {
		if ways&way == 0 {
			continue
		}
		var wraps bool
		after.Router, wraps = a.step(at.Router, x, way)
		if o.rules.Class != nil {
			class := o.rules.Class(Step{trip, way, wraps, held})
			after.Class = firstClass + min(max(class, 0), int32(o.rules.Classes-1))
		}
		hops = appendHops(hops, o.g, at.Router, after, weight)
	}
	return hops
}

// unfinishedAxis returns the first axis, in the packet's order, along which it
// has yet to move, with its own coordinate there and the target's.
func (o *AxisOrder) unfinishedAxis(at Packet, target int32) (index int, x, y int32) {
	from, to := uint32(at.Router), uint32(target)
	for i := 0; from != to; i++ {
		size := uint32(o.axes[i].size)
		if from%size != to%size {
			index, x, y = i, int32(from%size), int32(to%size)
			if at.Phase == 0 {
				break
			}
		}
		from, to = from/size, to/size
	}
	return index, x, y
}

// appendShortest appends every hop that leads nearer the target, in the top class.
func (o *AxisOrder) appendShortest(hops []Hop, at Packet, target int32) []Hop {
	after := Packet{Via: None, Class: int32(o.traits.Classes - 1), Phase: at.Phase}
	for _, a := range o.axes {
		x, y := a.coordinate(at.Router), a.coordinate(target)
		if x == y {
			continue
		}
		if a.kind == graph.Clique {
			after.Router = at.Router + (y-x)*a.stride
			hops = appendHops(hops, o.g, at.Router, after, 1)
			continue
		}
		for _, way := range directions {
			if a.shorter(x, y)&way != 0 {
				after.Router, _ = a.step(at.Router, x, way)
				hops = appendHops(hops, o.g, at.Router, after, 1)
			}
		}
	}
	return hops
}

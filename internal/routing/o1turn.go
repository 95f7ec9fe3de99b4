package routing

import "toposweep/internal/graph"

var o1turnSpec = Spec{
	name:    "o1turn",
	summary: "half of the packets take dimensions upward in class 0, and half downward in class 1",
	needs:   "a mesh",
	applies: isMesh,
	paths:   BothDimensionOrders,
	build:   func(g *graph.Graph, _ site) (Routing, error) { return &o1turn{newGrid(g)}, nil },
}

// o1turn keeps a packet in the phase it started in, which is also its class.
type o1turn struct{ grid }

func (*o1turn) Traits() Traits {
	return Traits{Name: "o1turn", Classes: 2, Phases: 2, Starts: 2, AxisByAxis: true, Paths: BothDimensionOrders}
}

func (o *o1turn) Respects(symmetry graph.Symmetry) (paths, classes bool) {
	return o.respectsAxes(symmetry)
}

func (o *o1turn) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	for i := range o.axes {
		index := i
		if at.Phase == 1 {
			index = len(o.axes) - 1 - i
		}
		a := o.axes[index]
		if x, y := a.coordinate(at.Router), a.coordinate(goal.Router); x != y {
			after := Packet{Via: None, Class: int32(at.Phase), Phase: at.Phase}
			return o.appendSteps(hops, at.Router, index, x, wayIf(y > x), after)
		}
	}
	return hops
}

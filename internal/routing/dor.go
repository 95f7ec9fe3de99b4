package routing

import "toposweep/internal/graph"

var dorSpec = Spec{
	name:    "dor",
	summary: "dimension order, the shorter way round, with a dateline on each wrap link",
	needs:   "a line, ring, mesh, torus, hypercube or HyperX",
	applies: isGrid,
	paths:   DimensionOrder,
	build:   func(g *graph.Graph, _ site) (Routing, error) { return &dor{newGrid(g)}, nil },
}

// dor takes class 1 on a wrap link and after it, and class 0 again in each new
// dimension. A packet's Note is one more than the axis it last moved along.
type dor struct{ grid }

func (d *dor) Traits() Traits {
	return Traits{Name: "dor", Classes: d.wrapClasses(), Phases: 1, Starts: 1, AxisByAxis: true, Paths: DimensionOrder}
}

func (d *dor) Respects(symmetry graph.Symmetry) (paths, classes bool) {
	return d.respectsAxes(symmetry)
}

func (d *dor) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	index, x, y := d.firstDifference(at.Router, goal.Router)
	a := d.axes[index]
	after := Packet{Via: None, Note: uint8(index + 1)}
	if a.kind == graph.Clique {
		after.Router = at.Router + (y-x)*a.stride
		return appendHops(hops, d.g, at.Router, after, 1)
	}
	pastDateline := at.Note == after.Note && at.Class == 1
	for _, direction := range a.ways(x, y) {
		var wrap bool
		after.Router, wrap = a.step(at.Router, x, direction)
		after.Class = classIf(wrap || pastDateline)
		hops = appendHops(hops, d.g, at.Router, after, 1)
	}
	return hops
}

// classIf returns class 1 if the condition holds, and otherwise class 0.
func classIf(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}

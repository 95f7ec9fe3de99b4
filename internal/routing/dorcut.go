package routing

import "toposweep/internal/graph"

var cutSpec = Spec{
	name:    "dor-cut",
	summary: "dimension order in one class: no packet goes straight through coordinate 0, so some go the long way",
	needs:   "a two-way ring or a torus",
	applies: isTorus,
	paths:   CutDimensionOrder,
	build:   func(g *graph.Graph, _ site) (Routing, error) { return &cut{newGrid(g)}, nil },
}

// cut uses a wrap link only to leave coordinate 0 or to end there.
type cut struct{ grid }

func (*cut) Traits() Traits {
	return Traits{Name: "dor-cut", Classes: 1, Phases: 1, Starts: 1, AxisByAxis: true, Paths: CutDimensionOrder}
}

// Views also tells coordinate 0 apart.
func (c *cut) Views(starts []int32, axis int, x int32) []int32 {
	return c.axes[axis].cut(c.grid.Views(starts, axis, x), 1)
}

func (c *cut) Respects(symmetry graph.Symmetry) (paths, classes bool) {
	_, classes = c.respectsAxes(symmetry)
	return classes, classes
}

func (c *cut) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	index, x, y := c.firstDifference(at.Router, goal.Router)
	ways := wayIf(y > x)
	if x == 0 || y == 0 {
		ways = c.axes[index].ways(x, y)
	}
	return c.appendSteps(hops, at.Router, index, x, ways, Packet{Via: None})
}

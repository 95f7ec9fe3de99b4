package routing

import "toposweep/internal/graph"

var dorBalancedSpec = Spec{
	name:    "dor-balanced",
	summary: "dimension order, in class 1 for a whole dimension when the destination's coordinate is below the source's",
	needs:   "a two-way ring or a torus",
	applies: isTorus,
	paths:   DimensionOrder,
	build: func(g *graph.Graph, _ site) (Routing, error) {
		return NewAxisOrder(g, "dor-balanced", AxisRules{Way: theShorterWay, Class: byEnds, Classes: 2, Halves: true}), nil
	},
}

// byEnds picks the class on entering an axis, and keeps it. Neither class closes a cycle,
// since a packet that wraps round the shorter way stops short of the middle.
func byEnds(s Step) int32 {
	if s.Held != None {
		return s.Held
	}
	return classIf(!s.Above)
}

package routing

import "toposweep/internal/graph"

var cutSpec = Spec{
	name:    "dor-cut",
	summary: "dimension order in one class: no packet goes straight through coordinate 0, so some go the long way",
	needs:   "a two-way ring or a torus",
	applies: isTorus,
	paths:   CutDimensionOrder,
	build: func(g *graph.Graph, _ site) (Routing, error) {
		return NewAxisOrder(g, "dor-cut", AxisRules{Way: notThroughZero, SeesZero: true}), nil
	},
}

// notThroughZero uses a wrap link only to leave coordinate 0 or to end there.
func notThroughZero(t Trip) Ways {
	if t.At == 0 || t.ToZero {
		return t.Shorter
	}
	return wayIf(t.Above)
}

package routing

import "toposweep/internal/graph"

var dorSpec = Spec{
	name:    "dor",
	summary: "dimension order, the shorter way round, with a dateline on each wrap link",
	needs:   "a line, ring, mesh, torus, hypercube or HyperX",
	applies: isGrid,
	paths:   DimensionOrder,
	build: func(g *graph.Graph, _ site) (Routing, error) {
		return NewAxisOrder(g, "dor", AxisRules{Way: theShorterWay, Class: dateline, Classes: datelineClasses(g)}), nil
	},
}

// dateline takes class 1 on the wrap link and after it.
func dateline(s Step) int32 { return classIf(s.Wraps || s.Held == 1) }

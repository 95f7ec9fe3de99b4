package routing

import "toposweep/internal/graph"

var o1turnSpec = Spec{
	name:    "o1turn",
	summary: "half of the packets take dimensions upward in class 0, and half downward in class 1",
	needs:   "a mesh",
	applies: isMesh,
	paths:   BothDimensionOrders,
	build: func(g *graph.Graph, _ site) (Routing, error) {
		return NewAxisOrder(g, "o1turn", AxisRules{Way: theShorterWay, BothOrders: true}), nil
	},
}

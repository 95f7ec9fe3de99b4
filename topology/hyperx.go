package topology

import "toposweep/internal/graph"

// maxTrunk keeps the count of a clique's parallel links within 63 bits.
const maxTrunk = 1 << 12

var hyperx = family{
	name: "hyperx", summary: "routers that differ in one coordinate are joined; includes the flattened butterfly",
	example: "hyperx:dims=4x4,p=4",
	parameters: []parameter{
		dimsParameter,
		{name: "trunk", meaning: "parallel links in each dimension", kind: listValue, fallback: "all 1", least: 1, most: maxTrunk},
		perRouter,
	},
	plan: func(a *arguments) (*graph.Blueprint, error) {
		axes := newAxes(a.list("dims"), graph.Clique)
		trunks, err := a.perAxis("trunk", len(axes))
		if err != nil {
			return nil, err
		}
		for i, trunk := range trunks {
			axes[i].Trunk = trunk
		}
		return planGrid(axes, a.perRouter())
	},
}

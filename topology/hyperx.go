package topology

import (
	"fmt"

	"toposweep/internal/graph"
)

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
	sizes: sizeHyperX,
}

// sizeHyperX proposes each style in the fewest dimensions that fit the radix.
// With as many endpoints on a router as routers in a row, it is the balanced flattened butterfly.
func sizeHyperX(need Requirement) []string {
	var names []string
	// A router has halves/2 endpoints for each router of a row, or with 0 a single one.
	for _, style := range []struct{ halves, trunk, shapes int }{{2, 1, 2}, {4, 1, 2}, {1, 1, 1}, {4, 2, 1}, {0, 1, 1}} {
		for dims := 2; dims <= 12 && style.shapes > 0; dims++ {
			p := 1
			if style.halves > 0 {
				p = ceilDiv(style.halves*ceilRoot(ceilDiv(2*need.Endpoints, style.halves), dims+1), 2)
			} else if dims > 3 {
				break
			}
			sides := need.box(dims, p, 2)
			radix := p
			for _, side := range sides {
				radix += (side - 1) * style.trunk
			}
			if sides != nil && radix <= need.MaxRadix {
				names = append(names, fmt.Sprintf("hyperx:dims=%s,trunk=%d,p=%d", joinCounts(sides), style.trunk, p))
				style.shapes--
			}
		}
	}
	return names
}

package topology

import (
	"fmt"
	"slices"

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
	spread: spreadOfHyperX,
	space:  spaceOfHyperX,
}

// spaceOfHyperX has the fewest endpoints on a router that hold the size. The shortest
// side sets the load, so that is the only one that is ever longer than the size needs.
func spaceOfHyperX(s *space) {
	for p, routers := range s.concentrations() {
		for dims := 1; dims+p <= s.radix && 1<<(dims-1) < routers; dims++ {
			if dims*(ceilRoot(routers, dims)-2)+p > s.radix {
				continue
			}
			boxes(routers, dims, func(sides []int) {
				for wider := slices.Clone(sides); s.needs(p, productOf(wider)); lengthenShortest(wider) {
					offerTrunks(s, wider, p)
				}
			})
		}
	}
}

// lengthenShortest adds a router to one of the shortest sides, and keeps the longest first.
func lengthenShortest(sides []int) {
	sides[slices.Index(sides, slices.Min(sides))]++
}

// offerTrunks widens the busiest dimensions, step by step, until the radix is
// used up or every trunk is as wide as a router's endpoints.
func offerTrunks(s *space, sides []int, p int) {
	trunks := slices.Repeat([]int{1}, len(sides))
	for {
		radix, weakest := p, sides[0]*trunks[0]
		for i, side := range sides {
			radix += (side - 1) * trunks[i]
			weakest = min(weakest, side*trunks[i])
		}
		if radix > s.radix {
			return
		}
		bothOrders(func() { s.offer("hyperx:dims=%s,trunk=%s,p=%d", joinCounts(sides), joinCounts(trunks), p) }, sides, trunks)
		if slices.Min(trunks) >= p {
			return
		}
		for i, side := range sides {
			if side*trunks[i] == weakest {
				trunks[i] += countStep(trunks[i])
			}
		}
	}
}

// spreadOfHyperX proposes each style in the fewest dimensions that fit the radix.
// With as many endpoints on a router as routers in a row, it is the balanced flattened butterfly.
func spreadOfHyperX(need Requirement) []string {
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

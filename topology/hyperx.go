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
					offerHyperXs(s, wider, p)
				}
			})
		}
	}
}

// lengthenShortest adds a router to one of the shortest sides, and keeps the longest first.
func lengthenShortest(sides []int) {
	sides[slices.Index(sides, slices.Min(sides))]++
}

// offerHyperXs balances the trunks once for uniform traffic, and once for the worst case of dimension order.
func offerHyperXs(s *space, sides []int, p int) {
	offer := func(sides, trunks []int) {
		s.offer("hyperx:dims=%s,trunk=%s,p=%d", joinCounts(sides), joinCounts(trunks), p)
	}
	// Under uniform traffic, a link's load is inverse to its side. Valiant's routes double it.
	loads := make([]int, len(sides))
	for i, side := range sides {
		loads[i] = 2 * productOf(sides) / side
	}
	widenTrunks(s, sides, p, loads, productOf(sides), func(trunks []int) {
		offer(sides, trunks)
		offer(reversed(sides), reversed(trunks))
	})
	// At worst, a link serves all routers of the dimensions before its own, or of those after it, whichever are fewer.
	peaked := longestInTheMiddle(sides)
	for i := range peaked {
		loads[i] = min(productOf(peaked[:i]), productOf(peaked[i+1:]))
	}
	widenTrunks(s, peaked, p, loads, 1, func(trunks []int) { offer(peaked, trunks) })
}

func longestInTheMiddle(longestFirst []int) []int {
	var order []int
	for i, side := range longestFirst {
		if isEven(i) {
			order = append(order, side)
		} else {
			order = slices.Insert(order, 0, side)
		}
	}
	return order
}

// widenTrunks widens the busiest dimensions step by step, while the radix lasts and they
// carry more than their rate. A single link of dimension i carries p * loads[i] / scale.
func widenTrunks(s *space, sides []int, p int, loads []int, scale int, visit func(trunks []int)) {
	trunks := slices.Repeat([]int{1}, len(sides))
	for {
		radix, busiest := p, 0
		for i, side := range sides {
			radix += (side - 1) * trunks[i]
			if loads[i]*trunks[busiest] > loads[busiest]*trunks[i] {
				busiest = i
			}
		}
		if radix > s.radix {
			return
		}
		visit(trunks)
		load, trunk := loads[busiest], trunks[busiest]
		if p*load <= scale*trunk {
			return
		}
		for i := range trunks {
			if loads[i]*trunk == load*trunks[i] {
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

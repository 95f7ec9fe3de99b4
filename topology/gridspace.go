package topology

import (
	"slices"

	"gonum.org/v1/gonum/stat/combin"
)

// tightGrids visits the grids of two or more dimensions in which neither a side nor p can be less.
func (s *space) tightGrids(visit func(sides []int, p int)) {
	for p, routers := range s.concentrations() {
		for dims := 2; dims+p <= s.radix && 1<<(dims-1) < routers; dims++ {
			boxes(routers, dims, func(sides []int) {
				if isTight(sides, routers) && s.needs(p, productOf(sides)) {
					eachOrder(sides, func(order []int) { visit(order, p) })
				}
			})
		}
	}
}

const (
	// fewRouters is the size up to which a grid comes in more forms, since they are few, and cheap to evaluate.
	fewRouters = 1024
	// maxAspect is the most by which the sides of any other grid of three or more dimensions differ.
	maxAspect = 4
)

// boxes calls visit with the sides, longest first, of the grids with at least so
// many cells that have the given number of dimensions. The longest side is as
// short as it can be, given the others. The sides are valid during the call.
func boxes(cells, dims int, visit func(sides []int)) {
	sides := make([]int, dims)
	anyAspect := dims <= 2 || dims == 3 && cells <= fewRouters
	var choose func(axis, least, product int)
	choose = func(axis, least, product int) {
		rest := ceilDiv(cells, product)
		if axis == 0 {
			sides[0] = max(rest, least)
			if anyAspect || sides[0] <= maxAspect*sides[dims-1] {
				visit(sides)
			}
			return
		}
		for side := range counts(least, max(least, ceilRoot(rest, axis+1))) {
			sides[axis] = side
			if anyAspect || product*side*boundedPower(maxAspect*sides[dims-1], axis, cells) >= cells {
				choose(axis-1, side, product*side)
			}
		}
	}
	choose(dims-1, 2, 1)
}

// boundedPower is base^exponent, or the limit if that is less.
func boundedPower(base, exponent, limit int) int {
	result := 1
	for range exponent {
		result = min(result*base, limit)
	}
	return result
}

// isTight reports whether a grid would fall short of so many cells if any one side were shorter.
func isTight(sides []int, cells int) bool {
	total := productOf(sides)
	return total/sides[0]*(sides[0]-1) < cells
}

func productOf(counts []int) int {
	product := 1
	for _, count := range counts {
		product *= count
	}
	return product
}

// eachOrder calls visit with the sides, which come longest first, in the orders that a space tries. The order of a grid's
// dimensions changes its floor plan, and the worst case of its routes. A small grid has every one, and another two.
func eachOrder(sides []int, visit func(sides []int)) {
	const fewDimensions = 4
	if len(sides) > fewDimensions || productOf(sides) > fewRouters {
		visit(sides)
		visit(reversed(sides))
		return
	}
	var seen [][]int
	for _, places := range combin.Permutations(len(sides), len(sides)) {
		order := make([]int, len(sides))
		for i, place := range places {
			order[i] = sides[place]
		}
		if !slices.ContainsFunc(seen, func(other []int) bool { return slices.Equal(other, order) }) {
			seen = append(seen, order)
			visit(order)
		}
	}
}

func reversed(counts []int) []int {
	counts = slices.Clone(counts)
	slices.Reverse(counts)
	return counts
}

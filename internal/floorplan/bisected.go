package floorplan

import (
	"cmp"
	"slices"

	"toposweep/internal/bisection"
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// bisectionOrder is bisection.Order, worked out once for all sites.
func bisectionOrder(b work.Budget, g *graph.Graph) ([]int32, error) {
	type orderKey struct{}
	return remember(b, g, orderKey{}, func() ([]int32, error) { return bisection.Order(b, g) })
}

// bisected fills a square with a network that has no layout of its own.
func bisected(b work.Budget, g *graph.Graph) (lattice, error) {
	order, err := bisectionOrder(b, g)
	if err != nil {
		return lattice{}, err
	}
	width := ceilSqrt(float64(len(order)))
	square := make([]cell, len(order))
	for i := range square {
		square[i] = cell{int32(i % width), int32(i / width)}
	}
	l := lattice{cells: make([]cell, len(order)), width: 1, height: 1}
	for i, c := range halved(square) {
		l.put(order[i], int(c.x), int(c.y))
	}
	return l, nil
}

// halved orders cells as bisection.Order does routers: the first n/2 of any run
// of n are its lower half, along x and along y in turn.
func halved(cells []cell) []cell {
	orders := [2]func(a, b cell) int{
		func(a, b cell) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.y, b.y)) },
		func(a, b cell) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) },
	}
	sorted := [2][]cell{slices.Clone(cells), slices.Clone(cells)}
	for axis, order := range orders {
		slices.SortFunc(sorted[axis], order)
	}
	// Both lists hold the same cells in each run, and each stays in its own order.
	var upper []cell
	var halve func(from, to, axis int)
	halve = func(from, to, axis int) {
		if to-from < 2 {
			return
		}
		middle, other := (from+to)/2, sorted[1-axis]
		lower := other[from:from]
		upper = upper[:0]
		for _, c := range other[from:to] {
			if orders[axis](c, sorted[axis][middle]) < 0 {
				lower = append(lower, c)
			} else {
				upper = append(upper, c)
			}
		}
		copy(other[middle:], upper)
		halve(from, middle, 1-axis)
		halve(middle, to, 1-axis)
	}
	halve(0, len(cells), 0)
	return sorted[0]
}

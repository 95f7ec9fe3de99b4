package graph

import "slices"

// Unreached is the distance of a router that no path leads to.
const Unreached = -1

// HopsFrom is a breadth-first search. It returns each router's distance from the nearest
// of the roots, and the routers that it reached, nearest first. A root may be repeated.
func (g *Graph) HopsFrom(roots ...int32) (hops, order []int32) {
	hops = slices.Repeat([]int32{Unreached}, g.Routers())
	order = make([]int32, 0, g.Routers())
	for _, root := range roots {
		if hops[root] == Unreached {
			hops[root] = 0
			order = append(order, root)
		}
	}
	for head := 0; head < len(order) && len(order) < len(hops); head++ {
		near := order[head]
		for _, far := range g.Neighbours(near) {
			if hops[far] == Unreached {
				hops[far] = hops[near] + 1
				order = append(order, far)
			}
		}
	}
	return hops, order
}

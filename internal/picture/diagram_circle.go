package picture

import (
	"math"
	"slices"

	"toposweep/internal/graph"
)

// onCircle puts the routers on a circle in the given order, clockwise from the top.
// Links between neighbours follow the circle, and short chords bow inwards to keep clear of it.
func onCircle(order []int32) *layout {
	n := len(order)
	l := &layout{at: make([]point, n), spacing: 1, dotShare: largeDots, legendLine: "The routers are on a circle."}
	radius, place := dialRadius(n), make([]int, n)
	for i, r := range order {
		l.at[r], place[r] = onDial(radius, float64(i)/float64(n)), i
	}
	l.route = func(a, b int32) bezier {
		steps := abs(place[a] - place[b])
		steps = min(steps, n-steps)
		middle := l.at[a].towards(l.at[b], 0.5)
		inside := radius - middle.length()
		switch {
		case n <= 2:
			return straight(l.at[a], l.at[b])
		case steps == 1:
			return bowed(l.at[a], l.at[b], middle.unit().times(inside))
		}
		clearance := min(0.3*float64(steps), 0.14*radius)
		return bowed(l.at[a], l.at[b], middle.unit().times(-max(0, clearance-inside)))
	}
	return l
}

func abs(n int) int { return max(n, -n) }

func inNumberOrder(g *graph.Graph) *layout { return onCircle(allRouters(g)) }

// asClique draws a complete graph as a polygon with its diagonals.
func asClique(g *graph.Graph) *layout {
	n := int64(g.Routers())
	if twoWay(g).Links() < n*(n-1)/2 {
		return nil
	}
	l := inNumberOrder(g)
	l.route = nil
	return l
}

// asRing recognises a plain ring in any numbering, and a ring with chords whose routers are numbered along it.
func asRing(g *graph.Graph) *layout {
	plain, n := twoWay(g), g.Routers()
	if len(routersWhere(g, func(r int32) bool { return len(plain.Neighbours(r)) == 2 })) == n {
		if order := walk(plain, 0); len(order) == n {
			return onCircle(order)
		}
	}
	if len(routersWhere(g, func(r int32) bool { return linksBetween(plain, r, (r+1)%int32(n)) > 0 })) == n {
		return inNumberOrder(g)
	}
	return nil
}

// walk lists the routers along a path or round a ring, from a start.
func walk(plain *graph.Graph, start int32) []int32 {
	order, seen := []int32{start}, make([]bool, plain.Routers())
	for {
		last := order[len(order)-1]
		seen[last] = true
		next := slices.IndexFunc(plain.Neighbours(last), func(r int32) bool { return !seen[r] })
		if next < 0 {
			return order
		}
		order = append(order, plain.Neighbours(last)[next])
	}
}

// asStar puts a hub in the middle of a circle of all the other routers.
func asStar(g *graph.Graph, hub int32) *layout {
	l := &layout{at: make([]point, g.Routers()), spacing: 1, dotShare: largeDots, legendLine: "The hub is in the middle."}
	rim := routersWhere(g, func(r int32) bool { return r != hub })
	for i, r := range rim {
		l.at[r] = onDial(math.Max(1, dialRadius(len(rim))), float64(i)/float64(len(rim)))
	}
	return l
}

package routing

import (
	"slices"

	"toposweep/internal/graph"
)

// axis is a grid's dimension, with the step in router numbers along it.
type axis struct {
	size, stride int32
	kind         graph.AxisKind
}

// grid is the geometry of a Cartesian product. It promises nothing about a routing that holds it.
type grid struct {
	tableless
	g    *graph.Graph
	axes []axis
}

func newGrid(g *graph.Graph) grid {
	axes := make([]axis, len(g.Grid.Axes))
	stride := int32(1)
	for i, a := range g.Grid.Axes {
		axes[i] = axis{size: int32(a.Size), stride: stride, kind: a.Kind}
		stride *= int32(a.Size)
	}
	return grid{g: g, axes: axes}
}

func isGrid(t *graph.Traits) bool { return t.Grid != nil && !t.Grid.Twisted }

// isGridOf reports whether every axis that has links is of one of the kinds.
func isGridOf(t *graph.Traits, kinds ...graph.AxisKind) bool {
	return isGrid(t) && !slices.ContainsFunc(t.Grid.Axes, func(a graph.Axis) bool {
		return a.Size > 1 && !slices.Contains(kinds, a.Kind)
	})
}

func isMesh(t *graph.Traits) bool        { return isGridOf(t, graph.Line) }
func isMeshOrTorus(t *graph.Traits) bool { return isGridOf(t, graph.Line, graph.Ring) }
func isTorus(t *graph.Traits) bool       { return isMeshOrTorus(t) && !isMesh(t) }

// datelineClasses is the number of classes that a dateline needs on a grid.
func datelineClasses(g *graph.Graph) int {
	if isGridOf(&g.Traits, graph.Line, graph.Clique) {
		return 1
	}
	return 2
}

func (a axis) coordinate(router int32) int32 {
	return int32(uint32(router) / uint32(a.stride) % uint32(a.size))
}

// Ways is a set of directions along an axis.
type Ways uint8

// The directions: towards higher coordinates, and towards lower ones.
const (
	Plus Ways = 1 << iota
	Minus
)

// directions lists the ways in the order in which hops are offered.
var directions = [...]Ways{Plus, Minus}

func wayIf(plus bool) Ways {
	if plus {
		return Plus
	}
	return Minus
}

// shorter returns the directions of the shortest paths from x to another coordinate y.
func (a axis) shorter(x, y int32) Ways {
	switch a.kind {
	case graph.OneWayRing:
		return Plus
	case graph.Ring:
		ahead := y - x
		if ahead < 0 {
			ahead += a.size
		}
		if 2*ahead == a.size {
			return Plus | Minus
		}
		return wayIf(2*ahead < a.size)
	}
	return wayIf(y > x)
}

// step returns the router one step from a router at x, and whether that is over the wrap link.
func (a axis) step(router, x int32, way Ways) (next int32, wraps bool) {
	direction := int32(1)
	if way == Minus {
		direction = -1
	}
	if to := x + direction; to < 0 || to == a.size {
		return router - direction*(a.size-1)*a.stride, true
	}
	return router + direction*a.stride, false
}

// appendSpans cuts the axis into spans that start at 0 and at the given
// coordinates, and appends the first coordinate of each, ascending. It reorders cuts.
func (a axis) appendSpans(starts []int32, cuts ...int32) []int32 {
	slices.Sort(cuts)
	starts = append(starts, 0)
	for _, cut := range cuts {
		if cut > starts[len(starts)-1] && cut < a.size {
			starts = append(starts, cut)
		}
	}
	return starts
}

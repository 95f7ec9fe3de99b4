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

// grid is what the routings on a Cartesian product share.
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

func (a axis) wraps() bool { return a.size > 1 && (a.kind == graph.Ring || a.kind == graph.OneWayRing) }

func (a axis) coordinate(router int32) int32 {
	return int32(uint32(router) / uint32(a.stride) % uint32(a.size))
}

// The directions that a packet may take along an axis.
var (
	plusWay  = []int32{1}
	minusWay = []int32{-1}
	bothWays = []int32{1, -1}
)

// ways returns the shortest directions from x to another coordinate y, plus first.
func (a axis) ways(x, y int32) []int32 {
	switch a.kind {
	case graph.OneWayRing:
		return plusWay
	case graph.Ring:
		ahead := y - x
		if ahead < 0 {
			ahead += a.size
		}
		if 2*ahead == a.size {
			return bothWays
		}
		return wayIf(2*ahead < a.size)
	}
	return wayIf(y > x)
}

func wayIf(plus bool) []int32 {
	if plus {
		return plusWay
	}
	return minusWay
}

// step returns the router one step from a router at x, and whether that is the wrap link.
func (a axis) step(router, x, direction int32) (next int32, wrap bool) {
	if to := x + direction; to < 0 || to == a.size {
		return router - direction*(a.size-1)*a.stride, true
	}
	return router + direction*a.stride, false
}

// firstDifference returns the lowest axis along which two different routers
// differ, and their coordinates on it.
func (l *grid) firstDifference(from, to int32) (index int, x, y int32) {
	a, b := uint32(from), uint32(to)
	for ; ; index++ {
		size := uint32(l.axes[index].size)
		if a%size != b%size {
			return index, int32(a % size), int32(b % size)
		}
		a, b = a/size, b/size
	}
}

// wrapClasses is the number of classes that a dateline needs here.
func (l *grid) wrapClasses() int {
	if slices.ContainsFunc(l.axes, axis.wraps) {
		return 2
	}
	return 1
}

// respectsAxes is Respects for a rule that treats all places and both
// directions alike, but for its classes along an axis that wraps.
func (l *grid) respectsAxes(symmetry graph.Symmetry) (paths, classes bool) {
	paths = symmetry.Kind == graph.Shift || symmetry.Kind == graph.Mirror
	return paths, paths && !l.axes[symmetry.Axis].wraps()
}

// appendSteps appends the hops in the given directions from a router whose
// coordinate on that axis is x. They leave the packet as after, but for its router.
func (l *grid) appendSteps(hops []Hop, router int32, index int, x int32, ways []int32, after Packet) []Hop {
	for _, direction := range ways {
		after.Router, _ = l.axes[index].step(router, x, direction)
		hops = appendHops(hops, l.g, router, after, 1)
	}
	return hops
}

package routing

import (
	"slices"

	"toposweep/internal/graph"
)

// Viewer is a routing on a grid that sees little of a packet's target, so that
// it can be checked without trying every one.
type Viewer interface {
	// Views cuts a line or a ring into spans, and appends the first coordinate of
	// each, ascending from 0. For a packet at x, Next does the same wherever in
	// one span the target's coordinate is. x is a span of its own.
	Views(starts []int32, axis int, x int32) []int32
}

// Restricted is a routing whose hops obey a rule that holds for any target. It
// has a route between any two routers that are connected.
type Restricted interface {
	// Allowed appends every hop that Next may give a packet.
	Allowed(hops []Hop, at Packet) []Hop
}

// Views tells apart the targets below x, at it and above it, and the ways round a ring.
func (l *grid) Views(starts []int32, axis int, x int32) []int32 {
	a := l.axes[axis]
	starts = a.cut(a.cut(append(starts, 0), x), x+1)
	if a.kind != graph.Ring {
		return starts
	}
	return a.cut(a.cut(starts, (x+(a.size+1)/2)%a.size), (x+a.size/2+1)%a.size)
}

// cut starts a span at y, among those from the last 0 on.
func (a axis) cut(starts []int32, y int32) []int32 {
	at := len(starts)
	for starts[at-1] > y {
		at--
	}
	if y >= a.size || starts[at-1] == y {
		return starts
	}
	return slices.Insert(starts, at, y)
}

package bypass

import "toposweep/internal/graph"

// Heading is a direction along an axis. Headings are ordered as a route takes
// them: by axis, and on each the plus way before the minus way.
type Heading uint8

// Axis returns the index of the heading's axis in a Grid.
func (h Heading) Axis() int { return int(h / 2) }

// Reverse returns the other heading of the same axis.
func (h Heading) Reverse() Heading { return h ^ 1 }

// Sign is 1 or -1.
func (h Heading) Sign() int32 { return 1 - 2*int32(h%2) }

func plusAlong(axis int) Heading { return Heading(2 * axis) }

// Axis is a dimension that has links, with the step in router numbers along it.
type Axis struct {
	Size, Stride int32
	Ring         bool
}

// Coordinate returns a router's place along the axis.
func (a Axis) Coordinate(router int32) int32 {
	return int32(uint32(router) / uint32(a.Stride) % uint32(a.Size))
}

// Ahead returns the hops from coordinate x to y in a direction. On a line it is negative if y lies behind.
func (a Axis) Ahead(x, y, sign int32) int32 {
	hops := (y - x) * sign
	if hops < 0 && a.Ring {
		hops += a.Size
	}
	return hops
}

// Share returns how much of the flow for a coordinate so many hops ahead goes
// that way. Round a ring it takes the shorter way, and splits at a tie.
func (a Axis) Share(hops int32) float64 {
	switch {
	case !a.Ring || 2*hops < a.Size:
		return 1
	case 2*hops == a.Size:
		return 0.5
	}
	return 0
}

// Grid is the intact mesh or torus, without its axes of size 1.
type Grid []Axis

func newGrid(g *graph.Grid) Grid {
	var grid Grid
	stride := int32(1)
	for _, a := range g.Axes {
		if a.Size > 1 {
			grid = append(grid, Axis{Size: int32(a.Size), Stride: stride, Ring: a.Kind == graph.Ring})
		}
		stride *= int32(a.Size)
	}
	return grid
}

// Headings is one more than the last heading.
func (g Grid) Headings() Heading { return plusAlong(len(g)) }

// Step returns the next router in a heading, or None past the edge of a mesh, and whether that takes the wrap link.
func (g Grid) Step(router int32, h Heading) (next int32, wraps bool) {
	a := g[h.Axis()]
	if to := a.Coordinate(router) + h.Sign(); to >= 0 && to < a.Size {
		return router + h.Sign()*a.Stride, false
	}
	if !a.Ring {
		return None, false
	}
	return router - h.Sign()*(a.Size-1)*a.Stride, true
}

// Toward returns the headings, first to last, in which dimension order leaves
// one router for another, and the hops along their axis. Two share the flow evenly.
func (g Grid) Toward(from, to int32) (first, last Heading, hops int32) {
	index := 0
	for g[index].Coordinate(from) == g[index].Coordinate(to) {
		index++
	}
	a, plus := g[index], plusAlong(index)
	x, y := a.Coordinate(from), a.Coordinate(to)
	ahead := a.Ahead(x, y, 1)
	switch share := a.Share(ahead); {
	case ahead < 0 || share == 0:
		return plus.Reverse(), plus.Reverse(), a.Ahead(x, y, -1)
	case share < 1:
		return plus, plus.Reverse(), ahead
	}
	return plus, plus, ahead
}

// distance is the hops between two routers of the intact grid.
func (g Grid) distance(from, to int32) (hops int32) {
	for _, a := range g {
		x, y := a.Coordinate(from), a.Coordinate(to)
		apart := max(x-y, y-x)
		if a.Ring {
			apart = min(apart, a.Size-apart)
		}
		hops += apart
	}
	return hops
}

// aside returns the axis along which a packet steps out of a heading's way.
func (g Grid) aside(h Heading) int { return (h.Axis() + 1) % len(g) }

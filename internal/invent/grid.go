package invent

import (
	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// Grid puts router r in column r mod Width of row r div Width.
type Grid struct {
	Width, Height int
	// Reach is the longest link, in pitches of the grid, as the crow flies. It may be infinite.
	Reach  float64
	OneWay bool
}

// SquarestGrid returns the width and the height, which is no more, of the squarest full grid of so many routers.
func SquarestGrid(routers int) (width, height int) {
	all := divisors(routers)
	width = all[len(all)/2]
	return width, routers / width
}

func (g *Grid) routers() int { return g.Width * g.Height }

// traits are those of every graph on the grid.
func (g *Grid) traits() graph.Traits {
	traits := graph.Traits{OneWay: g.OneWay}
	traits.PlaceInRows(g.Width)
	return traits
}

func (g *Grid) check(degree int) error {
	switch {
	case !g.spans(1, 0):
		return input.Errorf("a reach of %g cannot connect the routers, which are 1 apart", g.Reach)
	case degree == 1 && g.tour() == nil:
		return input.Errorf("one link out of each router must make a ring through all, and a reach of %g allows none on a grid of %dx%d; raise the degree or the reach",
			g.Reach, g.Width, g.Height)
	}
	return nil
}

func (g *Grid) spans(dx, dy int) bool {
	const rounding = 1e-9
	return g.Reach > 0 && float64(dx*dx+dy*dy) <= float64(g.Reach*g.Reach)+rounding
}

func (g *Grid) apart(a, b int32) (dx, dy int) {
	width := uint32(g.Width)
	return int(uint32(a)%width) - int(uint32(b)%width), int(uint32(a)/width) - int(uint32(b)/width)
}

// sides gives the most columns and rows that a link can cross.
func (g *Grid) sides() (columns, rows int) {
	const rounding = 1e-6
	return int(min(g.Reach+rounding, float64(g.Width-1))), int(min(g.Reach+rounding, float64(g.Height-1)))
}

// CornerDegree counts the routers within reach of a corner, which has the fewest, up to a limit.
func (g *Grid) CornerDegree(limit int) int {
	columns, rows := g.sides()
	count := -1
	for dy := 0; dy <= rows && count < limit; dy++ {
		for dx := 0; dx <= columns && count < limit && g.spans(dx, dy); dx++ {
			count++
		}
	}
	return count
}

// anyNear draws another router within reach of r.
func (g *Grid) anyNear(r int32, random *stream) int32 {
	columns, rows := g.sides()
	x, y := int(r)%g.Width, int(r)/g.Width
	left, top := max(0, x-columns), max(0, y-rows)
	width, height := min(g.Width-1, x+columns)-left+1, min(g.Height-1, y+rows)-top+1
	for {
		farX, farY := left+random.below(width), top+random.below(height)
		if far := int32(farY*g.Width + farX); far != r && g.spans(farX-x, farY-y) {
			return far
		}
	}
}

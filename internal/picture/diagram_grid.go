package picture

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"toposweep/internal/graph"
)

// drawnAxis is a dimension of a grid, with its direction on the page.
type drawnAxis struct {
	graph.Axis
	// number is the dimension's, and stride the difference between the numbers of neighbours along it.
	number, stride int
	// step leads from a router to the next, and outwards to the side on which links pass routers.
	step, outwards point
	// lane is how far such links keep from the routers.
	lane float64
	// copies says that a step leads to another copy of all the earlier dimensions.
	copies bool
}

func (a drawnAxis) coordinate(r int32) int { return int(r) / a.stride % a.Size }

func onGrid(g *graph.Graph) *layout { return onAxes(g, g.Layout.Axes) }

// asGrid recognises a grid of two or more dimensions whose routers are numbered row by row.
// It reads the axes from the rows through router 0, and then checks every link against them.
func asGrid(g *graph.Graph) *layout {
	plain, n := twoWay(g), g.Routers()
	joined := func(a, b int) bool { return b < n && linksBetween(plain, int32(a), int32(b)) > 0 }
	var axes []graph.Axis
	for stride := 1; stride < n; stride *= axes[len(axes)-1].Size {
		axis := graph.Axis{Size: 1}
		for joined((axis.Size-1)*stride, axis.Size*stride) {
			axis.Size++
		}
		switch {
		case axis.Size == 1:
			return nil
		case axis.Size > 3 && joined(0, 2*stride):
			axis.Kind = graph.Clique
		case axis.Size > 2 && joined(0, (axis.Size-1)*stride):
			axis.Kind = graph.Ring
		}
		axes = append(axes, axis)
	}
	fits := len(axes) > 1
	plain.EachLink(func(_, a, b int32) { fits = fits && isGridLink(axes, int(a), int(b)) })
	if !fits {
		return nil
	}
	return onAxes(g, axes)
}

func isGridLink(axes []graph.Axis, a, b int) bool {
	for _, axis := range axes {
		steps := abs(a%axis.Size - b%axis.Size)
		a, b = a/axis.Size, b/axis.Size
		if steps > 0 {
			return a == b && (steps == 1 || axis.Kind == graph.Clique || axis.Kind == graph.Ring && steps == axis.Size-1)
		}
	}
	return false
}

// onAxes draws two dimensions as rows and columns, and a third in depth, within
// one cell. Each further dimension repeats all that, to the right and downwards in turn.
func onAxes(g *graph.Graph, dimensions []graph.Axis) *layout {
	var axes []drawnAxis
	stride := 1
	for number, axis := range dimensions {
		if axis.Size > 1 {
			axes = append(axes, drawnAxis{Axis: axis, number: number, stride: stride})
		}
		stride *= axis.Size
	}
	switch {
	case len(axes) == 0 || stride != g.Routers():
		return nil
	case len(axes) == 1 && axes[0].Kind == graph.Clique:
		return asClique(g)
	case len(axes) == 1 && (axes[0].Kind != graph.Line || g.Grid == nil):
		return inNumberOrder(g)
	}
	l := &layout{at: make([]point, g.Routers()), dotShare: smallDots}
	l.spacing = direct(axes)
	if len(axes) == 2 {
		makeRoom(&axes[0], &axes[1])
		makeRoom(&axes[1], &axes[0])
	}
	l.legendLine = describeAxes(axes)
	if len(axes) > 2 {
		l.dotShare = largeDots
	}
	for r := range l.at {
		for _, axis := range axes {
			l.at[r] = l.at[r].plus(axis.step.times(float64(axis.coordinate(int32(r)))))
		}
	}
	l.route = func(a, b int32) bezier { return l.alongGrid(axes, a, b) }
	return l
}

// direct gives each axis its direction, and returns the least distance between routers.
// The shortest of the first three is drawn in depth, and becomes the third.
func direct(axes []drawnAxis) (spacing float64) {
	spacing = 1
	lane := 0.38
	if len(axes) > 2 {
		shortest := 2
		for _, i := range []int{1, 0} {
			if axes[i].Size < axes[shortest].Size {
				shortest = i
			}
		}
		deep := axes[shortest]
		copy(axes[shortest:], axes[shortest+1:3])
		deep.step = point{0.8, -0.62}.times(1 / float64(deep.Size))
		spacing = deep.step.length()
		deep.outwards, deep.lane = deep.step.left(), 0.5*spacing
		axes[2], lane = deep, 0.33*spacing
	}
	var size point
	for i := range axes {
		axis := &axes[i]
		gap := 0.4*max(size.x, size.y) + 0.5
		switch {
		case i == 0:
			axis.step, axis.outwards, axis.lane = point{1, 0}, point{0, -1}, lane
		case i == 1:
			axis.step, axis.outwards, axis.lane = point{0, 1}, point{-1, 0}, lane
		case i > 2 && size.x <= 1.3*size.y:
			axis.step, axis.outwards, axis.copies = point{size.x + gap, 0}, point{0, -1}, true
		case i > 2:
			axis.step, axis.outwards, axis.copies = point{0, size.y + gap}, point{-1, 0}, true
		}
		size = size.plus(point{axis.step.x, math.Abs(axis.step.y)}.times(float64(axis.Size - 1)))
	}
	return spacing
}

// makeRoom moves a few long rows of all-to-all links apart, since their many arcs would merge into bands.
func makeRoom(along, across *drawnAxis) {
	const routersInALane = 6
	stretch := float64(along.Size) / float64(max(across.Size, routersInALane))
	if along.Kind == graph.Clique && stretch > 1 {
		across.step = across.step.times(stretch)
		along.lane *= stretch
	}
}

func describeAxes(axes []drawnAxis) string {
	if len(axes) == 1 {
		return "The routers are in a row."
	}
	parts := []string{fmt.Sprintf("Dimension %d runs to the right", axes[0].number), fmt.Sprintf("%d down", axes[1].number)}
	if len(axes) > 2 {
		parts = append(parts, fmt.Sprintf("%d into the depth", axes[2].number))
	}
	if len(axes) > 3 {
		parts = append(parts, "and each other from one copy of that to the next")
	}
	return strings.Join(parts, ", ") + "."
}

// alongGrid routes a link of a grid, which wraps if it joins the two ends of an axis.
func (l *layout) alongGrid(axes []drawnAxis, a, b int32) bezier {
	differing := slices.DeleteFunc(slices.Clone(axes), func(axis drawnAxis) bool { return axis.coordinate(a) == axis.coordinate(b) })
	steps := func(axis drawnAxis) int { return abs(axis.coordinate(a) - axis.coordinate(b)) }
	// A twisted link differs along other axes too, but by a smaller share of them.
	axis := slices.MaxFunc(differing, func(p, q drawnAxis) int { return cmp.Compare(steps(p)*(q.Size-1), steps(q)*(p.Size-1)) })
	if axis.coordinate(a) > axis.coordinate(b) {
		return l.alongGrid(axes, b, a).reversed()
	}
	from, to := l.at[a], l.at[b]
	switch {
	case len(differing) > 1:
		return twist(from, to, axis)
	case axis.copies:
		return bowed(from, to, axis.outwards.times(0.09*from.distance(to)))
	case steps(axis) == 1:
		return straight(from, to)
	case axis.Kind == graph.Clique:
		share := float64(steps(axis)) / float64(axis.Size-1)
		return bowed(from, to, axis.outwards.times(axis.lane*(0.35+1.15*share)))
	}
	return wrap(from, to, axis.outwards.times(axis.lane))
}

// flare is how far beyond its ends a cubic's control points must lie, for a curve of that length to overshoot them so far.
func flare(length, overshoot float64) float64 {
	return 2*overshoot + math.Sqrt(4*overshoot*overshoot+overshoot*length*4/3)
}

// wrap leaves a row at one end, turns back along a lane beside it, and enters at the other end.
func wrap(from, to, lane point) bezier {
	beyond := to.minus(from).unit().times(flare(from.distance(to), lane.length()))
	aside := lane.times(4.0 / 3)
	return bezier{from, from.minus(beyond).plus(aside), to.plus(beyond).plus(aside), to}
}

// twist is a wrap that ends in another row, as an S between the two.
func twist(from, to point, axis drawnAxis) bezier {
	along := axis.step.times(float64(axis.Size - 1))
	beyond := along.unit().times(flare(along.length(), axis.lane))
	across := to.minus(from).minus(along).unit().times(2 * axis.lane)
	return bezier{from, from.minus(beyond).plus(across), to.plus(beyond).minus(across), to}
}

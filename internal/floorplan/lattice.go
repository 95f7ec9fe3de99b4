package floorplan

import (
	"math"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

type cell struct{ x, y int32 }

// lattice gives each router a cell, without units.
type lattice struct {
	cells         []cell
	width, height int
}

// arrange gives each router a cell of its own.
func arrange(b work.Budget, g *graph.Graph, folded bool) (lattice, error) {
	switch layout := g.Layout; {
	case len(layout.Axes) > 0:
		return tile(g.Routers(), layout.Axes, slices.Repeat([]int{1}, len(layout.Axes)), folded, inTurn), nil
	case layout.Point != nil:
		return points(g.Routers(), layout.Point), nil
	case layout.Block != nil:
		return patches(g), nil
	}
	return bisected(b, g)
}

func points(routers int, at func(r int32) (x, y int32)) lattice {
	l := lattice{cells: make([]cell, routers), width: 1, height: 1}
	for r := range l.cells {
		x, y := at(int32(r))
		l.put(int32(r), int(x), int(y))
	}
	return l
}

func (l *lattice) put(r int32, x, y int) {
	l.cells[r] = cell{int32(x), int32(y)}
	l.width, l.height = max(l.width, x+1), max(l.height, y+1)
}

// repetition is one axis being laid: so many places, each a copy of all that
// came before. index counts the earlier axes that have more than one place.
type repetition struct {
	kind          graph.AxisKind
	index, places int
	width, height int
}

// inTurn lays the axes along x and y in turn.
func inTurn(r repetition) (columns int) {
	if r.index%2 == 0 {
		return r.places
	}
	return 1
}

// tile lays axes on the plane, each in as many columns as it is told. Along
// axis i, brick[i] routers in a row share a cell.
func tile(routers int, axes []graph.Axis, brick []int, folded bool, columnsOf func(repetition) int) lattice {
	l := lattice{cells: make([]cell, 1, routers), width: 1, height: 1}
	index := 0
	for i, axis := range axes {
		places := ceilDiv(axis.Size, brick[i])
		columns := columnsOf(repetition{axis.Kind, index, places, l.width, l.height})
		before := l.cells
		for coordinate := 1; coordinate < axis.Size; coordinate++ {
			place := coordinate / brick[i]
			if folded && isRing(axis) {
				place = fold(place, places)
			}
			x, y := int32(place%columns*l.width), int32(place/columns*l.height)
			for _, c := range before {
				l.cells = append(l.cells, cell{c.x + x, c.y + y})
			}
		}
		l.width, l.height = l.width*columns, l.height*ceilDiv(places, columns)
		if places > 1 {
			index++
		}
	}
	return l
}

func isRing(axis graph.Axis) bool { return axis.Kind == graph.Ring || axis.Kind == graph.OneWayRing }

// fold interleaves the two halves of a ring of n, so that no link spans more than two places.
func fold(i, n int) int {
	if 2*i < n {
		return 2 * i
	}
	return 2*(n-i) - 1
}

// blocks lists the routers of each group or pod. Those that serve all blocks
// come in the middle, as one more list. largest is the size of the largest other.
func blocks(g *graph.Graph) (lists [][]int32, largest int) {
	var shared []int32
	for r := range int32(g.Routers()) {
		block := int(g.Layout.Block(r))
		if block < 0 {
			shared = append(shared, r)
			continue
		}
		for len(lists) <= block {
			lists = append(lists, nil)
		}
		lists[block] = append(lists[block], r)
		largest = max(largest, len(lists[block]))
	}
	return slices.Insert(lists, len(lists)/2, shared), max(largest, 1)
}

// patches gives each block a patch that is nearly square, and sets the patches in a square.
func patches(g *graph.Graph) lattice {
	lists, size := blocks(g)
	var all [][]int32
	for _, list := range lists {
		all = slices.AppendSeq(all, slices.Chunk(list, size))
	}
	width := ceilSqrt(float64(size))
	height := ceilDiv(size, width)
	columns := ceilSqrt(float64(len(all)*height) / float64(width))
	l := lattice{cells: make([]cell, g.Routers())}
	for i, patch := range all {
		for j, r := range patch {
			l.put(r, i%columns*width+j%width, i/columns*height+j/width)
		}
	}
	return l
}

func ceilSqrt(x float64) int { return max(1, int(math.Ceil(math.Sqrt(x)))) }

// snaked winds a long thin lattice to and fro until it is about square. It does
// so only where the turns are shorter than the links that stretching would make.
func (l lattice) snaked() lattice {
	long, short := max(l.width, l.height), min(l.width, l.height)
	stretch := math.Sqrt(float64(long) / float64(short))
	strips := int(math.Round(stretch))
	if strips < 2 || float64(2*short-1) > stretch {
		return l
	}
	length := ceilDiv(long, strips)
	return points(len(l.cells), func(r int32) (x, y int32) {
		along, across := int(l.cells[r].x), int(l.cells[r].y)
		if l.height > l.width {
			along, across = across, along
		}
		strip := along / length
		along %= length
		if strip%2 == 1 {
			along, across = length-1-along, short-1-across
		}
		return int32(along), int32(strip*short + across)
	})
}

// positions turns cells into metres.
func (l lattice) positions(x, y func(i int) float64) []Point {
	xs, ys := make([]float64, l.width), make([]float64, l.height)
	for i := range xs {
		xs[i] = x(i)
	}
	for i := range ys {
		ys[i] = y(i)
	}
	at := make([]Point, len(l.cells))
	for r, c := range l.cells {
		at[r] = Point{xs[c.x], ys[c.y]}
	}
	return at
}

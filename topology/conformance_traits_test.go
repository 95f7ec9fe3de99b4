package topology

import (
	"slices"
	"testing"

	"toposweep/internal/graph"
)

func parallel(g *graph.Graph, a, b int32) int {
	first, end := g.Between(a, b)
	return int(end - first)
}

func checkRows(t *testing.T, g *graph.Graph) {
	for r := range int32(g.Routers()) {
		row := g.Neighbours(r)
		if !slices.IsSorted(row) || slices.Contains(row, r) {
			t.Fatalf("router %d has the row %v", r, row)
		}
		for _, other := range row {
			if !g.OneWay && parallel(g, r, other) != parallel(g, other, r) {
				t.Fatalf("the link from %d to %d has no way back", r, other)
			}
		}
	}
}

func checkSymmetries(t *testing.T, g *graph.Graph) {
	for i, symmetry := range g.Symmetries {
		taken := make([]bool, g.Routers())
		for r := range int32(g.Routers()) {
			image := symmetry.Map(r)
			var row []int32
			for _, other := range g.Neighbours(r) {
				row = append(row, symmetry.Map(other))
			}
			slices.Sort(row)
			if taken[image] || !slices.Equal(row, g.Neighbours(image)) || g.Senders[r] != g.Senders[image] || g.Receivers[r] != g.Receivers[image] {
				t.Fatalf("symmetry %d is no automorphism: it takes %d to %d", i, r, image)
			}
			taken[image] = true
			if !isOfItsKind(g, symmetry, r) {
				t.Fatalf("symmetry %d is not of kind %d: it takes %d to %d", i, symmetry.Kind, r, image)
			}
		}
	}
}

func coordinatesOf(axes []graph.Axis, r int32) []int {
	at, rest := make([]int, len(axes)), int(r)
	for i, axis := range axes {
		at[i], rest = rest%axis.Size, rest/axis.Size
	}
	return at
}

func isOfItsKind(g *graph.Graph, symmetry graph.Symmetry, r int32) bool {
	switch symmetry.Kind {
	case graph.Other:
		return true
	case graph.Regroup:
		place := r % int32(g.Groups.Size)
		return symmetry.Map(r) == symmetry.Map(r-place)+place && symmetry.Map(r)%int32(g.Groups.Size) == place
	}
	want, i := coordinatesOf(g.Grid.Axes, r), symmetry.Axis
	if size := g.Grid.Axes[i].Size; symmetry.Kind == graph.Shift {
		want[i] = (want[i] + 1) % size
	} else {
		want[i] = size - 1 - want[i]
	}
	return slices.Equal(want, coordinatesOf(g.Grid.Axes, symmetry.Map(r)))
}

// productLinks is the number of channels from one router to another in a Cartesian product.
func productLinks(axes []graph.Axis, from, to []int) (links int) {
	differ := 0
	for i, axis := range axes {
		if from[i] == to[i] {
			continue
		}
		differ++
		forward, backward := (from[i]+1)%axis.Size == to[i], (to[i]+1)%axis.Size == from[i]
		joined := map[graph.AxisKind]bool{
			graph.Line: from[i]-to[i] == 1 || to[i]-from[i] == 1, graph.Ring: forward || backward, graph.OneWayRing: forward, graph.Clique: true,
		}
		if joined[axis.Kind] {
			links = axis.Trunk
		}
	}
	if differ != 1 {
		return 0
	}
	return links
}

func checkGrid(t *testing.T, g *graph.Graph) {
	if g.Grid == nil {
		return
	}
	axes := g.Grid.Axes
	if grid(axes).routers() != g.Routers() || slices.Min(g.Senders) != slices.Max(g.Senders) {
		t.Fatalf("the grid %v has other routers, or unequal endpoints", axes)
	}
	if g.Grid.Twisted {
		return
	}
	for a := range int32(g.Routers()) {
		for b := range int32(g.Routers()) {
			if want := productLinks(axes, coordinatesOf(axes, a), coordinatesOf(axes, b)); parallel(g, a, b) != want {
				t.Fatalf("%d has %d channels to %d, but the product has %d", a, parallel(g, a, b), b, want)
			}
		}
	}
}

func checkGroups(t *testing.T, g *graph.Graph) {
	if g.Groups == nil {
		return
	}
	size, leaves := int32(g.Groups.Size), int32(g.Groups.Leaves)
	trunks := map[[2]int32]int{}
	for a := range int32(g.Routers()) {
		for b := range a {
			links, aIsLeaf, bIsLeaf := parallel(g, a, b), a%size < leaves, b%size < leaves
			if a/size == b/size {
				if joined := leaves == 0 || aIsLeaf != bIsLeaf; links > 1 || joined != (links == 1) {
					t.Fatalf("%d and %d, of one group, have %d links", a, b, links)
				}
			} else if !aIsLeaf && !bIsLeaf {
				trunks[[2]int32{a / size, b / size}] += links
			}
		}
	}
	for pair, links := range trunks {
		if links != g.Groups.Trunk || g.Routers() != g.Groups.Count*g.Groups.Size {
			t.Fatalf("groups %v have %d links, against %+v", pair, links, *g.Groups)
		}
	}
}

func checkLayout(t *testing.T, g *graph.Graph) {
	layout := g.Layout
	if layout.Axes != nil && (grid(layout.Axes).routers() != g.Routers() || layout.Block != nil || layout.Point != nil) ||
		layout.Block != nil && layout.Point != nil {
		t.Fatalf("the lattice %v has other routers, or there are two layouts", layout.Axes)
	}
	cells, blocks, lastBlock := map[[2]int32]bool{}, map[int32]bool{-1: true}, int32(-1)
	for r := range int32(g.Routers()) {
		if layout.Point != nil {
			x, y := layout.Point(r)
			if x < 0 || y < 0 || cells[[2]int32{x, y}] {
				t.Fatalf("router %d is at (%d, %d), which is taken or outside", r, x, y)
			}
			cells[[2]int32{x, y}] = true
		}
		if layout.Block != nil {
			blocks[layout.Block(r)], lastBlock = true, max(lastBlock, layout.Block(r))
		}
	}
	if len(blocks) != int(lastBlock)+2 {
		t.Fatalf("the blocks %v have a gap", blocks)
	}
}

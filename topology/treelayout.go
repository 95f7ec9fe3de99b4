package topology

import (
	"sync"

	"toposweep/internal/graph"
)

// A subtree is drawn in a box: its children's boxes in rows and columns, parted
// by one strip of cells that holds its root. For a binary tree this is the H-tree.

// subtreeBox is the drawing of every subtree of one height. Pairs are x, then y.
type subtreeBox struct {
	size, root [2]int
	// slots counts the children's boxes along each direction, and child is their size.
	slots, child [2]int
	// parted is the direction in which the strip parts the slots.
	parted int
}

func enclose(child [2]int, children int) subtreeBox {
	box := subtreeBox{child: child, slots: [2]int{1, 1}}
	if child[1] < child[0] {
		box.parted = 1
	}
	along, across := box.parted, 1-box.parted
	box.slots[across] = max(1, ceilRoot(children+1, 2)-1)
	box.slots[along] = ceilDiv(children, box.slots[across])
	box.size = [2]int{box.slots[0] * child[0], box.slots[1] * child[1]}
	box.size[along]++
	box.root[along], box.root[across] = box.slots[along]/2*child[along], box.size[across]/2
	return box
}

// corner is where the box of child i starts.
func (box *subtreeBox) corner(i int) [2]int {
	corner := [2]int{i % box.slots[0] * box.child[0], i / box.slots[0] * box.child[1]}
	if corner[box.parted] >= box.root[box.parted] {
		corner[box.parted]++
	}
	return corner
}

func (t fullTree) layout() graph.Layout {
	// boxes[l] draws a subtree whose root is on level l.
	boxes := make([]subtreeBox, t.levels())
	boxes[t.levels()-1].size = [2]int{1, 1}
	for level := t.levels() - 2; level >= 0; level-- {
		boxes[level] = enclose(boxes[level+1].size, t.arity)
	}
	arity := int32(t.arity)
	// inParent moves a cell from the box of r, on that level, to its parent's.
	inParent := func(at [2]int32, r int32, level int) [2]int32 {
		corner := boxes[level-1].corner(int((r - 1) % arity))
		return [2]int32{at[0] + int32(corner[0]), at[1] + int32(corner[1])}
	}
	// The corners of the upper routers' boxes are kept, so that no router has far to climb.
	upperCorners := sync.OnceValue(func() [][2]int32 {
		corners := make([][2]int32, min(t.routers(), 1<<18))
		for r := int32(1); int(r) < len(corners); r++ {
			level, _ := t.locate(r)
			corners[r] = inParent(corners[(r-1)/arity], r, level)
		}
		return corners
	})
	return graph.Layout{Point: func(r int32) (x, y int32) {
		level, _ := t.locate(r)
		at, corners := [2]int32{int32(boxes[level].root[0]), int32(boxes[level].root[1])}, upperCorners()
		for ; int(r) >= len(corners); level-- {
			at, r = inParent(at, r, level), (r-1)/arity
		}
		return at[0] + corners[r][0], at[1] + corners[r][1]
	}}
}

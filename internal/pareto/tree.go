// A k-d tree whose nodes know the corners of their bounding boxes (Bentley,
// "Multidimensional binary search trees used for associative searching", 1975).
// A node can hold a point at or below a bound only if its lowest corner is, so
// a query skips nearly all of the tree, even when no point dominates another.

package pareto

import (
	"cmp"
	"slices"
)

const leafPoints = 16

type tree struct {
	lowest, highest []float64
	// entries are those of the whole subtree.
	entries []entry
	// remaining counts the entries that have not been taken.
	remaining   int
	left, right *tree
}

type entry struct {
	point []float64
	index int
	taken bool
}

// newTree indexes at least one point.
func newTree(points [][]float64) *tree {
	entries := make([]entry, len(points))
	for i, point := range points {
		entries[i] = entry{point: point, index: i}
	}
	return split(entries, 0)
}

func split(entries []entry, axis int) *tree {
	first := entries[0].point
	node := &tree{lowest: slices.Clone(first), highest: slices.Clone(first), entries: entries, remaining: len(entries)}
	if len(entries) <= leafPoints {
		for _, e := range entries {
			node.enclose(e.point, e.point)
		}
		return node
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.point[axis], b.point[axis]) })
	half, next := len(entries)/2, (axis+1)%len(first)
	node.left, node.right = split(entries[:half], next), split(entries[half:], next)
	node.enclose(node.left.lowest, node.left.highest)
	node.enclose(node.right.lowest, node.right.highest)
	return node
}

func (t *tree) enclose(lowest, highest []float64) {
	for i := range lowest {
		t.lowest[i] = min(t.lowest[i], lowest[i])
		t.highest[i] = max(t.highest[i], highest[i])
	}
}

// below reports whether a point is at or below a bound in every coordinate.
func below(point, bound []float64) bool {
	for i, value := range point {
		if value > bound[i] {
			return false
		}
	}
	return true
}

func (t *tree) dominates(p []float64) bool {
	if !Dominates(t.lowest, p) {
		return false
	}
	if t.left != nil {
		return t.left.dominates(p) || t.right.dominates(p)
	}
	return slices.ContainsFunc(t.entries, func(e entry) bool { return Dominates(e.point, p) })
}

// each visits the index of every point below a bound, taken or not.
func (t *tree) each(bound []float64, visit func(index int)) {
	if !below(t.lowest, bound) {
		return
	}
	if t.left != nil {
		t.left.each(bound, visit)
		t.right.each(bound, visit)
		return
	}
	for _, e := range t.entries {
		if below(e.point, bound) {
			visit(e.index)
		}
	}
}

// count counts the points below a bound that have not been taken.
func (t *tree) count(bound []float64) int {
	switch {
	case t.remaining == 0 || !below(t.lowest, bound):
		return 0
	case below(t.highest, bound):
		return t.remaining
	case t.left != nil:
		return t.left.count(bound) + t.right.count(bound)
	}
	n := 0
	for _, e := range t.entries {
		if !e.taken && below(e.point, bound) {
			n++
		}
	}
	return n
}

// take takes the points below a bound.
func (t *tree) take(bound []float64) {
	if t.remaining == 0 || !below(t.lowest, bound) {
		return
	}
	if t.left != nil {
		t.left.take(bound)
		t.right.take(bound)
		t.remaining = t.left.remaining + t.right.remaining
		return
	}
	for i, e := range t.entries {
		if !e.taken && below(e.point, bound) {
			t.entries[i].taken = true
			t.remaining--
		}
	}
}

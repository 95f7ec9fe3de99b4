// Package pareto finds the points that no other dominates. Lower is better in
// every coordinate.
//
// The points go into a k-d tree whose nodes know their lowest corner. A node
// can hold a dominator of p only if that corner dominates p, so a query skips
// nearly all of the tree, even when every point is on the front.
package pareto

import (
	"cmp"
	"slices"
)

// Dominates reports whether a is nowhere worse than b, and somewhere better.
func Dominates(a, b []float64) bool {
	better := false
	for i, value := range a {
		if value > b[i] {
			return false
		}
		better = better || value < b[i]
	}
	return better
}

// Set answers questions of dominance about a fixed set of points.
type Set struct {
	corner    []float64
	points    [][]float64 // of a leaf
	low, high *Set
}

const leafPoints = 16

// NewSet indexes points, which all have the same length, of at least 1.
func NewSet(points [][]float64) *Set {
	if len(points) == 0 {
		return &Set{}
	}
	distinct := slices.Clone(points)
	slices.SortFunc(distinct, slices.Compare)
	return split(slices.CompactFunc(distinct, slices.Equal), 0)
}

func split(points [][]float64, axis int) *Set {
	node := &Set{corner: slices.Clone(points[0])}
	for _, point := range points {
		for i, value := range point {
			node.corner[i] = min(node.corner[i], value)
		}
	}
	if len(points) <= leafPoints {
		node.points = points
		return node
	}
	slices.SortFunc(points, func(a, b []float64) int { return cmp.Compare(a[axis], b[axis]) })
	half, next := len(points)/2, (axis+1)%len(node.corner)
	node.low, node.high = split(points[:half], next), split(points[half:], next)
	return node
}

// Dominates reports whether some point of the set dominates p.
func (s *Set) Dominates(p []float64) bool {
	if !Dominates(s.corner, p) {
		return false
	}
	if s.low != nil {
		return s.low.Dominates(p) || s.high.Dominates(p)
	}
	return slices.ContainsFunc(s.points, func(point []float64) bool { return Dominates(point, p) })
}

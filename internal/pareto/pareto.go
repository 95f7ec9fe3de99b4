// Package pareto finds the points that no other dominates, and a few of them
// that stand for all. Lower is better in every coordinate.
package pareto

import "slices"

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
type Set struct{ root *tree }

// NewSet indexes points, which all have the same length, of at least 1.
func NewSet(points [][]float64) *Set {
	if len(points) == 0 {
		return &Set{}
	}
	distinct := slices.Clone(points)
	slices.SortFunc(distinct, slices.Compare)
	return &Set{newTree(slices.CompactFunc(distinct, slices.Equal))}
}

// Dominates reports whether some point of the set dominates p.
func (s *Set) Dominates(p []float64) bool { return s.root != nil && s.root.dominates(p) }

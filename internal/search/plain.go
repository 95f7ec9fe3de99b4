package search

import (
	"slices"

	"toposweep/topology"
)

// plainFamilies are the special cases of others: a Jellyfish of full degree is a complete graph, and a mesh of twos a hypercube.
var plainFamilies = []string{"complete", "line", "ring", "hypercube", "karytree"}

func isPlain(family string) bool { return slices.Contains(plainFamilies, family) }

// takePlainNames takes each shape of a plain family that has the counts of one that
// was taken. It is likely the same network, and a front should show it under this name.
func (r *round) takePlainNames() (shapes []topology.Shape) {
	for _, c := range r.plain {
		if c.taken || !r.takenCounts[c.outline.counts] {
			continue
		}
		if shape, ok := r.take(c); ok {
			shapes = append(shapes, shape)
		}
	}
	return shapes
}

func (s *Search) markTaken(c *candidate) {
	c.taken = true
	s.takenCounts[c.outline.counts] = true
}

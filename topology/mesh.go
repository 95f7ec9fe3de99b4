package topology

import (
	"fmt"
	"slices"

	"toposweep/internal/graph"
)

var mesh = family{
	name: "mesh", summary: "a grid of any dimensions, without wrap-around links", example: "mesh:dims=8x8",
	parameters: []parameter{dimsParameter, perRouter},
	plan: func(a *arguments) (*graph.Blueprint, error) {
		return planGrid(newAxes(a.list("dims"), graph.Line), a.perRouter())
	},
	spread: func(need Requirement) []string {
		return sizeGrids("mesh", need, []gridStyle{{2, 1, 1}, {3, 1, 3}, {2, 4, 2}, {2, 16, 3}, {3, 8, 3}, {3, 32, 3}, {4, 16, 3}})
	},
	space: func(s *space) {
		s.tightGrids(func(sides []int, p int) { s.offer("mesh:dims=%s,p=%d", joinCounts(sides), p) })
	},
}

var torus = family{
	name: "torus", summary: "a grid whose dimensions wrap around", example: "torus:dims=4x4x8",
	parameters: []parameter{
		dimsParameter,
		{name: "wrap", meaning: "1 for each dimension that wraps, 0 for the others", kind: listValue, fallback: "all 1", most: 1},
		perRouter,
	},
	plan: func(a *arguments) (*graph.Blueprint, error) {
		axes := newAxes(a.list("dims"), graph.Ring)
		wraps, err := a.perAxis("wrap", len(axes))
		if err != nil {
			return nil, err
		}
		for i, wrap := range wraps {
			if wrap == 0 {
				axes[i].Kind = graph.Line
			}
		}
		return planGrid(axes, a.perRouter())
	},
	spread: func(need Requirement) []string {
		return sizeGrids("torus", need, []gridStyle{
			{2, 1, 1}, {3, 1, 3}, {2, 4, 3}, {3, 4, 3}, {2, 16, 3}, {3, 16, 3}, {4, 8, 3}, {4, 32, 3}, {5, 8, 3}, {5, 32, 3}, {6, 16, 3}, {8, 32, 3},
		})
	},
	space: func(s *space) {
		s.tightGrids(func(sides []int, p int) {
			s.offer("torus:dims=%s,p=%d", joinCounts(sides), p)
			if wraps := wrapsOfLongSides(sides); wraps != nil {
				s.offer("torus:dims=%s,wrap=%s,p=%d", joinCounts(sides), joinCounts(wraps), p)
			}
		})
	},
}

// wrapsOfLongSides leaves open the rings that are at most half as long as the longest,
// which even so are no busier. It is nil where that would change nothing.
func wrapsOfLongSides(sides []int) []int {
	longest := slices.Max(sides)
	isShortRing := func(side int) bool { return side > 2 && 2*side <= longest }
	if !slices.ContainsFunc(sides, isShortRing) {
		return nil
	}
	wraps := slices.Repeat([]int{1}, len(sides))
	for i, side := range sides {
		if isShortRing(side) {
			wraps[i] = 0
		}
	}
	return wraps
}

// gridStyle is a number of dimensions, the endpoints on a router, and the shortest side worth having.
type gridStyle struct{ dims, p, shortest int }

func sizeGrids(family string, need Requirement, styles []gridStyle) []string {
	var names []string
	for _, style := range styles {
		if sides := need.box(style.dims, style.p, style.shortest); sides != nil {
			names = append(names, fmt.Sprintf("%s:dims=%s,p=%d", family, joinCounts(sides), style.p))
		}
	}
	return names
}

// perAxis reads a list with a count for each axis, all 1 by default. A single count serves all.
func (a *arguments) perAxis(key string, axes int) ([]int, error) {
	counts := a.listOr(key, slices.Repeat([]int{1}, axes))
	if len(counts) == 1 && axes > 1 {
		counts = slices.Repeat(counts, axes)
		a.values[key] = value{text: joinCounts(counts), counts: counts, implied: counts[0] == 1}
	}
	if len(counts) != axes {
		return nil, unbuildable("%s has %d values, but dims has %d", key, len(counts), axes)
	}
	return counts, nil
}

package distance

import (
	"cmp"
	"slices"

	"toposweep/internal/graph"
)

// product returns the histogram of a Cartesian product. Distances add over the
// axes, so it is the convolution of theirs, in fewer steps than twice the routers.
func product(axes []graph.Axis, endpointsPerRouter, endpoints uint64) histogram {
	h := histogram{endpointsPerRouter * endpointsPerRouter}
	// With the longest axis last, only one long histogram is ever held.
	bySize := func(a, b graph.Axis) int { return cmp.Compare(a.Size, b.Size) }
	for _, axis := range slices.SortedFunc(slices.Values(axes), bySize) {
		diameter := axisDiameter(axis)
		longer := make(histogram, len(h)+diameter)
		for step := range diameter + 1 {
			along, shifted := uint64(axisPairs(axis, step)), longer[step:][:len(h)]
			for distance, pairs := range h {
				shifted[distance] += pairs * along
			}
		}
		h = longer
	}
	h[0] -= endpoints
	return h
}

func axisDiameter(axis graph.Axis) int {
	switch axis.Kind {
	case graph.Ring:
		return axis.Size / 2
	case graph.Clique:
		return min(1, axis.Size-1)
	default:
		return axis.Size - 1
	}
}

// axisPairs counts the ordered pairs of positions at a distance up to the axis's diameter.
func axisPairs(axis graph.Axis, distance int) int {
	n := axis.Size
	switch {
	case distance == 0, axis.Kind == graph.OneWayRing, axis.Kind == graph.Ring && 2*distance == n:
		return n
	case axis.Kind == graph.Ring:
		return 2 * n
	case axis.Kind == graph.Clique:
		return n * (n - 1)
	default:
		return 2 * (n - distance)
	}
}

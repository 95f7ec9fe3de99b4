// Package invent searches for graphs with the least diameter, and then the least mean distance.
//
// Without a grid it anneals lifts (lift.go): graphs that a group maps onto themselves, so that a search
// from a few routers gives all distances (flood.go). The group matters more than the time, so many
// race for the effort (liftrace.go), and new ones are bred from the best lifts (breed.go). On a grid, where
// links are short, it anneals the links themselves, and keeps the narrowest cuts in view (chip.go, cuts.go).
//
// A search is a fixed series of runs, which depends on the problem and the seed alone. An
// effort or a clock only chooses where in that series it stops (search.go). The figures here steer
// the search: whoever reports a graph counts them again.
package invent

import (
	"math"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// Problem is what to invent.
type Problem struct {
	// Degree is the most links on a router. One-way links count apart: so many in, and so many out.
	Routers, Degree int
	// Grid is nil unless the routers have fixed places.
	Grid *Grid
}

// Check refuses, as bad input, a problem that has no connected graph or is past the limits.
func (p Problem) Check() error {
	n := p.Routers
	switch {
	case n < 2 || n > graph.MaxRouters:
		return input.Errorf("expected from 2 to %s routers, got %s", input.Figure(graph.MaxRouters), input.Figure(float64(n)))
	case p.Degree < p.leastDegree():
		return input.Errorf("a degree of %d cannot connect %d routers; the least is %d", p.Degree, n, p.leastDegree())
	case p.Degree >= n:
		return input.Errorf("%d routers have a degree of at most %d, with no parallel links, not %d", n, n-1, p.Degree)
	case n*p.Degree > graph.MaxChannels:
		return input.Errorf("it has %s channels; the limit is %s", input.Figure(float64(n*p.Degree)), input.Figure(graph.MaxChannels))
	case p.Grid != nil:
		return p.Grid.check(p.Degree)
	}
	return nil
}

func (p Problem) oneWay() bool { return p.Grid != nil && p.Grid.OneWay }

func (p Problem) leastDegree() int {
	if p.oneWay() || p.Routers == 2 {
		return 1
	}
	return 2
}

// Moore returns the diameter and the mean distance that no graph of these routers and this degree goes
// under, whatever its reach. They are those of a tree in which every port leads to a new router.
func (p Problem) Moore() (diameter int, mean float64) {
	bound := p.moore()
	return bound.diameter(), bound.mean()
}

// moore is the profile of one router.
func (p Problem) moore() (bound profile) {
	onward := p.Degree - 1
	if p.oneWay() {
		onward++
	}
	for left, reached := p.Routers-1, p.Degree; left > 0; reached *= onward {
		bound = append(bound, int64(left))
		left -= reached
	}
	return bound
}

// Bytes is about the most memory that a search takes: once, and for each core.
func (p Problem) Bytes() (shared, perCore int64) {
	const perChannel, perRouter = 40, 600
	shared = perChannel * int64(p.Routers) * int64(p.Degree)
	perCore = perRouter * int64(p.Routers)
	if p.Grid != nil {
		return shared, perCore + shared
	}
	if p.Routers <= mostMeasured {
		perCore += shared + form{p.Routers, trivial}.frame(p.Degree).bytes()
	}
	// The race keeps a herd on each base, and a run has one of its own.
	var largestHerd int64
	for _, base := range divisors(p.Routers) {
		if p.mayBreed(base) {
			const productBytes = 2
			order := int64(p.Routers / base)
			herd := mostHerd * productBytes * order * order
			shared += herd
			largestHerd = max(largestHerd, herd)
		}
	}
	return shared, perCore + largestHerd
}

func sqrt(n int) int { return int(math.Sqrt(float64(n))) }

package topology

import (
	"fmt"

	"toposweep/internal/graph"
)

var multiring = family{
	name: "multiring", summary: "rings whose first routers form one more ring", example: "multiring:rings=4,n=8",
	parameters: []parameter{
		{name: "rings", meaning: "local rings", least: 1},
		{name: "n", meaning: "routers in each", least: 1},
		perRouter,
	},
	plan: planMultiring,
	spread: func(need Requirement) []string {
		return need.plainAndConcentrated(func(routers, p int) []string {
			var names []string
			name := func(rings, n int) { names = append(names, fmt.Sprintf("multiring:rings=%d,n=%d", rings, n)) }
			// Equal rings, and the more and shorter ones that give the least diameter.
			if sides := need.box(2, p, 2); sides != nil {
				name(sides[0], sides[1])
			}
			if n := ceilRoot(routers/2, 2); n >= 3 {
				name(ceilDiv(routers, n), n)
			}
			return names
		})
	},
	space: func(s *space) {
		for p, routers := range s.concentrations() {
			boxes(routers, 2, func(sides []int) {
				if isTight(sides, routers) {
					eachOrder(sides, func(order []int) { s.offer("multiring:rings=%d,n=%d,p=%d", order[0], order[1], p) })
				}
			})
		}
	},
}

func planMultiring(a *arguments) (*graph.Blueprint, error) {
	rings, n, p := a.count("rings"), a.count("n"), a.perRouter()
	if err := checkUniform(float64(rings)*float64(n), p); err != nil {
		return nil, err
	}
	size := int32(n)
	axes := newAxes([]int{n, rings}, graph.Ring)
	traits := graph.Traits{
		Layout: graph.Layout{Axes: axes},
		Symmetries: []graph.Symmetry{
			rotation(graph.Other, rings*n, n),
			{Map: func(r int32) int32 { return r - r%size + (size-r%size)%size }},
		},
		Cuts:      cuts(byNumber),
		Histogram: histogramOf(p, func() []int { return multiringPairs(rings, n) }),
	}
	if isEven(rings) {
		// From 4 rings up, no single link parts more than one router from the rest.
		traits.Bisection = provenBisection(axisBisection(axes[1]))
	}
	local, global := min(n-1, 2), min(rings-1, 2)
	counts := countsOf(alike{rings, local + global, p}, alike{rings * (n - 1), local, p})
	return wired(traits, counts, onEach(p), func(link func(a, b int32)) {
		var first int32
		inRing := func(a, b int32) { link(first+a, first+b) }
		for first = 0; first < int32(rings*n); first += size {
			grid(axes[:1]).wire(inRing)
		}
		grid(axes[1:]).wire(func(a, b int32) { link(a*size, b*size) })
	}), nil
}

// multiringPairs counts pairs of routers by distance. Between rings, a route is
// a walk round three rings in turn, of which the middle one is not empty.
func multiringPairs(rings, n int) []int {
	between := roundRing([]int{rings}, rings)
	between[0] = 0
	pairs := roundRing(roundRing(between, n), n)
	for distance, count := range roundRing([]int{rings * n}, n) {
		pairs[distance] += count
	}
	return pairs
}

// roundRing extends each of the routes, counted by length, to every router of a ring of n.
func roundRing(routes []int, n int) []int {
	extended := make([]int, len(routes)+n/2+1)
	// A route goes 0 to n/2 steps one way, or 1 to (n-1)/2 the other. Mark where those runs start and end.
	for length, count := range routes {
		extended[length] += count
		extended[length+n/2+1] -= count
		extended[length+1] += count
		extended[length+(n-1)/2+1] -= count
	}
	for length := 1; length < len(extended); length++ {
		extended[length] += extended[length-1]
	}
	return extended[:len(extended)-1]
}

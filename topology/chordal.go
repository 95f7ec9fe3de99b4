package topology

import (
	"fmt"

	"toposweep/internal/graph"
)

var chordal = family{
	name: "chordal", summary: "a ring of degree 3: each even router i also joins i+chord", example: "chordal:n=16,chord=5",
	parameters: []parameter{
		{name: "n", meaning: "routers, an even number", least: 2},
		{name: "chord", meaning: "the distance that a chord spans, an odd number", least: 1},
		perRouter,
	},
	plan: planChordal,
	spread: func(need Requirement) []string {
		return need.plainAndConcentrated(func(n, _ int) []string {
			n += n % 2
			// The long chord makes a nearly square honeycomb, and the short one saves wire.
			var names []string
			for _, chord := range []int{ceilRoot(2*n, 2) - 1, ceilRoot(n, 3)} {
				names = append(names, fmt.Sprintf("chordal:n=%d,chord=%d", n, max(3, chord|1)))
			}
			return names
		})
	},
	// A chord past twice the honeycomb's takes more wire for no fewer hops.
	space: func(s *space) {
		for p, n := range s.concentrations() {
			n += n % 2
			for chord := range counts(3, min(n/2, 2*ceilRoot(2*n, 2))) {
				s.offer("chordal:n=%d,chord=%d,p=%d", n, chord|1, p)
			}
		}
	},
}

func planChordal(a *arguments) (*graph.Blueprint, error) {
	n, chord, p := a.count("n"), a.count("chord"), a.perRouter()
	if err := checkUniform(float64(n), p); err != nil {
		return nil, err
	}
	if !isEven(n) {
		return nil, unbuildable("n must be even; %s", nearestValid("n", n, isEven))
	}
	if isEven(chord) {
		return nil, unbuildable("chord must be odd; the nearest are chord=%d and chord=%d", chord-1, chord+1)
	}
	if chord %= n; chord == 1 || chord == n-1 {
		return planCirculant(n, []int{1}, p)
	}
	traits := graph.Traits{
		Layout:     ringLayout(n),
		Symmetries: []graph.Symmetry{rotation(graph.Other, n, 2), {Map: coordinate{1, uint32(n)}.mirror}},
		Cuts:       cuts(byNumber, windingCut(n, []int{1, n - 1, chord})),
	}
	return wired(traits, countsOf(alike{n, 3, p}), onEach(p), func(link func(a, b int32)) {
		grid(traits.Layout.Axes).wire(link)
		for r := 0; r < n; r += 2 {
			link(int32(r), int32((r+chord)%n))
		}
	}), nil
}

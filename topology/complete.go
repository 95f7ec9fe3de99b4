package topology

import (
	"fmt"

	"toposweep/internal/graph"
)

var complete = family{
	name: "complete", summary: "every pair of routers is joined", example: "complete:n=16",
	parameters: []parameter{routersParameter, perRouter},
	plan:       planComplete,
	spread:     func(need Requirement) []string { return sizeOneHub("complete", need) },
	space:      func(s *space) { offerOneHub("complete", s) },
}

func planComplete(a *arguments) (*graph.Blueprint, error) {
	n, p := a.count("n"), a.perRouter()
	if err := checkUniform(float64(n), p); err != nil {
		return nil, err
	}
	clique := grid{newAxis(n, graph.Clique)}
	counts, side := clique.counts(p), int32(ceilRoot(n, 2))
	traits := graph.Traits{
		Layout:     graph.Layout{Point: func(r int32) (x, y int32) { return r % side, r / side }},
		Symmetries: []graph.Symmetry{rotation(graph.Other, n, 1)},
		Cuts:       cuts(byNumber),
		Histogram:  withinTwoHops(counts),
		Bisection:  clique.bisection(),
	}
	return wired(traits, counts, onEach(p), clique.wire), nil
}

func offerOneHub(family string, s *space) {
	for n := range counts(1, min(s.radix, s.Endpoints)) {
		s.offer("%s:n=%d,p=%d", family, n, ceilDiv(s.Endpoints, n))
	}
}

// sizeOneHub sizes a family in which some router is joined to all others. Its
// radix is least with as many endpoints on a router as there are routers.
// A small size also fits one router alone.
func sizeOneHub(family string, need Requirement) []string {
	even := ceilRoot(need.Endpoints, 2)
	var names []string
	for _, p := range []int{1, ceilDiv(even, 2), even, need.Endpoints} {
		names = append(names, fmt.Sprintf("%s:n=%d,p=%d", family, need.routersFor(p), p))
	}
	return names
}

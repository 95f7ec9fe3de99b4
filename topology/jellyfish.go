package topology

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"toposweep/internal/graph"
)

var degreeParameter = parameter{name: "degree", meaning: "links on each router"}

var jellyfish = family{
	name: "jellyfish", summary: "a random regular graph, simple and connected", example: "jellyfish:n=64,degree=6,p=2",
	parameters: []parameter{routersParameter, degreeParameter, perRouter},
	plan:       planJellyfish,
	spread: func(need Requirement) []string {
		return sizeExpanders(need, []expanderStyle{{1, 4}, {1, 3}, {1, 2}, {2, 3}}, smallestJellyfish)
	},
	space: func(s *space) { offerExpanders(s, smallestJellyfish) },
}

// expanderSizer names the smallest network of a degree with at least n routers, and counts them.
type expanderSizer func(n, degree int) (name string, routers int)

func smallestJellyfish(n, degree int) (string, int) {
	n = max(n, degree+1)
	n += n * degree % 2
	return fmt.Sprintf("jellyfish:n=%d,degree=%d", n, degree), n
}

// offerExpanders offers each way to part the ports between endpoints and links, on the fewest routers.
func offerExpanders(s *space, smallest expanderSizer) {
	for p, n := range s.concentrations() {
		for degree := range counts(3, min(s.radix-p, s.maxEndpoints()/p-1)) {
			if name, routers := smallest(n, degree); s.needs(p, routers) {
				s.offer("%s,p=%d", name, p)
			}
		}
	}
}

// expanderStyle uses 1/shrink of the radix, and gives 1/share of that to endpoints.
type expanderStyle struct{ shrink, share int }

// sizeExpanders proposes each style.
func sizeExpanders(need Requirement, styles []expanderStyle, smallest expanderSizer) []string {
	// Larger switches than this would make a small network a clique.
	radix := min(need.switchRadix(), max(4, ceilRoot(2*need.Endpoints, 2)))
	var names []string
	for _, style := range styles {
		ports := radix / style.shrink
		p := max(1, ports/style.share)
		for degree := ports - p; degree >= max(2, (ports-p)*3/4); degree-- {
			if name, routers := smallest(need.routersFor(p), degree); need.admits(routers * p) {
				names = append(names, fmt.Sprintf("%s,p=%d", name, p))
				break
			}
		}
	}
	return names
}

func planJellyfish(a *arguments) (*graph.Blueprint, error) {
	n, degree, p, seed := a.count("n"), a.count("degree"), a.perRouter(), a.seed()
	if err := checkUniform(float64(n), p); err != nil {
		return nil, err
	}
	if least := min(n-1, 2); degree < least || degree >= n {
		return nil, unbuildable("a simple, connected network of %d routers has a degree from %d to %d, not %d", n, least, n-1, degree)
	}
	if !isEven(n * degree) {
		return nil, unbuildable("n or degree must be even; %s", nearestValid("n", n, isEven))
	}
	return planRegular(n, degree, p, seed, func(random *rand.Rand) regular {
		switch {
		case 2*degree >= n:
			return randomRegular(n, n-1-degree, random).complement()
		case degree == 2:
			return cycleThrough(random.Perm(n))
		}
		return randomRegular(n, degree, random)
	}), nil
}

// planRegular is the blueprint of a random network, which is drawn again until it is connected.
func planRegular(n, degree, p int, seed uint64, draw func(*rand.Rand) regular) *graph.Blueprint {
	traits := graph.Traits{Random: true}
	return &graph.Blueprint{Traits: traits, Counts: countsOf(alike{n, degree, p}), Build: func() (*graph.Graph, error) {
		random := randomStream(seed, "wiring")
		rows := draw(random)
		for !rows.connected() {
			rows = draw(random)
		}
		g := &graph.Graph{Traits: traits, Offsets: make([]int32, n+1), Targets: rows.targets}
		for r := range int32(n) {
			g.Offsets[r+1] = g.Offsets[r] + int32(degree)
			slices.Sort(rows.row(r))
		}
		return g.Attach(onEach(p)), nil
	}}
}

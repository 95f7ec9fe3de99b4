package topology

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync"

	"toposweep/internal/graph"
)

var circulant = family{
	name: "circulant", summary: "router i joins i±s for each step: the chordal rings of degree 4 and up",
	example: "circulant:n=25,steps=1x7",
	parameters: []parameter{
		routersParameter,
		{name: "steps", meaning: "the distances round the ring that links span", kind: listValue, least: 1},
		perRouter,
	},
	plan: func(a *arguments) (*graph.Blueprint, error) {
		return planCirculant(a.count("n"), a.list("steps"), a.perRouter())
	},
	spread: func(need Requirement) []string {
		return need.plainAndConcentrated(func(n, p int) []string {
			k, c := densestStep(n), ceilRoot(n, 3)
			names := []string{fmt.Sprintf("circulant:n=%d,steps=%dx%d", n, k, k+1)}
			if p == 1 && n > 8 {
				names = append(names, fmt.Sprintf("circulant:n=%d,steps=1x%d", n, ceilRoot(n, 2)))
			}
			if n >= 27 {
				names = append(names, fmt.Sprintf("circulant:n=%d,steps=1x%dx%d", n, c, c*c))
			}
			return names
		})
	},
	space: spaceOfCirculant,
}

// densestStep returns the k for which steps of k and k+1 give the least diameter that degree 4 can have.
func densestStep(n int) int { return max(1, ceilRoot(2*n-1, 2)/2) }

// spaceOfCirculant has the densest circulant of degree 4, and those whose steps are the powers of one number.
func spaceOfCirculant(s *space) {
	for p, n := range s.concentrations() {
		s.offer("circulant:n=%d,steps=%dx%d,p=%d", n, densestStep(n), densestStep(n)+1, p)
		for base := range counts(2, min(n/2, 2*ceilRoot(n, 2))) {
			steps := []int{1}
			for step := base; step <= n/2 && 2*len(steps)+2+p <= s.radix; step *= base {
				steps = append(steps, step)
				// While the ring is much longer than the next step would be, that step is the better buy.
				if n/step <= maxAspect*base {
					s.offer("circulant:n=%d,steps=%s,p=%d", n, joinCounts(steps), p)
				}
			}
		}
	}
}

var barrel = family{
	name: "barrel", summary: "barrel shifter: router i joins i±2^r", example: "barrel:n=16",
	parameters: []parameter{{name: "n", meaning: "routers, a power of two", least: 1}, perRouter},
	plan:       planBarrel,
	spread:     func(need Requirement) []string { return need.fill(1, barrelFrames(need)) },
	space:      func(s *space) { s.offerFrames(barrelFrames(s.Requirement)) },
}

func barrelFrames(need Requirement) []frame {
	return need.ladder(1, func(width int) frame {
		return frame{name: fmt.Sprintf("barrel:n=%d", 1<<width), holders: 1 << width, degree: 2*width - 1}
	})
}

var illiac = family{
	name: "illiac", summary: "ILLIAC IV: router i joins i±1 and i±sqrt(n)", example: "illiac:n=64",
	parameters: []parameter{{name: "n", meaning: "routers, a square", least: 1}, perRouter},
	plan:       planIlliac,
	spread: func(need Requirement) []string {
		return need.plainAndConcentrated(func(n, _ int) []string {
			return []string{fmt.Sprintf("illiac:n=%d", power(ceilRoot(n, 2), 2))}
		})
	},
	space: func(s *space) {
		for p, n := range s.concentrations() {
			if routers := power(ceilRoot(n, 2), 2); s.needs(p, routers) {
				s.offer("illiac:n=%d,p=%d", routers, p)
			}
		}
	},
}

func planBarrel(a *arguments) (*graph.Blueprint, error) {
	n, p := a.count("n"), a.perRouter()
	var steps []int
	for step := 1; step < n; step *= 2 {
		steps = append(steps, step)
	}
	bp, err := planCirculant(n, steps, p)
	if err != nil {
		return nil, err
	}
	if valid := func(n int) bool { return n&(n-1) == 0 }; !valid(n) {
		return nil, unbuildable("n must be a power of two; %s", nearestValid("n", n, valid))
	}
	// From 4 routers up, the Laplacian's second eigenvalue is 4, so no bisection
	// has fewer than the n links between odd and even routers.
	bp.Bisection = provenBisection(min(n, n*n/4))
	bp.Cuts = cuts(func(r int32) int64 { return int64(r % 2) })
	bp.Histogram = histogramOf(p, func() []int {
		// A shortest route spells the offset in non-adjacent form.
		pairs := make([]int, len(steps)+1)
		for offset := range uint(n) {
			pairs[bits.OnesCount((3*offset^offset)>>1&uint(n-1))] += n
		}
		return pairs
	})
	return bp, nil
}

func planIlliac(a *arguments) (*graph.Blueprint, error) {
	n := a.count("n")
	side := ceilRoot(n, 2)
	bp, err := planCirculant(n, []int{1, side}, a.perRouter())
	if err != nil {
		return nil, err
	}
	if side*side != n {
		return nil, unbuildable("n must be a square; the nearest are n=%d and n=%d", (side-1)*(side-1), side*side)
	}
	bp.Layout.Axes = newAxes([]int{side, side}, graph.Ring)
	return bp, nil
}

func planCirculant(n int, written []int, p int) (*graph.Blueprint, error) {
	if err := checkUniform(float64(n), p); err != nil {
		return nil, err
	}
	// offsets holds every neighbour of router 0, ascending.
	var offsets []int
	for _, step := range written {
		if step %= n; step != 0 {
			offsets = append(offsets, step, n-step)
		}
	}
	slices.Sort(offsets)
	offsets = slices.Compact(offsets)
	traits := graph.Traits{
		Layout:     ringLayout(n),
		Symmetries: []graph.Symmetry{rotation(graph.Other, n, 1)},
		Cuts:       cuts(byNumber, windingCut(n, offsets)),
	}
	return wired(traits, countsOf(alike{n, len(offsets), p}), onEach(p), func(link func(a, b int32)) {
		for r := range n {
			for _, offset := range offsets {
				if r+offset >= n {
					break
				}
				link(int32(r), int32(r+offset))
			}
		}
	}), nil
}

func ringLayout(n int) graph.Layout { return graph.Layout{Axes: []graph.Axis{newAxis(n, graph.Ring)}} }

// windingCut puts router r at m*r round a circle of n, and halves the circle. A
// link is cut in proportion to the arc that it spans, so m makes those shortest.
// It is searched for on first use.
func windingCut(n int, offsets []int) func(r int32) int64 {
	multiplier := sync.OnceValue(func() int {
		best, least := 1, math.MaxInt
		for m := 1; m <= n/2; m++ {
			sum := 0
			for _, offset := range offsets {
				arc := m * offset % n
				if sum += min(arc, n-arc); sum >= least {
					break
				}
			}
			if sum < least {
				best, least = m, sum
			}
		}
		return best
	})
	return func(r int32) int64 { return int64(int(r) * multiplier() % n) }
}

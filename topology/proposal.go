package topology

import (
	"fmt"
	"math"
	"slices"
)

// This file holds the steps that the families' sizing shares.

// commonRadix is the switch to design for when the radix is free.
const commonRadix = 64

// switchRadix is the radix that a high-radix family should use up.
func (need Requirement) switchRadix() int {
	if need.MaxRadix == unlimitedRadix {
		return commonRadix
	}
	return need.MaxRadix
}

func (need Requirement) admits(endpoints int) bool {
	return endpoints >= need.Endpoints && endpoints <= need.maxEndpoints()
}

// routersFor is the fewest routers that hold the endpoints at p each.
func (need Requirement) routersFor(p int) int { return ceilDiv(need.Endpoints, p) }

// plainAndConcentrated proposes a low-radix family with one endpoint a router
// and, where that leaves a network worth the name, with 4 and with 16.
func (need Requirement) plainAndConcentrated(shapes func(routers, p int) []string) []string {
	names := shapes(need.Endpoints, 1)
	for _, p := range []int{4, 16} {
		if need.Endpoints < 16*p {
			break
		}
		for _, name := range shapes(need.routersFor(p), p) {
			names = append(names, fmt.Sprintf("%s,p=%d", name, p))
		}
	}
	return names
}

// frame is a shape whose endpoints are yet to be chosen.
type frame struct {
	name string
	// holders is the number of routers with endpoints. With p on each, the radix is degree+p, or core if that is more.
	holders, degree, core int
}

// fill gives frames just enough endpoints, and names the first limit that then fit.
func (need Requirement) fill(limit int, frames []frame) []string {
	var names []string
	for _, f := range frames {
		p := ceilDiv(need.Endpoints, f.holders)
		if len(names) < limit && p <= commonRadix+f.degree && need.admits(f.holders*p) && max(f.degree+p, f.core) <= need.MaxRadix {
			names = append(names, fmt.Sprintf("%s,p=%d", f.name, p))
		}
	}
	return names
}

// ladder lists the frames of a family that grows in steps, largest first: from
// the first that needs only one endpoint a router, down to step first.
func (need Requirement) ladder(first int, step func(i int) frame) []frame {
	frames := []frame{step(first)}
	for frames[len(frames)-1].holders < need.Endpoints {
		frames = append(frames, step(first+len(frames)))
	}
	slices.Reverse(frames)
	return frames
}

// box returns the sides, longest first, of a grid of cells with so many
// endpoints each. It trades spare endpoints against unequal sides, and is nil if
// no grid with sides of at least shortest fits.
func (need Requirement) box(dims, cell, shortest int) []int {
	// Sides of 2 to 1 are as bad as a tenth more endpoints.
	const aspectWeight = 0.1
	cells := need.routersFor(cell)
	var best []int
	bestScore := math.Inf(1)
	sides := make([]int, dims)
	var choose func(i, least, product int)
	choose = func(i, least, product int) {
		rest := ceilDiv(cells, product)
		if i > 0 {
			for side, longest := least, ceilRoot(rest, i+1); side <= longest; side++ {
				sides[i] = side
				choose(i-1, side, product*side)
			}
			return
		}
		sides[0] = max(rest, least)
		total, aspect := product*sides[0], float64(sides[0])/float64(sides[dims-1])
		if score := float64(total)/float64(cells) + float64(aspectWeight*aspect); score < bestScore && aspect <= 4 && need.admits(total*cell) {
			best, bestScore = slices.Clone(sides), score
		}
	}
	choose(dims-1, max(shortest, ceilRoot(cells, dims)*2/3), 1)
	return best
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// power is base^exponent, for results that fit.
func power(base, exponent int) int {
	result := 1
	for range exponent {
		result *= base
	}
	return result
}

// ceilRoot is the least k with k^degree >= n.
func ceilRoot(n, degree int) int {
	k := max(1, int(math.Pow(float64(n), 1/float64(degree))))
	for power(k, degree) < n {
		k++
	}
	return k
}

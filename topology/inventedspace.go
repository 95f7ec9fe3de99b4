package topology

import (
	"fmt"
	"math"

	"toposweep/internal/invent"
)

// inventedSizer spends up to 2% more routers, where the slack has them, on a number that has a large symmetry.
func (need Requirement) inventedSizer() expanderSizer {
	rounded := map[int]int{}
	return func(least, degree int) (string, int) {
		if rounded[least] == 0 {
			p := ceilDiv(need.Endpoints, least)
			rounded[least] = invent.SymmetricSize(least, min(least+least/50, need.maxEndpoints()/p))
		}
		n := max(rounded[least], degree+2) // one fewer is a complete graph
		n += n * degree % 2
		return fmt.Sprintf("invented:n=%d,degree=%d", n, degree), n
	}
}

// chipReaches each add links of a new length in wire. The first is the shortest that a mesh does not use up.
var chipReaches = []float64{1.5, 2, 2.3, 3.2, 4.5, 6.5, 10, 16}

// sizeInventedChips sizes networks on a grid, whose wires are at most so many tiles long.
func sizeInventedChips(tiles float64) (func(Requirement) []string, func(*space)) {
	const spreadDegree, maxDegree, maxConcentration = 4, 8, 16
	name := func(sides []int, degree int, reach float64, p int) string {
		return fmt.Sprintf("invented:grid=%s,degree=%d,reach=%g,p=%d", joinCounts(sides), degree, reach, p)
	}
	spread := func(need Requirement) (names []string) {
		for _, p := range []int{1, 4} {
			sides, reaches := need.chipGrid(p, tiles)
			for i, reach := range reaches {
				if reach == 2.3 || i == len(reaches)-1 {
					names = append(names, name(sides, spreadDegree-1, reach, p), name(sides, spreadDegree, reach, p))
				}
			}
		}
		return names
	}
	return spread, func(s *space) {
		for p := 1; p <= maxConcentration; p *= 2 {
			sides, reaches := s.chipGrid(p, tiles)
			for _, reach := range reaches {
				for degree := 3; degree <= maxDegree; degree++ {
					s.offer("%s", name(sides, degree, reach, p))
				}
			}
		}
	}
}

// chipGrid returns the grid for p endpoints on a router, and the reaches whose wires are at most so many tiles long.
// The die is a square of one tile for each endpoint, and wires run along its sides.
func (need Requirement) chipGrid(p int, tiles float64) (sides []int, reaches []float64) {
	if sides = need.box(2, p, 2); sides == nil {
		return nil, nil
	}
	width, height := float64(sides[0]), float64(sides[1])
	side := math.Sqrt(width * height * float64(p))
	for _, reach := range chipReaches {
		for columns := 0.0; columns <= min(reach, width-1); columns++ {
			rows := min(math.Floor(math.Sqrt(float64(reach*reach)-float64(columns*columns))), height-1)
			if columns*side/width+rows*side/height > tiles {
				return sides, reaches
			}
		}
		reaches = append(reaches, reach)
		if reach >= math.Hypot(width-1, height-1) {
			break
		}
	}
	return sides, reaches
}

package topology

import (
	"fmt"
	"math/rand/v2"

	"toposweep/internal/graph"
)

var xpander = family{
	name: "xpander", summary: "a random lift of a clique, simple and connected", example: "xpander:degree=6,lift=8,p=2",
	parameters: []parameter{degreeParameter, {name: "lift", meaning: "copies of each of the clique's degree+1 routers", least: 1}, perRouter},
	plan:       planXpander,
	spread: func(need Requirement) []string {
		// Its figures are close to a Jellyfish's, which spans the other styles.
		return sizeExpanders(need, []expanderStyle{{1, 4}, {1, 2}}, smallestXpander)
	},
	space: func(s *space) { offerExpanders(s, smallestXpander) },
}

func smallestXpander(n, degree int) (string, int) {
	lift := ceilDiv(n, degree+1)
	return fmt.Sprintf("xpander:degree=%d,lift=%d", degree, lift), lift * (degree + 1)
}

// planXpander numbers copy i of the clique's router v as v*lift+i.
func planXpander(a *arguments) (*graph.Blueprint, error) {
	degree, lift, p, seed := a.count("degree"), a.count("lift"), a.perRouter(), a.seed()
	if err := checkUniform(float64(degree+1)*float64(lift), p); err != nil {
		return nil, err
	}
	if degree < 2 && lift > 1 {
		return nil, unbuildable("a lift of degree %d is never connected; degree must be at least 2", degree)
	}
	n := (degree + 1) * lift
	return planRegular(n, degree, p, seed, func(random *rand.Rand) regular {
		if degree == 2 {
			order := make([]int, n)
			for v := range 3 {
				for i, match := range random.Perm(lift) {
					order[3*i+v] = v*lift + match
				}
			}
			return cycleThrough(order)
		}
		g := newRegular(n, degree)
		matching := random.Perm(lift)
		for v := range degree + 1 {
			for w := v + 1; w <= degree; w++ {
				random.Shuffle(lift, func(i, j int) { matching[i], matching[j] = matching[j], matching[i] })
				for i, match := range matching {
					g.link(int32(v*lift+i), int32(w*lift+match))
				}
			}
		}
		return g
	}), nil
}

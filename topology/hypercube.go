package topology

import (
	"fmt"
	"math"
	"slices"

	"toposweep/internal/graph"
)

var hypercube = family{
	name: "hypercube", summary: "routers whose numbers differ in one bit are joined", example: "hypercube:dim=6",
	parameters: []parameter{{name: "dim", meaning: "dimensions, for 2^dim routers"}, perRouter},
	plan: func(a *arguments) (*graph.Blueprint, error) {
		dim, p := a.count("dim"), a.perRouter()
		if err := checkUniform(math.Pow(2, float64(dim)), p); err != nil {
			return nil, err
		}
		if dim == 0 {
			return planGrid(grid{newAxis(1, graph.Line)}, p)
		}
		return planGrid(slices.Repeat(grid{newAxis(2, graph.Line)}, dim), p)
	},
	spread: func(need Requirement) []string { return need.fill(6, hypercubeFrames(need)) },
	space:  func(s *space) { s.offerFrames(hypercubeFrames(s.Requirement)) },
}

func hypercubeFrames(need Requirement) []frame {
	return need.ladder(1, func(dim int) frame {
		return frame{name: fmt.Sprintf("hypercube:dim=%d", dim), holders: 1 << dim, degree: dim}
	})
}

package topology

import (
	"fmt"

	"toposweep/internal/graph"
)

var benes = family{
	name: "benes", summary: "a multistage cube and its mirror image, which pass every permutation", example: "benes:n=16",
	parameters: []parameter{ports("endpoints, a power of two", 2)},
	plan: func(a *arguments) (*graph.Blueprint, error) {
		n := a.count("n")
		width, err := bitsOf(n)
		if err != nil {
			return nil, err
		}
		w := stageWiring{inputs: 2, outputs: 2}
		for s := range 2*width - 1 {
			bit := 1 << min(s, 2*width-2-s)
			w.stages = append(w.stages, stage{switches: n / 2, entering: bit, leaving: bit})
		}
		return w.plan(), nil
	},
	spread: func(need Requirement) []string {
		return []string{fmt.Sprint("benes:n=", nextPowerOfTwo(need.Endpoints))}
	},
}

package topology

import (
	"fmt"

	"toposweep/internal/graph"
)

var omega = family{
	name: "omega", summary: "stages of k x k switches, with a k-way shuffle before each", example: "omega:n=16",
	parameters: []parameter{
		ports("endpoints, a power of k", 2),
		{name: "k", meaning: "inputs and outputs of a switch", fallback: "2", least: 2, most: graph.MaxEndpoints},
	},
	plan: func(a *arguments) (*graph.Blueprint, error) {
		n, k := a.count("n"), a.countOr("k", 2)
		stages, reach := 1, k
		for ; reach < n; reach *= k {
			stages++
		}
		if n < k {
			return nil, unbuildable("n must be at least k, which is %d, not %d", k, n)
		}
		if reach != n {
			return nil, unbuildable("n must be a power of %d, not %d; the nearest are %d and %d", k, n, reach/k, reach)
		}
		return planDigits(k, k, stages, shuffleWiring)
	},
	spread: func(need Requirement) []string {
		return squareSizes(need, func(k, _, n int) string { return fmt.Sprintf("omega:n=%d,k=%d", n, k) })
	},
}

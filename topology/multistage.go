package topology

import (
	"fmt"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

var multistage = family{
	name: "multistage", summary: "stages of a x b switches, from a^stages inputs to b^stages outputs",
	example: "multistage:a=4,b=4,stages=3,wiring=butterfly",
	parameters: []parameter{
		{name: "a", meaning: "inputs of a switch", least: 1},
		{name: "b", meaning: "outputs of a switch", least: 1},
		{name: "stages", meaning: "stages", least: 1, most: 24},
		{name: "wiring", meaning: "shuffle, butterfly or cube", kind: textValue, fallback: shuffleWiring},
	},
	plan: func(a *arguments) (*graph.Blueprint, error) {
		wiring, wirings := a.textOr("wiring", shuffleWiring), []string{shuffleWiring, butterflyWiring, cubeWiring}
		if !slices.Contains(wirings, wiring) {
			return nil, input.Unknown("wiring", wiring, wirings)
		}
		return planDigits(a.count("a"), a.count("b"), a.count("stages"), wiring)
	},
	// With shuffles, these would be the Omega networks again.
	spread: func(need Requirement) []string {
		return squareSizes(need, func(k, stages, _ int) string {
			return fmt.Sprintf("multistage:a=%d,b=%d,stages=%d,wiring=%s", k, k, stages, butterflyWiring)
		})
	},
}

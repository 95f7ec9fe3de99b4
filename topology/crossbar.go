package topology

import (
	"fmt"

	"toposweep/internal/graph"
)

var crossbar = family{
	name: "crossbar", summary: "one switch of n x n crosspoints, which passes every permutation", example: "crossbar:n=16",
	parameters: []parameter{ports("endpoints", 1)},
	plan:       func(a *arguments) (*graph.Blueprint, error) { return oneSwitch(a.count("n")).plan(), nil },
	spread:     func(need Requirement) []string { return []string{fmt.Sprint("crossbar:n=", need.Endpoints)} },
}

func oneSwitch(n int) stageWiring {
	return stageWiring{inputs: n, outputs: n, stages: []stage{{switches: 1, entering: 1, leaving: 1}}}
}

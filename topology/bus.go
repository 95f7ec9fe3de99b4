package topology

import (
	"fmt"

	"toposweep/internal/graph"
)

var bus = family{
	name: "bus", summary: "one shared medium, with one transfer at a time", example: "bus:n=16",
	parameters: []parameter{ports("endpoints", 1)},
	plan: func(a *arguments) (*graph.Blueprint, error) {
		n := a.count("n")
		bp := oneSwitch(n).plan()
		bp.Medium = true
		bp.Bisection.Links = int64(min(1, n-1))
		return bp, nil
	},
	spread: func(need Requirement) []string { return []string{fmt.Sprint("bus:n=", need.Endpoints)} },
}

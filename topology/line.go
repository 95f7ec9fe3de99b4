package topology

import (
	"fmt"

	"toposweep/internal/graph"
)

var routersParameter = parameter{name: "n", meaning: "routers", least: 1}

var line = family{
	name: "line", summary: "a linear array", example: "line:n=16",
	parameters: []parameter{routersParameter, perRouter},
	plan: func(a *arguments) (*graph.Blueprint, error) {
		return planGrid(grid{newAxis(a.count("n"), graph.Line)}, a.perRouter())
	},
	spread: func(need Requirement) []string {
		return need.plainAndConcentrated(func(n, _ int) []string { return []string{fmt.Sprintf("line:n=%d", n)} })
	},
	space: func(s *space) {
		for p, n := range s.concentrations() {
			s.offer("line:n=%d,p=%d", n, p)
		}
	},
}

var ring = family{
	name: "ring", summary: "a two-way or one-way ring", example: "ring:n=16",
	parameters: []parameter{
		routersParameter,
		{name: "directed", meaning: "whether links are one-way", kind: flagValue, fallback: "false"},
		perRouter,
	},
	plan: func(a *arguments) (*graph.Blueprint, error) {
		kind := graph.Ring
		if a.flag("directed") {
			kind = graph.OneWayRing
		}
		return planGrid(grid{newAxis(a.count("n"), kind)}, a.perRouter())
	},
	spread: func(need Requirement) []string {
		twoWay := need.plainAndConcentrated(func(n, _ int) []string { return []string{fmt.Sprintf("ring:n=%d", n)} })
		return append(twoWay, fmt.Sprintf("ring:n=%d,directed=true", need.Endpoints))
	},
	space: func(s *space) {
		for p, n := range s.concentrations() {
			s.offer("ring:n=%d,p=%d", n, p)
			s.offer("ring:n=%d,directed=true,p=%d", n, p)
		}
	},
}

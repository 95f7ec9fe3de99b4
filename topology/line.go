package topology

import "toposweep/internal/graph"

var routersParameter = parameter{name: "n", meaning: "routers", least: 1}

var line = family{
	name: "line", summary: "a linear array", example: "line:n=16",
	parameters: []parameter{routersParameter, perRouter},
	plan: func(a *arguments) (*graph.Blueprint, error) {
		return planGrid(grid{newAxis(a.count("n"), graph.Line)}, a.perRouter())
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
}

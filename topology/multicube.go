package topology

import (
	"fmt"

	"toposweep/internal/graph"
)

var multicube = family{
	name: "multicube", summary: "the multistage cube: stage i joins the lines that differ in bit i", example: "multicube:n=16",
	parameters: []parameter{ports("endpoints, a power of two", 2)},
	plan: func(a *arguments) (*graph.Blueprint, error) {
		width, err := bitsOf(a.count("n"))
		if err != nil {
			return nil, err
		}
		bp, err := planDigits(2, 2, width, cubeWiring)
		if err == nil {
			bp.Stages.NoBroadcast = true
		}
		return bp, err
	},
	spread: func(need Requirement) []string {
		return []string{fmt.Sprint("multicube:n=", nextPowerOfTwo(need.Endpoints))}
	},
}

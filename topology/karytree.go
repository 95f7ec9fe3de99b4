package topology

import (
	"fmt"
	"math"
	"slices"

	"toposweep/internal/graph"
)

var karytree = family{
	name: "karytree", summary: "k-ary n-tree: k^levels endpoints under levels of equally many switches",
	example:    "karytree:k=4,levels=3",
	parameters: []parameter{{name: "k", meaning: "a switch's ports down, and up", least: 2}, levelsParameter},
	plan: func(a *arguments) (*graph.Blueprint, error) {
		k, levels := a.count("k"), a.count("levels")
		leaves := math.Pow(float64(k), float64(levels-1))
		if err := checkSize(leaves*float64(levels), leaves*float64(k)); err != nil {
			return nil, err
		}
		if levels == 1 {
			return newFolded(1, k, nil, nil, crown{}).plan()
		}
		between := slices.Repeat([]int{k}, levels-2)
		return newFolded(power(k, levels-1), k, between, between, crown{k, k, k}).plan()
	},
	spread: func(need Requirement) []string {
		var names []string
		for levels, k := 2, 0; k != 2 && len(names) < 3; levels++ {
			k = max(2, ceilRoot(need.Endpoints, levels))
			if need.admits(power(k, levels)) && 2*k <= need.MaxRadix {
				names = append(names, fmt.Sprintf("karytree:k=%d,levels=%d", k, levels))
			}
		}
		return names
	},
	space: func(s *space) {
		for levels := 1; 1<<levels <= s.maxEndpoints(); levels++ {
			s.offer("karytree:k=%d,levels=%d", max(2, ceilRoot(s.Endpoints, levels)), levels)
		}
	},
}

package topology

import "toposweep/internal/graph"

var dragonfly = family{
	name: "dragonfly", summary: "groups are cliques, and every pair of groups is joined", example: "dragonfly:a=4,h=2,p=2",
	parameters: []parameter{
		{name: "a", meaning: "routers in a group", least: 1, most: graph.MaxRouters},
		{name: "h", meaning: "global ports on a router", least: 1, most: graph.MaxRouters},
		perRouter, groupsParameter, trunkParameter,
	},
	plan:   planDragonfly,
	spread: spreadOfDragonfly,
	space: func(s *space) {
		groupSpace{
			prefix: "dragonfly:a", smallest: 2,
			globalPorts: func(size, p int) int { return s.radix - (size - 1) - p },
			// All endpoints of one router may send to another of its group, over one link.
			widestTrunk: func(size, _ int) int { return size },
		}.offer(s)
	},
}

func planDragonfly(a *arguments) (*graph.Blueprint, error) {
	size, p := a.count("a"), a.perRouter()
	g, err := readGroups(a, size, size, a.count("h"))
	if err != nil {
		return nil, err
	}
	if err := checkUniform(float64(g.Count)*float64(size), p); err != nil {
		return nil, err
	}
	clique := func(first int32, link func(a, b int32)) {
		end := first + int32(size)
		for r := first; r < end; r++ {
			for s := r + 1; s < end; s++ {
				link(r, s)
			}
		}
	}
	return wired(g.traits(), countsOf(g.holderKinds(size-1, p)...), onEach(p), g.wiring(clique)), nil
}

// spreadOfDragonfly builds on the balanced a = 2h = 2p, and on twice the endpoints.
func spreadOfDragonfly(need Requirement) []string {
	radix := need.switchRadix()
	balanced := func(h int) groupStyle { return groupStyle{2 * h, h, h} }
	tapered := func(h int) groupStyle { return groupStyle{2 * h, h, 2 * h} }
	return groupSizer{
		prefix: "dragonfly:a", balanced: balanced, tapered: tapered,
		fullBalanced: balanced((radix + 1) / 4), fullTapered: tapered((radix + 1) / 5),
		filling: func(size int) groupStyle {
			spare := radix + 1 - size
			return groupStyle{size, spare / 2, spare - spare/2}
		},
	}.sizes(need)
}

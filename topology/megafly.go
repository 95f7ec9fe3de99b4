package topology

import "toposweep/internal/graph"

var megafly = family{
	name: "megafly", summary: "Dragonfly+: a group is leaves fully joined to spines, which have the global links",
	example: "megafly:s=4,h=4,p=4",
	parameters: []parameter{
		{name: "s", meaning: "leaves in a group, and also spines", least: 1, most: graph.MaxRouters},
		{name: "h", meaning: "global ports on a spine", least: 1, most: graph.MaxRouters},
		perLeaf, groupsParameter, trunkParameter,
	},
	plan: planMegafly,
	spread: func(need Requirement) []string {
		radix := need.switchRadix()
		balanced := func(s int) groupStyle { return groupStyle{s, s, s} }
		tapered := func(s int) groupStyle { return groupStyle{s, s, 2 * s} }
		filling := func(s int) groupStyle { return groupStyle{s, radix - s, radix - s} }
		return groupSizer{
			prefix: "megafly:s", balanced: balanced, tapered: tapered,
			fullBalanced: balanced(radix / 2), fullTapered: filling(radix / 3), filling: filling,
		}.sizes(need)
	},
	space: func(s *space) {
		groupSpace{
			prefix: "megafly:s", smallest: 1,
			globalPorts: func(size, p int) int {
				if size+p > s.radix {
					return 0
				}
				return s.radix - size
			},
			// No more can leave a group than its endpoints send, or its leaves' links carry.
			widestTrunk: func(size, p int) int { return size * min(size, p) },
		}.offer(s)
	},
}

var perLeaf = parameter{name: "p", meaning: "endpoints on each leaf", fallback: "1", least: 1}

func planMegafly(a *arguments) (*graph.Blueprint, error) {
	s, p := a.count("s"), a.perRouter()
	g, err := readGroups(a, 2*s, s, a.count("h"))
	if err != nil {
		return nil, err
	}
	leaves := float64(g.Count) * float64(s)
	if err := checkSize(2*leaves, leaves*float64(p)); err != nil {
		return nil, err
	}
	half := int32(s)
	traits := g.traits()
	traits.Symmetries = append(traits.Symmetries, graph.Symmetry{Map: func(r int32) int32 {
		if r%(2*half) < half {
			return coordinate{1, uint32(s)}.shift(r)
		}
		return r
	}})
	onLeaves := onFirst(s, p)
	endpoints := func(r int32) int { return onLeaves(r % (2 * half)) }
	biclique := func(first int32, link func(a, b int32)) {
		for leaf := range half {
			for spine := range half {
				link(first+leaf, first+half+spine)
			}
		}
	}
	counts := countsOf(append(g.holderKinds(s, 0), alike{g.Count * s, s, p})...)
	return wired(traits, counts, endpoints, g.wiring(biclique)), nil
}

package topology

import "toposweep/internal/graph"

var (
	groupsParameter = parameter{name: "groups", meaning: "groups", fallback: "one more than a group's global ports", least: 2}
	trunkParameter  = parameter{name: "trunk", meaning: "links between each pair of groups", fallback: "as many as fit", least: 1}
)

// groups is the global wiring that dragonfly and Megafly share. A group's ports
// are spread evenly over its last holders routers.
type groups struct {
	graph.Groups
	holders int
}

// readGroups reads groups and trunk, for groups of size routers whose holders have h global ports each.
func readGroups(a *arguments, size, holders, h int) (groups, error) {
	ports := holders * h
	count := a.countOr("groups", ports+1)
	if count > ports+1 {
		return groups{}, unbuildable("a group has %d global ports, which reach at most %d groups, not %d", ports, ports+1, count)
	}
	widest := ports / (count - 1)
	trunk := a.countOr("trunk", widest)
	if trunk > widest {
		return groups{}, unbuildable("a group has %d global ports, so with %d groups trunk is at most %d, not %d", ports, count, widest, trunk)
	}
	return groups{graph.Groups{Count: count, Size: size, Leaves: size - holders, Trunk: trunk}, holders}, nil
}

// ports is the number of global ports that a group uses.
func (g groups) ports() int { return g.Trunk * (g.Count - 1) }

// holderKinds counts the routers with global ports, which have so many local links.
func (g groups) holderKinds(local, endpoints int) []alike {
	each, extra := g.ports()/g.holders, g.ports()%g.holders
	return []alike{
		{g.Count * (g.holders - extra), local + each, endpoints},
		{g.Count * extra, local + each + 1, endpoints},
	}
}

// holder is the place in its group of the router with global port t.
func (g groups) holder(t int) int { return g.Leaves + t*g.holders/g.ports() }

// wiring joins the groups, and calls local for each group's first router.
func (g groups) wiring(local func(first int32, link func(a, b int32))) graph.Wiring {
	return func(link func(a, b int32)) {
		holder := make([]int32, g.ports())
		for t := range holder {
			holder[t] = int32(g.holder(t))
		}
		for i := range g.Count {
			local(int32(i*g.Size), link)
			for j := i + 1; j < g.Count; j++ {
				for t := j - i - 1; t < len(holder); t += g.Count - 1 {
					link(int32(i*g.Size)+holder[t], int32(j*g.Size)+holder[len(holder)-1-t])
				}
			}
		}
	}
}

func (g groups) traits() graph.Traits {
	size := int32(g.Size)
	traits := graph.Traits{
		Groups:     &g.Groups,
		Layout:     graph.Layout{Block: func(r int32) int32 { return r / size }},
		Symmetries: []graph.Symmetry{rotation(graph.Regroup, g.Count*g.Size, g.Size)},
		Cuts:       cuts(byNumber),
	}
	if g.ports()%g.holders == 0 {
		// With ports spread equally, reversing the groups and the holders turns port t into its far end.
		last, leaves := int32(g.Count-1), int32(g.Leaves)
		traits.Symmetries = append(traits.Symmetries, graph.Symmetry{Map: func(r int32) int32 {
			place := r % size
			if place >= leaves {
				place = leaves + size - 1 - place
			}
			return (last-r/size)*size + place
		}})
	}
	return traits
}

package picture

import (
	"math"

	"toposweep/internal/graph"
)

// grouping describes a network of groups, each of which is drawn as a small circle on a large one.
type grouping struct {
	// name is what one group is called, and of numbers each router's group from 0.
	name string
	of   func(r int32) int32
	// inwards is the share of the way through a group's routers at which they face the middle of the picture.
	inwards float64
	// place gives the position of a group's router i of n, where the middle of the picture is straight up.
	// With none, they are on a circle.
	place func(i, n int) point
}

func (s grouping) arrange(g *graph.Graph) *layout {
	var groups [][]int32
	for r := range int32(g.Routers()) {
		for int(s.of(r)) >= len(groups) {
			groups = append(groups, nil)
		}
		groups[s.of(r)] = append(groups[s.of(r)], r)
	}
	if len(groups) < 2 || len(groups) == g.Routers() {
		return nil
	}
	if s.place == nil {
		s.place = func(i, n int) point { return onDial(dialRadius(n), (s.inwards*float64(n-1)-float64(i))/float64(n)) }
	}
	l := &layout{
		at: make([]point, g.Routers()), spacing: 1, dotShare: largeDots,
		frameName: s.name, legendLine: "Each small circle is a " + s.name + ".",
	}
	small := 0.0
	for _, routers := range groups {
		for i, r := range routers {
			l.at[r] = s.place(i, len(routers))
			small = max(small, l.at[r].length()+0.5)
		}
	}
	// A few groups stand well apart, to leave room for the links between them.
	n := float64(len(groups))
	large := small * max((2.1+4/n)*dialRadius(len(groups)), min(2.6, 0.8*n))
	for i, routers := range groups {
		centre := onDial(large, float64(i)/float64(len(groups)))
		if len(groups) == 2 {
			centre = point{centre.y, 0}
		}
		down := centre.unit()
		for _, r := range routers {
			l.at[r] = centre.plus(down.left().times(l.at[r].x)).plus(down.times(l.at[r].y))
		}
		circle := frameRound([]point{centre}, small)
		circle.round = true
		l.frames = append(l.frames, circle)
	}
	// Links between groups dip towards the middle, so that they pass no other group.
	l.route = func(a, b int32) bezier {
		from, to := l.at[a], l.at[b]
		if s.of(a) == s.of(b) {
			return straight(from, to)
		}
		middle := from.towards(to, 0.5)
		return bowed(from, to, middle.times(-min(0.25, 0.3*from.distance(to)/large)))
	}
	return l
}

func everySoMany(size int) func(r int32) int32 { return func(r int32) int32 { return r / int32(size) } }

// dragonflyGroups also draws a Megafly, whose groups have their spines in a row on the inner side, and their leaves on the outer.
func dragonflyGroups(g *graph.Graph) *layout {
	if g.Groups == nil {
		return nil
	}
	s := grouping{name: "group", of: everySoMany(g.Groups.Size), inwards: 0.5}
	if leaves := g.Groups.Leaves; leaves > 0 {
		s.place = func(i, n int) point { return inTwoRows(i, leaves, n-leaves) }
	}
	return s.arrange(g)
}

// inTwoRows places router i of a group that has its leaves first, and then its spines.
func inTwoRows(i, leaves, spines int) point {
	halfHeight := 0.4 + 0.15*float64(leaves)
	if i < leaves {
		return point{float64(leaves-1)/2 - float64(i), halfHeight}
	}
	return point{float64(spines-1)/2 - float64(i-leaves), -halfHeight}
}

func ringOfRings(g *graph.Graph) *layout {
	l := grouping{name: "local ring", of: everySoMany(g.Layout.Axes[0].Size)}.arrange(g)
	if l != nil {
		l.route = nil
	}
	return l
}

// slimFlyGroups draws the 2q subgroups of q routers, with those of one half of the construction on each side.
func slimFlyGroups(g *graph.Graph) *layout {
	q := int(math.Round(math.Sqrt(float64(g.Routers() / 2))))
	return grouping{name: "subgroup", of: everySoMany(q), inwards: 0.5}.arrange(g)
}

// liftGroups draws an Xpander with the copies of each of the clique's routers together.
func liftGroups(g *graph.Graph) *layout {
	copies := g.Routers() / (len(g.Neighbours(0)) + 1)
	return grouping{name: "set of copies of one router", of: everySoMany(copies), inwards: 0.5}.arrange(g)
}

// inBlocks draws the clusters that a family keeps together on a floor.
func inBlocks(g *graph.Graph) *layout {
	block := g.Layout.Block
	if block == nil || len(routersWhere(g, func(r int32) bool { return block(r) < 0 })) > 0 {
		return nil
	}
	return grouping{name: "cluster", of: block, inwards: 0.5}.arrange(g)
}

// asGroups recognises a dragonfly whose routers are numbered group by group.
func asGroups(g *graph.Graph) *layout {
	// joinsItsGroup reports whether a router is joined to all before it, in a group of that size.
	joinsItsGroup := func(r int32, size int) bool {
		for other := r - r%int32(size); other < r; other++ {
			if linksBetween(g, r, other) == 0 {
				return false
			}
		}
		return true
	}
	size := 1
	for size < g.Routers() && joinsItsGroup(int32(size), g.Routers()) {
		size++
	}
	if size < 3 || g.Routers()%size != 0 || len(routersWhere(g, func(r int32) bool { return !joinsItsGroup(r, size) })) > 0 {
		return nil
	}
	return grouping{name: "group", of: everySoMany(size), inwards: 0.5}.arrange(g)
}

package picture

import (
	"math"
	"slices"

	"toposweep/internal/graph"
)

// unit is a connected part of a network in levels, such as a subtree or a pod:
// the routers on its highest level, and the smaller units that remain without them.
type unit struct {
	top   []int32
	below []*unit
	// routers lists all that it holds, and width is the room that they need.
	routers []int32
	width   float64
}

// levelled is a two-way network with each router's level, from 0 at the bottom.
type levelled struct {
	plain *graph.Graph
	level []int
}

func (n levelled) unitsOf(routers []int32) (units []*unit, width float64) {
	const podGap = 0.5
	for _, set := range connected(n.plain, routers) {
		u, highest := &unit{routers: set}, slices.Max(graph.Pick(n.level, set))
		var rest []int32
		for _, r := range set {
			if n.level[r] == highest {
				u.top = append(u.top, r)
			} else {
				rest = append(rest, r)
			}
		}
		u.below, u.width = n.unitsOf(rest)
		u.width = max(u.width, float64(len(u.top)))
		if len(u.top) > 1 && len(u.below) > 0 {
			u.width += podGap
		}
		units = append(units, u)
		width += u.width
	}
	return units, width
}

// arrange gives each unit a stretch of the page, with its top routers spread evenly above the units below.
func (n levelled) arrange() *layout {
	l := &layout{
		at: make([]point, len(n.level)), spacing: 1, dotShare: largeDots,
		legendLine: "The routers are in levels, with the leaves at the bottom.",
	}
	units, width := n.unitsOf(allRouters(n.plain))
	top := slices.Max(n.level)
	rise := max(1.2, width*min(0.36, 0.6/float64(top)))
	var place func(units []*unit, middle float64)
	place = func(units []*unit, middle float64) {
		left := middle
		for _, u := range units {
			left -= u.width / 2
		}
		for _, u := range units {
			centre := left + u.width/2
			left += u.width
			step := max(1, (u.width-0.5)/float64(len(u.top)))
			for i, r := range u.top {
				l.at[r] = point{centre + (float64(i)-float64(len(u.top)-1)/2)*step, -rise * float64(n.level[r])}
			}
			place(u.below, centre)
			if top > 1 && n.level[u.top[0]] == 1 && len(u.top) > 1 {
				l.frames, l.frameName = append(l.frames, frameRound(graph.Pick(l.at, u.routers), 0.55)), "pod"
			}
		}
	}
	place(units, 0)
	l.route = func(a, b int32) bezier {
		if length := l.at[a].distance(l.at[b]); n.level[a] == n.level[b] {
			return bowed(l.at[a], l.at[b], point{0, 1.5 * bowHeight(length, 1)})
		}
		return straight(l.at[a], l.at[b])
	}
	return l
}

func foldedClos(g *graph.Graph) *layout {
	if !g.Folded {
		return nil
	}
	return levelled{g, hopsFrom(g, routersWhere(g, func(r int32) bool { return hasEndpoints(g, r) })...)}.arrange()
}

// asTree hangs a tree from its centre. A path is a row, and a star has its hub in the middle.
func asTree(g *graph.Graph) *layout {
	plain, n := twoWay(g), g.Routers()
	fromFirst := hopsFrom(plain, 0)
	if int(plain.Links()) != n-1 || slices.Contains(fromFirst, unreached) {
		return nil
	}
	// The farthest router from any is an end of a longest path, whose middle is the centre.
	farthest := func(hops []int) int32 { return int32(slices.Index(hops, slices.Max(hops))) }
	fromOneEnd := hopsFrom(plain, farthest(fromFirst))
	fromOtherEnd, longest := hopsFrom(plain, farthest(fromOneEnd)), slices.Max(fromOneEnd)
	centre := routersWhere(g, func(r int32) bool { return max(fromOneEnd[r], fromOtherEnd[r]) == (longest+1)/2 })[0]
	switch everywhere := hasEndpoints(g, centre); {
	case everywhere && longest == n-1 && n > 3:
		l := &layout{at: make([]point, n), spacing: 1, dotShare: smallDots, legendLine: "The routers are in a row."}
		for r, hops := range fromOtherEnd {
			l.at[r].x = float64(hops)
		}
		return l
	case everywhere && longest == 2 && n > 4 && g.Names != nil:
		return asStar(g, centre)
	}
	level := hopsFrom(plain, centre)
	height := slices.Max(level)
	for r := range level {
		level[r] = height - level[r]
	}
	return levelled{plain, level}.arrange()
}

// asLeavesAndSpines recognises a Clos network in a file.
func asLeavesAndSpines(g *graph.Graph) *layout {
	if n, ok := findLevels(g); ok {
		return n.arrange()
	}
	return nil
}

// findLevels counts levels upwards from the leaves. It fails unless most links join one level to the next.
func findLevels(g *graph.Graph) (levelled, bool) {
	const mostLevels, leastShare = 6, 0.8
	plain := twoWay(g)
	n := levelled{plain, hopsFrom(plain, findLeaves(g, plain)...)}
	between := 0.0
	g.EachLink(func(_, a, b int32) {
		if n.level[a] != n.level[b] {
			between++
		}
	})
	top := slices.Max(n.level)
	return n, top > 0 && top < mostLevels && !slices.Contains(n.level, unreached) && between >= math.Floor(leastShare*float64(g.Links()))
}

// findLeaves returns the routers with endpoints, but for spines that have a few, such as a subnet manager.
// Where all routers have equally many, as in a bare list of links, it goes by their few neighbours.
func findLeaves(g, plain *graph.Graph) []int32 {
	most := slices.Max(g.Senders)
	if slices.Min(g.Senders) < most {
		isFull := func(r int32) bool { return 2*g.Senders[r] > most }
		return routersWhere(g, func(r int32) bool {
			return isFull(r) || hasEndpoints(g, r) && !slices.ContainsFunc(plain.Neighbours(r), isFull)
		})
	}
	widest := 0
	for r := range int32(g.Routers()) {
		widest = max(widest, len(plain.Neighbours(r)))
	}
	leaves := routersWhere(g, func(r int32) bool { return len(plain.Neighbours(r)) == 0 || 4*len(plain.Neighbours(r)) <= 3*widest })
	if 3*len(leaves) < g.Routers() || len(connected(plain, leaves)) < len(leaves) {
		return nil
	}
	return leaves
}

package picture

import (
	"slices"

	"toposweep/internal/graph"
)

// arrangement lays an intact network out as a textbook would, or returns nil if the network is not of its kind.
type arrangement func(g *graph.Graph) *layout

// byFamily has the families whose usual drawing their traits and links do not give away.
var byFamily = map[string]arrangement{
	"star":        func(g *graph.Graph) *layout { return asStar(g, 0) },
	"multiring":   ringOfRings,
	"slimfly":     slimFlyGroups,
	"xpander":     liftGroups,
	"singlestage": inNumberOrder,
	"hammingmesh": onBoards,
}

// arrangements are tried in turn. The first few read a family's traits, and the rest also recognise a file's network.
var arrangements = []arrangement{
	inStages, onGrid, dragonflyGroups, foldedClos, asClique, asTree, atPositions, asGrid, asRing, asLeavesAndSpines, inBlocks, asGroups, byDistance,
}

// diagram lays out any intact network.
func diagram(g *graph.Graph, family string) *layout {
	candidates := arrangements
	if own, ok := byFamily[family]; ok {
		candidates = slices.Concat([]arrangement{own}, arrangements)
	}
	var l *layout
	for i := 0; l == nil; i++ {
		l = candidates[i](g)
	}
	whole := frameRound(l.at, 0.4*l.spacing)
	l.corners = []point{whole.low, whole.high}
	return l
}

// twoWay returns the network with one two-way link wherever it has any, and no endpoints.
func twoWay(g *graph.Graph) *graph.Graph {
	var links [][2]int32
	g.EachLink(func(_, a, b int32) { links = append(links, [2]int32{min(a, b), max(a, b)}) })
	slices.SortFunc(links, func(p, q [2]int32) int { return slices.Compare(p[:], q[:]) })
	return graph.New(g.Routers(), graph.Traits{}, graph.Links(slices.Compact(links)))
}

// unreached is the distance to a router to which there is no path.
const unreached = -1

// hopsFrom gives each router's distance from the nearest of some routers.
func hopsFrom(g *graph.Graph, starts ...int32) []int {
	hops := slices.Repeat([]int{unreached}, g.Routers())
	for _, r := range starts {
		hops[r] = 0
	}
	for queue := slices.Clone(starts); len(queue) > 0; queue = queue[1:] {
		for _, next := range g.Neighbours(queue[0]) {
			if hops[next] == unreached {
				hops[next] = hops[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return hops
}

// routersWhere lists the routers that pass a test.
func routersWhere(g *graph.Graph, test func(r int32) bool) []int32 {
	var routers []int32
	for r := range int32(g.Routers()) {
		if test(r) {
			routers = append(routers, r)
		}
	}
	return routers
}

func allRouters(g *graph.Graph) []int32 { return routersWhere(g, func(int32) bool { return true }) }

// connected parts some routers of a two-way network, given in ascending order, into the sets that
// their own links join. Each set is ascending, and the sets are in the order of their first routers.
func connected(g *graph.Graph, routers []int32) [][]int32 {
	left := make(map[int32]bool, len(routers))
	for _, r := range routers {
		left[r] = true
	}
	var sets [][]int32
	for _, first := range routers {
		if !left[first] {
			continue
		}
		set := []int32{first}
		delete(left, first)
		for i := 0; i < len(set); i++ {
			for _, next := range g.Neighbours(set[i]) {
				if left[next] {
					delete(left, next)
					set = append(set, next)
				}
			}
		}
		slices.Sort(set)
		sets = append(sets, set)
	}
	return sets
}

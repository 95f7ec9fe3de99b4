package routing

import (
	"cmp"
	"math"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// The largest networks that are taken. The distances between clusters are a full table.
const (
	maxClusters    = 1 << 13
	maxClusterWork = 3e10
)

const cutOff = math.MaxUint8

type cluster struct {
	routers []int32
	// globals has its global links, by the far cluster and then by gateway.
	globals []globalLink
	// A packet takes the first tree in its source's cluster, and the second in any other. They are rooted at the
	// lowest router and at the highest, so a Megafly's leaves meet at any spine, and its spines at any leaf.
	trees [2]localTree
}

type globalLink struct{ cluster, gateway, channel int32 }

// localTree is up*/down* on a cluster's own links, with routers by their places.
type localTree struct {
	*UpDown
	goals []Goal
}

func newClusterLGL(g *graph.Graph) (Routing, error) {
	l := &ClusterLGL{g: g, clusterOf: slices.Repeat([]int32{None}, g.Routers()), placeOf: make([]int32, g.Routers())}
	l.globalsOf = make([][]globalLink, g.Routers())
	size := g.AsBuilt().Groups.Size
	l.findClusters(int32(size))
	if len(l.clusters) > maxClusters || 4*float64(size)*float64(g.Channels()) > maxClusterWork || size >= math.MaxUint16 {
		return nil, work.Decline("lgl takes damage in up to %d groups, of up to about 100 routers each; minimal takes any network", maxClusters)
	}
	for index := range l.clusters {
		l.connect(int32(index))
	}
	return l, l.measureClusters()
}

func (l *ClusterLGL) findClusters(groupSize int32) {
	for first := range int32(l.g.Routers()) {
		if l.clusterOf[first] != None {
			continue
		}
		index, group := int32(len(l.clusters)), l.g.InWhole(first)/groupSize
		routers := []int32{first}
		l.clusterOf[first] = index
		for head := 0; head < len(routers); head++ {
			for _, next := range l.g.Neighbours(routers[head]) {
				if l.clusterOf[next] == None && l.g.InWhole(next)/groupSize == group {
					l.clusterOf[next] = index
					routers = append(routers, next)
				}
			}
		}
		slices.Sort(routers)
		for place, router := range routers {
			l.placeOf[router] = int32(place)
		}
		l.clusters = append(l.clusters, cluster{routers: routers})
	}
}

// connect lists a cluster's global links, and routes its local ones.
func (l *ClusterLGL) connect(index int32) {
	c := &l.clusters[index]
	var links [][2]int32
	for place, router := range c.routers {
		for i, next := range l.g.Neighbours(router) {
			if far := l.clusterOf[next]; far != index {
				l.globalsOf[router] = append(l.globalsOf[router], globalLink{far, int32(place), l.g.Offsets[router] + int32(i)})
			} else if router < next {
				links = append(links, [2]int32{int32(place), l.placeOf[next]})
			}
		}
		c.globals = append(c.globals, l.globalsOf[router]...)
	}
	slices.SortStableFunc(c.globals, func(a, b globalLink) int { return cmp.Compare(a.cluster, b.cluster) })
	local := graph.New(len(c.routers), graph.Traits{}, graph.Links(links))
	var goal Goal
	for i, root := range [...]int32{0, int32(len(c.routers) - 1)} {
		levels, _ := local.HopsFrom(root)
		tree := localTree{UpDown: NewUpDown(local, "", levels)}
		for place := range int32(len(c.routers)) {
			tree.Aim(&goal, place)
			tree.goals = append(tree.goals, goal.Keep())
		}
		c.trees[i] = tree
	}
}

func (l *ClusterLGL) measureClusters() error {
	between := graph.New(len(l.clusters), graph.Traits{OneWay: true}, func(link func(a, b int32)) {
		for index, c := range l.clusters {
			for _, global := range c.globals {
				link(int32(index), global.cluster)
			}
		}
	})
	hasEndpoints := make([]bool, len(l.clusters))
	for _, router := range l.g.SendAt {
		hasEndpoints[l.clusterOf[router]] = true
	}
	l.classes = 1
	for index := range int32(len(l.clusters)) {
		row := make([]uint8, len(l.clusters))
		distances, _ := between.HopsFrom(index)
		for other, hops := range distances {
			if hops >= cutOff {
				return work.Decline("the damage leaves groups %d global hops apart, which is too far for lgl", hops)
			}
			row[other] = uint8(hops) // -1 becomes cutOff
			if hasEndpoints[index] && hasEndpoints[other] {
				l.classes = max(l.classes, int(hops)+1)
				l.parted = l.parted || hops < 0
			}
		}
		l.apart = append(l.apart, row)
	}
	return nil
}

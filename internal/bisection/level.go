package bisection

import (
	"slices"

	"toposweep/internal/graph"
)

// level is the partitioner's problem: an undirected graph whose nodes are sets
// of routers. A split costs the edges that it cuts, plus the bias of every node
// on side 0.
type level struct {
	offsets, targets, cost []int32
	// weight is what must balance, size counts a node's routers, and degree sums its edges' costs.
	weight, size, degree, bias []int32
	// parent is each node's node in the next coarser level.
	parent []int32
}

func (l *level) nodes() int { return len(l.weight) }

// edges returns the far ends and the costs of v's edges.
func (l *level) edges(v int32) (targets, cost []int32) {
	first, end := l.offsets[v], l.offsets[v+1]
	return l.targets[first:end], l.cost[first:end]
}

// reset makes room for so many nodes, with no edges yet.
func (l *level) reset(nodes int) {
	l.offsets, l.targets, l.cost = zeroed(l.offsets, nodes+1), l.targets[:0], l.cost[:0]
	l.weight, l.size = zeroed(l.weight, nodes), zeroed(l.size, nodes)
	l.degree, l.bias = zeroed(l.degree, nodes), zeroed(l.bias, nodes)
}

// finestLevel has a node for each router. In a one-way network a split costs
// twice the links that leave side 0: those that cross either way, plus the
// side's links out, less its links in.
func finestLevel(g *graph.Graph) *level {
	both := undirected(g)
	l := &level{
		offsets: both.Offsets, targets: both.Targets, cost: filled(nil, both.Channels(), 1),
		weight: g.Senders, size: filled(nil, g.Routers(), 1),
		degree: make([]int32, g.Routers()), bias: make([]int32, g.Routers()),
	}
	for r := range int32(g.Routers()) {
		l.degree[r] = int32(len(both.Neighbours(r)))
		if g.OneWay {
			l.bias[r] = 2*int32(len(g.Neighbours(r))) - l.degree[r]
		}
	}
	return l
}

// undirected returns g's routers and links, with every link two-way.
func undirected(g *graph.Graph) *graph.Graph {
	if !g.OneWay {
		return g
	}
	return graph.New(g.Routers(), graph.Traits{}, func(link func(a, b int32)) {
		g.EachLink(func(_, a, b int32) { link(a, b) })
	})
}

// resized returns n elements of any value, in s's memory where they fit.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func zeroed[T any](s []T, n int) []T {
	s = resized(s, n)
	clear(s)
	return s
}

func filled(s []int32, n int, value int32) []int32 {
	s = resized(s, n)
	for i := range s {
		s[i] = value
	}
	return s
}

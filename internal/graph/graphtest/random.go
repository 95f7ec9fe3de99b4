// Package graphtest makes seeded graphs, and plain answers about them, for tests.
package graphtest

import (
	"math/rand/v2"

	"toposweep/internal/graph"
)

// Options picks the awkward features of a random graph.
type Options struct {
	OneWay bool
	// Connected threads a cycle through all routers first.
	Connected bool
	// Uneven puts 0 to 3 endpoints on each router, in place of 1.
	Uneven bool
}

// Random returns a graph with up to the given number of random links, parallel
// ones among them. Router 0 always has an endpoint.
func Random(seed uint64, routers, links int, options Options) *graph.Graph {
	random := rand.New(rand.NewPCG(seed, 0))
	var list [][2]int32
	add := func(a, b int) {
		if a != b {
			list = append(list, [2]int32{int32(a), int32(b)})
		}
	}
	if options.Connected {
		order := random.Perm(routers)
		for i, r := range order {
			add(r, order[(i+1)%routers])
		}
	}
	for range links {
		add(random.IntN(routers), random.IntN(routers))
	}
	g := graph.New(routers, graph.Traits{OneWay: options.OneWay}, graph.Links(list))
	return g.Attach(func(r int32) int {
		if !options.Uneven || r == 0 {
			return 1
		}
		return random.IntN(4)
	})
}

// Bare returns g without its traits, as if it had been read from a file.
func Bare(g *graph.Graph) *graph.Graph {
	return &graph.Graph{
		Traits:  graph.Traits{OneWay: g.OneWay, Medium: g.Medium},
		Offsets: g.Offsets, Targets: g.Targets,
		SendAt: g.SendAt, ReceiveAt: g.ReceiveAt, Senders: g.Senders, Receivers: g.Receivers,
	}
}

// Distances is a plain queue search from one router. Routers out of reach get -1.
func Distances(g *graph.Graph, from int32) []int {
	distances := make([]int, g.Routers())
	for r := range distances {
		distances[r] = -1
	}
	distances[from] = 0
	for queue := []int32{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range g.Neighbours(queue[0]) {
			if distances[next] < 0 {
				distances[next] = distances[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return distances
}

// Anonymous returns g as a file might hold it: with no traits, and its routers
// numbered at random so that their order gives no cut away.
func Anonymous(g *graph.Graph) *graph.Graph {
	number := rand.New(rand.NewPCG(1, 1)).Perm(g.Routers())
	endpoints := make([]int, g.Routers())
	for r, n := range g.Senders {
		endpoints[number[r]] = int(n)
	}
	return graph.New(g.Routers(), graph.Traits{OneWay: g.OneWay}, func(link func(a, b int32)) {
		g.EachLink(func(_, a, b int32) { link(int32(number[a]), int32(number[b])) })
	}).Attach(func(r int32) int { return endpoints[r] })
}

package depgraph

import (
	"math/rand/v2"
	"testing"
)

// hasCycle closes the edges transitively, by Warshall's algorithm.
func hasCycle(nodes int, edges map[[2]int32]bool) bool {
	reaches := make([]uint32, nodes)
	for edge := range edges {
		reaches[edge[0]] |= 1 << edge[1]
	}
	for middle := range nodes {
		for from := range nodes {
			if reaches[from]>>middle&1 == 1 {
				reaches[from] |= reaches[middle]
			}
		}
	}
	for node := range nodes {
		if reaches[node]>>node&1 == 1 {
			return true
		}
	}
	return false
}

func TestAGraphHasRanksOrACycle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		nodes, edges := 1+random.IntN(12), map[[2]int32]bool{}
		for range random.IntN(nodes + 3) {
			edges[[2]int32{random.Int32N(int32(nodes)), random.Int32N(int32(nodes))}] = true
		}
		g := Gather(nodes, func(add func(from, to int32)) {
			for edge := range edges {
				add(edge[0], edge[1])
			}
		}).Graph()
		ranks, ranked := g.Ranks(t.Context())
		cycle := g.ShortCycle(t.Context())
		if cyclic := hasCycle(nodes, edges); ranked == cyclic || (cycle != nil) != cyclic || g.Acyclic(t.Context()) == cyclic {
			t.Fatalf("%v: ranks %v, cycle %v", edges, ranks, cycle)
		}
		for edge := range edges {
			if ranked && ranks[edge[0]] >= ranks[edge[1]] {
				t.Fatalf("%v: the ranks %v fall along %v", edges, ranks, edge)
			}
		}
		for i, node := range cycle {
			if !edges[[2]int32{node, cycle[(i+1)%len(cycle)]}] {
				t.Fatalf("%v has no cycle %v", edges, cycle)
			}
		}
	}
}

package distance

import "toposweep/internal/graph"

// From writes each router's distance from source, or -1 where there is no
// path. Both slices have room for every router. The routers that were reached
// are left at the start of queue, nearest first.
func From(g *graph.Graph, source int32, distances, queue []int32) {
	reach(g, source, distances, queue)
}

// reach is From, and returns the routers that were reached.
func reach(g *graph.Graph, source int32, distances, queue []int32) []int32 {
	distances, queue = distances[:g.Routers()], queue[:g.Routers()]
	for r := range distances {
		distances[r] = -1
	}
	distances[source], queue[0] = 0, source
	offsets, targets, tail := g.Offsets, g.Targets, 1
	for head := 0; head < tail && tail < len(queue); head++ {
		r := queue[head]
		further := distances[r] + 1
		for _, next := range targets[offsets[r]:offsets[r+1]] {
			if distances[next] < 0 {
				distances[next], queue[tail] = further, next
				tail++
			}
		}
	}
	return queue[:tail]
}

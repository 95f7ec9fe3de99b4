package balance

import (
	"cmp"
	"slices"

	"toposweep/internal/graph"
)

// order ranks all channels. A descent is a turn from a channel to one of lower rank.
type order []int32

// descent returns 1 for a turn that is a descent, and 0 for any other or for an arrival.
func (o order) descent(in, out int32) int32 {
	if out != none && o[in] > o[out] {
		return 1
	}
	return 0
}

// orderBy ranks the channels by a key, and by their numbers at a tie.
func orderBy[K cmp.Ordered](keys []K) order {
	channels := make([]int32, len(keys))
	for c := range channels {
		channels[c] = int32(c)
	}
	slices.SortFunc(channels, func(a, b int32) int { return cmp.Or(cmp.Compare(keys[a], keys[b]), cmp.Compare(a, b)) })
	return order(channels).inverse()
}

// inverse turns the channels' ranks into the ranks' channels, and back.
func (o order) inverse() []int32 {
	inverse := make([]int32, len(o))
	for c, rank := range o {
		inverse[rank] = int32(c)
	}
	return inverse
}

// upDown returns the order of up*/down* routing (Schroeder and others, 1991): the
// channels that lead towards a root, from the farthest in, and then the others, outwards.
// Every router reaches every other in it with no descent, at worst by way of the root.
func upDown(g *graph.Graph, root int32) order {
	place, placed := make([]int32, g.Routers()), int32(0)
	eachPart(g, root, func(nearestFirst, _ []int32) {
		for _, r := range nearestFirst {
			placed++
			place[r] = placed
		}
	})
	keys := make([]int32, g.Channels())
	for c, from := range g.Sources() {
		keys[c] = place[from]
		if place[g.Targets[c]] < place[from] {
			keys[c] = -place[from]
		}
	}
	return orderBy(keys)
}

// eachPart visits the connected parts of a network, that of root first, each as a breadth-first search.
func eachPart(g *graph.Graph, root int32, visit func(nearestFirst, hops []int32)) {
	var around reach
	seen := make([]bool, g.Routers())
	for i := range int32(g.Routers()) {
		if start := (root + i) % int32(g.Routers()); !seen[start] {
			for _, r := range around.from(g, start) {
				seen[r] = true
			}
			visit(around.queue, around.hops)
		}
	}
}

// escapeTree returns each router's channel on the routes to a destination that make the fewest
// descents, and among those leave by the highest rank. byRank is the order's inverse.
func escapeTree(g *graph.Graph, byRank []int32, destination int32) []int32 {
	out := slices.Repeat([]int32{none}, g.Routers())
	sources := g.Sources()
	// Each pass over the channels allows one more descent.
	for missing, before := len(out)-1, len(out); 0 < missing && missing < before; {
		before = missing
		for _, c := range slices.Backward(byRank) {
			from, to := sources[c], g.Targets[c]
			if out[from] == none && from != destination && (out[to] != none || to == destination) {
				out[from] = c
				missing--
			}
		}
	}
	return out
}

// reach is a breadth-first search, with memory for the next.
type reach struct{ hops, queue []int32 }

// from returns the routers that are connected to root, nearest first. It leaves their distances in hops.
func (s *reach) from(g *graph.Graph, root int32) []int32 {
	if s.hops == nil {
		s.hops = slices.Repeat([]int32{none}, g.Routers())
	}
	for _, r := range s.queue {
		s.hops[r] = none
	}
	s.hops[root] = 0
	s.queue = append(s.queue[:0], root)
	for head := 0; head < len(s.queue); head++ {
		near := s.queue[head]
		for _, far := range g.Neighbours(near) {
			if s.hops[far] == none {
				s.hops[far] = s.hops[near] + 1
				s.queue = append(s.queue, far)
			}
		}
	}
	return s.queue
}

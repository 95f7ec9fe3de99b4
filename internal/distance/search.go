package distance

import (
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

func search(b work.Budget, g *graph.Graph) (Result, error) {
	type state struct {
		distances, queue []int32
		h                histogram
	}
	own := make([][]int32, g.Routers())
	for e, r := range g.SendAt {
		own[r] = append(own[r], g.ReceiveAt[e])
	}
	orbits, method := g.Orbits(), "bfs"
	if len(orbits.First) < g.Routers() {
		method = "symmetry"
	}
	states, err := work.Each(b, len(orbits.First), func() *state {
		return &state{distances: make([]int32, g.Routers()), queue: make([]int32, g.Routers())}
	}, func(s *state, i int) {
		source, size := orbits.First[i], uint64(orbits.Size[i])
		if g.Senders[source] == 0 {
			return
		}
		for _, r := range reach(g, source, s.distances, s.queue) {
			s.h.add(int(s.distances[r]), size*uint64(g.Senders[source])*uint64(g.Receivers[r]))
		}
		for _, r := range own[source] {
			if s.distances[r] >= 0 {
				s.h.add(int(s.distances[r]), -size)
			}
		}
	})
	var h histogram
	for _, s := range states {
		h.merge(s.h)
	}
	return h.exact(int64(g.Endpoints()), method), err
}

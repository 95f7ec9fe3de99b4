package routing

import "toposweep/internal/graph"

var minimalSpec = Spec{
	name:    "minimal",
	summary: "every shortest next hop; a hop's class is its number",
	needs:   "any network",
	applies: anyNetwork,
	paths:   EveryShortestHop,
	build:   func(g *graph.Graph, _ site) (Routing, error) { return &minimal{g}, nil },
}

type minimal struct{ g *graph.Graph }

func (*minimal) Traits() Traits {
	return Traits{Name: "minimal", Phases: 1, Starts: 1, Adaptive: true, Searches: true, Paths: EveryShortestHop}
}

func (*minimal) Respects(graph.Symmetry) (paths, classes bool) { return true, true }

func (m *minimal) Aim(goal *Goal, router int32) {
	back := m.g.Backward()
	goal.reset(router, back.Routers())
	goal.reach(router, 0)
	for head := 0; head < len(goal.queue) && len(goal.queue) < len(goal.left); head++ {
		near := goal.queue[head]
		hops := goal.left[near] + 1
		for _, far := range back.Neighbours(near) {
			goal.reach(far, hops)
		}
	}
}

func (m *minimal) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	nearer := goal.hopsLeft(at.Router) - 1
	if nearer < 0 {
		return hops
	}
	first := m.g.Offsets[at.Router]
	for i, next := range m.g.Neighbours(at.Router) {
		if goal.hopsLeft(next) == nearer {
			hops = append(hops, Hop{first + int32(i), 1, Packet{Router: next, Via: None, Class: at.Class + 1}})
		}
	}
	return hops
}

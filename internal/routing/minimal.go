package routing

import "toposweep/internal/graph"

var minimalSpec = Spec{
	name:    "minimal",
	summary: "every shortest next hop; a hop's class is its number",
	needs:   "any network",
	applies: anyNetwork,
	paths:   EveryShortestHop,
	build: func(g *graph.Graph, _ site) (Routing, error) {
		return NewShortest(g, "minimal", func(held int32) int32 { return held + 1 }), nil
	},
}

// Shortest is the routing that may take every hop that leads nearer the target.
type Shortest struct {
	g     *graph.Graph
	name  string
	class func(held int32) int32
	// countsHops says that class gives each hop its number, on any route of two shortest paths.
	countsHops bool
}

// NewShortest takes the rule for a hop's class. That sees only the class of the hop before, which at the source is None.
func NewShortest(g *graph.Graph, name string, class func(held int32) int32) *Shortest {
	s := &Shortest{g: g, name: name, class: class, countsHops: true}
	for hop := range 2 * int32(g.Routers()) {
		s.countsHops = s.countsHops && class(hop-1) == hop
	}
	return s
}

// Traits implements Routing.
func (s *Shortest) Traits() Traits {
	return Traits{Name: s.name, Phases: 1, Starts: 1, Adaptive: true, Searches: true}
}

// Aim implements Routing.
func (s *Shortest) Aim(goal *Goal, router int32) {
	back := s.g.Backward()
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

// Next implements Routing.
func (s *Shortest) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	nearer := goal.hopsLeft(at.Router) - 1
	if nearer < 0 {
		return hops
	}
	first, class := s.g.Offsets[at.Router], s.class(at.Class)
	for i, next := range s.g.Neighbours(at.Router) {
		if goal.hopsLeft(next) == nearer {
			hops = append(hops, Hop{first + int32(i), 1, Packet{Router: next, Via: None, Class: class}})
		}
	}
	return hops
}

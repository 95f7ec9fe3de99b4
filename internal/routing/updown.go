package routing

import "toposweep/internal/graph"

var updownSpec = Spec{
	name:    "updown",
	summary: "up*/down* on a breadth-first tree: every shortest path that never climbs after it has descended",
	needs:   "a network of two-way links",
	applies: func(t *graph.Traits) bool { return !t.OneWay },
	paths:   UpThenDown,
	build:   func(g *graph.Graph, _ site) (Routing, error) { return &updown{g, treeDepths(g)}, nil },
}

// The phases of up*/down*.
const (
	climbing = iota
	descending
)

// updown calls a hop upward if it leads nearer the root, or to a lower router
// number at the same depth. A goal's places are 2*router + phase.
type updown struct {
	g     *graph.Graph
	depth []int32
}

// treeDepths returns each router's distance from the lowest router that it is connected to.
func treeDepths(g *graph.Graph) []int32 {
	var search Goal
	search.reset(0, g.Routers())
	head := 0
	for root := range int32(g.Routers()) {
		for search.reach(root, 0); head < len(search.queue); head++ {
			near := search.queue[head]
			for _, far := range g.Neighbours(near) {
				search.reach(far, search.left[near]+1)
			}
		}
	}
	return search.left
}

func (*updown) Traits() Traits {
	return Traits{Name: "updown", Classes: 1, Phases: 2, Starts: 1, Adaptive: true, Searches: true, Paths: UpThenDown}
}

func (*updown) Respects(graph.Symmetry) (paths, classes bool) { return false, false }

// Climbing is a routing over every shortest path that never climbs after it has descended.
type Climbing interface {
	// Climbs reports whether the hop between two neighbours is upward.
	Climbs(from, to int32) bool
}

func (u *updown) Climbs(from, to int32) bool { return u.phaseAfter(from, to) == climbing }

// phaseAfter returns the phase that a hop leaves a packet in.
func (u *updown) phaseAfter(from, to int32) int32 {
	if u.depth[to] < u.depth[from] || u.depth[to] == u.depth[from] && to < from {
		return climbing
	}
	return descending
}

func (u *updown) Aim(goal *Goal, router int32) {
	goal.reset(router, 2*u.g.Routers())
	goal.reach(2*router+climbing, 0)
	goal.reach(2*router+descending, 0)
	for head := 0; head < len(goal.queue); head++ {
		place := goal.queue[head]
		near, phase, hops := place/2, place%2, goal.left[place]+1
		for _, far := range u.g.Neighbours(near) {
			if u.phaseAfter(far, near) == phase {
				goal.reach(2*far+climbing, hops)
				goal.reach(2*far+phase, hops)
			}
		}
	}
}

func (u *updown) Allowed(hops []Hop, at Packet) []Hop {
	first := u.g.Offsets[at.Router]
	for i, next := range u.g.Neighbours(at.Router) {
		if phase := u.phaseAfter(at.Router, next); phase >= int32(at.Phase) {
			hops = append(hops, Hop{first + int32(i), 1, Packet{Router: next, Via: None, Phase: uint8(phase)}})
		}
	}
	return hops
}

func (u *updown) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	nearer := goal.hopsLeft(2*at.Router+int32(at.Phase)) - 1
	if nearer < 0 {
		return hops
	}
	kept := len(hops)
	hops = u.Allowed(hops, at)
	for _, hop := range hops[kept:] {
		if goal.hopsLeft(2*hop.Router+int32(hop.Phase)) == nearer {
			hops[kept] = hop
			kept++
		}
	}
	return hops[:kept]
}

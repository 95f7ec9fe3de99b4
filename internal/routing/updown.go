package routing

import "toposweep/internal/graph"

var updownSpec = Spec{
	name:    "updown",
	summary: "up*/down* on a breadth-first tree: every shortest path that never climbs after it has descended",
	needs:   "a network of two-way links",
	applies: func(t *graph.Traits) bool { return !t.OneWay },
	paths:   UpThenDown,
	build:   func(g *graph.Graph, _ site) (Routing, error) { return NewUpDown(g, "updown", treeDepths(g)), nil },
}

// The phases of up*/down*.
const (
	climbing = iota
	descending
)

// UpDown is the routing over every shortest path that never climbs after it has descended
// (Schroeder and others, 1991). A hop climbs if it leads to a router of lesser Depth.
// A goal's places are 2*router + phase.
type UpDown struct {
	g     *graph.Graph
	name  string
	level []int32
}

// NewUpDown takes a level for each router, from 0 at the top.
func NewUpDown(g *graph.Graph, name string, level []int32) *UpDown { return &UpDown{g, name, level} }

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

// Traits implements Routing.
func (u *UpDown) Traits() Traits {
	return Traits{Name: u.name, Classes: 1, Phases: 2, Starts: 1, Adaptive: true, Searches: true}
}

// Depth orders the routers by level, and then by number. No two have the same.
func (u *UpDown) Depth(router int32) int64 {
	return int64(u.level[router])*int64(len(u.level)) + int64(router)
}

// Climbs reports whether the hop between two neighbours is upward.
func (u *UpDown) Climbs(from, to int32) bool { return u.Depth(to) < u.Depth(from) }

// phaseAfter returns the phase that a hop leaves a packet in.
func (u *UpDown) phaseAfter(from, to int32) int32 {
	if u.Climbs(from, to) {
		return climbing
	}
	return descending
}

// Aim implements Routing.
func (u *UpDown) Aim(goal *Goal, router int32) {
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

// Next implements Routing.
func (u *UpDown) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	nearer := goal.hopsLeft(2*at.Router+int32(at.Phase)) - 1
	if nearer < 0 {
		return hops
	}
	first := u.g.Offsets[at.Router]
	for i, next := range u.g.Neighbours(at.Router) {
		phase := u.phaseAfter(at.Router, next)
		if phase >= int32(at.Phase) && goal.hopsLeft(2*next+phase) == nearer {
			hops = append(hops, Hop{first + int32(i), 1, Packet{Router: next, Via: None, Phase: uint16(phase)}})
		}
	}
	return hops
}

package routing

import (
	"slices"

	"toposweep/internal/graph"
)

var updownDetourSpec = Spec{
	name:    "updown-detour",
	summary: "every shortest hop, up the levels and down again; where damage makes a packet climb once more, it takes the next class",
	needs:   "a damaged Clos network or k-ary n-tree",
	applies: func(t *graph.Traits) bool { return t.Intact != nil && t.Intact.Folded },
	paths:   EveryShortestHop,
	build:   func(g *graph.Graph, _ site) (Routing, error) { return newLevelled(g), nil },
}

// Levelled is the routing over every shortest hop whose class counts valleys: the routers
// at which a packet climbs after it has descended (Hu and others, "Tagger", 2017).
// A packet's Phase says whether it is climbing or descending.
type Levelled struct {
	shortest *Shortest
	// height is each router's level in the intact network, from 0 at the endpoints.
	height  []int32
	classes int
}

func newLevelled(g *graph.Graph) *Levelled {
	whole := g.Mask.Intact
	type heightsKey struct{}
	heights := graph.Derived(whole, heightsKey{}, func() []int32 {
		hops, _ := whole.HopsFrom(whole.SendAt...)
		return hops
	})
	// No path between endpoints is longer than twice the farthest router is from one
	// of them, and a path with v valleys has at least 2v+2 hops.
	distances, _ := g.HopsFrom(g.SendAt[0])
	farthest := slices.Max(distances)
	return &Levelled{
		shortest: NewShortest(g, "", func(int32) int32 { return 0 }),
		height:   graph.Pick(heights, g.Mask.Router), classes: max(1, int(farthest)),
	}
}

// Traits implements Routing.
func (l *Levelled) Traits() Traits {
	return Traits{Name: "updown-detour", Classes: l.classes, Phases: 2, Starts: 1, Adaptive: true, Searches: true}
}

// Height returns a router's level. A hop climbs if it leads to a greater one.
func (l *Levelled) Height(router int32) int32 { return l.height[router] }

// Aim implements Routing.
func (l *Levelled) Aim(goal *Goal, router int32) { l.shortest.Aim(goal, router) }

// Next implements Routing.
func (l *Levelled) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	first := len(hops)
	hops = l.shortest.Next(hops, at, goal)
	for i := first; i < len(hops); i++ {
		hop := &hops[i]
		hop.Class = max(at.Class, 0)
		if l.height[hop.Router] < l.height[at.Router] {
			hop.Phase = descending
		} else if at.Phase == descending {
			// Only a parted network can have more valleys than classes.
			hop.Class = min(hop.Class+1, int32(l.classes-1))
		}
	}
	return hops
}

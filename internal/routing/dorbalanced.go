package routing

import "toposweep/internal/graph"

var balancedSpec = Spec{
	name:    "dor-balanced",
	summary: "dimension order, in class 1 for a whole dimension when the destination's coordinate is below the source's",
	needs:   "a two-way ring or a torus",
	applies: isTorus,
	paths:   DimensionOrder,
	build:   func(g *graph.Graph, _ site) (Routing, error) { return &balanced{dor{newGrid(g)}}, nil },
}

// balanced takes dor's channels, and picks its class on entering each ring.
type balanced struct{ dor }

func (b *balanced) Traits() Traits {
	traits := b.dor.Traits()
	traits.Name = "dor-balanced"
	return traits
}

func (b *balanced) Respects(symmetry graph.Symmetry) (paths, classes bool) {
	paths, _ = b.respectsAxes(symmetry)
	return paths, false
}

func (b *balanced) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	index, x, y := b.firstDifference(at.Router, goal.Router)
	after := Packet{Via: None, Class: classIf(y < x), Note: uint8(index + 1)}
	if at.Note == after.Note {
		after.Class = at.Class
	}
	return b.appendSteps(hops, at.Router, index, x, b.axes[index].ways(x, y), after)
}

// Views also tells the halves of a ring apart: a packet that wraps round stops short of the middle.
func (b *balanced) Views(starts []int32, axis int, x int32) []int32 {
	a := b.axes[axis]
	return a.cut(a.cut(b.grid.Views(starts, axis, x), a.size/2), (a.size+1)/2)
}

package routing

import "toposweep/internal/graph"

var duatoSpec = Spec{
	name:    "duato",
	summary: "any shortest hop in the top class, or a dimension-order escape below it",
	needs:   "a mesh, two-way ring, torus or hypercube",
	applies: isMeshOrTorus,
	paths:   EveryShortestHop,
	build: func(g *graph.Graph, _ site) (Routing, error) {
		d := &duato{grid: newGrid(g)}
		d.adaptive = int32(d.wrapClasses())
		return d, nil
	},
}

// duato lists its adaptive hops, then its escape. The escape's class comes from
// the destination alone, so an adaptive hop cannot make a packet forget it: 0
// while the wrap link is still ahead, and otherwise the last escape class.
type duato struct {
	grid
	adaptive int32
}

func (d *duato) Traits() Traits {
	return Traits{
		Name: "duato", Classes: int(d.adaptive) + 1, Phases: 1, Starts: 1,
		Adaptive: true, Escape: true, AxisByAxis: true, Paths: EveryShortestHop,
	}
}

func (d *duato) Respects(symmetry graph.Symmetry) (paths, classes bool) {
	_, classes = d.respectsAxes(symmetry)
	return true, classes
}

func (d *duato) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	for index, a := range d.axes {
		if x, y := a.coordinate(at.Router), a.coordinate(goal.Router); x != y {
			hops = d.appendSteps(hops, at.Router, index, x, a.ways(x, y), Packet{Via: None, Class: d.adaptive})
		}
	}
	index, x, y := d.firstDifference(at.Router, goal.Router)
	direction := d.axes[index].ways(x, y)[0]
	escape := Packet{Via: None, Class: d.adaptive - 1}
	if wrapAhead := (direction > 0) != (y > x); wrapAhead {
		escape.Class = 0
	}
	escape.Router, _ = d.axes[index].step(at.Router, x, direction)
	return appendHops(hops, d.g, at.Router, escape, 0)
}

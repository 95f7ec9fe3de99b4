package routing

import "toposweep/internal/graph"

var duatoSpec = Spec{
	name:    "duato",
	summary: "any shortest hop in the top class, or a dimension-order escape below it",
	needs:   "a mesh, two-way ring, torus or hypercube",
	applies: isMeshOrTorus,
	paths:   EveryShortestHop,
	build: func(g *graph.Graph, _ site) (Routing, error) {
		return NewAxisOrder(g, "duato", AxisRules{Way: plusAtATie, Class: wrapAhead, Classes: datelineClasses(g), Escape: true}), nil
	},
}

func plusAtATie(t Trip) Ways { return wayIf(t.Shorter&Plus != 0) }

// wrapAhead takes class 0 while the wrap link is still ahead, and otherwise 1. It
// reads the target alone, so an adaptive hop cannot make a packet forget it.
func wrapAhead(s Step) int32 { return classIf(s.Way == wayIf(s.Above)) }

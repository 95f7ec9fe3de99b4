// The worst case of networks in which a channel joins one set of senders to one
// set of receivers, with the same share for every pair: the lesser set fills it.

package traffic

import (
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
)

// attackTree has two classes for each edge of the tree: up from a subtree, and then down into it.
func attackTree(s subject) (*targets, error) {
	g, f := s.g, foldingUnder(s.g, s.r)
	if f == nil {
		return nil, errUnfit
	}
	senders, receivers := f.subtreeSums(demand.Weights(g.Senders)), f.subtreeSums(demand.Weights(g.Receivers))
	for class := range receivers {
		receivers[class] /= float64(g.RailCount())
	}
	loads := make([]float64, 2*len(f.parent))
	for child := 1; child < len(f.parent); child++ {
		up, down := min(senders[child], receivers[0]-receivers[child]), min(senders[0]-senders[child], receivers[child])
		if up > 0 && f.up[child] == 0 || down > 0 && f.down[child] == 0 {
			return nil, errUnfit
		}
		loads[2*child], loads[2*child+1] = up/float64(max(1, f.up[child])), down/float64(max(1, f.down[child]))
	}
	classOf := make([]int32, g.Channels())
	f.eachChannel(g, func(c, child int32, up bool) {
		classOf[c] = 2 * child
		if !up {
			classOf[c]++
		}
	})
	return closedForm(classOf, loads, func(channel int32) pairing {
		child, up := classOf[channel]/2, classOf[channel]%2 == 0
		below := make([]bool, len(f.parent))
		below[child] = true
		for class := child + 1; int(class) < len(below); class++ {
			below[class] = below[f.parent[class]]
		}
		return pairSets(g, func(r int32) bool { return below[f.class[r]] == up }, func(r int32) bool { return below[f.class[r]] != up })
	}), nil
}

// attackStages relies on a channel carrying all senders behind it to all receivers ahead of it.
func attackStages(s subject) (*targets, error) {
	g := s.g
	if fanningOf(g) == nil {
		return nil, errUnfit
	}
	behind, ahead := slices.Clone(g.Senders), slices.Clone(g.Receivers)
	for r := int32(g.Routers()) - 1; r >= 0; r-- {
		for _, next := range g.Neighbours(r) {
			ahead[r] += ahead[next]
		}
	}
	// Neighbouring channels are alike as a rule, so a class is a run of them.
	classOf, latest := make([]int32, g.Channels()), [2]int32{}
	var loads []float64
	for r := range int32(g.Routers()) {
		for c := g.Offsets[r]; c < g.Offsets[r+1]; c++ {
			next := g.Targets[c]
			behind[next] += behind[r]
			if sets := [2]int32{behind[r], ahead[next]}; sets != latest {
				latest, loads = sets, append(loads, float64(min(behind[r], ahead[next])))
			}
			classOf[c] = int32(len(loads) - 1)
		}
	}
	return closedForm(classOf, loads, func(channel int32) pairing {
		return pairSets(g, reachedFrom(g.Backward(), g.Sources()[channel]), reachedFrom(g, g.Targets[channel]))
	}), nil
}

func reachedFrom(g *graph.Graph, start int32) func(router int32) bool {
	reached := make([]bool, g.Routers())
	for _, r := range graph.NewBall(g).Within(start, g.Routers()) {
		reached[r] = true
	}
	return func(r int32) bool { return reached[r] }
}

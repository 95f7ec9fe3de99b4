package topology

import (
	"slices"

	"toposweep/internal/graph"
)

var twisted = family{
	name: "twisted", summary: "TPU v4's twisted torus", example: "twisted:dims=4x4x8",
	parameters: []parameter{
		{name: "dims", meaning: "a x 2a, a x a x 2a or a x 2a x 2a, with a of 3 or more", kind: listValue, least: 1},
		perRouter,
	},
	plan: planTwisted,
	spread: func(need Requirement) []string {
		var names []string
		for form := range twistedForms(3) {
			frames := twistedFrames(need, form)
			for _, p := range []int{1, 4, 16} {
				frames = slices.DeleteFunc(frames, func(f frame) bool { return ceilDiv(need.Endpoints, f.holders) < p })
				names = append(names, need.fill(1, frames)...)
			}
		}
		return names
	},
	space: func(s *space) {
		for form := range twistedForms(3) {
			s.offerFrames(twistedFrames(s.Requirement, form))
		}
	},
}

func twistedFrames(need Requirement, form int) []frame {
	return need.ladder(3, func(short int) frame {
		dims := twistedForms(short)[form]
		return frame{name: "twisted:dims=" + joinCounts(dims), holders: productOf(dims), degree: 2 * len(dims)}
	})
}

func twistedForms(a int) [][]int { return [][]int{{a, 2 * a}, {a, a, 2 * a}, {a, 2 * a, 2 * a}} }

func planTwisted(a *arguments) (*graph.Blueprint, error) {
	dims, p := a.list("dims"), a.perRouter()
	short := max(slices.Min(dims), 3)
	forms := twistedForms(short)
	if !slices.ContainsFunc(forms, func(form []int) bool { return slices.Equal(form, dims) }) {
		return nil, unbuildable("dims must be a x 2a, a x a x 2a or a x 2a x 2a, with a of 3 or more; the nearest are %s, %s and %s",
			joinCounts(forms[0]), joinCounts(forms[1]), joinCounts(forms[2]))
	}
	axes := grid(newAxes(dims, graph.Ring))
	plain, err := planGrid(axes, p)
	if err != nil {
		return nil, err
	}
	traits := graph.Traits{Grid: &graph.Grid{Axes: axes, Twisted: true}, Layout: plain.Layout}
	// The network is the Cayley graph of an abelian group, so its steps are its symmetries too.
	var long []coordinate
	for i := len(dims) - 1; i >= 0; i-- {
		c := axes.coordinate(i)
		if dims[i] > short {
			long = append(long, c)
			traits.Symmetries = append(traits.Symmetries, graph.Symmetry{Kind: graph.Shift, Axis: i, Map: c.shift})
			continue
		}
		traits.Symmetries = append(traits.Symmetries, graph.Symmetry{Map: func(r int32) int32 {
			if r = c.shift(r); c.of(r) == 0 {
				for _, other := range long {
					r = other.plus(r, int32(short))
				}
			}
			return r
		}})
	}
	// Halving a long axis would cut the twisted links too, so cut a short one, or along a diagonal.
	last, before := axes.coordinate(len(dims)-1), axes.coordinate(len(dims)-2)
	traits.Cuts = cuts(axes.ranking([]int{0}), func(r int32) int64 { return int64(last.of(r)+before.of(r)) % int64(2*short) })
	return wired(traits, plain.Counts, onEach(p), func(link func(a, b int32)) {
		for r := range int32(plain.Counts.Routers) {
			for _, step := range traits.Symmetries {
				link(r, step.Map(r))
			}
		}
	}), nil
}

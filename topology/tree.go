package topology

import (
	"fmt"
	"math"

	"toposweep/internal/graph"
)

var levelsParameter = parameter{name: "levels", meaning: "levels of routers", least: 1}

var star = family{
	name: "star", summary: "router 0 is joined to all others", example: "star:n=16",
	parameters: []parameter{{name: "n", meaning: "routers, the centre included", least: 1}, perRouter},
	plan: func(a *arguments) (*graph.Blueprint, error) {
		n := a.count("n")
		return planTree(min(n, 2), max(n-1, 1), a.perRouter())
	},
	spread: func(need Requirement) []string { return sizeOneHub("star", need) },
	space:  func(s *space) { offerOneHub("star", s) },
}

var tree = family{
	name: "tree", summary: "a full tree with endpoints on every router", example: "tree:levels=4",
	parameters: []parameter{levelsParameter, {name: "arity", meaning: "children of a router", fallback: "2", least: 2}, perRouter},
	plan: func(a *arguments) (*graph.Blueprint, error) {
		return planTree(a.count("levels"), a.countOr("arity", 2), a.perRouter())
	},
	spread: func(need Requirement) []string {
		var names []string
		for _, arity := range []int{2, 4} {
			names = append(names, need.fill(2, treeFrames(need, arity))...)
		}
		return names
	},
	space: func(s *space) {
		for arity := range counts(2, min(s.radix, s.Endpoints)) {
			s.offerFrames(treeFrames(s.Requirement, arity))
		}
	},
}

func treeFrames(need Requirement, arity int) []frame {
	return need.ladder(2, func(levels int) frame {
		name := fmt.Sprintf("tree:levels=%d,arity=%d", levels, arity)
		return frame{name: name, holders: newFullTree(levels, arity).routers(), degree: arity + min(levels-2, 1)}
	})
}

var fattree = family{
	name: "fattree", summary: "a binary tree whose links are as wide as the leaves below them", example: "fattree:levels=4",
	parameters: []parameter{levelsParameter, perLeaf},
	plan:       planFatTree,
	spread:     func(need Requirement) []string { return need.fill(3, fatTreeFrames(need)) },
	space:      func(s *space) { s.offerFrames(fatTreeFrames(s.Requirement)) },
}

// fullTree numbers its routers level by level from the root.
type fullTree struct {
	arity int
	// Level l holds routers first[l] up to first[l+1].
	first []int
}

func newFullTree(levels, arity int) fullTree {
	t := fullTree{arity, []int{0}}
	for level := range levels {
		t.first = append(t.first, t.first[level]*arity+1)
	}
	return t
}

func (t fullTree) levels() int         { return len(t.first) - 1 }
func (t fullTree) routers() int        { return t.first[t.levels()] }
func (t fullTree) width(level int) int { return t.first[level+1] - t.first[level] }

// locate returns a router's level, and its place from the left.
func (t fullTree) locate(r int32) (level, place int) {
	for level = t.levels() - 1; int(r) < t.first[level]; {
		level--
	}
	return level, int(r) - t.first[level]
}

func (t fullTree) traits() graph.Traits {
	inOrder := func(r int32) int64 {
		level, place := t.locate(r)
		return int64((2*place + 1) * t.width(t.levels()-1-level))
	}
	return graph.Traits{Layout: t.layout(), Symmetries: []graph.Symmetry{{Map: t.odometer}}, Cuts: cuts(inOrder)}
}

// odometer adds 1 to the path from the root, carrying downward. This one
// automorphism takes each router through the whole of its level.
func (t fullTree) odometer(r int32) int32 {
	level, place := t.locate(r)
	for level--; level >= 0; level-- {
		weight := t.width(level)
		if place/weight%t.arity < t.arity-1 {
			return r + int32(weight)
		}
		r -= int32((t.arity - 1) * weight)
	}
	return r
}

// wiring joins each router to its parent, by trunk(level) links.
func (t fullTree) wiring(trunk func(level int) int) graph.Wiring {
	return func(link func(a, b int32)) {
		for level := 1; level < t.levels(); level++ {
			links := trunk(level)
			for r := t.first[level]; r < t.first[level+1]; r++ {
				for range links {
					link(int32((r-1)/t.arity), int32(r))
				}
			}
		}
	}
}

// pairs counts the ordered pairs of routers at each distance, by their lowest common ancestor.
func (t fullTree) pairs() []int {
	pairs := make([]int, 2*t.levels())
	pairs[0] = t.routers()
	for level := range t.levels() {
		for i := 1; level+i < t.levels(); i++ {
			pairs[i] += 2 * t.width(level+i)
			for j := 1; level+j < t.levels(); j++ {
				pairs[i+j] += t.width(level+i) * (t.arity - 1) * t.width(j-1)
			}
		}
	}
	return pairs
}

func planTree(levels, arity, p int) (*graph.Blueprint, error) {
	routers := float64(levels)
	if arity > 1 {
		routers = math.Round((math.Pow(float64(arity), float64(levels)) - 1) / float64(arity-1))
	}
	if err := checkUniform(routers, p); err != nil {
		return nil, err
	}
	if levels == 1 {
		arity = 1
	}
	t := newFullTree(levels, arity)
	kinds := make([]alike, levels)
	for level := range kinds {
		kinds[level] = alike{t.width(level), min(level, 1) + arity*min(levels-1-level, 1), p}
	}
	traits := t.traits()
	traits.Histogram = histogramOf(p, t.pairs)
	if levels <= 2 || isEven(arity) {
		// A link parts at most one of the root's subtrees from it, and half of them must go.
		traits.Bisection = provenBisection(ceilDiv(kinds[0].degree, 2))
	}
	return wired(traits, countsOf(kinds...), onEach(p), t.wiring(func(int) int { return 1 })), nil
}

func fatTreeFrames(need Requirement) []frame {
	return need.ladder(2, func(levels int) frame {
		leaves := 1 << (levels - 1)
		return frame{name: fmt.Sprintf("fattree:levels=%d", levels), holders: leaves, degree: 1, core: leaves}
	})
}

func planFatTree(a *arguments) (*graph.Blueprint, error) {
	levels, p := a.count("levels"), a.perRouter()
	size := math.Pow(2, float64(levels))
	if err := checkSize(size-1, size/2*float64(p)); err != nil {
		return nil, err
	}
	t := newFullTree(levels, 2)
	below := func(level int) int { return t.width(levels - 1 - level) }
	leaves := below(0)
	kinds := make([]alike, levels)
	for level := range kinds {
		kinds[level] = alike{t.width(level), below(level) * (min(level, 1) + min(levels-1-level, 1)), 0}
	}
	kinds[levels-1].endpoints = p
	traits := t.traits()
	// Any matching of the leaves has routes that share no channel.
	traits.Bisection = provenBisection(leaves / 2)
	traits.Histogram = histogramOf(p, func() []int {
		pairs := []int{leaves}
		for height := range levels - 1 {
			pairs = append(pairs, 0, leaves<<height)
		}
		return pairs
	})
	endpoints := func(r int32) int {
		if int(r) >= t.first[levels-1] {
			return p
		}
		return 0
	}
	return wired(traits, countsOf(kinds...), endpoints, t.wiring(below)), nil
}

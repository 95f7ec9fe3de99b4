package collective

import "math/bits"

// doubleTree pipelines half of the vector through each of two binary trees, in which no rank has children
// twice (Sanders, Speck and Träff, 2009). With domains, the trees join those, on every rail, and a chain serves each.
var doubleTree = algorithm{
	name:   "tree",
	serves: []Operation{AllReduce, Broadcast},
	needs:  "ranks in several domains",
	stages: func(t *Team, op Operation) []stage {
		if t.runs == 1 {
			return nil
		}
		s := stage{
			pattern: pattern{"trees, up and down", addReducingTrees}, volume: 1, pipelined: true,
			steps: 2 * depthOf(t.runs), domainSteps: op.passes() * float64(t.longestRun-1),
		}
		if op == Broadcast {
			s.pattern, s.steps = pattern{"trees, down", addSpreadingTrees}, 1+depthOf(t.runs-1)
		}
		return []stage{s}
	},
}

func addReducingTrees(f *flows, group []int32) {
	runs := f.runsOf(group)
	for _, run := range runs {
		f.circle(run, AllReduce.BusFactor(len(run)))
	}
	eachTreeEdge(len(runs), func(parent, child int) {
		if parent != noParent {
			f.bridge(runs[child], runs[parent], 0.5)
			f.bridge(runs[parent], runs[child], 0.5)
		}
	})
}

// addSpreadingTrees hangs both trees from the first run, which has the vector.
func addSpreadingTrees(f *flows, group []int32) {
	runs := f.runsOf(group)
	for _, run := range runs {
		f.circle(run, 1)
	}
	eachTreeEdge(len(runs)-1, func(parent, child int) { f.bridge(runs[1+parent], runs[1+child], 0.5) })
}

const noParent = -1

func depthOf(nodes int) float64 { return float64(bits.Len(uint(nodes)) - 1) }

// eachTreeEdge gives each node's parent in both trees. In the first, the nodes stand in order at the places
// from 1, and a place's height is its number of trailing zero bits. In the second, each stands one place further.
func eachTreeEdge(nodes int, visit func(parent, child int)) {
	root := 1 << bits.Len(uint(nodes)) >> 1
	for turn := range 2 {
		nodeAt := func(place int) int { return (place - 1 - turn + nodes) % nodes }
		for place := 1; place <= nodes; place++ {
			if place == root {
				visit(noParent, nodeAt(place))
				continue
			}
			parent := placeAbove(place)
			for parent > nodes {
				parent = placeAbove(parent)
			}
			visit(nodeAt(parent), nodeAt(place))
		}
	}
}

func placeAbove(place int) int {
	lowest := place & -place
	return (place - lowest) | 2*lowest
}

// A cover is an approximate Pareto set (Papadimitriou and Yannakakis, "On the
// approximability of trade-offs and optimal access of Web sources", 2000). The
// smallest is a set cover problem, so it is built by the greedy rule: take the
// choice that covers the most points not yet covered. That number only falls,
// so only the choice at the top of a heap is counted again (Minoux's lazy greedy).

package pareto

import (
	"cmp"
	"container/heap"
	"math"
	"slices"
)

// Covers reports whether a is nowhere worse than b by more than a share, the tolerance, of b's value.
func Covers(a, b []float64, tolerance float64) bool {
	for i, value := range b {
		if a[i] > Limit(value, tolerance) {
			return false
		}
	}
	return true
}

// Limit returns the worst value that is within the tolerance of a value.
func Limit(value, tolerance float64) float64 {
	return value + float64(tolerance*math.Abs(value)) // the conversion forbids a fused multiply-add
}

// Cover returns the indexes, in order, of a few choices such that one of them
// Covers each point. None of them can be dropped, or replaced by an earlier
// choice. Some choice must cover each point.
func Cover(choices, points [][]float64, tolerance float64) []int {
	if len(points) == 0 {
		return nil
	}
	c := &cover{choices: choices, choiceTree: newTree(choices), coverers: make([]int, len(points))}
	mirrored := make([][]float64, len(points))
	for i, point := range points {
		limit := make([]float64, len(point))
		for j, value := range point {
			limit[j] = Limit(value, tolerance)
		}
		c.limits = append(c.limits, limit)
		mirrored[i] = mirror(limit)
	}
	c.limitTree = newTree(mirrored)
	c.chooseGreedily()
	for changed := true; changed; {
		changed = c.improve()
	}
	return c.chosen
}

type cover struct {
	// A choice covers a point if it is below the point's limit.
	choices, limits [][]float64
	// limitTree holds the limits mirrored, so that those which a choice covers are below its mirror image.
	choiceTree, limitTree *tree
	chosen                []int
	// coverers counts, for each point, the chosen that cover it.
	coverers []int
}

func mirror(point []float64) []float64 {
	image := make([]float64, len(point))
	for i, value := range point {
		image[i] = -value
	}
	return image
}

// tally adds to the coverers of the points that a choice covers.
func (c *cover) tally(choice, change int) {
	c.limitTree.each(mirror(c.choices[choice]), func(point int) { c.coverers[point] += change })
}

func (c *cover) chooseGreedily() {
	queue := make(gains, len(c.choices))
	for i, choice := range c.choices {
		queue[i] = gain{i, c.limitTree.count(mirror(choice))}
	}
	heap.Init(&queue)
	for c.limitTree.remaining > 0 && queue[0].points > 0 {
		top := queue[0]
		image := mirror(c.choices[top.choice])
		queue[0].points = c.limitTree.count(image)
		if queue[0] == top {
			c.limitTree.take(image)
			c.tally(top.choice, 1)
			c.chosen = append(c.chosen, top.choice)
			queue[0].points = 0
		}
		heap.Fix(&queue, 0)
	}
	slices.Sort(c.chosen)
}

// improve takes out each chosen in turn, and puts in the earliest choice that
// covers the points which are then uncovered, if any are. It reports whether that changed the cover.
func (c *cover) improve() bool {
	var improved []int
	for _, choice := range slices.Backward(c.chosen) {
		limit := c.limitOfOwnPoints(choice)
		if limit == nil {
			c.tally(choice, -1)
			continue
		}
		earliest := choice
		c.choiceTree.each(limit, func(other int) { earliest = min(earliest, other) })
		if earliest != choice {
			c.tally(choice, -1)
			c.tally(earliest, 1)
		}
		improved = append(improved, earliest)
	}
	slices.Sort(improved)
	changed := !slices.Equal(improved, c.chosen)
	c.chosen = improved
	return changed
}

// limitOfOwnPoints returns the tightest limit of the points that only this one of the chosen covers, or nil if there are none.
func (c *cover) limitOfOwnPoints(choice int) (limit []float64) {
	c.limitTree.each(mirror(c.choices[choice]), func(point int) {
		if c.coverers[point] > 1 {
			return
		}
		if limit == nil {
			limit = slices.Clone(c.limits[point])
		}
		for i, value := range c.limits[point] {
			limit[i] = min(limit[i], value)
		}
	})
	return limit
}

// gain is how many uncovered points a choice covered when it was last counted.
type gain struct{ choice, points int }

// gains is a heap with the largest gain on top, and of equal ones the earliest choice.
type gains []gain

func (g gains) Len() int      { return len(g) }
func (g gains) Swap(i, j int) { g[i], g[j] = g[j], g[i] }
func (g gains) Less(i, j int) bool {
	return cmp.Or(g[j].points-g[i].points, g[i].choice-g[j].choice) < 0
}
func (g *gains) Push(x any) { *g = append(*g, x.(gain)) }
func (g *gains) Pop() any {
	last := (*g)[len(*g)-1]
	*g = (*g)[:len(*g)-1]
	return last
}

package bypass

import (
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// maxSpent bounds the visits of all searches for one plan, and so its time and its memory.
const maxSpent = 100_000_000

var errTooHeavy = work.Decline("the damage is too heavy for dor-detour to plan its way round; minimal and updown take any damage")

// builder makes a plan. It starts with every live router in the core, and while
// some gap has no bypass, moves one of that gap's ends out of it.
type builder struct {
	searcher
	g *graph.Graph
	// shortest keeps the bypasses found so far, of which most outlast a change to the core.
	shortest map[Ends][]Step
}

// New plans the routes of a mesh or a torus of at least two dimensions, which may be damaged.
func New(g *graph.Graph) (*Plan, error) {
	routers := g.Whole().Routers()
	p := &Plan{
		Grid: newGrid(g.AsBuilt().Grid), Gate: slices.Repeat([]int32{None}, routers), open: make([]uint64, routers),
		Parent: map[int32]int32{}, gapOf: map[Ends]*Gap{}, steps: map[int32][]*Step{},
	}
	p.torus = slices.ContainsFunc(p.Grid, func(a Axis) bool { return a.Ring })
	b := &builder{searcher: searcher{Plan: p}, g: g, shortest: map[Ends][]Step{}}
	b.openLiveLinks()
	// Straight gaps are few, and quick to search, and show most pockets.
	for _, straight := range []bool{true, false} {
		for shrunk := true; shrunk; {
			b.keepLargestPart()
			shrunk = b.shrinkCore(straight)
			if b.spent > maxSpent {
				return nil, errTooHeavy
			}
		}
	}
	b.hangPockets()
	return p, b.listGaps()
}

func (b *builder) openLiveLinks() {
	for r := range int32(b.g.Routers()) {
		router := b.g.InWhole(r)
		b.Gate[router] = router
		for h := range b.Headings() {
			if next, _ := b.Step(router, h); next != None && slices.Contains(b.g.Neighbours(r), b.g.FromWhole(next)) {
				b.open[router] |= 1 << h
			}
		}
	}
}

func (b *builder) leaveCore(router int32) {
	for h := range b.Headings() {
		if b.Open(router, h) {
			next, _ := b.Step(router, h)
			b.open[next] &^= 1 << h.Reverse()
		}
	}
	b.Gate[router], b.open[router] = None, 0
}

// spread lists the routers of the core up to so many hops from one. claim marks a router, and reports whether it was new.
func (b *builder) spread(centre int32, radius int, claim func(router int32) bool) []int32 {
	if !b.InCore(centre) || !claim(centre) {
		return nil
	}
	found := []int32{centre}
	for level := found; len(level) > 0 && radius > 0; radius-- {
		end := len(found)
		for _, router := range level {
			for h := range b.Headings() {
				if next, _ := b.Step(router, h); b.Open(router, h) && claim(next) {
					found = append(found, next)
				}
			}
		}
		level = found[end:]
	}
	b.spent += int64(len(found) / 4)
	return found
}

// keepLargestPart leaves the core connected.
func (b *builder) keepLargestPart() {
	seen := make([]bool, len(b.Gate))
	claim := func(router int32) bool {
		isNew := !seen[router]
		seen[router] = true
		return isNew
	}
	var largest []int32
	for router := range int32(len(b.Gate)) {
		part := b.spread(router, len(b.Gate), claim)
		if len(part) > len(largest) {
			part, largest = largest, part
		}
		for _, left := range part {
			b.leaveCore(left)
		}
	}
}

// shrinkCore searches for every gap's bypass, and reports whether the core had to shrink.
func (b *builder) shrinkCore(straight bool) (shrunk bool) {
	blamed := map[int32]bool{}
	b.EachGap(straight, func(gap Ends, _ float64) bool {
		b.spent++
		if blamed[gap.From] || blamed[gap.To] || b.isOpen(b.shortest[gap]) {
			return true
		}
		b.shortest[gap] = b.find(request{Ends: gap})
		if b.shortest[gap] == nil {
			blamed[b.moreEnclosed(gap)] = true
		}
		return b.spent <= maxSpent
	})
	for router := range blamed {
		b.leaveCore(router)
	}
	return len(blamed) > 0
}

func (b *builder) isOpen(path []Step) bool {
	return path != nil && !slices.ContainsFunc(path, func(s Step) bool { return !b.Open(s.From, s.Along) })
}

// moreEnclosed guesses which end of a gap lies in a pocket: that with fewer routers near it.
func (b *builder) moreEnclosed(gap Ends) int32 {
	const radius = 3
	near := func(centre int32) int {
		seen := map[int32]bool{}
		return len(b.spread(centre, radius, func(router int32) bool {
			isNew := !seen[router]
			seen[router] = true
			return isNew
		}))
	}
	if near(gap.To) < near(gap.From) {
		return gap.To
	}
	return gap.From
}

// hangPockets joins each live router outside the core to the nearest one in it.
func (b *builder) hangPockets() {
	var queue []int32
	for router := range int32(len(b.Gate)) {
		if b.InCore(router) {
			queue = append(queue, router)
		}
	}
	core := len(queue)
	for head := 0; head < len(queue) && len(queue) < b.g.Routers(); head++ {
		parent := queue[head]
		for _, next := range b.g.Neighbours(b.g.FromWhole(parent)) {
			if child := b.g.InWhole(next); b.Gate[child] == None {
				b.Gate[child], b.Parent[child] = b.Gate[parent], parent
				queue = append(queue, child)
			}
		}
	}
	b.Pockets = slices.Clone(queue[core:])
}

// listGaps gives each gap its bypasses.
func (b *builder) listGaps() error {
	b.EachGap(false, func(ends Ends, share float64) bool {
		if b.gapOf[ends] == nil {
			b.gapOf[ends] = &Gap{Ends: ends}
			b.Gaps = append(b.Gaps, b.gapOf[ends])
		}
		b.gapOf[ends].Share += share
		return true
	})
	balanced := b.balance()
	known := map[Step]*Step{}
	for _, gap := range b.Gaps {
		paths := balanced[gap.Ends]
		if paths == nil {
			paths = [][]Step{b.shortest[gap.Ends]}
		}
		for _, path := range paths {
			gap.Bypasses = append(gap.Bypasses, b.link(path, known))
		}
		gap.Bypasses = slices.Compact(gap.Bypasses)
	}
	for _, steps := range b.steps {
		if len(steps) > maxLabels {
			return errTooHeavy
		}
	}
	return nil
}

// link returns a path's first step. It labels those steps that no earlier path has.
func (b *builder) link(path []Step, known map[Step]*Step) (first *Step) {
	for _, step := range slices.Backward(path) {
		step.Next = first
		if known[step] == nil {
			labelled := step
			labelled.label = len(b.steps[step.From])
			known[step] = &labelled
			b.steps[step.From] = append(b.steps[step.From], &labelled)
		}
		first = known[step]
	}
	return first
}

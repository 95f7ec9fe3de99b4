// Every shortest hop, in a network that folds into a tree. Put each router with
// endpoints in a class of its own, and the others in classes whose routers all
// have the same number of channels to, and from, each other class (an equitable
// partition). Then the routers of a class are equally far from any destination,
// and carry equal flow. A folded Clos, a k-ary n-tree and a Benes network
// become trees of classes, where a route is unique and loads are subtree sums.

package traffic

import (
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// folding is a tree of classes, which are numbered so that parents come first.
type folding struct {
	class []int32
	// A class has so many channels up to its parent, and down from it.
	parent, up, down []int32
	height           int
}

func carryByTree(b work.Budget, g *graph.Graph, r routing.Routing, d *demand.Demand) (carried, error) {
	f := foldingUnder(g, r)
	if f == nil || !b.Allows(f.operations(d)) {
		return carried{}, errUnfit
	}
	load, err := f.carry(b, g, d)
	return scaled(load, d.Scale, byTree), err
}

// foldingUnder returns nil unless the network folds into a tree, and the routing takes every shortest hop
// there. Up*/down* does if it climbs where the tree does, since a path in a tree never climbs after it has descended.
func foldingUnder(g *graph.Graph, r routing.Routing) *folding {
	f := foldingOf(g)
	updown, climbs := r.(*routing.UpDown)
	if f == nil || !climbs {
		return f
	}
	for from, class := range f.class {
		for _, to := range g.Neighbours(int32(from)) {
			if updown.Climbs(int32(from), to) != (class > f.class[to]) {
				return nil
			}
		}
	}
	return f
}

// foldingOf returns nil unless the network folds into a tree.
func foldingOf(g *graph.Graph) *folding {
	type foldingKey struct{}
	return graph.Derived(g, foldingKey{}, func() *folding {
		sides := []*graph.Graph{g}
		if g.OneWay {
			sides = append(sides, g.Backward())
		}
		f := &folding{}
		var firsts []int32
		if f.class, firsts = guessClasses(sides); firsts == nil {
			return nil
		}
		if firsts = f.plant(sides, firsts); firsts == nil || !isEquitable(sides, f.class, firsts) {
			return nil
		}
		f.up, f.down = make([]int32, len(firsts)), make([]int32, len(firsts))
		f.eachChannel(g, func(_, child int32, up bool) {
			if up {
				f.up[child]++
			} else {
				f.down[child]++
			}
		})
		return f
	})
}

// guessClasses works inward from the routers with endpoints, and classes each
// router by a hash of its neighbours on the level before. It returns each
// class's first router too, or nil if some router is out of reach.
func guessClasses(sides []*graph.Graph) (class, firsts []int32) {
	g := sides[0]
	class = slices.Repeat([]int32{-1}, g.Routers())
	for r := range int32(g.Routers()) {
		if g.Senders[r] > 0 || g.Receivers[r] > 0 {
			class[r], firsts = int32(len(firsts)), append(firsts, r)
		}
	}
	hashes, queue := make([]uint64, g.Routers()), slices.Clone(firsts)
	for done := 0; done < len(queue) && len(queue) < g.Routers(); {
		level := queue[done:]
		done = len(queue)
		for _, r := range level {
			for direction, side := range sides {
				mark := scramble(uint64(class[r])<<1 | uint64(direction))
				for _, next := range side.Neighbours(r) {
					if class[next] < 0 {
						if hashes[next] == 0 {
							queue = append(queue, next)
						}
						hashes[next] += mark
					}
				}
			}
		}
		classOf := map[uint64]int32{}
		for _, r := range queue[done:] {
			known, ok := classOf[hashes[r]]
			if !ok {
				known, firsts = int32(len(firsts)), append(firsts, r)
				classOf[hashes[r]] = known
			}
			class[r] = known
		}
	}
	if slices.Contains(class, -1) {
		return nil, nil
	}
	return class, firsts
}

// scramble is the output function of SplitMix64.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// plant numbers the classes breadth first, by the channels of their first
// routers, and returns those in the new order, or nil if they form no tree.
func (f *folding) plant(sides []*graph.Graph, firsts []int32) []int32 {
	number := slices.Repeat([]int32{-1}, len(firsts))
	order := []int32{firsts[0]}
	number[0], f.parent = 0, []int32{-1}
	for at := int32(0); int(at) < len(order); at++ {
		for _, side := range sides {
			for _, next := range side.Neighbours(order[at]) {
				other := &number[f.class[next]]
				if *other < 0 {
					*other = int32(len(order))
					order, f.parent = append(order, firsts[f.class[next]]), append(f.parent, at)
				} else if *other != f.parent[at] && f.parent[*other] != at {
					return nil
				}
			}
		}
	}
	if len(order) < len(firsts) {
		return nil
	}
	for r, class := range f.class {
		f.class[r] = number[class]
	}
	for class := int32(len(order) - 1); class > 0; class = f.parent[class] {
		f.height++
	}
	return order
}

// isEquitable proves the guess: each router's neighbours are in the same classes as those of its class's first.
func isEquitable(sides []*graph.Graph, classOf, firsts []int32) bool {
	tally := make([]int32, len(firsts))
	for _, side := range sides {
		for r, class := range classOf {
			own, model := side.Neighbours(int32(r)), side.Neighbours(firsts[class])
			if len(own) != len(model) {
				return false
			}
			for _, next := range model {
				tally[classOf[next]]++
			}
			for _, next := range own {
				if tally[classOf[next]]--; tally[classOf[next]] < 0 {
					return false
				}
			}
		}
	}
	return true
}

// eachChannel names the tree's edge that a channel lies on by its lower class.
func (f *folding) eachChannel(g *graph.Graph, visit func(channel, child int32, up bool)) {
	for r, from := range f.class {
		for c := g.Offsets[r]; c < g.Offsets[r+1]; c++ {
			to := f.class[g.Targets[c]]
			visit(c, max(from, to), from > to)
		}
	}
}

// operations counts a climb from both ends of each pair.
func (f *folding) operations(d *demand.Demand) float64 {
	if d.From != nil {
		return 0
	}
	return 4 * d.Pairs * float64(f.height)
}

// carry returns errUnfit if some flow would have to go against a one-way link.
func (f *folding) carry(b work.Budget, g *graph.Graph, d *demand.Demand) ([]float64, error) {
	up, down := make([]float64, len(f.parent)), make([]float64, len(f.parent))
	if d.From != nil {
		sent, received := f.subtreeSums(d.From), f.subtreeSums(d.To)
		for class := range up {
			up[class], down[class] = sent[class]*(received[0]-received[class]), (sent[0]-sent[class])*received[class]
		}
	} else if err := d.Each(b, func(source, destination int32, amount float64) {
		for from, to := f.class[source], f.class[destination]; from != to; {
			if from > to {
				up[from] += amount
				from = f.parent[from]
			} else {
				down[to] += amount
				to = f.parent[to]
			}
		}
	}); err != nil {
		return nil, err
	}
	for class := 1; class < len(up); class++ {
		if up[class] > 0 && f.up[class] == 0 || down[class] > 0 && f.down[class] == 0 {
			return nil, errUnfit
		}
	}
	load := make([]float64, g.Channels())
	f.eachChannel(g, func(c, child int32, upward bool) {
		if upward {
			load[c] = up[child] / float64(f.up[child])
		} else {
			load[c] = down[child] / float64(f.down[child])
		}
	})
	return load, nil
}

func (f *folding) subtreeSums(weights []float64) []float64 {
	sums := make([]float64, len(f.parent))
	for r, weight := range weights {
		sums[f.class[r]] += weight
	}
	for class := len(sums) - 1; class > 0; class-- {
		sums[f.parent[class]] += sums[class]
	}
	return sums
}

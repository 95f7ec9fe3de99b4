package deadlock

import (
	"context"
	"slices"

	"toposweep/internal/depgraph"
)

// blocked marks the holds that can be stuck all at once, among those that the
// filter admits. It starts from every node, and drops each one that has no
// packet whose choices all remain. A packet that draws its hop needs only one.
func (f *folded) blocked(admit func(choices []int32) bool) (stuck []bool, found bool) {
	sets := f.choices.Count()
	setsOf := depgraph.Gather(len(f.nodes), func(add func(node, set int32)) {
		for set := range int32(sets) {
			for _, v := range f.choices.Of(set) {
				add(f.nodeOf[v], set)
			}
		}
	})
	waitersOf := depgraph.Gather(sets, func(add func(set, hold int32)) {
		for i, h := range f.holds {
			add(h.choices, int32(i))
		}
	})
	// lives counts the members that a set can lose, and packets a node's stuck holds.
	lives, packets := make([]int32, sets), make([]int32, len(f.nodes))
	stuck = make([]bool, len(f.holds))
	for i, h := range f.holds {
		members := f.choices.Of(h.choices)
		if stuck[i] = admit(members); stuck[i] {
			packets[f.nodeOf[h.vertex]]++
			lives[h.choices] = int32(len(members))
			if f.adaptive {
				lives[h.choices] = 1
			}
		}
	}
	var dropped []int32
	for node, count := range packets {
		if count == 0 {
			dropped = append(dropped, int32(node))
		}
	}
	for head := 0; head < len(dropped); head++ {
		for _, set := range setsOf.Of(dropped[head]) {
			if lives[set]--; lives[set] != 0 {
				continue
			}
			for _, hold := range waitersOf.Of(set) {
				node := f.nodeOf[f.holds[hold].vertex]
				stuck[hold] = false
				if packets[node]--; packets[node] == 0 {
					dropped = append(dropped, node)
				}
			}
		}
	}
	return stuck, len(dropped) < len(f.nodes)
}

func anyChoices([]int32) bool { return true }

// deadlocks reports whether the record holds a witness.
func (f *folded) deadlocks() bool {
	_, found := f.blocked(anyChoices)
	return found
}

// knot returns a witness as holds: a short cycle, and the packets that block the
// other choices of those. It prefers packets with few choices.
func (f *folded) knot(ctx context.Context) (cycle, others []int32) {
	var stuck []bool
	for most, found := 1, false; !found; most *= 2 {
		all := true
		stuck, found = f.blocked(func(choices []int32) bool {
			few := !f.adaptive || len(choices) <= most
			all = all && few
			return few
		})
		if all && !found || ctx.Err() != nil {
			return nil, nil
		}
	}
	// simplest returns the stuck hold of a node with the fewest choices, of those that want next if that is given.
	simplest := func(node, next int32) int32 {
		best, fewest := int32(nowhere), 0
		for _, hold := range f.holdsOf.Of(node) {
			wanted := f.wanted(nil, hold)
			if stuck[hold] && (next == nowhere || slices.Contains(wanted, next)) && (best == nowhere || len(wanted) < fewest) {
				best, fewest = hold, len(wanted)
			}
		}
		return best
	}
	nodes := depgraph.Graph{Nodes: len(f.nodes), Successors: func(list []int32, node int32) []int32 {
		for _, hold := range f.holdsOf.Of(node) {
			if stuck[hold] {
				list = f.wanted(list, hold)
			}
		}
		return list
	}}.ShortCycle(ctx)
	taken := make([]bool, len(f.nodes))
	holds := make([]int32, len(nodes))
	for i, node := range nodes {
		holds[i], taken[node] = simplest(node, nodes[(i+1)%len(nodes)]), true
	}
	for i := 0; f.adaptive && i < len(holds); i++ {
		for _, node := range f.wanted(nil, holds[i]) {
			if !taken[node] {
				holds, taken[node] = append(holds, simplest(node, nowhere)), true
			}
		}
	}
	return holds[:len(nodes)], holds[len(nodes):]
}

// A witness among recorded packets.
//
// Lemma. Take a set of lanes, each with a packet that can hold it and then waits only for
// lanes of the set. Put one such packet in each VC of each lane, and none can ever move.
// The largest such set is what remains after dropping, again and again, every lane that has no such packet.
//
// Assumptions, and where each is enforced:
//   - Each recorded packet is one that the routing can produce: walk.go records only what
//     Next does. Other packets rest on the lemmas of shortcycles.go, frontiers.go and legs.go.
//   - A packet may be short enough to sit in one VC, and the packets can get to their places
//     together. Each can on its own; that no order of arrival keeps one out is not checked.

package deadlock

import (
	"context"
	"slices"

	"toposweep/internal/depgraph"
)

// blocked marks the holds that can be stuck all at once, among those that the
// filter admits. It starts from every node, and drops each one that has no
// packet whose choices all remain. A packet that draws its hop needs only one.
func (f *folded) blocked(admit func(needed int) bool) (stuck []bool, found bool) {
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
	// spare counts the members that each set can still lose, and packets a node's stuck holds.
	spare, packets := make([]int, sets), make([]int32, len(f.nodes))
	for set := range int32(sets) {
		spare[set] = len(f.choices.Of(set)) - f.needed(set)
	}
	stuck = make([]bool, len(f.holds))
	for i, h := range f.holds {
		stuck[i] = admit(f.needed(h.choices))
		if stuck[i] {
			packets[f.nodeOf[h.vertex]]++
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
			spare[set]--
			if spare[set] != -1 {
				continue
			}
			for _, hold := range waitersOf.Of(set) {
				if !stuck[hold] {
					continue
				}
				node := f.nodeOf[f.holds[hold].vertex]
				stuck[hold] = false
				packets[node]--
				if packets[node] == 0 {
					dropped = append(dropped, node)
				}
			}
		}
	}
	return stuck, len(dropped) < len(f.nodes)
}

func anyChoices(int) bool { return true }

// deadlocks reports whether the record holds a witness.
func (f *folded) deadlocks() bool {
	_, found := f.blocked(anyChoices)
	return found
}

// knot returns a witness as holds: a short cycle, and the packets that block the
// other choices of those. It prefers packets with few choices.
func (f *folded) knot(ctx context.Context) (cycle, others []int32) {
	var stuck []bool
	for limit, found := 1, false; !found; limit *= 2 {
		all := true
		stuck, found = f.blocked(func(needed int) bool {
			few := needed <= limit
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
		holds[i] = simplest(node, nodes[(i+1)%len(nodes)])
		taken[node] = true
	}
	for i := 0; i < len(holds); i++ {
		wanted := f.wanted(nil, holds[i])
		if f.drawn[f.holds[holds[i]].choices] {
			if slices.ContainsFunc(wanted, func(node int32) bool { return taken[node] }) {
				continue
			}
			draw := slices.IndexFunc(wanted, func(node int32) bool { return simplest(node, nowhere) != nowhere })
			wanted = wanted[draw : draw+1]
		}
		for _, node := range wanted {
			if !taken[node] {
				holds = append(holds, simplest(node, nowhere))
				taken[node] = true
			}
		}
	}
	return holds[:len(nodes)], holds[len(nodes):]
}

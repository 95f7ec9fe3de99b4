package balance

import (
	"slices"

	"toposweep/internal/graph"
)

// none stands for no channel and no router.
const none = -1

// column is the routes to one destination router, for some of its endpoints.
type column struct {
	destination int32
	endpoints   int64
	// ports has each router's channel, counted from its first. It is noPort at the destination, and where there is no path.
	ports []uint16
}

const noPort = 1<<16 - 1

// tree is a column unpacked for work.
type tree struct {
	g *graph.Graph
	*column
	// A router leaves by the channel out, which leads to parent.
	out, parent []int32
	// downward lists the routers, each after its parent.
	downward []int32
	// flow counts the pairs of endpoints that a router's channel carries.
	flow []int64
	// behind is at least the most descents that a route has made when it leaves a
	// router, and ahead is the descents that are still to come.
	behind, ahead []int32
	children      []int32
}

func newTree(g *graph.Graph) *tree {
	row := func() []int32 { return make([]int32, g.Routers()) }
	return &tree{g: g, out: row(), parent: row(), downward: row(), behind: row(), ahead: row(), children: row(), flow: make([]int64, g.Routers())}
}

// open unpacks a column, and counts its flows and its descents.
func (t *tree) open(c *column, o order) {
	t.column = c
	clear(t.children)
	clear(t.behind)
	routed := 0
	for r, port := range c.ports {
		t.out[r], t.parent[r], t.flow[r] = none, none, int64(t.g.Senders[r])*c.endpoints
		if port != noPort {
			t.out[r] = t.g.Offsets[r] + int32(port)
			t.parent[r] = t.g.Targets[t.out[r]]
			t.children[t.parent[r]]++
			routed++
		}
	}
	// The list is filled from its end: a router is entered once all of its children are.
	t.downward = t.downward[:routed]
	free := routed
	for r, out := range t.out {
		if out != none && t.children[r] == 0 {
			free--
			t.downward[free] = int32(r)
		}
	}
	for i := routed - 1; i >= 0; i-- {
		r := t.downward[i]
		parent := t.parent[r]
		t.flow[parent] += t.flow[r]
		t.ahead[r] = o.descent(t.out[r], t.out[parent])
		t.behind[parent] = max(t.behind[parent], t.behind[r]+t.ahead[r])
		t.children[parent]--
		if t.children[parent] == 0 && parent != c.destination {
			free--
			t.downward[free] = parent
		}
	}
	t.ahead[c.destination] = 0
	for _, r := range t.downward {
		t.ahead[r] += t.ahead[t.parent[r]]
	}
}

// set makes a router leave by a channel.
func (t *tree) set(r, channel int32) {
	t.out[r], t.parent[r], t.ports[r] = channel, t.g.Targets[channel], uint16(channel-t.g.Offsets[r])
}

// countAhead counts a router's descents from its parent's, and returns 1 if its own turn is one.
func (t *tree) countAhead(r int32, o order) int32 {
	descent := o.descent(t.out[r], t.out[t.parent[r]])
	t.ahead[r] = t.ahead[t.parent[r]] + descent
	return descent
}

// repair moves each route with more than limit descents onto the escape tree. No other route
// gains a descent by that: where it meets the escape tree, it goes on with fewer, or by a higher rank.
func (t *tree) repair(o order, byRank []int32, limit int32) (changed bool) {
	if t.behind[t.destination] <= limit {
		return false
	}
	escape := escapeTree(t.g, byRank, t.destination)
	var moved []int32
	for _, r := range t.downward {
		t.countAhead(r, o)
		if t.ahead[r] <= limit {
			continue
		}
		moved = moved[:0]
		for at := r; at != t.destination; at = t.parent[at] {
			t.set(at, escape[at])
			moved = append(moved, at)
		}
		for _, at := range slices.Backward(moved) {
			t.countAhead(at, o)
		}
	}
	return true
}

package bisection

import (
	"context"
	"math/bits"
	"slices"
)

// Refinement after Fiduccia and Mattheyses: a pass moves the node that gains
// most, each node at most once and uphill too, and then goes back to the best
// split that it saw. While side 0's weight is outside the window, moves go
// towards it. So a window as wide as the heaviest node is always reached.

// window is the range of side 0's weight that counts as balanced.
type window struct{ low, high int64 }

// excess is how far a weight lies outside the window.
func (w window) excess(weight int64) int64 { return max(w.low-weight, weight-w.high, 0) }

// score orders splits: balance first, then cost.
type score struct{ excess, cost int64 }

func (s score) beats(other score) bool {
	return s.excess < other.excess || s.excess == other.excess && s.cost < other.cost
}

const (
	idle   = -1 // a node's bucket before it is queued
	locked = -2 // and after it has moved
	// widestGain bounds the buckets on each side of 0. Greater gains share the last one.
	widestGain = 1023
)

// nodeState keeps together all that a move touches in a neighbour.
type nodeState struct {
	// gain is by how much the cost falls if the node changes sides.
	gain           int32
	next, previous int32
	bucket         int16
	side           uint8
}

// refiner improves a split of one level at a time.
type refiner struct {
	*level
	window window
	node   []nodeState
	// weight0 and total are the split's weight on side 0 and its cost.
	weight0, total int64

	// Each side queues its nodes in lists by gain>>shift, last in first out.
	heads       [2][]int32
	top         [2]int32
	shift, span int32
	moves       []int32
}

func (f *refiner) score() score { return score{f.window.excess(f.weight0), f.total} }

// load starts from the given sides.
func (f *refiner) load(l *level, w window, side []uint8) {
	f.level, f.window, f.node = l, w, resized(f.node, l.nodes())
	f.weight0, f.total = 0, 0
	var degrees, crossing, steepest int64
	for v, own := range side {
		targets, cost := l.edges(int32(v))
		external := int32(0)
		for i, u := range targets {
			external += cost[i] * int32(side[u]^own)
		}
		gain := 2*external - l.degree[v] - l.bias[v]
		if own == 0 {
			gain += 2 * l.bias[v]
			f.weight0 += int64(l.weight[v])
			f.total += int64(l.bias[v])
			crossing += int64(external)
		}
		f.node[v] = nodeState{gain: gain, side: own}
		reach := int64(l.degree[v]) + int64(max(l.bias[v], -l.bias[v]))
		degrees, steepest = degrees+reach, max(steepest, reach)
	}
	f.total += crossing
	f.shift = int32(bits.Len64(uint64(degrees / int64(len(side)) / 256)))
	f.span = int32(min(steepest>>f.shift+1, widestGain))
}

// sides writes the split into side, and returns it.
func (f *refiner) sides(side []uint8) []uint8 {
	side = resized(side, len(f.node))
	for v := range side {
		side[v] = f.node[v].side
	}
	return side
}

// refine runs passes while they pay. A pass ends after patience percent of the
// border's nodes have moved in vain.
func (f *refiner) refine(ctx context.Context, passes, patience int) {
	for ; passes > 0 && ctx.Err() == nil; passes-- {
		before := f.score()
		f.pass(patience)
		if after := f.score(); before.excess == 0 && before.cost-after.cost <= max(after.cost, 0)>>12 {
			return
		}
	}
}

func (f *refiner) pass(patience int) {
	// Where most of many nodes are on the border, there is no cut to straighten, and a long run of losses never pays.
	const manyNodes, leastPatience = 1024, 4
	border := f.queueBorder()
	if border >= manyNodes && 2*border > len(f.node) {
		patience = leastPatience
	}
	limit := max(border*patience/100, min(len(f.node)/2, patience), 4)
	best, kept := f.score(), 0
	f.moves = f.moves[:0]
	for len(f.moves)-kept < limit || best.excess > 0 {
		v := f.pick(best.excess > 0)
		if v < 0 {
			break
		}
		f.unqueue(v)
		f.node[v].bucket = locked
		f.moveAndRequeue(v)
		f.moves = append(f.moves, v)
		if now := f.score(); now.beats(best) {
			best, kept = now, len(f.moves)
		}
	}
	for _, v := range slices.Backward(f.moves[kept:]) {
		f.moveBack(v)
	}
}

// queueBorder starts a pass with the nodes that something draws to the other side, and counts them.
func (f *refiner) queueBorder() (border int) {
	for side := range f.heads {
		f.heads[side], f.top[side] = filled(f.heads[side], int(2*f.span+1), -1), -1
	}
	for v := range f.node {
		f.node[v].bucket = idle
		if f.node[v].gain > -f.degree[v] || f.bias[v] != 0 {
			f.queue(int32(v))
			border++
		}
	}
	return border
}

// pick returns the next node to move, or -1. If it must, it looks beyond the border.
func (f *refiner) pick(must bool) int32 {
	if f.window.excess(f.weight0) == 0 {
		a, b := f.peek(0), f.peek(1)
		if a < 0 || b >= 0 && f.node[b].gain > f.node[a].gain {
			return b
		}
		return a
	}
	heavy := uint8(0)
	if f.weight0 < f.window.low {
		heavy = 1
	}
	if must && f.peek(heavy) < 0 {
		for v, node := range f.node {
			if node.side == heavy && node.bucket == idle {
				f.queue(int32(v))
			}
		}
	}
	return f.peek(heavy)
}

func (f *refiner) peek(side uint8) int32 {
	for ; f.top[side] >= 0; f.top[side]-- {
		if v := f.heads[side][f.top[side]]; v >= 0 {
			return v
		}
	}
	return -1
}

func (f *refiner) queue(v int32) {
	node := &f.node[v]
	bucket := min(max(node.gain>>(f.shift&31), -f.span), f.span) + f.span
	head := &f.heads[node.side&1][bucket]
	node.bucket, node.next, node.previous = int16(bucket), *head, -1
	if *head >= 0 {
		f.node[*head].previous = v
	}
	*head = v
	f.top[node.side&1] = max(f.top[node.side&1], bucket)
}

func (f *refiner) unqueue(v int32) {
	node := &f.node[v]
	if node.previous >= 0 {
		f.node[node.previous].next = node.next
	} else {
		f.heads[node.side&1][node.bucket] = node.next
	}
	if node.next >= 0 {
		f.node[node.next].previous = node.previous
	}
}

// flip changes v's side, but not its neighbours' gains, and returns the new side.
func (f *refiner) flip(v int32) uint8 {
	node := &f.node[v]
	f.total -= int64(node.gain)
	f.weight0 += int64(f.weight[v]) * (2*int64(node.side) - 1)
	node.gain, node.side = -node.gain, node.side^1
	return node.side
}

func (f *refiner) moveAndRequeue(v int32) {
	side := f.flip(v)
	targets, cost := f.edges(v)
	for i, u := range targets {
		node := &f.node[u]
		node.gain += cost[i] * (4*int32(node.side^side) - 2)
		if node.bucket == locked {
			continue
		}
		if node.bucket != idle {
			f.unqueue(u)
		}
		f.queue(u)
	}
}

func (f *refiner) moveBack(v int32) {
	side := f.flip(v)
	targets, cost := f.edges(v)
	for i, u := range targets {
		node := &f.node[u]
		node.gain += cost[i] * (4*int32(node.side^side) - 2)
	}
}

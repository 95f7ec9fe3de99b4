package deadlock

import (
	"context"
	"slices"
)

// digraph is a directed graph that need not be stored.
type digraph struct {
	nodes int
	// successors appends the nodes that one leads to.
	successors func(list []int32, node int32) []int32
}

// nowhere stands for no node, state or router.
const nowhere = -1

// pollMask spaces the looks at the context.
const pollMask = 1<<14 - 1

// onCycle returns a node that lies on a cycle, or nowhere if there is none.
// Its answer means nothing once ctx has ended.
func (d digraph) onCycle(ctx context.Context) int32 {
	const (
		open = 1 + iota
		closed
	)
	marks := make([]uint8, d.nodes)
	// The stack holds nodes to visit and, complemented, those to close.
	var stack []int32
	visits := 0
	for root := range int32(d.nodes) {
		if marks[root] != 0 {
			continue
		}
		for stack = append(stack, root); len(stack) > 0; {
			top := len(stack) - 1
			switch node := stack[top]; {
			case node < 0:
				marks[^node], stack = closed, stack[:top]
			case marks[node] == closed:
				stack = stack[:top]
			case marks[node] == open:
				return node
			default:
				if visits++; visits&pollMask == 0 && ctx.Err() != nil {
					return nowhere
				}
				marks[node], stack[top] = open, ^node
				stack = d.successors(stack, node)
			}
		}
	}
	return nowhere
}

func (d digraph) acyclic(ctx context.Context) bool { return d.onCycle(ctx) == nowhere }

// until returns a graph that has no more edges once a condition holds.
func (d digraph) until(over func() bool) digraph {
	return digraph{d.nodes, func(list []int32, node int32) []int32 {
		if over() {
			return list
		}
		return d.successors(list, node)
	}}
}

// shortCycle returns a cycle's nodes in order, or nil. It is the shortest one
// through some of them; where that is cheap, through any of the first few nodes too.
func (d digraph) shortCycle(ctx context.Context) []int32 {
	start := d.onCycle(ctx)
	if start == nowhere {
		return nil
	}
	parents := make([]int32, d.nodes)
	best := d.shortestThrough(ctx, start, parents)
	const visitsInAll = 1 << 20
	for node := range int32(min(d.nodes, visitsInAll/d.nodes)) {
		if cycle := d.shortestThrough(ctx, node, parents); cycle != nil && (len(cycle) < len(best) || len(cycle) == len(best) && node < best[0]) {
			best = cycle
		}
	}
	return best
}

func (d digraph) shortestThrough(ctx context.Context, start int32, parents []int32) []int32 {
	for i := range parents {
		parents[i] = nowhere
	}
	var list []int32
	for queue, head := []int32{start}, 0; head < len(queue) && (head&pollMask != 0 || ctx.Err() == nil); head++ {
		node := queue[head]
		list = d.successors(list[:0], node)
		if slices.Contains(list, start) {
			cycle := []int32{node}
			for ; node != start; node = parents[node] {
				cycle = append(cycle, parents[node])
			}
			slices.Reverse(cycle)
			return cycle
		}
		for _, next := range list {
			if parents[next] == nowhere {
				parents[next], queue = node, append(queue, next)
			}
		}
	}
	return nil
}

// rows holds a list of numbers for each of some keys.
type rows struct{ offsets, values []int32 }

// gather runs pairs twice, and returns the values that it gave for each key, in order.
func gather(keys int, pairs func(add func(key, value int32))) rows {
	offsets := make([]int32, keys+2)
	pairs(func(key, _ int32) { offsets[key+2]++ })
	for key := 2; key < len(offsets); key++ {
		offsets[key] += offsets[key-1]
	}
	values := make([]int32, offsets[keys+1])
	pairs(func(key, value int32) {
		values[offsets[key+1]] = value
		offsets[key+1]++
	})
	return rows{offsets[:keys+1], values}
}

func (r rows) count() int           { return len(r.offsets) - 1 }
func (r rows) of(key int32) []int32 { return r.values[r.offsets[key]:r.offsets[key+1]] }

func (r rows) digraph() digraph {
	return digraph{r.count(), func(list []int32, node int32) []int32 { return append(list, r.of(node)...) }}
}

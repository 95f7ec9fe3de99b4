// Package depgraph finds cycles in dependency graphs, and ranks those that have none.
//
// A ranking numbers the nodes so that every edge leads to a higher number. A
// graph has one exactly if it has no cycle, so a ranking is a proof of that which
// can be checked one edge at a time (Dally and Seitz, 1987).
package depgraph

import (
	"context"
	"slices"
)

// Graph is a directed graph on the nodes 0 to Nodes-1. It need not be stored.
// The answers of its methods mean nothing once their context has ended.
type Graph struct {
	Nodes int
	// Successors appends the nodes that one leads to. It may repeat some.
	Successors func(list []int32, node int32) []int32
}

// None stands for no node.
const None = -1

// pollMask spaces the looks at the context.
const pollMask = 1<<14 - 1

// search runs a depth-first search, and calls finish, if that is given, for each
// node once all of its successors are finished. It stops at a node that lies on a
// cycle and returns it, or else returns None.
func (g Graph) search(ctx context.Context, finish func(node int32)) int32 {
	const (
		open = 1 + iota
		finished
	)
	marks := make([]uint8, g.Nodes)
	// The stack holds nodes to visit and, complemented, those to finish.
	var stack []int32
	visits := 0
	for root := range int32(g.Nodes) {
		if marks[root] != 0 {
			continue
		}
		stack = append(stack, root)
		for len(stack) > 0 {
			top := len(stack) - 1
			switch node := stack[top]; {
			case node < 0:
				marks[^node] = finished
				stack = stack[:top]
				if finish != nil {
					finish(^node)
				}
			case marks[node] == finished:
				stack = stack[:top]
			case marks[node] == open:
				return node
			default:
				visits++
				if visits&pollMask == 0 && ctx.Err() != nil {
					return node
				}
				marks[node] = open
				stack[top] = ^node
				stack = g.Successors(stack, node)
			}
		}
	}
	return None
}

// OnCycle returns a node that lies on a cycle, or None.
func (g Graph) OnCycle(ctx context.Context) int32 { return g.search(ctx, nil) }

// Acyclic reports whether the graph has no cycle.
func (g Graph) Acyclic(ctx context.Context) bool { return g.OnCycle(ctx) == None }

// Ranks returns a ranking with the numbers 0 to Nodes-1, or false if there is a cycle.
func (g Graph) Ranks(ctx context.Context) (ranks []int32, ok bool) {
	ranks = make([]int32, g.Nodes)
	next := int32(g.Nodes)
	onCycle := g.search(ctx, func(node int32) {
		next--
		ranks[node] = next
	})
	if onCycle != None {
		return nil, false
	}
	return ranks, true
}

// Until returns a graph that has no more edges once a condition holds.
func (g Graph) Until(over func() bool) Graph {
	return Graph{g.Nodes, func(list []int32, node int32) []int32 {
		if over() {
			return list
		}
		return g.Successors(list, node)
	}}
}

// ShortCycle returns a cycle's nodes in order, or nil. It is the shortest one
// through some of them; where that is cheap, through any of the first few nodes too.
func (g Graph) ShortCycle(ctx context.Context) []int32 {
	start := g.OnCycle(ctx)
	if start == None {
		return nil
	}
	parents := make([]int32, g.Nodes)
	best := g.shortestThrough(ctx, start, parents)
	if best == nil {
		return nil
	}
	const visitsInAll = 1 << 20
	for node := range int32(min(g.Nodes, visitsInAll/g.Nodes)) {
		cycle := g.shortestThrough(ctx, node, parents)
		if cycle != nil && (len(cycle) < len(best) || len(cycle) == len(best) && node < best[0]) {
			best = cycle
		}
	}
	return best
}

func (g Graph) shortestThrough(ctx context.Context, start int32, parents []int32) []int32 {
	for i := range parents {
		parents[i] = None
	}
	var list []int32
	queue := []int32{start}
	for head := 0; head < len(queue) && (head&pollMask != 0 || ctx.Err() == nil); head++ {
		node := queue[head]
		list = g.Successors(list[:0], node)
		if slices.Contains(list, start) {
			cycle := []int32{node}
			for ; node != start; node = parents[node] {
				cycle = append(cycle, parents[node])
			}
			slices.Reverse(cycle)
			return cycle
		}
		for _, next := range list {
			if parents[next] == None {
				parents[next] = node
				queue = append(queue, next)
			}
		}
	}
	return nil
}

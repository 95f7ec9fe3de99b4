package structure

import "toposweep/internal/graph"

// dominators is the algorithm of Lengauer and Tarjan (1979) with path
// compression, and without recursion. A router dominates another when it lies on
// every path from the source to it. Routers are numbered from 1 in the order of
// a depth-first search, so a dominator has the lower number, and 0 means none.
type dominators struct {
	// back is g with its channels turned round.
	g, back *graph.Graph
	// number is by router, and nodes by number.
	number []int32
	nodes  []dominatorNode
	stack  []int32
}

type dominatorNode struct {
	router, parent int32
	// idom is the nearest dominator. During the search it holds the next channel to follow.
	idom, semi int32
	// ancestor and label are the forest of eval. Once that is done, they hold the
	// node's first place in a preorder of the dominator tree, and its subtree's size.
	ancestor, label int32
	// bucket starts the list of nodes whose semidominator this is, and sibling goes on with it.
	bucket, sibling int32
}

func newDominators(g, back *graph.Graph) *dominators {
	return &dominators{g: g, back: back, number: make([]int32, g.Routers()), nodes: make([]dominatorNode, 1, g.Routers()+1)}
}

// from finds the dominators of all that the source reaches, in time that depends on those alone.
func (d *dominators) from(source int32) {
	d.search(source)
	nodes, back := d.nodes, d.back
	for w := int32(len(nodes) - 1); w > 1; w-- {
		node := &nodes[w]
		for _, r := range back.Neighbours(node.router) {
			if v := d.number[r]; v != 0 {
				node.semi = min(node.semi, nodes[d.eval(v)].semi)
			}
		}
		node.sibling, nodes[node.semi].bucket = nodes[node.semi].bucket, w
		node.ancestor = node.parent
		for v := nodes[node.parent].bucket; v != 0; v = nodes[v].sibling {
			nodes[v].idom = node.parent
			if u := d.eval(v); nodes[u].semi < nodes[v].semi {
				nodes[v].idom = u
			}
		}
		nodes[node.parent].bucket = 0
	}
	nodes[1].idom = 0
	for w := 2; w < len(nodes); w++ {
		if nodes[w].idom != nodes[w].semi {
			nodes[w].idom = nodes[nodes[w].idom].idom
		}
	}
	d.layOutTree()
}

func (d *dominators) search(source int32) {
	for _, node := range d.nodes[1:] {
		d.number[node.router] = 0
	}
	d.nodes = d.nodes[:1]
	enter := func(r, parent int32) int32 {
		v := int32(len(d.nodes))
		d.number[r] = v
		d.nodes = append(d.nodes, dominatorNode{router: r, parent: parent, idom: d.g.Offsets[r], semi: v, label: v})
		return v
	}
	for v := enter(source, 0); v != 0; {
		node := &d.nodes[v]
		if node.idom == d.g.Offsets[node.router+1] {
			v = node.parent
			continue
		}
		next := d.g.Targets[node.idom]
		node.idom++
		if d.number[next] == 0 {
			v = enter(next, v)
		}
	}
}

// eval returns the node with the lowest semidominator on the forest's path up from v, its root aside.
func (d *dominators) eval(v int32) int32 {
	nodes, stack := d.nodes, d.stack[:0]
	for u := v; nodes[nodes[u].ancestor].ancestor != 0; u = nodes[u].ancestor {
		stack = append(stack, u)
	}
	for i := len(stack) - 1; i >= 0; i-- {
		node := &nodes[stack[i]]
		above := nodes[node.ancestor]
		if nodes[above.label].semi < nodes[node.label].semi {
			node.label = above.label
		}
		node.ancestor = above.ancestor
	}
	d.stack = stack
	return nodes[v].label
}

func (d *dominators) layOutTree() {
	nodes := d.nodes
	for v := 1; v < len(nodes); v++ {
		nodes[v].label = 1
	}
	for v := len(nodes) - 1; v > 1; v-- {
		nodes[nodes[v].idom].label += nodes[v].label
	}
	// bucket is the next free place in a node's subtree.
	nodes[1].ancestor, nodes[1].bucket = 0, 1
	for v := 2; v < len(nodes); v++ {
		above := &nodes[nodes[v].idom]
		nodes[v].ancestor, nodes[v].bucket = above.bucket, above.bucket+1
		above.bucket += nodes[v].label
	}
}

// onlyWayIn returns the channel that lies on every path to node v, or -1.
func (d *dominators) onlyWayIn(v int32) int32 {
	node, ways := d.nodes[v], 0
	for _, r := range d.back.Neighbours(node.router) {
		if u := d.number[r]; u != 0 && uint32(d.nodes[u].ancestor-node.ancestor) >= uint32(node.label) {
			ways++ // from a router that v does not dominate
		}
	}
	if ways != 1 {
		return -1
	}
	channel, _ := d.g.Between(d.nodes[node.idom].router, node.router)
	return channel
}

// Every shortest hop, for a demand with few sources to each destination. One
// search grows backward from the destination and serves all of its sources.
// Another grows forward from each source until it touches the first. Every
// shortest path then runs out through the levels of one and in through those of
// the other, so a pair costs about the square root of a well-mixed network.

package traffic

import (
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
)

// cone is a search from one router, with every channel between successive levels.
type cone struct {
	g *graph.Graph
	// slots holds one more than each router's index in nodes, or 0.
	slots []int32
	nodes []node
	// arcs are in the order of their levels.
	arcs []arc
	// The outermost level is nodes[rim:], and so many channels leave it.
	rim, rimChannels int
}

type node struct {
	router int32
	// ways counts the channels over which the flow leaves.
	ways int32
	flow float64
}

// arc joins two nodes, by their indices, along a channel of the cone's graph.
type arc struct{ inner, outer, channel int32 }

func (c *cone) restart(router int32) {
	for _, n := range c.nodes {
		c.slots[n.router] = 0
	}
	c.slots[router] = 1
	c.nodes, c.arcs = append(c.nodes[:0], node{router: router}), c.arcs[:0]
	c.rim, c.rimChannels = 0, len(c.g.Neighbours(router))
}

func (c *cone) grow() {
	slots, nodes, arcs, offsets := c.slots, c.nodes, c.arcs, c.g.Offsets
	end, channels := len(nodes), int32(0)
	for inner := c.rim; inner < end; inner++ {
		router := nodes[inner].router
		for i, next := range c.g.Neighbours(router) {
			slot := slots[next]
			if slot == 0 {
				nodes = append(nodes, node{router: next})
				slot = int32(len(nodes))
				slots[next] = slot
				channels += offsets[next+1] - offsets[next]
			}
			if int(slot) > end {
				arcs = append(arcs, arc{int32(inner), slot - 1, offsets[router] + int32(i)})
			}
		}
	}
	c.nodes, c.arcs, c.rim, c.rimChannels = nodes, arcs, end, int(channels)
}

type pairRouter struct {
	read     func(int32) []demand.Flow
	incoming []int32
	out, in  cone
	// bridges lead from the rim of out to the rim of in.
	bridges []arc
	// A search's steps miss the caches more often in a larger network.
	growCost, touchCost float64
	operations          float64
}

func pairEngine(g *graph.Graph, d *demand.Demand) engine {
	return engine{method: byPairs, width: 1, start: func() worker {
		misses := 1 + min(float64(g.Routers())/(1<<18), 3)
		return &pairRouter{
			read: d.Reader(), incoming: g.Incoming(), growCost: 6 * misses, touchCost: 1.5 * misses,
			out: cone{g: g, slots: make([]int32, g.Routers())},
			in:  cone{g: g.Backward(), slots: make([]int32, g.Routers())},
		}
	}}
}

func (p *pairRouter) route(batch []int32, load []float64) (float64, error) {
	p.operations = 0
	p.in.restart(batch[0])
	flows := p.read(batch[0])
	for i, f := range flows {
		if !p.meet(f.Source, len(flows)-i) {
			return 0, noRoute(p.out.g, f.Source, batch[0])
		}
		if slot := p.in.slots[f.Source]; slot != 0 {
			p.in.nodes[slot-1].flow += f.Amount
		} else {
			p.sendOut(f.Amount, load)
		}
	}
	p.drawIn(load)
	return p.operations + float64(30*len(flows)), nil
}

// meet grows the cones until the source is in the inward one, or bridges join
// them. They share no router, so all bridges lie on shortest paths. The inward
// cone grows first while that costs less than a step for each waiting source.
func (p *pairRouter) meet(source int32, waiting int) bool {
	if p.in.slots[source] != 0 {
		return true
	}
	p.out.restart(source)
	for !p.findBridges() {
		grown := &p.out
		if p.in.rimChannels < p.out.rimChannels*(1+waiting/4) {
			grown = &p.in
		}
		p.operations += float64(p.growCost * float64(grown.rimChannels))
		if grown.grow(); grown.rim == len(grown.nodes) {
			return false
		}
	}
	return true
}

func (p *pairRouter) findBridges() bool {
	bridges, slots, g := p.bridges[:0], p.in.slots, p.out.g
	for inner := p.out.rim; inner < len(p.out.nodes); inner++ {
		router := p.out.nodes[inner].router
		for i, next := range g.Neighbours(router) {
			if slot := slots[next]; slot != 0 {
				bridges = append(bridges, arc{int32(inner), slot - 1, g.Offsets[router] + int32(i)})
			}
		}
	}
	p.bridges = bridges
	p.operations += float64(p.touchCost * float64(p.out.rimChannels+8*len(bridges)))
	return len(bridges) > 0
}

// sendOut splits a source's flow over the arcs that lead on to a bridge.
func (p *pairRouter) sendOut(amount float64, load []float64) {
	nodes, arcs := p.out.nodes, p.out.arcs
	for _, a := range p.bridges {
		nodes[a.inner].ways++
	}
	for _, a := range slices.Backward(arcs) {
		nodes[a.inner].ways += min(nodes[a.outer].ways, 1)
	}
	nodes[0].flow = amount
	for _, a := range arcs {
		if nodes[a.outer].ways > 0 {
			load[a.channel] += nodes[a.inner].give(&nodes[a.outer])
		}
	}
	for _, a := range p.bridges {
		load[a.channel] += nodes[a.inner].give(&p.in.nodes[a.outer])
	}
}

// drawIn passes all flow that has reached the inward cone on to the destination.
func (p *pairRouter) drawIn(load []float64) {
	nodes, arcs := p.in.nodes, p.in.arcs
	for _, a := range arcs {
		nodes[a.outer].ways++
	}
	for _, a := range slices.Backward(arcs) {
		if nodes[a.outer].flow > 0 {
			load[p.incoming[a.channel]] += nodes[a.outer].give(&nodes[a.inner])
		}
	}
}

// give hands one way's share of the flow to the next node, and returns it.
func (n *node) give(next *node) float64 {
	share := n.flow / float64(n.ways)
	next.flow += share
	return share
}

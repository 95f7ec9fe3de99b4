// Every shortest hop, in a tree of rings (a cactus), where no link lies on two
// cycles. A route enters and leaves each ring at fixed routers and takes the
// shorter way between them, so each ring is loaded as an axis of a torus is.

package traffic

import (
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// cactus is a network's rings. A link on no cycle counts as a ring of two.
type cactus struct {
	// Ring i is members[starts[i]:starts[i+1]], from its head, which is nearest to router 0.
	members, starts []int32
	// Each router but 0 is in one ring of which it is not the head, at some place.
	ring, place []int32
	// order is breadth first, and depth counts the rings between a router and router 0.
	order, depth []int32
}

func carryByRings(b work.Budget, g *graph.Graph, _ routing.Routing, d *demand.Demand) (carried, error) {
	c := cactusOf(g)
	if c == nil || !b.Allows(c.operations(d)) {
		return carried{}, errUnfit
	}
	load, err := c.carry(b, g, d)
	return scaled(load, d.Scale, byRings), err
}

// cactusOf returns nil unless the network is a connected tree of rings, without parallel links.
func cactusOf(g *graph.Graph) *cactus {
	if g.OneWay || g.Channels() > 3*(g.Routers()-1) {
		return nil
	}
	type cactusKey struct{}
	return graph.Derived(g, cactusKey{}, func() *cactus {
		n := g.Routers()
		c := &cactus{starts: []int32{0}, ring: slices.Repeat([]int32{-1}, n), place: make([]int32, n), depth: make([]int32, n)}
		parent, rank := make([]int32, n), slices.Repeat([]int32{-1}, n)
		c.order, rank[0] = append(make([]int32, 0, n), 0), 0
		for head := 0; head < len(c.order); head++ {
			near := c.order[head]
			row := g.Neighbours(near)
			for i, far := range row {
				switch {
				case i > 0 && far == row[i-1]:
					return nil
				case rank[far] < 0:
					parent[far], rank[far], c.order = near, int32(len(c.order)), append(c.order, far)
				case rank[far] > rank[near] && !c.addRing(closeCycle(near, far, parent, rank)):
					return nil
				}
			}
		}
		if len(c.order) < n {
			return nil
		}
		for _, r := range c.order[1:] {
			if c.ring[r] < 0 {
				c.addRing([]int32{parent[r], r})
			}
			c.depth[r] = c.depth[c.head(r)] + 1
		}
		return c
	})
}

// closeCycle returns the cycle that a link outside the tree makes, from its highest router.
func closeCycle(a, b int32, parent, rank []int32) []int32 {
	var down, up []int32
	for a != b {
		if rank[a] > rank[b] {
			down, a = append(down, a), parent[a]
		} else {
			up, b = append(up, b), parent[b]
		}
	}
	down = append(down, a)
	slices.Reverse(down)
	return append(down, up...)
}

// addRing reports whether the ring shares no link with another.
func (c *cactus) addRing(members []int32) bool {
	for i, r := range members[1:] {
		if c.ring[r] >= 0 {
			return false
		}
		c.ring[r], c.place[r] = int32(len(c.starts)-1), int32(i+1)
	}
	c.members = append(c.members, members...)
	c.starts = append(c.starts, int32(len(c.members)))
	return true
}

func (c *cactus) head(r int32) int32 { return c.members[c.starts[c.ring[r]]] }

func (c *cactus) operations(d *demand.Demand) float64 {
	if d.From != nil {
		return 0
	}
	return 40 * d.Pairs * float64(slices.Max(c.depth))
}

func (c *cactus) carry(b work.Budget, g *graph.Graph, d *demand.Demand) ([]float64, error) {
	s := &axisSweep{
		g: g, load: make([]float64, g.Channels()), kind: graph.Ring, stride: 1,
		plus: make([]float64, len(c.members)), minus: make([]float64, len(c.members)),
	}
	if d.From != nil {
		c.addProduct(s, d)
	} else if err := d.Each(b, func(from, to int32, amount float64) { c.addFlow(s, from, to, amount) }); err != nil {
		return nil, err
	}
	for ring, first := range c.starts[:len(c.starts)-1] {
		members := c.members[first:c.starts[ring+1]]
		var plus, minus float64
		for i, r := range members {
			plus, minus = plus+s.plus[int(first)+i], minus+s.minus[int(first)+i]
			next := members[(i+1)%len(members)]
			s.addBetween(r, next, plus)
			s.addBetween(next, r, minus)
		}
	}
	return s.load, b.Context.Err()
}

func (c *cactus) addFlow(s *axisSweep, from, to int32, amount float64) {
	trip := func(ring, x, y int32) {
		s.size = c.starts[ring+1] - c.starts[ring]
		s.addTrip(c.starts[ring], x, y, amount)
	}
	for from != to {
		switch {
		case c.ring[from] == c.ring[to]:
			trip(c.ring[from], c.place[from], c.place[to])
			return
		case c.depth[from] > c.depth[to]:
			trip(c.ring[from], c.place[from], 0)
			from = c.head(from)
		default:
			trip(c.ring[to], 0, c.place[to])
			to = c.head(to)
		}
	}
}

// bySlot lets each member of a ring stand for all that hangs from it, and the head for the rest.
func (c *cactus) bySlot(weights []float64) []float64 {
	below := slices.Clone(weights)
	for _, r := range slices.Backward(c.order[1:]) {
		below[c.head(r)] += below[r]
	}
	slots := make([]float64, len(c.members))
	for slot, r := range c.members {
		slots[slot] = below[r]
	}
	for ring, first := range c.starts[:len(c.starts)-1] {
		slots[first] = below[0] - demand.Total(slots[first+1:c.starts[ring+1]])
	}
	return slots
}

func (c *cactus) addProduct(s *axisSweep, d *demand.Demand) {
	from, to, scratch := c.bySlot(d.From), c.bySlot(d.To), make([]float64, 2*(len(c.ring)+1))
	for ring, first := range c.starts[:len(c.starts)-1] {
		s.size = c.starts[ring+1] - first
		scratch[s.size+1] = 0
		s.addLine(first, from[first:][:s.size], to[first:][:s.size], scratch)
	}
}

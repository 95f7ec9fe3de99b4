package traffic

import (
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
)

// chart is all routes to one receiver, read upstream. A place is a router, with what a packet
// remembers there. Places are numbered so that every hop leads to a lower one.
type chart struct {
	// The hops into place p are inflows[first[p]:first[p+1]].
	first   []int32
	inflows []inflow
	// origins has, for each place, the sender whose packets start there.
	origins []origin
	// graded says that all routes between two places have equally many hops.
	graded     bool
	operations float64
}

// inflow is a hop, which takes a share of the flow at the place that it comes from.
type inflow struct {
	from, channel int32
	share         float64
}

// origin is a router that starts a share of its packets at a place. The share is 0 where none start.
type origin struct {
	router int32
	share  float64
}

func (c *chart) into(place int32) []inflow { return c.inflows[c.first[place]:c.first[place+1]] }

// charter draws one chart after another, in the same memory. It declines if some sender has no route.
type charter func(to receiver) (*chart, error)

// receiver is so many endpoints of one router, from a first one on, that have the same routes.
type receiver struct{ router, first, endpoints int32 }

// shortestCharter takes every shortest hop of a graph that may be made of copies of g.
// Its routers up to g's number send, and a packet for router r ends at ends+r.
// Each of its channels copies one of g's, or if that is negative none. With nil, the graph is g.
func shortestCharter(g, copies *graph.Graph, ends int32, copied []int32) charter {
	back, incoming := copies.Backward(), copies.Incoming()
	senders := make([]bool, copies.Routers())
	for r, count := range g.Senders {
		senders[r] = count > 0
	}
	senderCount := len(demand.Occupied(g.Senders))
	c := &chart{graded: true}
	// placeOf is one more than a router's place, or 0.
	placeOf, ways := make([]int32, copies.Routers()), make([]int32, copies.Routers())
	var routers []int32
	return func(to receiver) (*chart, error) {
		for _, r := range routers {
			placeOf[r] = 0
		}
		routers, c.first, c.inflows = append(routers[:0], ends+to.router), c.first[:0], c.inflows[:0]
		placeOf[ends+to.router], ways[0] = 1, 0
		missing, scanned := senderCount, 0
		for level := 0; level < len(routers); {
			levelEnd := len(routers)
			for _, r := range routers[level:] {
				if senders[r] {
					missing--
				}
			}
			if missing == 0 {
				break
			}
			for _, near := range routers[level:levelEnd] {
				c.first = append(c.first, int32(len(c.inflows)))
				row := back.Neighbours(near)
				channels := incoming[back.Offsets[near]:]
				scanned += len(row)
				for i, far := range row {
					place := placeOf[far]
					if place == 0 {
						ways[len(routers)], routers = 0, append(routers, far)
						place = int32(len(routers))
						placeOf[far] = place
					}
					if int(place) > levelEnd {
						ways[place-1]++
						c.inflows = append(c.inflows, inflow{from: place - 1, channel: channels[i]})
					}
				}
			}
			level = levelEnd
		}
		if missing > 0 {
			for r, sends := range senders {
				if sends && placeOf[r] == 0 {
					return nil, noRoute(g, int32(r), to.router)
				}
			}
		}
		c.origins = c.origins[:0]
		for _, r := range routers {
			c.origins = append(c.origins, origin{router: r})
			if senders[r] {
				c.origins[len(c.origins)-1].share = 1
			}
		}
		for len(c.first) <= len(routers) {
			c.first = append(c.first, int32(len(c.inflows)))
		}
		for i := range c.inflows {
			hop := &c.inflows[i]
			hop.share = 1 / float64(ways[hop.from])
			if copied != nil {
				hop.channel = copied[hop.channel]
			}
		}
		c.operations = float64(2*scanned + 6*len(c.inflows) + 10*len(routers))
		return c, nil
	}
}

// enumeratingCharter follows the routing's own hops.
func enumeratingCharter(g *graph.Graph, r routing.Routing) charter {
	e := enumeration(g, r, demand.AllToAll(g)).start().(*enumerator)
	c, unused := &chart{}, make([]float64, g.Channels())
	var number []int32
	return func(to receiver) (*chart, error) {
		e.launch(e.read(to.router), 1)
		operations, err := e.deliver(to.router, to.first, unused)
		if err != nil {
			return nil, err
		}
		// The enumerator passed its flows on in an order that runs downstream.
		places := len(e.places)
		number = slices.Grow(number[:0], places)[:places]
		c.origins = slices.Grow(c.origins[:0], places)[:places]
		for i, slot := range e.ready {
			p := e.places[slot].Packet
			number[slot] = int32(places - 1 - i)
			c.origins[number[slot]] = origin{router: p.Router}
			if p == routing.Start(p.Router, int(p.Phase)) && int(p.Phase) < e.traits.Starts && g.Senders[p.Router] > 0 {
				c.origins[number[slot]].share = 1 / float64(e.traits.Starts)
			}
		}
		// Row p is counted at p+2 and filled through p+1, which leaves each offset in place.
		c.first = slices.Grow(c.first[:0], places+2)[:places+2]
		clear(c.first)
		for _, s := range e.steps {
			c.first[number[s.to]+2]++
		}
		for p := 2; p < len(c.first); p++ {
			c.first[p] += c.first[p-1]
		}
		c.inflows = slices.Grow(c.inflows[:0], len(e.steps))[:len(e.steps)]
		for slot, p := range e.places {
			steps, weight := e.steps[p.first:p.end], 0
			for _, s := range steps {
				weight += int(s.weight)
			}
			for _, s := range steps {
				next := &c.first[number[s.to]+1]
				c.inflows[*next] = inflow{number[slot], s.channel, float64(s.weight) / float64(weight)}
				*next++
			}
		}
		c.operations = operations + float64(10*len(e.steps)+10*places)
		return c, nil
	}
}

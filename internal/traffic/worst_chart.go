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

// shortestCharter takes every shortest hop, by a breadth-first search back from the receiver.
type shortestCharter struct {
	chart
	g, back *graph.Graph
	// channelOf gives g's channel for each of back's, or if that is negative none.
	channelOf []int32
	// A packet for router r ends at ends+r. Each of back's routers starts a share of 1 or 0.
	ends    int32
	starts  []float64
	senders int
	// placeOf is one more than a router's place, or 0. So many hops leave each place.
	placeOf, ways []int32
}

// shortestNetwork is a network in which a routing takes every shortest hop: g itself, or copies of it.
// Their channels stand for the copied ones, and a packet for router r ends at ends+r.
type shortestNetwork struct {
	g, copies *graph.Graph
	copied    []int32
	ends      int32
}

func (n shortestNetwork) charter() *shortestCharter {
	g, routers := n.g, n.copies.Routers()
	c := &shortestCharter{
		chart: chart{graded: true}, g: g, back: n.copies.Backward(), ends: n.ends,
		starts: make([]float64, routers), placeOf: make([]int32, routers), ways: make([]int32, routers+1),
	}
	for _, r := range demand.Occupied(g.Senders) {
		c.starts[r] = 1
		c.senders++
	}
	return c
}

// whole returns a charter of all routes.
func (n shortestNetwork) whole() charter {
	c := n.charter()
	c.channelOf = n.copies.Incoming()
	if n.copied != nil {
		c.channelOf = slices.Clone(c.channelOf)
		for i, channel := range c.channelOf {
			c.channelOf[i] = n.copied[channel]
		}
	}
	return c.draw
}

func (c *shortestCharter) draw(to receiver) (*chart, error) {
	c.reset()
	c.place(c.ends + to.router)
	// The search ends with the level of the farthest sender, which spares it most rows of a dense network.
	for level, missing := 0, float64(c.senders); ; {
		end := len(c.origins)
		for _, o := range c.origins[level:] {
			missing -= o.share
		}
		if missing == 0 {
			break
		}
		if level == end {
			return nil, noRoute(c.g, c.unreached(), to.router)
		}
		for ; level < end; level++ {
			c.expand(c.origins[level].router, int32(end))
		}
	}
	c.finish()
	c.operations += float64(5*len(c.inflows) + 15*len(c.origins))
	return &c.chart, nil
}

func (c *shortestCharter) reset() {
	for _, o := range c.origins {
		c.placeOf[o.router] = 0
	}
	clear(c.ways[:len(c.origins)])
	c.origins, c.first, c.inflows, c.operations = c.origins[:0], c.first[:0], c.inflows[:0], 0
}

// finish closes the rows of hops, and gives each its share.
func (c *shortestCharter) finish() {
	for len(c.first) <= len(c.origins) {
		c.first = append(c.first, int32(len(c.inflows)))
	}
	for i := range c.inflows {
		c.inflows[i].share = 1 / float64(c.ways[c.inflows[i].from])
	}
}

func (c *shortestCharter) place(router int32) int32 {
	c.origins = append(c.origins, origin{router, c.starts[router]})
	c.placeOf[router] = int32(len(c.origins))
	return int32(len(c.origins))
}

// expand lists the hops into a router from the next level, whose places come after so many.
func (c *shortestCharter) expand(near, nearer int32) {
	row, count := c.back.Neighbours(near), len(c.inflows)
	c.first = append(c.first, int32(count))
	inflows, channels := slices.Grow(c.inflows, len(row))[:count+len(row)], c.channelOf[c.back.Offsets[near]:][:len(row)]
	placeOf, ways := c.placeOf, c.ways
	for i, far := range row {
		place := placeOf[far]
		if place == 0 {
			place = c.place(far)
		}
		// Every hop is written, and kept without a branch, since half of them may lead no farther.
		farther := int32(uint32(nearer-place) >> 31)
		inflows[count].from, inflows[count].channel = place-1, channels[i]
		ways[place-1] += farther
		count += int(farther)
	}
	c.inflows = inflows[:count]
	c.operations += float64(3 * len(row))
}

func (c *shortestCharter) unreached() int32 {
	for r, share := range c.starts {
		if share > 0 && c.placeOf[r] == 0 {
			return int32(r)
		}
	}
	return nobody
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

// Charts of just the routes over a few channels. One bit-parallel search gives the
// distances to 64 receivers, and a chart then grows upstream from those channels
// alone. In a well-mixed network that is a small part of all routes.

package traffic

import (
	"slices"

	"toposweep/internal/graph"
)

// coneCharter draws the charts of a list of receivers, in that order. Place 0 is where
// all hops over the channels lead. The other places are in no order, so these charts cannot be surveyed.
type coneCharter struct {
	*shortestCharter
	copies *graph.Graph
	// targets has the channels, as hops between the routers of copies.
	targets []target
	waiting []receiver
	// search has the levels of the latest batch of receivers, of which so many are drawn.
	search *levelSearch
	drawn  int
	// hops has, for each lane of the present group, one more than each router's distance, or 0.
	hops [groupLanes][]int32
	// A chart grows no farther once it has maxPlaces.
	maxPlaces int
	// With a lattice there is no search, and the first lane has the distances of the routers in known.
	lattice *lattice
	known   []int32
}

// latticeOperations is what a place takes for each of its neighbours, where a lattice gives the distances.
const latticeOperations = 40

type target struct{ tail, head, channel int32 }

// cones returns a charter for some channels and receivers.
func (n shortestNetwork) cones(channels []int32, receivers []receiver) *coneCharter {
	c := &coneCharter{shortestCharter: n.charter(), copies: n.copies, waiting: receivers, drawn: laneCount}
	routers := n.copies.Routers()
	for _, channel := range channels {
		tail := n.g.Sources()[channel]
		for copied := tail; int(copied) < routers; copied += int32(n.g.Routers()) {
			c.addTargets(n, copied, channel)
		}
	}
	return c
}

// addTargets finds the hops from one copy of a router that stand for a channel.
func (c *coneCharter) addTargets(n shortestNetwork, tail, channel int32) {
	if n.copied == nil {
		c.targets = append(c.targets, target{tail, n.g.Targets[channel], channel})
		return
	}
	first := n.copies.Offsets[tail]
	if at := slices.Index(n.copied[first:n.copies.Offsets[tail+1]], channel); at >= 0 {
		c.targets = append(c.targets, target{tail, n.copies.Targets[int(first)+at], channel})
	}
}

// searchAhead finds the levels of the next receivers, and counts the operations until their distances are known.
func (c *coneCharter) searchAhead() (operations float64, err error) {
	if c.search == nil {
		c.search = newLevelSearch(c.copies, kernels()[0])
		for r, share := range c.starts {
			c.search.wanted[r] = -lanes(share)
		}
	}
	var batch []int32
	for _, to := range c.waiting[:min(laneCount, len(c.waiting))] {
		batch = append(batch, c.ends+to.router)
	}
	c.waiting, c.drawn = c.waiting[len(batch):], 0
	if lost, index := c.search.run(batch); lost != nobody {
		return 0, noRoute(c.g, lost, batch[index]-c.ends)
	}
	return c.search.operations + float64(3*len(batch)*len(c.starts)), nil
}

// spell writes out the distances of one group.
func (c *coneCharter) spell(group int) {
	for lane := range c.hops {
		c.hops[lane] = zeroed(c.hops[lane], len(c.starts))
	}
	for level := range c.search.levels() {
		for _, v := range c.search.level(group, level) {
			for open := v.lanes(); open != 0; open &= open - 1 {
				c.hops[firstLane(open)][v.router] = int32(level + 1)
			}
		}
	}
}

// nextHops returns the distances to the next receiver. Those of a lattice are yet to be looked up.
func (c *coneCharter) nextHops() ([]int32, error) {
	if c.lattice != nil {
		if c.hops[0] == nil {
			c.hops[0] = make([]int32, len(c.starts))
		}
		for _, r := range c.known {
			c.hops[0][r] = 0
		}
		c.known = c.known[:0]
		return c.hops[0], nil
	}
	if c.drawn == laneCount {
		if _, err := c.searchAhead(); err != nil {
			return nil, err
		}
	}
	lane := c.drawn % groupLanes
	if lane == 0 {
		c.spell(c.drawn / groupLanes)
	}
	c.drawn++
	return c.hops[lane], nil
}

// lookUp fills in a lattice's distances from some routers to a destination.
func (c *coneCharter) lookUp(destination int32, routers ...int32) {
	if c.lattice == nil {
		return
	}
	for _, r := range routers {
		if c.hops[0][r] == 0 {
			c.hops[0][r], c.known = 1+c.lattice.hops[c.lattice.image(r, destination)], append(c.known, r)
		}
	}
}

func (c *coneCharter) draw(to receiver) (*chart, error) {
	hops, err := c.nextHops()
	if err != nil {
		return nil, err
	}
	c.reset()
	c.origins, c.first = append(c.origins, origin{}), append(c.first, 0)
	for _, t := range c.targets {
		c.lookUp(to.router, t.tail, t.head)
		if hops[t.head] > 0 && hops[t.tail] == hops[t.head]+1 {
			c.addHop(t.tail, t.channel)
		}
	}
	for place := 1; place < len(c.origins); place++ {
		router, ways := c.origins[place].router, int32(0)
		c.first = append(c.first, int32(len(c.inflows)))
		c.lookUp(to.router, c.copies.Neighbours(router)...)
		for _, next := range c.copies.Neighbours(router) {
			if hops[next] == hops[router]-1 {
				ways++
			}
		}
		c.ways[place] = ways
		for _, far := range c.back.Neighbours(router) {
			if hops[far] == hops[router]+1 && (len(c.origins) < c.maxPlaces || c.placeOf[far] > 0) {
				c.addHop(far, nobody)
			}
		}
	}
	c.finish()
	return &c.chart, nil
}

func (c *coneCharter) addHop(from, channel int32) {
	place := c.placeOf[from]
	if place == 0 {
		place = c.place(from)
	}
	c.inflows = append(c.inflows, inflow{from: place - 1, channel: channel})
}

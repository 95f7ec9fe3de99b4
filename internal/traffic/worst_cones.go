// Charts of just the routes over a few channels. One bit-parallel search gives the
// distances to 64 receivers, and a chart then grows upstream from those channels
// alone. In a well-mixed network that is a small part of all routes.

package traffic

import (
	"slices"
	"sync"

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
	// search has the labels for the latest batch of receivers, of which so many are drawn.
	search *labelSearch
	drawn  int
	// labels has each router's, for each lane of the present group.
	labels [][groupLanes]label
	cycle  labelCycle
	// whole draws the charts of a one-way network in which the labels go round.
	whole func() charter
	// A chart grows no farther once it has maxPlaces.
	maxPlaces int
	// With a lattice there is no search, and the first lane has the labels of the routers in known, which also have their images.
	lattice       *lattice
	known, images []int32
}

const (
	// latticeOperations is what a place takes for each of its neighbours, where a lattice gives the distances.
	latticeOperations = 40
	// spelling is what a router takes for each receiver, where a search gives them.
	spelling = 3
)

type target struct{ tail, head, channel int32 }

// cones returns a charter for some channels and receivers.
func (n shortestNetwork) cones(channels []int32, receivers []receiver) *coneCharter {
	c := &coneCharter{shortestCharter: n.charter(), copies: n.copies, waiting: receivers, drawn: laneCount, whole: sync.OnceValue(n.whole)}
	c.cycle = labelCycleOf(n.copies)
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
		c.search = newLabelSearch(c.copies)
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
	return c.search.operations + float64(spelling*len(batch)*len(c.starts)), nil
}

// nextLane returns the one that has the labels for the next receiver. Those of a lattice are yet to be looked up.
func (c *coneCharter) nextLane() (uint, error) {
	if c.labels == nil {
		c.labels = make([][groupLanes]label, len(c.starts))
	}
	if c.lattice != nil {
		if c.images == nil {
			c.images = make([]int32, len(c.starts))
		}
		for _, r := range c.known {
			c.labels[r][0] = 0
		}
		c.known = c.known[:0]
		return 0, nil
	}
	if c.drawn == laneCount {
		if _, err := c.searchAhead(); err != nil {
			return 0, err
		}
	}
	lane := uint(c.drawn) % groupLanes
	if lane == 0 {
		c.search.spell(c.drawn/groupLanes, c.labels)
	}
	c.drawn++
	return lane, nil
}

// lookUp fills in a lattice's labels for both ends of a channel, on the way to a destination.
func (c *coneCharter) lookUp(destination int32, t target) {
	for _, r := range [...]int32{t.tail, t.head} {
		c.labelBy(r, c.lattice.image(r, destination))
	}
}

// lookAround does so for the neighbours of a router that has its label. Its image takes the same ports.
func (c *coneCharter) lookAround(router int32) {
	l, image := c.lattice, c.images[router]
	own := l.steps[int32(l.class[router])*l.degree:][:l.degree]
	imaged := l.steps[int32(l.class[image%l.routers])*l.degree:][:l.degree]
	for port, step := range own {
		c.labelBy(router+step.delta, image+imaged[port].delta)
	}
}

func (c *coneCharter) labelBy(router, image int32) {
	if c.labels[router][0] == 0 {
		c.labels[router][0], c.images[router] = c.cycle.of(int(c.lattice.hops[image])), image
		c.known = append(c.known, router)
	}
}

func (c *coneCharter) draw(to receiver) (*chart, error) {
	lane, err := c.nextLane()
	if err != nil {
		return nil, err
	}
	if c.copies.OneWay && c.search.levels() >= int(c.cycle) {
		return c.whole()(to)
	}
	labels, lane := c.labels, lane%groupLanes
	c.reset()
	c.origins, c.first = append(c.origins, origin{}), append(c.first, 0)
	for _, t := range c.targets {
		if c.lattice != nil {
			c.lookUp(to.router, t)
		}
		if head := labels[t.head][lane]; head != 0 && labels[t.tail][lane] == c.cycle.farther(head) {
			c.addHop(t.tail, t.channel)
		}
	}
	for place := 1; place < len(c.origins); place++ {
		router, ways := c.origins[place].router, int32(0)
		before, beyond := c.cycle.nearer(labels[router][lane]), c.cycle.farther(labels[router][lane])
		c.first = append(c.first, int32(len(c.inflows)))
		if c.lattice != nil {
			c.lookAround(router)
		}
		for _, next := range c.copies.Neighbours(router) {
			if labels[next][lane] == before {
				ways++
			}
		}
		c.ways[place] = ways
		for _, far := range c.back.Neighbours(router) {
			if labels[far][lane] == beyond && (len(c.origins) < c.maxPlaces || c.placeOf[far] > 0) {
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

package flitsim

// The routing's answers, kept. Next depends only on a packet's router, its target and what
// it remembers, and packets remember few different things. Each such memory gets a page of a
// table, with an entry for every router and column (a target, or its bearing) that says where the hops are stored.
// Entries with equal hops share them. What does not fit is asked of the routing each time.

import (
	"math"
	"slices"
	"unsafe"

	"toposweep/internal/graph"
	"toposweep/internal/routing"
)

const (
	maxPages = 32
	// A router sees some thousands of heads in a search. With more columns, or more entries of its own, most would be used only once.
	maxColumns   = 512
	maxPerRouter = 4096
	// A place has its page above the low entryBits.
	entryBits  = 24
	maxEntries = 1 << entryBits
	maxSteps   = math.MaxUint16
	// uncached is a place that no column brings into the table.
	uncached = math.MinInt32
	// toExit is the Channel of the one step of a packet that has arrived.
	toExit = -1
)

// step is a hop, with what a head needs to take it.
type step struct {
	routing.Hop
	// place is that of the packet after the hop.
	place int32
	// count is the number of steps in the stored answer that this one is part of.
	count uint16
	// class is the index into a kind's classVCs.
	class uint16
}

// routeCache serves one run at a time.
type routeCache struct {
	routers, columns, mostPages int
	// memories has what the packets of each page remember.
	memories []routing.Packet
	// An entry of a page is an index into steps. 0 is no answer, and has a count of 0.
	pages [][]uint16
	steps []step
	// latest has, by a hash of its hops, the last answer that was stored.
	latest  []uint16
	scratch []step
}

// cacheBytes is about the most that a routeCache takes.
func cacheBytes(counts graph.Counts) int64 {
	pairs := counts.Routers * max(counts.Routers, counts.Endpoints)
	return 2*min(maxPages*pairs, maxPerRouter*counts.Routers, maxEntries) + min(pairs, maxSteps)*int64(unsafe.Sizeof(step{}))
}

func (m *model) newRouteCache() *routeCache {
	columns := m.Graph.Routers()
	if m.bearings != nil {
		columns = m.bearings.Count
	} else if m.traits.ByEndpoint {
		columns = m.Graph.Endpoints()
	}
	c := &routeCache{routers: m.Graph.Routers(), columns: columns, steps: make([]step, 1), latest: make([]uint16, min(8*int(m.ports), maxSteps))}
	if columns <= maxColumns {
		c.mostPages = min(maxPages, maxPerRouter/columns, maxEntries/columns/c.routers)
	}
	return c
}

// targetOf returns what the routing may know of a destination.
func (m *model) targetOf(endpoint int32) int32 {
	if m.traits.ByEndpoint {
		return endpoint
	}
	return m.Graph.ReceiveAt[endpoint]
}

// column is the same for any two targets that the routing cannot tell apart, where a packet is now.
func (m *model) column(p *packet) int32 {
	if m.bearings == nil {
		return p.target
	}
	return m.bearings.Of(&p.route, p.target)
}

// place returns a packet's page and router as an index. It adds the page if there is room.
func (c *routeCache) place(at routing.Packet) int32 {
	if at.Via != routing.None {
		return uncached
	}
	router := at.Router
	at.Router = 0
	page := slices.Index(c.memories, at)
	if page < 0 {
		page = len(c.pages)
		if page == c.mostPages {
			return uncached
		}
		c.memories = append(c.memories, at)
		c.pages = append(c.pages, make([]uint16, c.routers*c.columns))
	}
	return int32(page)<<entryBits + router*int32(c.columns)
}

// first returns the index of the first step at an entry, which is a packet's place plus its column.
func (c *routeCache) first(entry int32) uint16 {
	if entry < 0 {
		return 0
	}
	return c.pages[entry>>entryBits][entry&(maxEntries-1)]
}

// find returns the steps at an entry, or none if it has no answer yet.
func (c *routeCache) find(entry int32) []step {
	steps := c.steps[c.first(entry):]
	return steps[:steps[0].count]
}

// keep stores the answer for an entry if it can, and returns it as steps, which hold until the next call.
// A packet that has left the table does not come back.
func (c *routeCache) keep(entry int32, hops []routing.Hop) []step {
	if entry < 0 || len(hops) == 0 {
		return c.unkept(hops)
	}
	latest := &c.latest[hashOf(hops)*uint64(len(c.latest))>>32]
	stored := c.steps[*latest:]
	if !slices.EqualFunc(stored[:stored[0].count], hops, func(s step, hop routing.Hop) bool { return s.Hop == hop }) {
		if len(c.steps)+len(hops) > maxSteps {
			return c.unkept(hops)
		}
		*latest = uint16(len(c.steps))
		for _, s := range c.unkept(hops) {
			s.place, s.count = c.place(s.Packet), uint16(len(hops))
			c.steps = append(c.steps, s)
		}
	}
	c.pages[entry>>entryBits][entry&(maxEntries-1)] = *latest
	return c.find(entry)
}

func (c *routeCache) unkept(hops []routing.Hop) []step {
	steps, _ := extend(&c.scratch, len(hops))
	for i := range hops {
		s := &steps[i]
		s.Hop, s.place, s.class = hops[i], uncached, classIndex(hops[i].Class)
		if s.Channel == toExit {
			s.class = exitClass
		}
	}
	return steps[:len(hops)]
}

// hashOf returns 32 bits.
func hashOf(hops []routing.Hop) (hash uint64) {
	const goldenRatio = 0x9e3779b97f4a7c15
	for i := range hops {
		hop := &hops[i]
		hash = (hash + uint64(hop.Channel) + uint64(hop.Class)<<24 + uint64(hop.Router)<<32 + uint64(hop.Phase+hop.Note<<4)<<48) * goldenRatio
	}
	return hash >> 32
}

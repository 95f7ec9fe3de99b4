// One breadth-first search back from 64 destinations at once (Then et al., "The more
// the merrier", 2014). Each destination has a lane: a bit in a router's word. A router
// joins a level in the lanes in which a neighbour lies on the level before, and the same
// pass counts those neighbours, which are its ways to the destination.
//
// The lanes form eight groups of eight, since eight flows fill a cache line. Group i has
// bit i of each byte of a word, so that a shift and a mask turn its lanes into counters.

package traffic

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"toposweep/internal/graph"
)

const (
	groupLanes, laneGroups = 8, 8
	laneCount              = groupLanes * laneGroups
	// firstGroup is the lanes of group 0.
	firstGroup lanes = 0x0101010101010101
	// maxWays is where a count of ways stops.
	maxWays = math.MaxUint8
)

// lanes is a set of lanes.
type lanes = uint64

// laneOf returns the lane of a batch's destination. Each eight in a row are a group.
func laneOf(index int) lanes { return 1 << (index%groupLanes*laneGroups + index/groupLanes) }

// visit is a router on one level of a group. Its ways are 0 in the lanes in which it lies on another.
type visit struct {
	router int32
	ways   [groupLanes]uint8
}

// lanes returns the top bit of each byte of ways that is not 0.
func (v visit) lanes() uint64 {
	const low = 0x7f * firstGroup
	ways := binary.LittleEndian.Uint64(v.ways[:])
	return (ways&low + low | ways) &^ low
}

// firstLane returns the lowest of a visit's lanes.
func firstLane(open uint64) uint { return uint(bits.TrailingZeros64(open)) / 8 % groupLanes }

// levelSearch is the search's state on one core.
type levelSearch struct {
	g, back *graph.Graph
	advance func(s *levelSearch, candidates []int32)
	// offsets and targets are g's rows.
	offsets, targets []int32
	// wanted has the lanes in which the search must reach a router, and seen those in which it need not look further.
	wanted, seen []lanes
	// frontier has each router's lanes on the latest level, and next those on the one that is being found.
	frontier, next []lanes
	// reached lists the routers of next, and former those of frontier.
	reached, former, candidates []int32
	// Level i of group g is visits[g][starts[i][g]:starts[i+1][g]]. On level 0, a destination has one way.
	visits [laneGroups][]visit
	starts [][laneGroups]int
	// operations are those of the latest run.
	operations float64
}

func newLevelSearch(g *graph.Graph, k kernel) *levelSearch {
	n := g.Routers()
	return &levelSearch{
		g: g, back: g.Backward(), advance: k.advance, offsets: g.Offsets, targets: g.Targets,
		wanted: make([]lanes, n), seen: make([]lanes, n), frontier: make([]lanes, n), next: make([]lanes, n),
		reached: make([]int32, 0, n), former: make([]int32, 0, n), candidates: make([]int32, n+1),
	}
}

func (s *levelSearch) levels() int { return len(s.starts) - 1 }

func (s *levelSearch) level(group, level int) []visit {
	return s.visits[group][s.starts[level][group]:s.starts[level+1][group]]
}

// run lists the levels of a batch of different destinations, until each router is reached in its wanted lanes.
// Otherwise it returns a router that has no way to a destination, and that one's index.
func (s *levelSearch) run(batch []int32) (lost int32, index int) {
	s.restart(batch)
	for router := 0; ; {
		for router < len(s.seen) && s.wanted[router]&^s.seen[router] == 0 {
			router++
		}
		s.shift()
		switch {
		case router == len(s.seen):
			return nobody, 0
		case len(s.former) == 0:
			bit := bits.TrailingZeros64(s.wanted[router] &^ s.seen[router])
			return int32(router), bit%laneGroups*groupLanes + bit/laneGroups
		}
		s.findLevel()
	}
}

func (s *levelSearch) restart(batch []int32) {
	for group := range s.visits {
		s.visits[group] = s.visits[group][:0]
	}
	s.starts = s.starts[:0]
	s.closeLevel()
	var used lanes
	for index, destination := range batch {
		own := visit{router: destination}
		own.ways[index%groupLanes] = 1
		s.visits[index/groupLanes] = append(s.visits[index/groupLanes], own)
		s.reached = append(s.reached, destination)
		s.next[destination] = laneOf(index)
		used |= laneOf(index)
	}
	for router, own := range s.next {
		s.seen[router] = own | ^used
	}
	s.closeLevel()
	s.operations = float64(2 * len(s.seen))
}

// shift makes the level just found the frontier.
func (s *levelSearch) shift() {
	for _, router := range s.former {
		s.frontier[router] = 0
	}
	s.frontier, s.next = s.next, s.frontier
	s.former, s.reached = s.reached, s.former[:0]
}

func (s *levelSearch) findLevel() {
	const wide = 6 // a frontier is wide if it has one router in so many
	var candidates []int32
	if len(s.former) > len(s.seen)/wide {
		candidates = s.unfinished()
	} else {
		candidates = s.besideFrontier()
	}
	for group, visits := range s.visits {
		if len(visits)+len(candidates) > cap(visits) {
			s.visits[group] = slices.Grow(visits, max(len(candidates), len(visits))) // doubling spares most copies
		}
	}
	s.advance(s, candidates)
	s.closeLevel()
	s.operations += s.scanning(len(candidates), 0.7, 8)
}

func (s *levelSearch) closeLevel() {
	var ends [laneGroups]int
	for group, visits := range s.visits {
		ends[group] = len(visits)
	}
	s.starts = append(s.starts, ends)
}

// scanning returns the operations on so many routers of the mean degree.
func (s *levelSearch) scanning(routers int, perChannel, perRouter float64) float64 {
	degree := float64(len(s.targets)) / float64(len(s.seen))
	return float64(float64(routers) * (float64(perChannel*degree) + perRouter))
}

// occupancy is 0 for no lanes and otherwise 1, without a branch.
func occupancy(set lanes) int { return int((set | -set) >> (laneCount - 1)) }

func (s *levelSearch) unfinished() []int32 {
	candidates, count := s.candidates, 0
	for router, seen := range s.seen {
		candidates[count] = int32(router)
		count += occupancy(^seen)
	}
	return candidates[:count]
}

// besideFrontier lists exactly the routers of the next level. It marks them in next.
func (s *levelSearch) besideFrontier() []int32 {
	next, seen, candidates, count := s.next, s.seen, s.candidates, 0
	for _, near := range s.former {
		set := s.frontier[near]
		for _, far := range s.back.Neighbours(near) {
			before := next[far]
			after := before | set&^seen[far]
			next[far], candidates[count] = after, far
			count += occupancy(after) - occupancy(before)
		}
	}
	const sparse = 16
	if count > len(next)/sparse {
		// In ascending order, a level reads its rows and loads as they lie in memory.
		count = 0
		for router, set := range next {
			candidates[count] = int32(router)
			count += occupancy(set)
		}
	}
	s.operations += s.scanning(len(s.former), 1, 2)
	return candidates[:count]
}

// overflowed reports whether some count of ways may have stopped short.
func (s *levelSearch) overflowed() bool {
	return slices.ContainsFunc(s.visits[:], func(visits []visit) bool {
		return slices.ContainsFunc(visits, func(v visit) bool { return slices.Contains(v.ways[:], maxWays) })
	})
}

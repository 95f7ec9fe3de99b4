// The distances that cones need. A cone asks only whether a neighbour is a hop nearer or
// farther, so the search counts no ways, and keeps each distance as a label of a few bits.
// Bit b of a router's labels, in all lanes, is one word of plane b.

package traffic

import (
	"encoding/binary"
	"math"
	"math/bits"

	"toposweep/internal/graph"
)

// label stands for a router's distance, and is 0 if that is not known.
type label = uint8

// labelCycle is the number of labels, after which they go round.
type labelCycle label

// labelCycleOf needs only three labels where links are two-way, since neighbours then differ by at most a hop.
func labelCycleOf(g *graph.Graph) labelCycle {
	if g.OneWay {
		return math.MaxUint8
	}
	return 3
}

func (c labelCycle) of(hops int) label { return label(uint32(hops)%uint32(c) + 1) }

func (c labelCycle) farther(own label) label {
	if own == label(c) {
		return 1
	}
	return own + 1
}

func (c labelCycle) nearer(own label) label {
	if own == 1 {
		return label(c)
	}
	return own - 1
}

// labelSearch is a levelSearch that writes labels in place of visits.
type labelSearch struct {
	*levelSearch
	cycle  labelCycle
	planes [][]lanes
}

func newLabelSearch(g *graph.Graph) *labelSearch {
	s := &labelSearch{cycle: labelCycleOf(g)}
	s.levelSearch = newLevelSearch(g, kernel{advance: s.labelLevel})
	return s
}

func (s *labelSearch) run(batch []int32) (lost int32, index int) {
	for _, plane := range s.planes {
		clear(plane)
	}
	first := s.planesFor(s.cycle.of(0))[0]
	for index, destination := range batch {
		first[destination] = laneOf(index)
	}
	return s.levelSearch.run(batch)
}

// planesFor returns as many planes as a label has bits.
func (s *labelSearch) planesFor(own label) [][]lanes {
	for len(s.planes) < bits.Len8(own) {
		s.planes = append(s.planes, make([]lanes, len(s.seen)))
	}
	return s.planes[:bits.Len8(own)]
}

// labelLevel is the search's advance. Beside a narrow frontier, the candidates already have their lanes in next.
func (s *labelSearch) labelLevel(_ *levelSearch, candidates []int32) {
	next, seen := s.next, s.seen
	for _, router := range candidates {
		if next[router] == 0 {
			next[router] = besideAny(s.g.Neighbours(router), s.frontier, ^seen[router])
		}
		if next[router] != 0 {
			seen[router] |= next[router]
			s.reached = append(s.reached, router)
		}
	}
	own := s.cycle.of(s.levels())
	for bit, plane := range s.planesFor(own) {
		if own>>bit&1 == 0 {
			continue
		}
		for _, router := range s.reached {
			plane[router] |= next[router]
		}
	}
}

// besideAny returns the unseen lanes in which some router of a row is on the frontier.
func besideAny(row []int32, frontier []lanes, unseen lanes) lanes {
	var set lanes
	for ; len(row) >= 4; row = row[4:] {
		set |= frontier[row[0]] | frontier[row[1]] | frontier[row[2]] | frontier[row[3]]
		if unseen&^set == 0 {
			return unseen
		}
	}
	for _, next := range row {
		set |= frontier[next]
	}
	return set & unseen
}

// spell writes out each router's labels in the lanes of one group.
func (s *labelSearch) spell(group int, labels [][groupLanes]label) {
	clear(labels)
	for bit, plane := range s.planes {
		for router, set := range plane[:len(labels)] {
			own := labels[router][:]
			binary.LittleEndian.PutUint64(own, binary.LittleEndian.Uint64(own)|set>>(group&7)&firstGroup<<(bit&7))
		}
	}
}

package distance

// The strategy for low diameters. In the first levels few routers hold any
// source, so each source pushes its own bit outwards. Once that would cost as
// much as a pass over the network, every group joins the search, in order.

import "slices"

// pushShare is the share of the channels up to which a push beats a pull.
const pushShare = 0.7

// startSweep pushes the first levels, and returns the last of them.
func (s *bitsetSearch) startSweep() (level int) {
	for colour := range s.teams {
		for at, groups := range s.coloured[colour] {
			s.join(uint8(colour), groupWord{at, groups})
		}
	}
	sets := s.step.from
	clear(sets)
	// What the last batch left in the other lines is read only for routers that
	// are full, which does no harm unless it holds bits beyond this batch.
	if !s.bipartite && len(s.batch.routers) < batchSize {
		clear(s.step.to)
	}
	for _, v := range s.frontier {
		sets.add(v)
	}
	limit, degree := pushShare*s.channels, s.channels/s.routers
	for ; ; level++ {
		s.countFrontier()
		s.tally(level, sets.has)
		pushes := 0
		for _, v := range s.frontier {
			pushes += len(s.successors.of(v.slot))
		}
		switch {
		case s.missing == 0 || pushes == 0 || float64(pushes) > limit:
			return level
		case float64(pushes)*(degree-1) > limit:
			s.pushLast()
			s.countTargets()
			s.tally(level+1, sets.has)
			return level + 1
		}
		s.pushFrontier(pushes)
	}
}

// pushFrontier moves the frontier on by one level, which takes so many pushes.
// Which of them are new is hard to predict, so nothing branches on it.
func (s *bitsetSearch) pushFrontier(pushes int) {
	sets, next, found := s.step.from, slices.Grow(s.spare[:0], pushes)[:pushes], 0
	for _, v := range s.frontier {
		word, bit := uint32(v.source)/64%8, uint32(v.source)%64
		for _, slot := range s.successors.of(v.slot) {
			before := sets[slot][word]
			sets[slot][word] = before | 1<<bit
			next[found] = visit{slot, v.source}
			found += int(^before >> bit & 1)
		}
	}
	s.frontier, s.spare = next[:found], s.frontier
}

// pushLast needs no new frontier. It works in pieces, since assembly cannot be preempted.
func (s *bitsetSearch) pushLast() {
	for piece := range slices.Chunk(s.frontier, 4096) {
		s.push(s.step.from, piece, s.successors.offsets, s.successors.targets)
	}
}

// A pusher gives each visit's source to its slot's successors, which are rows of targets.
type pusher func(sets setTable, frontier []visit, offsets, targets []int32)

func pushGo(sets setTable, frontier []visit, offsets, targets []int32) {
	for _, v := range frontier {
		word, mask := uint32(v.source)/64%8, uint64(1)<<(uint32(v.source)%64)
		for _, slot := range targets[offsets[v.slot]:offsets[v.slot+1]] {
			sets[slot][word] |= mask
		}
	}
}

func (s *bitsetSearch) countTargets() {
	count := step{starts: s.noColumns, columns: s.columns, from: s.step.from, to: s.step.from}
	for i := range s.teams {
		s.advance(&count, s.teams[i].targets, true)
	}
}

package distance

// The strategy for high diameters. A batch's sources lie close together, so
// they cross the network as one thin wave. A queue search from all of them runs
// ahead, and a router joins only at the level where the first source arrives.
// It is then visited as often as its distances from the sources differ.

type waveScratch struct {
	// queue holds the routers in the order of arrival, with the newest from front on.
	queue       []int32
	front, tail int
	waiting     []uint8
}

func (s *bitsetSearch) startWave() {
	if s.queue == nil {
		s.queue, s.waiting = make([]int32, len(s.from)+1), make([]uint8, len(s.from))
	}
	if !s.bipartite {
		clear(s.to)
	}
	for r := range s.waiting {
		s.waiting[r] = 1
	}
	for _, r := range s.batch.sources {
		s.waiting[r] = 0
	}
	s.front, s.tail = 0, copy(s.queue, s.batch.sources)
	s.enlistFront(0)
	s.recount()
	s.tally(0, s.from)
}

// spreadWave enlists the routers that are first reached at a level.
func (s *bitsetSearch) spreadWave(level int) {
	offsets, targets := s.g.Offsets, s.g.Targets
	queue, waiting, tail := s.queue, s.waiting, s.tail
	for _, r := range queue[s.front:tail] {
		// Whether a router is new is hard to predict, so there is no branch on it.
		for _, next := range targets[offsets[r]:offsets[r+1]] {
			queue[tail] = next
			tail += int(waiting[next])
			waiting[next] = 0
		}
	}
	s.front, s.tail = s.tail, tail
	s.enlistFront(level)
}

func (s *bitsetSearch) enlistFront(level int) {
	joining, weight := s.sideAt(level), uint64(0)
	for _, r := range s.queue[s.front:s.tail] {
		joining.enlist(r, s.weights[r])
		weight += uint64(s.weights[r])
	}
	s.unlisted -= weight * uint64(len(s.batch.sources))
}

package distance

// The strategy for low diameters. In the first levels few routers hold any
// source, so each source pushes its own bit outwards. Once that would cost as
// much as a pass over the network, every router joins the search, in order.

// pushShare is the share of the channels up to which a push beats a pull.
const pushShare = 0.6

type sweepScratch struct{ frontier, spare []visit }

// startSweep pushes the first levels, and returns the last of them.
func (s *bitsetSearch) startSweep() (level int) {
	g := s.g
	s.frontier = s.frontier[:0]
	for i, r := range s.batch.sources {
		s.frontier = append(s.frontier, visit{r, int32(i)})
	}
	limit, degree := pushShare*float64(g.Channels()), float64(g.Channels())/float64(g.Routers())
	for {
		pushes := 0.0
		for _, v := range s.frontier {
			s.unlisted -= uint64(s.weights[v.router])
			pushes += float64(g.Offsets[v.router+1] - g.Offsets[v.router])
		}
		s.tally(level, s.from)
		if s.missing == 0 {
			return level
		}
		if pushes == 0 || pushes > limit {
			s.enlistAll()
			return level
		}
		level++
		if pushes*degree > limit {
			s.pushLast()
			s.enlistAll()
			s.tally(level, s.from)
			return level
		}
		s.push()
	}
}

// push moves the frontier on by one level.
func (s *bitsetSearch) push() {
	lines, next := s.from, s.spare[:0]
	for _, v := range s.frontier {
		for _, r := range s.g.Neighbours(v.router) {
			onward := visit{r, v.source}
			if word, mask := onward.bit(lines); *word&mask == 0 {
				*word |= mask
				next = append(next, onward)
			}
		}
	}
	s.frontier, s.spare = next, s.frontier
}

// pushLast is push without a new frontier, which spares it every test.
func (s *bitsetSearch) pushLast() {
	lines := s.from
	for _, v := range s.frontier {
		for _, r := range s.g.Neighbours(v.router) {
			word, mask := visit{r, v.source}.bit(lines)
			*word |= mask
		}
	}
}

func (s *bitsetSearch) enlistAll() {
	levels := s.probe.distances
	start := levels[s.batch.sources[0]]
	for r, weight := range s.weights {
		s.sideAt(int(levels[r]-start)).enlist(int32(r), weight)
	}
	s.unlisted = 0
	s.recount()
}

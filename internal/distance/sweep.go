package distance

// The strategy for low diameters. In the first levels few routers hold any
// source, so each source pushes its own bit outwards. Once that would cost as
// much as a pass over the network, every group joins the search, in order.

// pushShare is the share of the channels up to which a push beats a pull.
const pushShare = 0.4

// startSweep pushes the first levels, and returns the last of them.
func (s *bitsetSearch) startSweep() (level int) {
	for group := range int32(len(s.groups)) {
		s.join(group)
	}
	channels := float64(s.g.Channels())
	limit, degree := pushShare*channels, channels/float64(s.g.Routers())
	for ; ; level++ {
		s.tallyFrontier(level)
		pushes := 0
		for _, v := range s.frontier {
			pushes += len(s.successors.of(v.slot))
		}
		switch {
		case s.missing == 0 || pushes == 0 || float64(pushes) > limit:
			return level
		case float64(pushes)*degree > limit:
			s.pushLast()
			s.tally(level+1, s.step.from)
			return level + 1
		}
		s.push()
	}
}

// push moves the frontier on by one level.
func (s *bitsetSearch) push() {
	lines, successors, next := s.step.from, s.successors, s.spare[:0]
	for _, v := range s.frontier {
		for _, slot := range successors.of(v.slot) {
			onward := visit{slot, v.source}
			if word, mask := onward.bit(lines); *word&mask == 0 {
				*word |= mask
				next = append(next, onward)
			}
		}
	}
	s.frontier, s.spare = next, s.frontier
}

// pushLast needs no new frontier, which spares it every test. The kernel then
// counts the targets' bits.
func (s *bitsetSearch) pushLast() {
	lines, successors := s.step.from, s.successors
	for _, v := range s.frontier {
		for _, slot := range successors.of(v.slot) {
			word, mask := visit{slot, v.source}.bit(lines)
			*word |= mask
		}
	}
	count := step{starts: s.noColumns, from: lines, to: lines}
	for i := range s.teams {
		s.advance(&count, s.teams[i].targets, false)
	}
}

package distance

// A sweep's last level often adds only a few pairs, yet it makes the level
// before advance every group that is no target. It is cheaper to look two links
// back from the few targets that still miss a source.

// stragglerCost is about the lines that a kernel reads in the time of one such look.
var stragglerCost = 64

// endsNextLevel reports whether it can cheaply show that all missing pairs are
// one link farther than the level to which the targets have just advanced.
func (s *bitsetSearch) endsNextLevel(t *team) bool {
	if s.strategy != bySweep || !s.mirrored || s.bipartite {
		return false
	}
	s.listed = t.targets.appendTo(s.listed[:0])
	stragglers, sources := 0, len(s.batch.routers)
	for _, group := range s.listed {
		p := s.progress[group]
		stragglers += int(p.members)*sources - int(p.size)
	}
	allowance := t.transit.count() * len(s.columns) / len(s.groups) * groupSize
	if stragglers*stragglerCost > allowance {
		return false
	}
	for _, group := range s.listed {
		for member := range int32(s.progress[group].members) {
			if !s.fillsNextLevel(group*groupSize+member, &allowance) {
				return false
			}
		}
	}
	return true
}

// fillsNextLevel unites a slot's set with those of the level before, two links
// away, until it is full. It takes the lines that it reads from the allowance.
func (s *bitsetSearch) fillsNextLevel(slot int32, allowance *int) bool {
	lines, successors := s.step.from, &s.successors
	for w, full := range &s.step.full {
		missing := full &^ s.step.to[slot][w]
		for near := successors.of(slot); missing != 0; near = near[1:] {
			if len(near) == 0 || *allowance < 0 {
				return false
			}
			far := successors.of(near[0])
			for _, other := range far {
				missing &^= lines[other][w]
			}
			*allowance -= len(far) / 2
		}
	}
	return true
}

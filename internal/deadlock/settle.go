package deadlock

// settle finds the bounds. They mean nothing if the context has ended.
func (s *subject) settle() *bounds {
	b := &bounds{}
	s.settleByEnumeration(b, s.share(4))
	return b
}

// open returns the most lanes that may yet turn out to deadlock.
func (s *subject) open(b *bounds) int {
	switch {
	case b.safe > 0:
		return b.safe - 1
	case s.countsHops():
		return 2 * s.g.Routers()
	}
	return s.traits.Classes
}

func (s *subject) settleByEnumeration(b *bounds, allowance float64) {
	top := s.open(b)
	record := s.enumerate(top, allowance)
	s.refuteFrom(b, record, func(int) *waits { return s.enumerate(top, allowance) })
	if !record.complete {
		return
	}
	b.cyclic = most(b.unsafe, top, func(lanes int) bool {
		free, byEscape := record.fold(s.deal(lanes)).free(s.Context)
		if free {
			b.prove(proof{lanes, ByEnumeration, byEscape})
		}
		return !free
	})
}

// refuteFrom takes what a record of real routes shows: witnesses, and routes that never arrive.
func (s *subject) refuteFrom(b *bounds, record *waits, again func(lanes int) *waits) {
	if b.fault == "" {
		b.fault = record.fault
	}
	highest := 0
	for _, v := range record.vertices {
		highest = max(highest, int(v.class))
	}
	top := s.open(b)
	if s.countsHops() {
		top = min(top, highest+1)
	}
	b.refute(most(b.unsafe, top, func(lanes int) bool { return record.fold(s.deal(lanes)).deadlocks() }), again)
}

package deadlock

import (
	"slices"
	"sync"

	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// settled returns the bounds, which the network remembers for each routing, effort and seed.
func (s *subject) settled() (*bounds, error) {
	type key struct {
		routing routing.Routing
		effort  work.Effort
		seed    uint64
	}
	type memo struct {
		sync.Mutex
		*bounds
	}
	known := graph.Derived(s.g, key{s.r, s.Effort, s.Seed}, func() *memo { return new(memo) })
	known.Lock()
	defer known.Unlock()
	if known.bounds == nil {
		found := s.settle()
		if err := s.Context.Err(); err != nil {
			return nil, err
		}
		known.bounds = found
	}
	return known.bounds, nil
}

// settle finds the bounds. They mean nothing if the context has ended.
func (s *subject) settle() *bounds {
	b := s.settleAtScale()
	switch {
	case b.met():
	case b.fault == "" && (b.safe == 0 || b.unsafe == 0):
		s.settleByEnumeration(b, s.share(4))
	default:
		// Few verdicts are left to gain, and a sweep has thousands of such gaps.
		s.settleByEnumeration(b, s.share(300))
	}
	return b
}

// settleAtScale tries the ways that do not walk every route.
func (s *subject) settleAtScale() *bounds {
	b := &bounds{}
	shortest := s.takesShortestPaths()
	viewer, hasViews := s.r.(routing.Viewer)
	rule, hasRule := s.r.(routing.Restricted)
	switch detour := s.traits.Detour; {
	case hasViews:
		b.prove(s.proveByViews(viewer))
	case hasRule:
		if hops := distances(s.g, s.g.SendAt[0]); slices.ContainsFunc(slices.Concat(s.senders(), s.receivers()), func(r int32) bool { return hops[r] == nowhere }) {
			b.fault = disconnected
		} else {
			b.prove(s.proveByRule(rule))
		}
	case shortest:
		s.proveShortest(b)
		s.refuteByShortRings(b)
	case detour != nil && detour.GroupSize == 0:
		s.settleByLegs(b, detour)
		shortest = newSubject(s.Budget, s.g, detour.Leg).takesShortestPaths()
	case s.g.Groups != nil:
		b.prove(s.proveBySymmetry())
	}
	if shortest && b.longest > 0 && b.safe > 0 && !b.met() {
		s.settleByTurns(b)
	}
	s.refuteBySamples(b)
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
	lanes := s.open(b) + 1
	record := s.enumerate(lanes, allowance)
	s.refuteFrom(b, record, func() *waits { return s.enumerate(lanes, allowance) })
	if !record.complete {
		return
	}
	b.cyclic = most(b.unsafe, s.open(b), func(lanes int) bool {
		free, byEscape := record.fold(s.deal(lanes)).free(s.Context)
		if free {
			b.prove(proof{lanes, ByEnumeration, byEscape})
		}
		return !free
	})
}

// refuteFrom takes what a record of real routes shows: witnesses, and routes that
// never arrive. Those outweigh a proof by legs, which has not run the routing itself.
func (s *subject) refuteFrom(b *bounds, record *waits, again func() *waits) {
	deadlocks := func(lanes int) bool { return record.fold(s.deal(lanes)).deadlocks() }
	if record.fault != "" {
		b.fault, b.proof = record.fault, proof{}
	}
	if s.traits.Detour != nil && b.safe > 0 && deadlocks(b.safe) {
		b.proof = proof{}
	}
	top := s.open(b)
	if s.countsHops() {
		highest := 0
		for _, v := range record.vertices {
			highest = max(highest, int(v.class))
		}
		top = min(top, highest+1)
	}
	b.refute(most(b.unsafe, top, deadlocks), again)
}

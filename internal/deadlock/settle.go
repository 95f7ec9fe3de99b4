package deadlock

import (
	"cmp"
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
	if against := known.contradiction(); against != "" {
		return nil, s.internalError("%s", against)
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

// settleAtScale tries the methods that do not walk every route. Each takes a
// value of its part's own type, which no other routing can pass for.
func (s *subject) settleAtScale() *bounds {
	b := &bounds{}
	switch part := s.r.(type) {
	case *routing.AxisOrder:
		b.prove(s.proveAxisByAxis(part))
	case *routing.Plane:
		b.prove(s.provePlane(part))
	case *routing.UpDown:
		s.settleUpDown(b, part)
	case *routing.Shortest:
		s.settleShortest(b)
	case *routing.LGL:
		b.prove(s.proveBySymmetry())
	case *routing.Bypassing:
		s.settleBypassing(b, part)
	case *routing.ClusterLGL:
		s.settleClusters(b, part)
	case *routing.Levelled:
		s.settleLevelled(b, part)
	case *routing.Valiant:
		s.settleValiant(b, part)
	}
	if b.safe > 0 {
		b.broken = cmp.Or(b.broken, s.probe())
	}
	s.refuteBySamples(b)
	return b
}

// openLanes returns the most lanes that may yet turn out to deadlock.
func (s *subject) openLanes(b *bounds) int {
	switch {
	case b.safe > 0:
		return b.safe - 1
	case s.traits.Classes == 0:
		return 2 * s.g.Routers()
	}
	return s.traits.Classes
}

// refuteFrom takes what a record of real routes shows: witnesses, and routes that
// never arrive. It looks for them at the proved number of lanes too, where they are an error.
func (s *subject) refuteFrom(b *bounds, record *waits, again func() *waits) {
	b.fault, b.broken = cmp.Or(record.fault, b.fault), cmp.Or(b.broken, record.broken)
	deadlocks := func(lanes int) bool { return record.fold(s.deal(lanes)).deadlocks() }
	top := s.openLanes(b)
	if s.countsHops {
		top = min(top, record.classes())
	}
	b.refute(highest(b.unsafe, top, deadlocks), again)
	if b.met() && deadlocks(b.safe) {
		b.refute(b.safe, again)
	}
}

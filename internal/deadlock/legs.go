package deadlock

import (
	"slices"

	"toposweep/internal/routing"
)

// settleByLegs takes over what is known of the routing of each leg. No second
// leg waits for a first, so it is enough that the first legs are safe in lanes
// of their own, and the second in those above.
func (s *subject) settleByLegs(b *bounds, detour *routing.Detour) {
	leg, err := newSubject(s.Budget, s.g, detour.Leg).settled()
	if err != nil {
		return
	}
	b.fault, b.longest = leg.fault, leg.longest
	vias := len(detour.Routers)
	switch {
	case leg.safe == 0:
	case !s.countsHops():
		b.prove(proof{safe: int(detour.Fresh) + leg.safe, method: ByLegs})
	case vias == 0:
		b.prove(proof{safe: leg.safe, method: ByLegs})
	case leg.longest > 0:
		b.prove(proof{safe: leg.longest + leg.safe, method: ByLegs})
	}
	switch {
	case leg.unsafe == 0 || vias != len(s.senders()) || vias != len(s.receivers()):
	case !s.countsHops():
		// A packet whose via is its source has only a second leg.
		b.refute(int(detour.Fresh)+leg.unsafe, func() *waits { return leg.evidence().raised(detour.Fresh) })
	case leg.ring == nil:
	case s.g.OneWay:
		s.refuteByRing(b, leg.unsafe, leg.ring)
	default:
		s.refuteByRing(b, 2*leg.unsafe+1, func() ring { return thereAndBack(leg.ring()) })
	}
}

// thereAndBack sends each packet of a ring from its destination to where it came from, first.
func thereAndBack(direct ring) ring {
	turns := slices.Clone(direct)
	for i, t := range turns {
		turns[i].journey, turns[i].made = journey{t.destination, t.source, t.destination}, 2*t.made+2
		if t.to != t.destination {
			turns[i].made++
		}
	}
	return turns
}

// raised moves a record up by so many classes.
func (w *waits) raised(classes int32) *waits {
	for i := range w.vertices {
		w.vertices[i].class += classes
	}
	return w
}

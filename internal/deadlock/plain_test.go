package deadlock

import (
	"maps"
	"slices"

	"toposweep/internal/routing"
)

// plainRoutes follows each packet on its own, and shares nothing with the walker.
type plainRoutes struct {
	*subject
	verdict Verdict
	// later has, for each ranked lane, the ranked lanes that a packet may ask for next.
	later map[Lane]map[Lane]bool
	why   string
}

// plainlyUnsafe says why a free verdict's condition fails, or is empty.
func plainlyUnsafe(s *subject, verdict Verdict) string {
	p := &plainRoutes{subject: s, verdict: verdict, later: map[Lane]map[Lane]bool{}}
	for _, destination := range s.receivers() {
		for _, endpoint := range s.traits.Endpoints(s.g, destination) {
			known := map[routing.Packet]map[Lane]bool{}
			for _, source := range s.senders() {
				for _, via := range launches(s, source, destination) {
					for phase := range s.traits.Starts {
						packet := routing.Start(source, phase)
						packet.Via = via
						p.asksFor(packet, destination, endpoint, known)
					}
				}
			}
		}
	}
	// Lanes that lead to no other are peeled off, until only cycles are left.
	for before := -1; before != len(p.later); {
		before = len(p.later)
		maps.DeleteFunc(p.later, func(_ Lane, wanted map[Lane]bool) bool {
			maps.DeleteFunc(wanted, func(lane Lane, _ bool) bool { return p.later[lane] == nil })
			return len(wanted) == 0
		})
	}
	if p.why == "" && len(p.later) > 0 {
		return "its dependencies have a cycle"
	}
	return p.why
}

// asksFor returns the ranked lanes that a packet may ask for before it holds another.
func (p *plainRoutes) asksFor(at routing.Packet, destination, endpoint int32, known map[routing.Packet]map[Lane]bool) map[Lane]bool {
	lanes, seen := known[at]
	if seen && lanes == nil {
		p.why = "a packet loops"
	}
	if seen || at.Arrived(destination) {
		return lanes
	}
	known[at], lanes = nil, map[Lane]bool{}
	var goal routing.Goal
	p.r.Aim(&goal, at.Target(destination))
	p.traits.Address(&goal, endpoint)
	ranked := 0
	for _, hop := range p.r.Next(nil, at, &goal) {
		onward := p.asksFor(hop.Packet, destination, endpoint, known)
		if p.verdict.Escape != nil && !slices.Contains(p.verdict.Escape, p.verdict.Lanes.Of(hop.Class)) {
			maps.Copy(lanes, onward)
			continue
		}
		ranked++
		vc, _ := p.verdict.Lanes.VCs(hop.Class)
		lane := Lane{hop.Channel, vc}
		lanes[lane] = true
		if p.later[lane] == nil {
			p.later[lane] = map[Lane]bool{}
		}
		maps.Copy(p.later[lane], onward)
	}
	if ranked == 0 {
		p.why = "a packet has no route, or no escape"
	}
	known[at] = lanes
	return lanes
}

package flitsim

import "math/bits"

// chooser is a routed head that has the choices first up to end, and picks anew each cycle.
type chooser struct {
	lane, kind int32
	first, end int32
	chosen     int32
}

type adaptation struct {
	choosers []chooser
	// choices holds the choosers' steps, in the choosers' order.
	choices []step
	// equals is scratch for the best choices of one head.
	equals []int32
}

func (n *network) addChooser(id int32, steps []step) {
	l, first := &n.lane[id], int32(len(n.choices))
	l.out = undecided
	n.choices = append(n.choices, steps...)
	n.choosers = append(n.choosers, chooser{lane: id, kind: n.packet[l.front].kind, first: first, end: int32(len(n.choices))})
}

// choose makes each chooser a waiter for this cycle, if any of its steps has a free VC. It takes the one
// with the most credits, by lot among equals, and an escape only if there is no other.
func (n *network) choose() {
	for i := range n.choosers {
		c := &n.choosers[i]
		k := &n.kinds[c.kind]
		best, equals := int32(0), n.equals[:0]
		for choice := c.first; choice < c.end; choice++ {
			s := &n.choices[choice]
			vcs := k.classVCs[s.class]
			if n.outlet[s.Channel].free&vcs == 0 {
				continue
			}
			merit := int32(0)
			if !n.isEscape(s, vcs) {
				merit = 1 + n.creditsOf(s.Channel, vcs)
			}
			if merit > best {
				best, equals = merit, equals[:0]
			}
			if merit == best {
				equals = append(equals, choice)
			}
		}
		if len(equals) == 0 {
			continue
		}
		n.equals, c.chosen = equals, equals[0]
		if len(equals) > 1 {
			c.chosen = equals[n.random.IntN(len(equals))]
		}
		s := &n.choices[c.chosen]
		n.waiting = append(n.waiting, waiter{lane: c.lane, port: s.Channel, vcs: k.classVCs[s.class]})
	}
}

func (n *network) creditsOf(port int32, vcs uint64) (credits int32) {
	// The VCs of a class are in a row.
	first := int(n.firstLane(port))
	for _, g := range n.gauge[first+bits.TrailingZeros64(vcs) : first+bits.Len64(vcs)] {
		credits += g.credits()
	}
	return credits
}

func (m *model) isEscape(s *step, vcs uint64) bool {
	if m.escapeVCs == 0 {
		return s.Weight == 0
	}
	return vcs&m.escapeVCs != 0
}

// settleChoices commits each chooser that has won a VC to its step, and keeps only those that are still undecided.
func (n *network) settleChoices() {
	kept, end := 0, int32(0)
	for _, c := range n.choosers {
		switch l := &n.lane[c.lane]; {
		case l.out >= 0:
			p, s := &n.packet[l.front], &n.choices[c.chosen]
			p.route, p.place = s.Packet, s.place
		case l.out == undecided:
			if c.first != end {
				c.first, c.end = end, end+int32(copy(n.choices[end:], n.choices[c.first:c.end]))
			}
			n.choosers[kept] = c
			kept, end = kept+1, c.end
		}
	}
	n.choosers, n.choices = n.choosers[:kept], n.choices[:end]
}

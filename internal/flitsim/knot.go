package flitsim

// Deadlock. A lane is blocked if every lane that its front packet may enter is
// too full for it, whatever is still on the links. A knot is a set of blocked
// lanes that wait only for each other, so none of them will ever move. No timeout
// decides that: a long wait only says where to start looking.
//
// The search is Tarjan's for strong components, cut short. Every lane on its stack
// waits for the one at hand, so all are live as soon as that is. Otherwise the
// first component to be completed is a knot.

import (
	"math/bits"
	"slices"
)

// Wait is one VC of a channel in a circular wait. A packet in it needs the next in the list.
type Wait struct {
	Channel int32 `json:"-"`
	From    int32 `json:"from"`
	To      int32 `json:"to"`
	VC      int32 `json:"vc"`
	// Message is the kind of the packet, under a protocol.
	Message string `json:"message,omitempty"`
	// EndpointLink is "injection" or "ejection" for the link of an endpoint, whose router is then both From and To.
	EndpointLink string `json:"endpoint_link,omitempty"`
}

// visit is what the search knows of a lane.
type visit struct {
	// order is 0 before the lane is seen, then its place in seen plus one, or live.
	order int32
	// waiter is the lane's place in waiting or choosers, plus one, and awaits a lane that it needs.
	waiter, awaits int32
}

const live = -1

type knots struct {
	visits []visit
	seen   []int32
	// knot is a lane in the knot that the search has just found, or none.
	knot int32
	// discarding lists the lanes whose front packet is being dropped.
	discarding []int32
}

// examine looks for deadlocks among the heads that have not moved for so many
// cycles. It returns the first circular wait, and with Recover breaks them all.
func (n *network) examine(patience int32) (first []Wait) {
	for i := range n.packet {
		p := &n.packet[i]
		if p.at == none || n.now-p.moved < patience {
			continue
		}
		if len(n.seen) == 0 {
			n.indexWaiters()
		}
		if l := n.findKnot(p.at); l != none {
			if n.deadlocks++; n.deadlocks == 1 {
				first = n.circleThrough(l)
			}
			if !n.Recover {
				break
			}
			n.drop(n.victimOn(l))
		}
	}
	if len(n.seen) > 0 {
		for _, id := range n.seen {
			n.visits[id].order = 0
		}
		n.seen = n.seen[:0]
		n.waiting = slices.DeleteFunc(n.waiting, func(w waiter) bool {
			n.visits[w.lane].waiter = 0
			return n.lane[w.lane].out == discarding
		})
		for _, c := range n.choosers {
			n.visits[c.lane].waiter = 0
		}
		n.settleChoices()
	}
	return first
}

func (n *network) indexWaiters() {
	if n.visits == nil {
		n.visits = make([]visit, len(n.lane))
	}
	for i, w := range n.waiting {
		n.visits[w.lane].waiter = int32(i + 1)
	}
	for i, c := range n.choosers {
		n.visits[c.lane].waiter = int32(i + 1)
	}
}

// findKnot returns a lane on a circular wait in a knot that a lane waits for, or none.
func (n *network) findKnot(from int32) int32 {
	start := len(n.seen)
	n.knot = none
	n.search(from)
	// Following awaits for as many steps as there are lanes ends on a circle.
	for _, id := range n.seen[start:] {
		n.visits[id].order = live
		if n.knot != none {
			n.knot = n.visits[n.knot].awaits
		}
	}
	return n.knot
}

// search returns the least order that a lane waits for, or live once the search is over.
func (n *network) search(id int32) int32 {
	v := &n.visits[id]
	if v.order != 0 {
		return v.order
	}
	n.seen = append(n.seen, id)
	v.order = int32(len(n.seen))
	least := int32(live)
	switch out := n.lane[id].out; {
	case out >= 0:
		least = n.searchVCs(v, n.portOf(out), 1<<n.vcOf(out), 1)
	case out == undecided:
		c := &n.choosers[v.waiter-1]
		k := &n.kinds[c.kind]
		least = v.order
		for choice := c.first; choice < c.end && least != live; choice++ {
			s := &n.choices[choice]
			least = min(least, n.searchVCs(v, s.Channel, k.classVCs[s.class], n.roomToEnter[k.firstVC]))
		}
	case out == unallocated && v.waiter != 0:
		w, room := &n.waiting[v.waiter-1], int32(0)
		if w.port < n.firstExit {
			room = n.roomToEnter[n.kinds[n.packet[n.lane[id].front].kind].firstVC]
		}
		least = n.searchVCs(v, w.port, w.vcs, room)
	case out == unallocated && n.portOf(id) >= n.firstExit && n.gauge[id].flits() > 0:
		least = n.searchAnswer(v, &n.lane[id])
	}
	if least == v.order {
		n.knot = id
		return live
	}
	return least
}

// searchVCs goes on to the lanes that a packet may enter once they have so much room.
func (n *network) searchVCs(v *visit, port int32, vcs uint64, room int32) int32 {
	least := v.order
	for ; vcs != 0 && least != live; vcs &= vcs - 1 {
		v.awaits = n.firstLane(port) + int32(bits.TrailingZeros64(vcs))
		if space := int32(n.BufferFlits) - n.gauge[v.awaits].flits(); space >= room && (space > 0 || !n.isOwned(v.awaits)) {
			return live
		}
		least = min(least, n.search(v.awaits))
	}
	return least
}

func (n *network) circleThrough(first int32) (circle []Wait) {
	for id := first; len(circle) == 0 || id != first; id = n.visits[id].awaits {
		port, p := n.portOf(id), &n.packet[n.lane[id].front]
		wait := Wait{Channel: port, VC: n.vcOf(id), Message: n.Protocol.Kind(int(p.kind))}
		switch g := n.Graph; {
		case port < n.firstEntry:
			wait.From, wait.To = g.Sources()[port], g.Targets[port]
		case port < n.firstExit:
			wait.From, wait.To, wait.EndpointLink = g.SendAt[p.source], g.SendAt[p.source], "injection"
		default:
			wait.From, wait.To, wait.EndpointLink = g.ReceiveAt[p.destination], g.ReceiveAt[p.destination], "ejection"
		}
		circle = append(circle, wait)
	}
	return circle
}

// victimOn returns the lane of a circle whose front packet was born last. Old packets are spared, so they get through.
// Any that an endpoint cannot take comes first, though: only dropping those lets the answers behind them arrive.
func (n *network) victimOn(first int32) int32 {
	claim := func(id int32) int64 {
		return int64(oneIf(n.portOf(id) >= n.firstExit))<<32 | int64(n.packet[n.lane[id].front].born)
	}
	victim := first
	for id := n.visits[first].awaits; id != first; id = n.visits[id].awaits {
		if claim(id) > claim(victim) {
			victim = id
		}
	}
	return victim
}

// sent counts the flits of a lane's front packet that have left it.
func (n *network) sent(id int32) int32 {
	if n.gauge[id].toGo() == 0 {
		return 0
	}
	return n.kinds[n.packet[n.lane[id].front].kind].flits - n.gauge[id].toGo()
}

// drop starts to discard the front packet of a lane in a knot, at the last router that has routed it.
func (n *network) drop(id int32) {
	l := &n.lane[id]
	// The packet is at the front of the next lane too if that has seen no flits but its own.
	for l.out >= 0 && n.sent(l.out)+n.gauge[l.out].flits() == n.sent(id) {
		id, l = l.out, &n.lane[l.out]
	}
	if l.out >= 0 {
		n.withdraw(l, n.sent(id))
	}
	p := &n.packet[l.front]
	l.out = discarding
	if n.portOf(id) < n.firstExit {
		n.discarding = append(n.discarding, id)
	} else if n.gauge[id].toGo() == 0 { // takeFlits sees to the rest
		n.gauge[id] += n.kinds[p.kind].toGo()
	}
	n.wastedHops += int64(p.hops-1) * int64(n.kinds[p.kind].flits)
}

// withdraw gives up a lane's output, and erases the flits that it has sent there, behind other packets.
func (n *network) withdraw(l *lane, sent int32) {
	n.gauge[l.out] -= gauge(sent) * (oneFlit - oneCredit)
	next := &n.lane[l.out]
	for next.back = next.front; n.packet[next.back].behind != l.front; {
		next.back = n.packet[next.back].behind
	}
	n.packet[next.back].behind = none
	if n.portOf(l.out) < n.firstEntry {
		n.wastedHops += int64(sent)
	}
	n.release(l.out)
}

// discard drops one flit of each doomed packet. After its tail, the packet is first in its source's queue.
func (n *network) discard() {
	n.discarding = slices.DeleteFunc(n.discarding, func(id int32) bool {
		if n.gauge[id].flits() == 0 || n.consume(id).toGo() > 0 {
			return false
		}
		n.resend(n.popPacket(&n.lane[id]))
		if n.gauge[id].flits() > 0 {
			n.unrouted = append(n.unrouted, id)
		}
		return true
	})
}

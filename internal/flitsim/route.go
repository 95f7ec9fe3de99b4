package flitsim

import (
	"math/bits"

	"toposweep/internal/routing"
)

// waiter is a routed head that asks for one of the VCs vcs of a port.
type waiter struct {
	lane, port int32
	vcs        uint64
	// An adaptive head has the choices first up to end, and picks anew each cycle.
	first, end int32
	chosen     int32
	kind       int32
}

type router struct {
	goal routing.Goal
	hops []routing.Hop
	// choices holds the adaptive waiters' hops, in the waiters' order.
	choices []routing.Hop
}

func (n *network) routeHeads() {
	kinds, receiveAt := n.kinds, n.Graph.ReceiveAt
	for _, id := range n.unrouted {
		l := &n.lane[id]
		p := &n.packet[l.front]
		k := &kinds[p.kind]
		l.last = k.last()
		destination := receiveAt[p.destination]
		n.traits.Address(&n.goal, p.destination)
		if p.hops == 0 {
			p.route = n.launch(k, n.Graph.SendAt[p.source], destination)
		}
		n.waiting = append(n.waiting, waiter{lane: id, kind: p.kind})
		w := &n.waiting[len(n.waiting)-1]
		if p.route.Arrived(destination) {
			w.port, w.vcs = n.exitTo(p.destination), k.vcs
		} else if hops := n.awaited(n.next(p.route, destination, p.hops)); len(hops) > 1 {
			w.first = int32(len(n.choices))
			n.choices = append(n.choices, hops...)
			w.end = int32(len(n.choices))
		} else if len(hops) > 0 {
			hop := &hops[0]
			w.port, w.vcs, p.route = hop.Channel, k.vcsOf(hop.Class), hop.Packet
		}
		p.hops++
	}
	n.unrouted = n.unrouted[:0]
}

// next returns the hops open to a packet that has made so many, until the next
// call. It returns none, and sets err, where the route does not arrive.
func (n *network) next(at routing.Packet, destination, made int32) []routing.Hop {
	goal := &n.goal
	if target := at.Target(destination); n.goals != nil {
		goal = &n.goals[target]
	} else {
		n.Routing.Aim(goal, target)
	}
	n.hops = n.Routing.Next(n.hops[:0], at, goal)
	if made > n.mostHops {
		n.hops = n.hops[:0]
	}
	if len(n.hops) == 0 && n.err == nil {
		n.err = refuse("routing %s does not deliver packets from router %s to router %s%s",
			n.traits.Name, n.Graph.Name(at.Router), n.Graph.Name(goal.Router), n.Graph.Parting(at.Router, goal.Router))
	}
	return n.hops
}

// awaited returns the hops of which a packet takes whichever is free: all if it is
// adaptive, and otherwise one that it draws, with those alike.
func (n *network) awaited(hops []routing.Hop) []routing.Hop {
	if len(hops) < 2 || n.traits.Adaptive {
		return hops
	}
	return n.drawAlike(hops)
}

// drawAlike stands apart so that the usual case of awaited is inlined.
func (n *network) drawAlike(hops []routing.Hop) []routing.Hop {
	first := n.draw(hops)
	end := first + 1
	for end < len(hops) && hops[end].Alike(hops[first]) {
		end++
	}
	return hops[first:end]
}

// draw picks a hop by weight.
func (n *network) draw(hops []routing.Hop) int {
	if len(hops) == 1 {
		return 0
	}
	total := int64(0)
	for i := range hops {
		total += int64(hops[i].Weight)
	}
	left := n.random.Int64N(total)
	for i := 0; ; i++ {
		if left -= int64(hops[i].Weight); left < 0 {
			return i
		}
	}
}

// launch starts a route. Under UGAL it takes the detour only if that looks quicker.
func (n *network) launch(k *kind, source, destination int32) routing.Packet {
	direct := routing.Start(source, 0)
	if n.traits.Starts == 1 && n.traits.Detour == nil {
		return direct
	}
	drawn := routing.Launch(n.Routing, source, destination, n.random)
	if drawn.Via != routing.None && n.traits.Detour.Optional && n.forecast(k, direct, destination) <= n.forecast(k, drawn, destination) {
		return direct
	}
	return drawn
}

// forecast estimates a route's cycles from what its source can know: the time
// on an empty network, plus the queue at the first hop as if every hop had it.
func (n *network) forecast(k *kind, at routing.Packet, destination int32) int64 {
	var cycles, queue int64
	for made := int32(0); !at.Arrived(destination); made++ {
		hops := n.next(at, destination, made)
		if len(hops) == 0 {
			break
		}
		hop := &hops[n.draw(hops)]
		if made == 0 {
			vcs := k.vcsOf(hop.Class)
			queue = int64(bits.OnesCount64(vcs)*n.BufferFlits) - int64(n.creditsOf(hop.Channel, vcs))
		}
		cycles += int64(n.RouterCycles) + int64(n.port[hop.Channel].delay) + queue
		at = hop.Packet
	}
	return cycles
}

func (n *network) creditsOf(port int32, vcs uint64) (credits int32) {
	for first := n.firstLane(port); vcs != 0; vcs &= vcs - 1 {
		credits += n.lane[first+int32(bits.TrailingZeros64(vcs))].credits
	}
	return credits
}

func (m *model) isEscape(hop *routing.Hop, vcs uint64) bool {
	if m.escapeVCs == 0 {
		return hop.Weight == 0
	}
	return vcs&m.escapeVCs != 0
}

// choose points each adaptive waiter at the hop that has a free VC and the most
// credits, by lot among equals, and at an escape only if no other has one. It
// also closes the gaps that past waiters left in choices.
func (n *network) choose() {
	kept := int32(0)
	for i := range n.waiting {
		w := &n.waiting[i]
		if w.first == w.end {
			continue
		}
		if w.first != kept {
			w.first, w.end = kept, kept+int32(copy(n.choices[kept:], n.choices[w.first:w.end]))
		}
		kept, w.vcs = w.end, 0
		k := &n.kinds[w.kind]
		best, equals := int32(-1), int32(0)
		for c := w.first; c < w.end; c++ {
			hop := &n.choices[c]
			vcs := k.vcsOf(hop.Class)
			if n.port[hop.Channel].free&vcs == 0 {
				continue
			}
			merit := int32(0)
			if !n.isEscape(hop, vcs) {
				merit = 1 + n.creditsOf(hop.Channel, vcs)
			}
			if merit > best {
				best, equals = merit, 0
			}
			if merit == best {
				if equals++; equals == 1 || n.random.Int32N(equals) == 0 {
					w.port, w.vcs, w.chosen = hop.Channel, vcs, c
				}
			}
		}
	}
	n.choices = n.choices[:kept]
}

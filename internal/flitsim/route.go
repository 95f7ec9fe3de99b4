package flitsim

import (
	"math/bits"
	"slices"

	"toposweep/internal/routing"
)

type router struct {
	goal routing.Goal
	hops []routing.Hop
	// storing lists the heads that wait for their tails, under store-and-forward.
	storing []int32
}

// routeHeads turns the unrouted heads into waiters and choosers.
func (n *network) routeHeads() {
	if n.storesWhole {
		n.awaitTails()
	}
	if len(n.unrouted) == 0 {
		return
	}
	if n.drawsStarts {
		n.launchHeads()
	}
	// In so short a loop, the processor fetches many packets at once.
	for _, id := range n.unrouted {
		p := &n.packet[n.lane[id].front]
		p.hops++
		n.gauge[id] += n.kinds[p.kind].toGo()
	}
	for _, id := range n.routeKnownHeads() {
		n.routeHead(id)
	}
	n.unrouted = n.unrouted[:0]
}

// awaitTails leaves in unrouted only the heads whose whole packet is there.
func (n *network) awaitTails() {
	n.storing, n.unrouted = append(n.storing, n.unrouted...), n.unrouted[:0]
	n.storing = slices.DeleteFunc(n.storing, func(id int32) bool {
		if n.gauge[id].flits() < n.kinds[n.packet[n.lane[id].front].kind].flits {
			return false
		}
		n.unrouted = append(n.unrouted, id)
		return true
	})
}

// routeKnownHeads routes the heads for which the cache has a single hop, and returns the others.
func (n *network) routeKnownHeads() (others []int32) {
	routes, count := n.routes, 0
	waiting, length := extend(&n.waiting, len(n.unrouted))
	for _, id := range n.unrouted {
		p := &n.packet[n.lane[id].front]
		s := &routes.steps[routes.first(p.place+n.column(p))]
		if s.count != 1 || p.hops > n.mostHops {
			n.unrouted[count] = id
			count++
			continue
		}
		waiting[length] = p.take(s, id, &n.kinds[p.kind])
		length++
	}
	n.waiting = n.waiting[:length]
	return n.unrouted[:count]
}

// take commits a packet to a step, and returns what its head, in the given lane, then waits for.
func (p *packet) take(s *step, lane int32, k *kind) waiter {
	p.route, p.place = s.Packet, s.place
	// toExit has every bit set.
	port := s.Channel & (p.exit | ^(s.Channel >> 31))
	return waiter{lane: lane, port: port, vcs: k.classVCs[s.class]}
}

func (n *network) routeHead(id int32) {
	p := &n.packet[n.lane[id].front]
	steps := n.stepsOf(p)
	if len(steps) > 1 && !n.traits.Adaptive {
		steps = n.drawAlike(steps)
	}
	if len(steps) > 1 {
		n.addChooser(id, steps)
	} else if len(steps) > 0 {
		n.waiting = append(n.waiting, p.take(&steps[0], id, &n.kinds[p.kind]))
	}
}

// stepsOf returns the steps open to a packet, until the next call.
func (n *network) stepsOf(p *packet) []step {
	entry := p.place + n.column(p)
	if steps := n.routes.find(entry); len(steps) > 0 && p.hops <= n.mostHops {
		return steps
	}
	destination := n.Graph.ReceiveAt[p.destination]
	if p.route.Arrived(destination) {
		n.hops = append(n.hops[:0], routing.Hop{Channel: toExit, Packet: p.route})
		return n.routes.keep(entry, n.hops)
	}
	n.traits.Address(&n.goal, p.destination)
	return n.routes.keep(entry, n.next(p.route, destination, p.hops))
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

// drawAlike draws one step, and returns it with those alike, of which a packet takes whichever is free.
func (n *network) drawAlike(steps []step) []step {
	first := n.draw(len(steps), func(i int) int32 { return steps[i].Weight })
	end := first + 1
	for end < len(steps) && steps[end].Alike(steps[first].Hop) {
		end++
	}
	return steps[first:end]
}

// draw picks one of so many hops by weight.
func (n *network) draw(hops int, weight func(int) int32) int {
	if hops == 1 {
		return 0
	}
	total := int64(0)
	for i := range hops {
		total += int64(weight(i))
	}
	left := n.random.Int64N(total)
	for i := 0; ; i++ {
		if left -= int64(weight(i)); left < 0 {
			return i
		}
	}
}

// launchHeads draws the phase and the detour of each unrouted head that is at its first router.
func (n *network) launchHeads() {
	for _, id := range n.unrouted {
		if p := &n.packet[n.lane[id].front]; p.hops == 0 {
			p.route = n.launch(&n.kinds[p.kind], p.route.Router, n.Graph.ReceiveAt[p.destination])
			p.place = n.routes.place(p.route)
		}
	}
}

// launch starts a route. Under UGAL it takes the detour only if that looks quicker.
func (n *network) launch(k *kind, source, destination int32) routing.Packet {
	direct, drawn := routing.Start(source, 0), routing.Launch(n.Routing, source, destination, n.random)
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
		hop := &hops[n.draw(len(hops), func(i int) int32 { return hops[i].Weight })]
		if made == 0 {
			vcs := k.classVCs[classIndex(hop.Class)]
			queue = int64(bits.OnesCount64(vcs)*n.BufferFlits) - int64(n.creditsOf(hop.Channel, vcs))
		}
		cycles += int64(n.RouterCycles) + int64(n.delayOf(hop.Channel)) + queue
		at = hop.Packet
	}
	return cycles
}

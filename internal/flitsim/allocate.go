package flitsim

// VC allocation, by one iteration of iSLIP (McKeown, 1999): each output grants the
// request that comes first from its pointer, each input accepts the grant that comes
// first from its own, and only then do the two pointers move.
//
// A router's lanes need not be numbered from 0 for that. "First from the pointer" is the least
// unsigned difference between network-wide numbers, so an arbiter keeps the best bid, whatever the radix.

import "math/bits"

// waiter is a routed head that asks for one of the VCs vcs of a port.
type waiter struct {
	lane, port int32
	vcs        uint64
}

// outlet is the sending end of a port, as VC allocation sees it.
type outlet struct {
	// free is the set of VCs that a new packet may take.
	free uint64
	// askers counts the heads that ask for some of those in this cycle.
	askers int32
}

type vcAllocator struct {
	outlet []outlet
	// owner has, for each lane, the lane whose packet took it last, and laneBid the highest bid for it.
	owner   []int32
	laneBid []uint64
	// asking is scratch for the waiters that want a free VC.
	asking []waiter
}

// allocateVCs moves the waiters that win a VC to granted.
func (n *network) allocateVCs() {
	if len(n.choosers) > 0 {
		n.choose()
	}
	asking := n.findAskers()
	if len(asking) == 0 {
		return
	}
	if rivals := n.grantLoneAskers(asking); len(rivals) > 0 {
		n.arbitrate(rivals)
	}
	n.takeLanes()
	if len(n.choosers) > 0 {
		n.settleChoices()
	}
}

// findAskers takes out of waiting the heads that want a VC that is free.
func (n *network) findAskers() []waiter {
	waiting, outlets := n.waiting, n.outlet
	asking, _ := extend(&n.asking, len(waiting))
	blocked, count := 0, 0
	for _, w := range waiting {
		out := &outlets[w.port]
		asks := oneIf(out.free&w.vcs != 0)
		out.askers += int32(asks)
		waiting[blocked], asking[count] = w, w
		blocked, count = blocked+1-asks, count+asks
	}
	n.waiting = n.waiting[:blocked]
	return asking[:count]
}

// grantLoneAskers serves each head that is alone at its port, and so has every grant. It returns the others.
func (n *network) grantLoneAskers(asking []waiter) (rivals []waiter) {
	granted, length := extend(&n.granted, len(asking))
	count := 0
	for _, w := range asking {
		out := &n.outlet[w.port]
		alone := oneIf(out.askers == 1)
		granted[length], asking[count] = n.accept(w, out.free&w.vcs), w
		length, count = length+alone, count+1-alone
	}
	n.granted = n.granted[:length]
	return asking[:count]
}

// accept picks the first from a waiter's pointer among the VCs that are granted to it.
func (n *network) accept(w waiter, grants uint64) request {
	first := n.firstLane(w.port)
	start := uint32(n.lane[w.lane].nextAccept - first)
	start *= uint32(oneIf(start < maxVCs))
	vc := (uint32(bits.TrailingZeros64(bits.RotateLeft64(grants, -int(start)))) + start) % maxVCs
	return requestOf(w.lane, first+int32(vc))
}

// arbitrate runs the arbiters of the free VCs that several heads ask for. The losers wait on.
func (n *network) arbitrate(rivals []waiter) {
	owners, bids := n.owner, n.laneBid
	// A bid starts with its cycle, which outbids all older ones and saves clearing them. An arbiter points just past the last owner.
	cycle := uint64(n.now+1) << 32
	bid := func(from, to int32) uint64 { return cycle | uint64(uint32(owners[to]-from)) }
	for _, w := range rivals {
		first := n.firstLane(w.port)
		for vcs := n.outlet[w.port].free & w.vcs; vcs != 0; vcs &= vcs - 1 {
			id := first + int32(bits.TrailingZeros64(vcs))
			bids[id] = max(bids[id], bid(w.lane, id))
		}
	}
	granted, won := extend(&n.granted, len(rivals))
	waiting, lost := extend(&n.waiting, len(rivals))
	for _, w := range rivals {
		first, grants := n.firstLane(w.port), uint64(0)
		for vcs := n.outlet[w.port].free & w.vcs; vcs != 0; vcs &= vcs - 1 {
			id := first + int32(bits.TrailingZeros64(vcs))
			grants |= vcs & -vcs * uint64(oneIf(bids[id] == bid(w.lane, id)))
		}
		granted[won], waiting[lost] = n.accept(w, grants), w
		won += oneIf(grants != 0)
		lost += oneIf(grants == 0) & oneIf(n.lane[w.lane].out != undecided)
	}
	n.granted, n.waiting = n.granted[:won], n.waiting[:lost]
}

// takeLanes gives each granted head its lane, and leaves in granted those that have a credit for it.
func (n *network) takeLanes() {
	kept := 0
	for _, r := range n.granted {
		from, out := &n.lane[r.lane()], &n.outlet[n.portOf(r.out())]
		out.free &^= 1 << n.vcOf(r.out())
		out.askers = 0 // every port that was asked has granted a lane
		from.out, from.nextAccept = r.out(), r.out()+1
		n.owner[r.out()] = r.lane()
		n.pushPacket(r.out(), from.front)
		n.granted[kept] = r
		kept += oneIf(n.gauge[r.out()].credits() > 0)
	}
	n.granted = n.granted[:kept]
}

// activate lets the heads that have won a VC ask for the switch.
func (n *network) activate() {
	n.ready = append(n.ready, n.granted...)
	n.granted = n.granted[:0]
}

// release frees a lane that has lost its owner for the next packet, if it has room for one.
func (n *network) release(id int32) {
	port, vc := n.portOf(id), n.vcOf(id)
	if !n.needsRoom || port >= n.firstExit || n.gauge[id].credits() >= n.roomToEnter[vc] {
		n.outlet[port].free |= 1 << vc
	}
}

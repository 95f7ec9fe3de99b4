package flitsim

// VC and switch allocation, both by one iteration of iSLIP (McKeown, 1999): each
// output grants the request that comes first from its pointer, each input accepts
// the grant that comes first from its own, and only then do the two pointers move.
//
// A router's ports need not be numbered from 0 for that. "First from the pointer"
// is the least unsigned difference between network-wide numbers, so an arbiter is
// a running maximum of bids, whatever the radix. A bid starts with its cycle,
// which outbids all older ones and saves clearing them.

import (
	"math/bits"
	"slices"
)

// arbiter picks among the heads that ask for one lane.
type arbiter struct {
	best uint64
	next int32
}

// request is a lane that can send a flit to the lane out.
type request struct {
	lane, out int32
	// rank is its bid in the pass at hand, without the cycle.
	rank uint32
}

// rank is higher the sooner an item comes, counting round from next.
func rank(item, next int32) uint32 { return ^uint32(item - next) }

func (n *network) bid(rank uint32) uint64 { return uint64(n.now+1)<<32 | uint64(rank) }

func (n *network) allocateVCs() {
	if len(n.choices) > 0 {
		n.choose()
	}
	contest := false
	for i := range n.waiting {
		w := &n.waiting[i]
		if out := &n.port[w.port]; out.free&w.vcs != 0 {
			if out.askedAt == n.now {
				out.contestedAt, contest = n.now, true
			}
			out.askedAt = n.now
		}
	}
	if contest {
		n.grantVCs()
	}
	kept := 0
	for i := range n.waiting {
		w := &n.waiting[i]
		if n.port[w.port].free&w.vcs == 0 || !n.acceptVC(w) {
			n.waiting[kept] = *w
			kept++
		}
	}
	n.waiting = n.waiting[:kept]
}

// grantVCs runs the arbiters of the ports that several heads ask for. A head that is alone has every grant.
func (n *network) grantVCs() {
	for i := range n.waiting {
		w := &n.waiting[i]
		out := &n.port[w.port]
		if out.contestedAt != n.now {
			continue
		}
		for vcs := out.free & w.vcs; vcs != 0; vcs &= vcs - 1 {
			a := &n.vcArbiter[n.firstLane(w.port)+int32(bits.TrailingZeros64(vcs))]
			a.best = max(a.best, n.bid(rank(w.lane, a.next)))
		}
	}
}

// acceptVC gives a waiter the first of its grants, if it has any.
func (n *network) acceptVC(w *waiter) bool {
	l, out, first := &n.lane[w.lane], &n.port[w.port], n.firstLane(w.port)
	start := int(l.nextAccept - first)
	if uint(start) >= uint(n.VCs) {
		start = 0
	}
	for vcs := bits.RotateLeft64(out.free&w.vcs, -start); vcs != 0; vcs &= vcs - 1 {
		vc := (bits.TrailingZeros64(vcs) + start) & (maxVCs - 1)
		id := first + int32(vc)
		a := &n.vcArbiter[id]
		if out.contestedAt == n.now && a.best != n.bid(rank(w.lane, a.next)) {
			continue
		}
		a.next, l.nextAccept = w.lane+1, id+1
		out.free &^= 1 << vc
		l.out, n.lane[id].owner = id, w.lane
		if w.first != w.end {
			n.packet[l.front].route = n.choices[w.chosen].Packet
		}
		n.granted = append(n.granted, w.lane)
		return true
	}
	return false
}

// activate lets the heads that have won a VC ask for the switch.
func (n *network) activate() {
	for _, id := range n.granted {
		if out := n.lane[id].out; n.lane[out].credits > 0 {
			n.ready = append(n.ready, request{lane: id, out: out})
		}
	}
	n.granted = n.granted[:0]
}

// allocateSwitches picks the winners: at most one for each input port and each
// output port. An input's VCs that want the same output take turns.
func (n *network) allocateSwitches() {
	ready, ports, shift, cycle := n.ready, n.port, n.shift&31, n.bid(0)
	for i := range ready {
		r := &ready[i]
		input := r.lane >> shift
		out := &ports[r.out>>shift]
		r.rank = rank(input, out.nextInput)<<vcBits | rank(r.lane, ports[input].nextVC)&(maxVCs-1)
		out.bestInput = max(out.bestInput, cycle|uint64(r.rank))
	}
	for i := range ready {
		r := &ready[i]
		in, output := &ports[r.lane>>shift], r.out>>shift
		// The low bit marks a grant.
		r.rank = (rank(output, in.nextOutput)<<1 | 1) * uint32(oneIf(uint32(ports[output].bestInput) == r.rank))
		in.bestOutput = max(in.bestOutput, cycle|uint64(r.rank))
	}
	// Who wins cannot be predicted, so each request is written to both lists and counted in one.
	winners := slices.Grow(n.winners[:0], len(ready))[:len(ready)]
	lost, won := 0, 0
	for _, r := range ready {
		wins := oneIf(uint32(ports[r.lane>>shift].bestOutput)|1 == r.rank)
		ready[lost], winners[won] = r, r
		lost, won = lost+1-wins, won+wins
	}
	n.ready, n.winners = ready[:lost], winners[:won]
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// crossSwitches forwards each winner's front flit, and puts the lane back in ready if it can go on.
func (n *network) crossSwitches() {
	ports, lanes, shift := n.port, n.lane, n.shift&31
	kept := len(n.ready)
	ready := n.ready[:kept+len(n.winners)]
	for _, r := range n.winners {
		input, output := r.lane>>shift, r.out>>shift
		in, out := &ports[input], &ports[output]
		in.nextOutput, in.nextVC, out.nextInput = output+1, r.lane+1, input+1
		out.carried++
		n.returnCredit(r.lane, in.delay)
		due := n.after(n.flight + out.delay)

		from, to := &lanes[r.lane], &lanes[r.out]
		due.flits = append(due.flits, flit{r.out, from.front, int32(from.sent)})
		to.credits--
		from.flits--
		if from.sent == from.last {
			n.release(r.out)
			n.popPacket(from)
			n.startPacket(r.lane, from)
			continue
		}
		from.sent++
		ready[kept] = r
		kept += oneIf(from.flits > 0) & oneIf(to.credits > 0)
	}
	n.ready = ready[:kept]
}

package flitsim

// Switch allocation, by iSLIP as for VCs, and the crossbar. A bid is a distance from a
// round-robin pointer, so the least wins.

import "math"

const (
	noInputBid  = math.MaxUint64
	noOutputBid = math.MaxUint32
)

// request is a lane that can send a flit to the lane out.
type request uint64

func requestOf(lane, out int32) request { return request(uint32(out))<<32 | request(uint32(lane)) }
func (r request) lane() int32           { return int32(r) }
func (r request) out() int32            { return int32(r >> 32) }

type switchAllocator struct {
	// grants is scratch for the requests that an output has granted.
	grants []request
}

// allocateSwitches takes the winners out of ready: at most one for each input port and each output port.
// Their flits enter the links.
func (n *network) allocateSwitches() (winners []request) {
	ports, ready, shift := n.port, n.ready, n.shift
	grants, _ := extend(&n.grants, len(ready))
	bidForOutputs(ports, shift, ready)
	grants = grants[:grant(ports, shift, ready, grants)]
	n.ready = n.ready[:len(ready)-len(grants)]
	bidForInputs(ports, shift, grants)
	return n.acceptGrants(grants)
}

// The loops below are functions that are not inlined, so that each has all the registers to itself.

// bidForOutputs finds each output's first input. An input's VCs that want the same output take turns.
//
//go:noinline
func bidForOutputs(ports []port, shift uint, ready []request) {
	for _, r := range ready {
		input := r.lane() >> (shift & 31)
		out := &ports[r.out()>>(shift&31)]
		distance := uint32(input-out.nextInput)<<vcBits | uint32(r.lane()-ports[input].nextVC)%maxVCs
		out.inputBid = min(out.inputBid, uint64(distance)<<32|uint64(uint32(r.lane())))
	}
}

// grant moves the requests with the least bids to grants, and counts them. The rest close up.
//
//go:noinline
func grant(ports []port, shift uint, ready, grants []request) (granted int) {
	for i, r := range ready {
		ready[i-granted], grants[granted] = r, r
		granted += oneIf(int32(ports[r.out()>>(shift&31)].inputBid) == r.lane())
	}
	return granted
}

// bidForInputs finds each input's first output among those that have granted it.
//
//go:noinline
func bidForInputs(ports []port, shift uint, grants []request) {
	for _, r := range grants {
		in, output := &ports[r.lane()>>(shift&31)], r.out()>>(shift&31)
		ports[output].inputBid = noInputBid
		in.outputBid = min(in.outputBid, uint32(output-in.nextOutput))
	}
}

// acceptGrants returns the grants with the least bids, and puts the rest back in ready.
// For each winner it moves the arbiters' pointers, and sends a flit on and its credit back.
func (n *network) acceptGrants(grants []request) (winners []request) {
	ports, wheel, shift, won := n.port, n.wheel, n.shift&31, 0
	creditSlot, flitSlot := n.slot(1, creditList), n.slot(n.flight, flitList)
	for _, r := range grants {
		input, output := r.lane()>>shift, r.out()>>shift
		in, out := &ports[input], &ports[output]
		if in.outputBid != uint32(output-in.nextOutput) {
			n.ready = append(n.ready, r)
			continue
		}
		grants[won] = r
		won++
		in.outputBid, in.nextOutput, in.nextVC = noOutputBid, output+1, r.lane()+1
		out.nextInput = input + 1
		out.carried++
		post(wheel, creditSlot+in.lag, r.lane())
		post(wheel, flitSlot+out.lag, r.out())
	}
	return grants[:won]
}

// crossSwitches forwards each winner's front flit, and puts the lane back in ready if it can go on.
func (n *network) crossSwitches(winners []request) {
	going, tails := leaveBuffers(n.gauge, winners, n.ready[len(n.ready):cap(n.ready)])
	n.ready = n.ready[:len(n.ready)+going]
	n.endPackets(winners[:tails])
}

// leaveBuffers counts each flit out of its lane. It copies to ready the winners that can go on,
// keeps in winners those whose flit was a tail, and counts both.
//
//go:noinline
func leaveBuffers(gauges []gauge, winners, ready []request) (going, tails int) {
	for _, r := range winners {
		from, to := gauges[r.lane()]-oneFlit-oneToGo, gauges[r.out()]-oneCredit
		gauges[r.lane()], gauges[r.out()] = from, to
		ready[going], winners[tails] = r, r
		going += oneIf(from.canSendTo(to))
		tails += oneIf(from < oneToGo)
	}
	return going, tails
}

// endPackets frees the lanes that tails have left for, and hands the heads behind them to routing.
func (n *network) endPackets(tails []request) {
	if len(tails) == 0 {
		return
	}
	unrouted, heads := extend(&n.unrouted, len(tails))
	for _, r := range tails {
		n.popPacket(&n.lane[r.lane()])
		n.release(r.out())
		unrouted[heads] = r.lane()
		heads += oneIf(n.gauge[r.lane()].flits() > 0)
	}
	n.unrouted = n.unrouted[:heads]
}

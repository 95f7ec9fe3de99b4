package flitsim

// The state of a run, and its cycle. Routers do not appear: each stage has one
// list, for the whole network, of the lanes that have work for it.
//
// Invariant: a lane's credits, the flits on their way to it, the flits in it and
// the credits on their way back add up to its depth. A lane is in ready exactly
// when it has a flit, an output lane, and a credit for that.

import (
	"math/bits"
	"math/rand/v2"

	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// none stands for no lane, packet or source.
const none = -1

// What a lane's out holds while its front packet has no output lane.
const (
	idle = -1 - iota
	unallocated
	discarding
	// admitted is for a lane to an endpoint that is taking the packet.
	admitted
)

// lane is both ends of one VC.
type lane struct {
	// At the sending end: the free slots, and the lane whose packet has this one, or none.
	credits, owner int32

	// At the receiving end: the flits buffered, of the packets from front to
	// back. Flits of one packet are alike, so a count stands for them.
	flits, front, back int32
	// sent counts the flits of the front packet that have left, for the lane out. last is the index of its tail.
	sent, last uint16
	out        int32
	// nextAccept is the output lane that this one prefers next.
	nextAccept int32
}

// port is both ends of one link. It fills one cache line.
type port struct {
	// free is the set of VCs that a new packet may take.
	free uint64
	// The best requests in switch allocation, as an output and as an input.
	bestInput, bestOutput uint64
	// The round-robin pointers.
	nextInput, nextOutput, nextVC int32
	// The last cycles in which one head, and a second, asked for a VC here.
	askedAt, contestedAt int32
	delay                int32
	// carried counts flits.
	carried int32
	_       [12]byte
}

type packet struct {
	route               routing.Packet
	source, destination int32
	born                int32
	// kind is an index into the model's.
	kind int32
	// The head came to the lane at in the cycle moved, after so many hops. at
	// is none in a packet that is not in use.
	at, moved, hops int32
	// behind is the next packet in the lane that holds the tail, or in a list.
	behind int32
}

// flit is a flit on a link: the index'th of its packet, bound for a lane.
type flit struct{ lane, packet, index int32 }

// arrivals is what the links deliver in one cycle. A credit is its lane's number.
type arrivals struct {
	flits   []flit
	credits []int32
}

type network struct {
	model
	now    int32
	random *rand.Rand
	// err is the first failure of the routing.
	err error

	port []port
	lane []lane
	// vcArbiter has each lane's arbiter among the heads that ask for it.
	vcArbiter []arbiter
	packet    []packet
	unused    int32 // a list of packets
	// wheel holds the coming cycles' arrivals, by the cycle's low bits.
	wheel []arrivals

	// The stages' lists, in a head's order.
	unrouted []int32
	waiting  []waiter
	granted  []int32
	ready    []request
	winners  []request

	injection
	exchange
	router
	knots
	tally
}

func newNetwork(b work.Budget, m *model, load float64) *network {
	lanes := m.firstLane(m.ports)
	n := &network{
		model: *m, random: b.Random("routes", 0), unused: none,
		port: make([]port, m.ports), lane: make([]lane, lanes), vcArbiter: make([]arbiter, lanes),
		wheel: make([]arrivals, 1<<bits.Len(uint(m.longestLink()+int(m.flight)))),
	}
	for p := range m.ports {
		n.port[p] = port{free: m.allVCs, delay: m.delayOf(p), askedAt: none, contestedAt: none}
	}
	for l := range n.lane {
		n.lane[l] = lane{credits: int32(m.BufferFlits), owner: none, front: none, out: idle}
	}
	n.startSources(b.Random("traffic", 0), load)
	n.openBoxes()
	return n
}

// step simulates one cycle. A stage that runs before the one that feeds it sees that one's work a cycle later.
func (n *network) step() {
	due := n.after(0)
	n.receiveCredits(due.credits)
	n.receiveFlits(due.flits)
	due.credits, due.flits = due.credits[:0], due.flits[:0]
	if len(n.taking) > 0 {
		n.takeFlits()
	}
	n.inject()

	if !n.routeStage {
		n.routeHeads()
	}
	if len(n.waiting) > 0 {
		n.allocateVCs()
	}
	if len(n.unrouted) > 0 {
		n.routeHeads()
	}
	if !n.vcStage {
		n.activate()
	}
	if len(n.ready) > 0 {
		n.allocateSwitches()
		n.crossSwitches()
	}
	n.activate()
	if len(n.discarding) > 0 {
		n.discard()
	}
	n.now++
}

// after returns the arrivals so many cycles from now.
func (n *network) after(cycles int32) *arrivals {
	return &n.wheel[int(n.now+cycles)&(len(n.wheel)-1)]
}

func (n *network) receiveCredits(credits []int32) {
	for _, id := range credits {
		l := &n.lane[id]
		l.credits++
		if l.credits == 1 && l.owner != none && n.lane[l.owner].flits > 0 {
			n.ready = append(n.ready, request{lane: l.owner, out: id})
		}
		if vc := n.vcOf(id); l.credits == n.roomToEnter[vc] && l.owner == none {
			n.port[n.portOf(id)].free |= 1 << vc
		}
	}
}

func (n *network) receiveFlits(flits []flit) {
	firstExit := n.firstLane(n.firstExit)
	for _, f := range flits {
		if f.lane >= firstExit {
			n.eject(f)
			continue
		}
		l := &n.lane[f.lane]
		if f.index == 0 {
			n.enqueue(l, f)
		}
		l.flits++
		switch {
		case l.out == idle:
			n.startPacket(f.lane, l)
		case l.flits == 1 && l.out >= 0 && n.lane[l.out].credits > 0:
			n.ready = append(n.ready, request{lane: f.lane, out: l.out})
		}
	}
}

// enqueue puts an arriving head's packet at the back of its lane.
func (n *network) enqueue(l *lane, head flit) {
	p := &n.packet[head.packet]
	p.at, p.moved = head.lane, n.now
	if l.front == none {
		l.front = head.packet
	} else {
		n.packet[l.back].behind = head.packet
	}
	l.back = head.packet
}

// startPacket hands an idle lane's front packet to routing, if enough of it is there.
func (n *network) startPacket(id int32, l *lane) {
	if l.flits > 0 && (!n.storesWhole || l.flits >= n.kinds[n.packet[l.front].kind].flits) {
		l.out = unallocated
		n.unrouted = append(n.unrouted, id)
	}
}

// popPacket takes the front packet, whose tail has left, out of a lane, and returns it.
func (n *network) popPacket(l *lane) int32 {
	id := l.front
	p := &n.packet[id]
	l.front, p.behind = p.behind, none
	l.sent, l.out = 0, idle
	return id
}

// release frees a lane for the next packet.
func (n *network) release(id int32) {
	port, vc := n.portOf(id), n.vcOf(id)
	n.lane[id].owner = none
	if n.lane[id].credits >= n.roomToEnter[vc] || port >= n.firstExit {
		n.port[port].free |= 1 << vc
	}
}

// returnCredit sends a lane's credit back over a link of the given delay.
func (n *network) returnCredit(id, delay int32) {
	due := n.after(1 + delay)
	due.credits = append(due.credits, id)
}

// eject delivers a flit to its endpoint, which takes it at once unless there is a protocol.
func (n *network) eject(f flit) {
	if n.answers != nil {
		n.holdAtEndpoint(f)
		return
	}
	n.returnCredit(f.lane, n.port[n.portOf(f.lane)].delay)
	n.ejected++
	if int(f.index) == n.PacketFlits-1 {
		n.retire(f.packet)
	}
}

// retire counts a packet whose tail has been taken, and keeps it for reuse.
func (n *network) retire(id int32) {
	p := &n.packet[id]
	n.record(p.born, n.now-p.born)
	p.at, p.behind, n.unused = none, n.unused, id
}

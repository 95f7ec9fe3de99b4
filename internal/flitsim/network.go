package flitsim

// The state of a run, and its cycle. Routers do not appear: each stage has one
// list, for the whole network, of the lanes that have work for it.
//
// Invariant: a lane's credits, the flits on their way to it, the flits in it and
// the credits on their way back add up to its depth. A lane is in ready exactly
// when it has a flit, an output lane, and a credit for that.
//
// Under load, a processor cannot predict whether a flit is a tail, or wins, or finds its lane empty.
// So the stages do not branch on that. They write an item to the end of each list that it may belong to,
// and lengthen the list by oneIf it does.

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// none stands for no lane, packet or source.
const none = -1

// What a lane's out holds while its front packet has no output lane.
const (
	unallocated = -1 - iota
	// undecided is for a head that chooses among several ports.
	undecided
	discarding
	// admitted is for a lane to an endpoint that is taking the packet.
	admitted
)

// lane is the receiving end of one VC. Its counts are in a gauge.
type lane struct {
	// The lane's flits belong to the packets from front to back, which join that queue when they take the lane.
	front, back int32
	// out is the lane that the front packet has taken, and nextAccept the one that this lane prefers next.
	out, nextAccept int32
}

// port is both ends of one link, as the switches see it.
type port struct {
	// The least bids in this cycle's switch allocation, as an output and as an input.
	inputBid  uint64
	outputBid uint32
	// The round-robin pointers.
	nextInput, nextOutput, nextVC int32
	// lag is the link's delay, as a distance round the wheel.
	lag int32
	// carried counts flits.
	carried int32
}

// packet fills one cache line.
type packet struct {
	// route is the packet after the last hop that it has chosen. place and target find its next in the routeCache.
	route         routing.Packet
	place, target int32
	// exit is the port to its destination.
	source, destination, exit int32
	born                      int32
	// kind is an index into the model's.
	kind int32
	// The head took the lane at in the cycle moved, and has been routed so many times. at
	// is none in a packet that is not in use.
	at, moved, hops int32
	// behind is the next packet in the lane that the tail is in or bound for, or in a list.
	behind int32
	_      int32
}

// scrap is a packet that is never used. A write that is not wanted goes to it, which spares a branch.
const scrap = 0

type network struct {
	model
	now    int32
	random *rand.Rand
	// err is the first failure of the routing.
	err error

	port   []port
	lane   []lane
	gauge  []gauge
	packet []packet
	unused int32 // a list of packets

	// The stages' lists, in a head's order.
	unrouted []int32
	waiting  []waiter
	granted  []request
	ready    []request

	links
	injection
	exchange
	router
	adaptation
	vcAllocator
	switchAllocator
	knots
	tally
}

func newNetwork(b work.Budget, m *model, load float64) *network {
	lanes := m.firstLane(m.ports)
	n := &network{
		model: *m, random: b.Random("routes", 0), unused: none,
		port: make([]port, m.ports), lane: make([]lane, lanes), gauge: make([]gauge, lanes),
		packet: []packet{scrap: {at: none}},
	}
	n.wheel = make([][]int32, listsPerCycle<<bits.Len(uint(m.longestLink()+int(m.flight))))
	n.outlet, n.owner, n.laneBid = make([]outlet, m.ports), make([]int32, lanes), make([]uint64, lanes)
	for p := range m.ports {
		n.port[p] = port{inputBid: noInputBid, outputBid: noOutputBid, lag: m.lagOf(p)}
		n.outlet[p].free = m.allVCs
	}
	for l := range n.lane {
		n.lane[l] = lane{front: none, out: unallocated}
		n.gauge[l], n.owner[l] = gauge(m.BufferFlits)*oneCredit, lanes-1
	}
	n.startSources(b.Random("traffic", 0), load)
	n.openBoxes()
	return n
}

// step simulates one cycle. A stage that runs before the one that feeds it sees that one's work a cycle later.
func (n *network) step() {
	n.receive()
	if len(n.taking) > 0 {
		n.takeFlits()
	}
	n.inject()

	if !n.routeStage {
		n.routeHeads()
	}
	if len(n.waiting)+len(n.choosers) > 0 {
		n.allocateVCs()
	}
	if n.routeStage {
		n.routeHeads()
	}
	if !n.vcStage {
		n.activate()
	}
	if len(n.ready) > 0 {
		n.crossSwitches(n.allocateSwitches())
	}
	n.activate()
	if len(n.discarding) > 0 {
		n.discard()
	}
	n.now++
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// extend makes room in a list for so many more items. It returns the list with that room, and its length without.
func extend[T any](list *[]T, more int) (longer []T, length int) {
	if len(*list)+more > cap(*list) {
		*list = slices.Grow(*list, more)
	}
	return (*list)[:cap(*list)], len(*list)
}

// isOwned reports whether a packet holds a lane, and has yet to send its tail there.
func (n *network) isOwned(id int32) bool { return n.lane[n.owner[id]].out == id }

// pushPacket puts a packet at the back of the lane that it has taken.
func (n *network) pushPacket(id, packet int32) {
	l, p := &n.lane[id], &n.packet[packet]
	p.at, p.moved = id, n.now
	// An empty lane's back is scrap, and its front none, which has every bit set.
	n.packet[l.back].behind = packet
	l.front &= packet | ^(l.front >> 31)
	l.back = packet
}

// popPacket takes the front packet, whose tail has left, out of a lane, and returns it.
func (n *network) popPacket(l *lane) int32 {
	id := l.front
	p := &n.packet[id]
	l.front, p.behind = p.behind, none
	l.back *= int32(oneIf(l.front != none))
	l.out = unallocated
	return id
}

// retire counts a packet whose tail has been taken, and keeps it for reuse.
func (n *network) retire(id int32) {
	p := &n.packet[id]
	n.record(p.born, n.now-p.born)
	p.at, p.behind, n.unused = none, n.unused, id
}

package flitsim

// Links. A flit or a credit on its way is the number of its lane, in a list for the cycle in which it arrives.

// The lists of one cycle.
const (
	flitList = iota
	exitFlitList
	creditList
	listsPerCycle = 4
)

type links struct {
	// wheel holds the lists of the coming cycles, by the cycle's low bits.
	wheel [][]int32
}

// lagOf returns how far a port's link moves a flit round the wheel, and into which list.
func (m *model) lagOf(port int32) int32 {
	if port >= m.firstExit {
		return m.delayOf(port)*listsPerCycle + exitFlitList
	}
	return m.delayOf(port) * listsPerCycle
}

// slot returns the place on the wheel of a list so many cycles from now. A port's lag may be added to it.
func (n *network) slot(cycles, list int32) int32 { return (n.now+cycles)*listsPerCycle + list }

// post puts a flit or a credit on a link.
func post(wheel [][]int32, slot, lane int32) {
	due := &wheel[int(slot)&(len(wheel)-1)]
	*due = append(*due, lane)
}

func (n *network) returnCredit(id int32) {
	post(n.wheel, n.slot(1, creditList)+n.port[n.portOf(id)].lag&^exitFlitList, id)
}

// due returns the lists of what arrives so many cycles from now.
func (n *network) due(cycles int32) *[listsPerCycle][]int32 {
	return (*[listsPerCycle][]int32)(n.wheel[int(n.slot(cycles, 0))&(len(n.wheel)-1):])
}

// receive takes in all that arrives in this cycle.
func (n *network) receive() {
	due := n.due(0)
	if n.needsRoom {
		n.freeRoomyLanes(due[creditList])
	}
	n.receiveCredits(due[creditList])
	n.receiveFlits(due[flitList])
	if n.answers != nil {
		n.holdAtEndpoints(due[exitFlitList])
	} else {
		n.eject(due[exitFlitList])
	}
	due[creditList] = due[creditList][:0]
	due[flitList] = due[flitList][:0]
	due[exitFlitList] = due[exitFlitList][:0]
}

// receiveCredits counts them, and makes ready the lanes that lacked only a credit.
func (n *network) receiveCredits(credits []int32) {
	firsts := countIn(n.gauge, credits, oneCredit)
	if len(firsts) == 0 {
		return
	}
	ready, length := extend(&n.ready, len(firsts))
	for _, id := range firsts {
		owner := n.owner[id]
		ready[length] = requestOf(owner, id)
		length += oneIf(n.lane[owner].out == id) & oneIf(n.gauge[owner].flits() > 0)
	}
	n.ready = n.ready[:length]
}

// countIn raises one count of each lane, and returns the lanes in which that was 0. It overwrites lanes.
func countIn(gauges []gauge, lanes []int32, one gauge) (firsts []int32) {
	count, mask := 0, one*countMask
	for _, id := range lanes {
		g := gauges[id]
		gauges[id] = g + one
		lanes[count] = id
		count += oneIf(g&mask == 0)
	}
	return lanes[:count]
}

// freeRoomyLanes opens to new packets the lanes that these credits are about to give room for one.
func (n *network) freeRoomyLanes(credits []int32) {
	for _, id := range credits {
		if vc := n.vcOf(id); n.gauge[id].credits()+1 == n.roomToEnter[vc] && !n.isOwned(id) {
			n.outlet[n.portOf(id)].free |= 1 << vc
		}
	}
}

// receiveFlits counts them. One that finds its lane empty is a head to be routed, or follows its head.
func (n *network) receiveFlits(flits []int32) {
	firsts := countIn(n.gauge, flits, oneFlit)
	if len(firsts) == 0 {
		return
	}
	unrouted, heads := extend(&n.unrouted, len(firsts))
	ready, length := extend(&n.ready, len(firsts))
	for _, id := range firsts {
		out := n.lane[id].out
		unrouted[heads], ready[length] = id, requestOf(id, out)
		heads += oneIf(out == unallocated)
		length += oneIf(out >= 0) & oneIf(n.gauge[out&^(out>>31)].credits() > 0)
	}
	n.unrouted, n.ready = n.unrouted[:heads], n.ready[:length]
}

// eject delivers flits to endpoints that follow no protocol, and so take them at once.
// In their lanes, toGo counts the other way: the flits of the front packet that have come.
func (n *network) eject(flits []int32) {
	n.ejected += int64(len(flits))
	tails, length := 0, n.kinds[0].flits
	for _, id := range flits {
		n.returnCredit(id)
		n.gauge[id] += oneToGo
		flits[tails] = id
		tails += oneIf(n.gauge[id].toGo() == length)
	}
	for _, id := range flits[:tails] {
		n.gauge[id] -= n.kinds[0].toGo()
		n.retire(n.popPacket(&n.lane[id]))
	}
}

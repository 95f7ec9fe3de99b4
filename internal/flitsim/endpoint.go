package flitsim

// Endpoints under a protocol. Without one, an endpoint takes every flit at once, and none of this runs.
//
// An endpoint has an outbox for each kind of message. It starts to take a message only if the outbox of the next
// kind has a place, where the answer then stays until its tail is sent. Until then the message waits in the VC of the
// endpoint's link, and holds up all behind it. The outboxes share that link flit by flit, the later kinds first.

// answerPlaces lets an endpoint take one message while it sends the answer to another.
const answerPlaces = 2

// answerBox is the outbox of a kind of answer.
type answerBox struct {
	outbox
	// taken counts the places that are promised, and born the answers that are in them.
	taken, born int32
}

type exchange struct {
	// answers has the boxes of each endpoint together. It is nil without a protocol.
	answers []answerBox
	// requester has, for each packet that is an answer, the endpoint that began its transaction.
	requester []int32
	// taking lists the lanes to endpoints that have flits, and served is scratch for those that go to its end.
	taking, served []int32
}

func (n *network) openBoxes() {
	for e := range int32(len(n.source)) {
		for k := 1; k < len(n.kinds); k++ {
			n.answers = append(n.answers, answerBox{outbox: n.newOutbox(e, &n.kinds[k])})
		}
	}
}

func (n *network) answerBox(endpoint, kind int32) *answerBox {
	return &n.answers[int(endpoint)*(len(n.kinds)-1)+int(kind)-1]
}

func (n *network) outbox(endpoint, kind int32) *outbox {
	if kind == 0 {
		return &n.source[endpoint].outbox
	}
	return &n.answerBox(endpoint, kind).outbox
}

// boxFor returns the box of a packet's answer, or nil if it gets none.
func (n *network) boxFor(p *packet) *answerBox {
	if int(p.kind) == len(n.kinds)-1 {
		return nil
	}
	return n.answerBox(p.destination, p.kind+1)
}

// holdAtEndpoints puts arriving flits in their lanes.
func (n *network) holdAtEndpoints(flits []int32) {
	n.taking = append(n.taking, countIn(n.gauge, flits, oneFlit)...)
}

// takeFlits takes one from each lane whose front packet is admitted. Lanes are admitted in turn.
func (n *network) takeFlits() {
	taking, served := n.taking[:0], n.served[:0]
	for _, id := range n.taking {
		l := &n.lane[id]
		if l.out == unallocated && !n.admit(id) {
			taking = append(taking, id)
			continue
		}
		n.ejected += int64(oneIf(l.out == admitted))
		switch g := n.consume(id); {
		case g.toGo() == 0:
			n.takeTail(l)
			if g.flits() > 0 {
				served = append(served, id)
			}
		case g.flits() > 0:
			taking = append(taking, id)
		}
	}
	n.taking, n.served = append(taking, served...), served
}

// consume takes a flit out of the network, and returns the gauge of its lane.
func (n *network) consume(id int32) gauge {
	n.returnCredit(id)
	n.gauge[id] -= oneFlit + oneToGo
	return n.gauge[id]
}

func (n *network) admit(id int32) bool {
	l := &n.lane[id]
	p := &n.packet[l.front]
	if box := n.boxFor(p); box != nil {
		if box.taken >= answerPlaces {
			return false
		}
		box.taken++
	}
	l.out = admitted
	n.gauge[id] += n.kinds[p.kind].toGo()
	return true
}

// takeTail ends a lane's front packet. If that has an answer, it becomes the answer.
func (n *network) takeTail(l *lane) {
	dropped := l.out == discarding
	id := n.popPacket(l)
	if dropped {
		n.resend(id)
		return
	}
	p := &n.packet[id]
	box := n.boxFor(p)
	if box == nil {
		n.retire(id)
		return
	}
	n.record(p.born, n.now-p.born)
	if p.kind == 0 {
		n.requester = append(n.requester, make([]int32, len(n.packet)-len(n.requester))...)
		n.requester[id] = p.source
	}
	p.kind++
	p.source, p.born, p.moved = p.destination, n.now, n.now
	p.destination = n.sampler.Addressee(int(p.kind), len(n.kinds), n.requester[id], n.random)
	box.born++
	last := &box.queue
	for *last != none {
		last = &n.packet[*last].behind
	}
	*last = id
	n.wake(p.source, &n.source[p.source])
}

// sendMessage sends a flit of the latest kind that can go, and reports whether any answer is left to send.
func (n *network) sendMessage(e int32, s *source) (answering bool) {
	sent := false
	for k := int32(len(n.kinds)) - 1; k > 0; k-- {
		box := n.answerBox(e, k)
		if box.born == 0 {
			continue
		}
		if !sent && n.canSend(e, k, &box.outbox) {
			sent = true
			n.sendFlit(&box.outbox, &n.kinds[k])
			if box.packet == none {
				box.taken--
				box.born--
			}
		}
		answering = answering || box.born > 0
	}
	if !sent && s.isDue(n.now) && n.canSend(e, 0, &s.outbox) {
		n.sendFlit(&s.outbox, &n.kinds[0])
	}
	return answering
}

// canSend reports whether an outbox that has a packet has a credit for it. It opens the packet if need be.
func (n *network) canSend(e, kind int32, box *outbox) bool {
	if box.packet != none {
		return n.gauge[box.lane].credits() > 0
	}
	return !n.isLaneShared(e, box) && n.openPacket(e, box, &n.kinds[kind])
}

// isLaneShared reports whether another kind is being sent into a box's VC. Their flits must not mix.
func (n *network) isLaneShared(e int32, box *outbox) bool {
	if n.VCs >= len(n.kinds) {
		return false
	}
	for kind := range int32(len(n.kinds)) {
		if rival := n.outbox(e, kind); rival.packet != none && rival.lane == box.lane {
			return true
		}
	}
	return false
}

// searchAnswer is search for a lane to an endpoint, whose front packet is not admitted.
func (n *network) searchAnswer(v *visit, l *lane) int32 {
	p := &n.packet[l.front]
	box := n.boxFor(p)
	if box == nil || box.born < answerPlaces {
		return live
	}
	entry := n.firstEntry + p.destination
	if box.packet != none {
		return n.searchVCs(v, entry, 1<<n.vcOf(box.lane), 1)
	}
	answer := &n.kinds[p.kind+1]
	return n.searchVCs(v, entry, answer.vcs, answer.roomToStart)
}

package flitsim

// Sources. Each cycle an endpoint makes a packet with a fixed probability, so
// the gaps between packets are geometric and are drawn outright. A source's queue
// is not stored: it is the births from its next one up to now.

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"toposweep/internal/routing"
)

// never is a birth after the end of any run.
const never = math.MaxInt32

// outbox sends one kind of message from one endpoint.
type outbox struct {
	// packet is being sent into lane, or is none. lane is otherwise the last one used.
	packet, lane, sent int32
	// queue lists the packets that wait: those that were dropped, and answers.
	queue int32
}

func (n *network) newOutbox(e int32, k *kind) outbox {
	return outbox{packet: none, queue: none, lane: n.firstLane(n.firstEntry+e) + k.firstVC}
}

type source struct {
	// birth is the cycle of the next packet that has not been started.
	birth int32
	outbox
	// place is where its packets start in the routeCache.
	place int32
	// later links the sources of one calendar entry.
	later            int32
	awake, scheduled bool
	// gapScale turns an exponential variate into a gap.
	gapScale float64
}

// isDue reports whether a source has a packet to send.
func (s *source) isDue(now int32) bool { return s.packet != none || s.queue != none || s.birth <= now }

type injection struct {
	source []source
	// births draws the packets, apart from the routing's choices.
	births *rand.Rand
	// No packet is born from the cycle silence on.
	silence int32
	// awake lists the sources that have a packet. The others are in calendar, by their birth's low bits.
	awake, calendar []int32
}

func (n *network) startSources(births *rand.Rand, load float64) {
	n.births, n.silence = births, never
	n.source = make([]source, len(n.rates))
	n.calendar = make([]int32, 1<<bits.Len(uint(max(1023, len(n.source)))))
	for i := range n.calendar {
		n.calendar[i] = none
	}
	for e, rate := range n.rates {
		s := &n.source[e]
		*s = source{birth: never, outbox: n.newOutbox(int32(e), &n.kinds[0]), place: n.routes.place(routing.Start(n.Graph.SendAt[e], 0))}
		if chance := min(1, load*rate/float64(n.transactionFlits)); chance > 0 {
			s.gapScale = -1 / math.Log1p(-chance)
			s.birth = n.birthAfter(-1, s)
			n.schedule(int32(e), s)
		}
	}
}

func (n *network) birthAfter(cycle int32, s *source) int32 {
	birth := float64(cycle+1) + float64(n.births.ExpFloat64()*s.gapScale)
	if birth < float64(n.silence) {
		return int32(birth)
	}
	return never
}

func (n *network) schedule(e int32, s *source) {
	if !s.scheduled && s.birth != never {
		first := &n.calendar[int(s.birth)&(len(n.calendar)-1)]
		s.scheduled, s.later, *first = true, *first, e
	}
}

func (n *network) wake(e int32, s *source) {
	if !s.awake {
		s.awake = true
		n.awake = append(n.awake, e)
	}
}

// inject lets each source that has a flit and a credit send one.
func (n *network) inject() {
	for link := &n.calendar[int(n.now)&(len(n.calendar)-1)]; *link != none; {
		e := *link
		if s := &n.source[e]; s.birth > n.now {
			link = &s.later
		} else {
			*link, s.scheduled = s.later, false
			n.wake(e, s)
		}
	}
	kept, first := 0, &n.kinds[0]
	for _, e := range n.awake {
		s, answering := &n.source[e], false
		if n.answers != nil {
			answering = n.sendMessage(e, s)
		} else if s.packet != none && n.gauge[s.lane].credits() > 0 || s.packet == none && n.openPacket(e, &s.outbox, first) {
			n.sendFlit(&s.outbox, first)
		}
		if !s.isDue(n.now) && !answering {
			s.awake = false
			n.schedule(e, s)
			continue
		}
		n.awake[kept] = e
		kept++
	}
	n.awake = n.awake[:kept]
}

// openPacket starts the first packet of a queue, or else a new one, in the next VC that has room, if one has.
func (n *network) openPacket(e int32, box *outbox, k *kind) bool {
	first, id := n.firstLane(n.firstEntry+e), box.lane
	for {
		if id++; id-first == k.endVC {
			id = first + k.firstVC
		}
		if n.gauge[id].credits() >= k.roomToStart {
			break
		}
		if id == box.lane {
			return false
		}
	}
	box.lane, box.sent = id, 0
	if box.packet = box.queue; box.packet != none {
		box.queue = n.packet[box.packet].behind
	} else {
		box.packet = n.newPacket(e, &n.source[e])
	}
	p := &n.packet[box.packet]
	p.route = routing.Start(n.Graph.SendAt[e], 0)
	p.place, p.target, p.exit = n.source[e].place, n.targetOf(p.destination), n.exitTo(p.destination)
	p.hops, p.behind = 0, none
	n.pushPacket(id, box.packet)
	return true
}

func (n *network) newPacket(e int32, s *source) int32 {
	id := n.unused
	if id == none {
		id = int32(len(n.packet))
		n.packet = append(n.packet, packet{behind: none})
	}
	p := &n.packet[id]
	n.unused = p.behind
	p.source, p.destination, p.born, p.kind = e, n.sampler.Addressee(0, len(n.kinds), e, n.births), s.birth, 0
	s.birth = n.birthAfter(s.birth, s)
	return id
}

func (n *network) sendFlit(box *outbox, k *kind) {
	n.gauge[box.lane] -= oneCredit
	entry := &n.port[n.portOf(box.lane)]
	entry.carried++
	post(n.wheel, n.slot(1, flitList)+entry.lag, box.lane)
	if box.sent++; box.sent == k.flits {
		box.packet = none
	}
}

// resend puts a dropped packet first in its source's queue.
func (n *network) resend(id int32) {
	p := &n.packet[id]
	box := n.outbox(p.source, p.kind)
	p.behind, box.queue = box.queue, id
	if p.kind > 0 {
		answers := n.answerBox(p.source, p.kind)
		answers.taken++
		answers.born++
	}
	n.wake(p.source, &n.source[p.source])
}

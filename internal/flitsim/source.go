package flitsim

// Sources. Each cycle an endpoint makes a packet with a fixed probability, so
// the gaps between packets are geometric and are drawn outright. A source's queue
// is not stored: it is the births from its next one up to now.

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// never is a birth after the end of any run.
const never = math.MaxInt32

type source struct {
	// birth is the cycle of the next packet that has not been started.
	birth int32
	// packet is being sent into lane, or is none. lane is otherwise the last one used.
	packet, lane, sent int32
	// resend lists the packets that were dropped.
	resend int32
	// later links the sources of one calendar entry.
	later            int32
	awake, scheduled bool
	// gapScale turns an exponential variate into a gap.
	gapScale float64
}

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
		*s = source{birth: never, packet: none, resend: none, lane: n.firstLane(n.firstEntry + int32(e))}
		if chance := min(1, load*rate/float64(n.PacketFlits)); chance > 0 {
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
	kept := 0
	for _, e := range n.awake {
		s := &n.source[e]
		if s.packet != none && n.lane[s.lane].credits > 0 || s.packet == none && n.openPacket(e, s) {
			n.sendFlit(s)
		}
		if s.packet == none && s.resend == none && s.birth > n.now {
			s.awake = false
			n.schedule(e, s)
			continue
		}
		n.awake[kept] = e
		kept++
	}
	n.awake = n.awake[:kept]
}

// openPacket starts the source's next packet, in the next VC that has room, if one has.
func (n *network) openPacket(e int32, s *source) bool {
	room := int32(1)
	if n.Switching != Wormhole {
		room = int32(n.PacketFlits)
	}
	first, id := n.firstLane(n.firstEntry+e), s.lane
	for {
		if id++; int(id-first) == n.VCs {
			id = first
		}
		if n.lane[id].credits >= room {
			break
		}
		if id == s.lane {
			return false
		}
	}
	s.lane, s.sent = id, 0
	if s.packet = s.resend; s.packet != none {
		s.resend = n.packet[s.packet].behind
	} else {
		s.packet = n.newPacket(e, s)
	}
	p := &n.packet[s.packet]
	p.at, p.moved, p.hops, p.behind = id, n.now, 0, none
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
	p.source, p.destination, p.born = e, n.sampler.Destination(e, n.births), s.birth
	s.birth = n.birthAfter(s.birth, s)
	return id
}

func (n *network) sendFlit(s *source) {
	n.lane[s.lane].credits--
	entry := &n.port[n.portOf(s.lane)]
	entry.carried++
	due := n.after(1 + entry.delay)
	due.flits = append(due.flits, flit{s.lane, s.packet, s.sent})
	if s.sent++; int(s.sent) == n.PacketFlits {
		s.packet = none
	}
}

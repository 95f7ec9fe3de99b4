// Traffic under a protocol. A load of 1 is a link's worth of flits for each requester, those of its requests and
// of all their answers together. Without a protocol there is one kind of message, and all of this comes to the same.

package study

import (
	"slices"
	"strconv"

	"toposweep/costmodel"
	"toposweep/internal/demand"
	"toposweep/internal/protocol"
	"toposweep/internal/routing"
	"toposweep/internal/timing"
	"toposweep/internal/traffic"
)

// Messages returns a chain's kinds, with their lengths in a technology.
func Messages(chain protocol.Chain, technology costmodel.Technology) protocol.Messages {
	return chain.Messages(timing.Of(technology).PacketFlits, technology.LinkBits())
}

// Requests leaves out of a pattern any answers that a protocol sends itself.
func Requests(pattern demand.Pattern, chain protocol.Chain) demand.Pattern {
	if chain.IsNone() {
		return pattern
	}
	return pattern.AsRequests()
}

// Holding returns the technology in which to price buffers. If those must hold a whole packet, that is the longest message.
func Holding(technology costmodel.Technology, messages protocol.Messages) (costmodel.Technology, error) {
	model, longest := timing.Of(technology), messages.Longest().Flits
	if model.Switching == timing.Wormhole || longest == model.PacketFlits {
		return technology, nil
	}
	return technology.With("packet_bits", strconv.Itoa(longest*technology.LinkBits()))
}

// Port is the buffers of a port, with the kinds of message that share them.
type Port struct {
	VCs, BufferFlits int
	Chain            protocol.Chain
	Messages         protocol.Messages
}

// VCsOf counts those of one kind.
func (p Port) VCsOf(kind int) int {
	_, count := p.Chain.VCs(kind, p.VCs)
	return count
}

// least turns a limit on one kind of packet into that on a mix whose kinds all take the same links. Each kind has its own VCs to fit in.
func (p Port) least(limit func(vcs, bufferFlits int) float64) float64 {
	least := limit(p.VCs, p.BufferFlits)
	for kind := range p.Messages {
		least = min(least, limit(p.VCsOf(kind), p.BufferFlits)/p.Messages.Share(kind))
	}
	return least
}

// Loads has the load of each kind of message, as if it were all of the traffic.
type Loads []*traffic.Load

// Loads measures them, given the pattern of the requests.
func (s *Study) Loads(r routing.Routing, requests demand.Pattern, kinds int) (Loads, error) {
	if kinds == 1 || requests.Name() == demand.Uniform.Name() {
		load, err := s.Load(r, requests)
		return slices.Repeat(Loads{load}, kinds), err
	}
	attack, err := s.Attack(r, requests, kinds)
	loads := make(Loads, kinds)
	for kind := 0; kind < kinds && err == nil; kind++ {
		loads[kind], err = s.Load(r, attack.Pattern.Message(kind, kinds))
	}
	return loads, err
}

// Sum returns the load of all kinds together.
func (s *Study) Sum(loads Loads, messages protocol.Messages) *traffic.Load {
	return traffic.Sum(s.Graph, loads, messages.Share)
}

// Flows is all kinds of message on a floor, together and each alone.
type Flows struct {
	timing.Flow
	kinds []timing.Flow
}

// On puts the loads and their sum on a floor.
func (l Loads) On(wires *timing.Wires, sum *traffic.Load) Flows {
	flows := Flows{Flow: Carry(wires, sum)}
	for _, load := range l {
		flow := flows.Flow
		if load != sum {
			flow = Carry(wires, load)
		}
		flows.kinds = append(flows.kinds, flow)
	}
	return flows
}

// Limit is the load at which some link is full, or the VCs of some kind on it are.
func (f Flows) Limit(p Port) float64 { return f.LimitInOneClass(p, 1) }

// LimitInOneClass is Limit if each kind's packets on a channel all keep to one of so many classes, and so to its VCs.
func (f Flows) LimitInOneClass(p Port, classes int) float64 {
	usable := func(vcs int) int { return (vcs + classes - 1) / classes }
	limit := f.Flow.Limit(usable(p.VCs), p.BufferFlits)
	for kind, flow := range f.kinds {
		limit = min(limit, flow.Limit(usable(p.VCsOf(kind)), p.BufferFlits)/p.Messages.Share(kind))
	}
	return limit
}

// Throughput is Limit, up to a link's rate.
func (f Flows) Throughput(p Port) float64 { return min(1, f.Limit(p)) }

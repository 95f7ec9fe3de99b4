package collective

import (
	"toposweep/internal/routing"
	"toposweep/internal/traffic"
)

// LinkKind says what sort of link holds a collective back.
type LinkKind uint8

// The kinds of link.
const (
	// NoLink limits a group of one rank.
	NoLink LinkKind = iota
	// Sending and Receiving are the two directions of an endpoint's own link.
	Sending
	Receiving
	// InDomain is an endpoint's link to its domain.
	InDomain
	// BetweenRouters is a channel.
	BetweenRouters
	// Medium is a bus.
	Medium
)

// Link is an endpoint's link, or a channel of one rail network.
type Link struct {
	Kind LinkKind
	// Index is the endpoint or the channel.
	Index int32
	Rail  int
}

// strain is what a pattern asks of the fabric.
type strain struct {
	// secondsPerByte is what the fullest link needs for each byte of the volume.
	secondsPerByte float64
	fullest        Link
	// onChannels is the same for the fullest channel, and elsewhere for the fullest of the other links.
	onChannels, elsewhere float64
	// delay is the mean time that the head of a flow takes through the network, in seconds.
	delay float64
	// crosses says that some flow enters the network, and relayed that one crosses its domain first.
	crosses, relayed bool
	// routed says that the channels are counted, and sampled that their loads are not exact.
	routed, sampled bool
}

// rounding is the share by which a time must be longer than another to count as longer.
const rounding = 1e-9

// weigh keeps the fullest link. Of equally full ones, that is the first.
func (s *strain) weigh(secondsPerByte float64, link Link) {
	if secondsPerByte > s.secondsPerByte*(1+rounding) {
		s.secondsPerByte, s.fullest = secondsPerByte, link
	}
}

// atEndpoints returns the strain on all but the channels, which needs no routing.
func (f *flows) atEndpoints() *strain {
	s := &strain{crosses: f.offered > 0, relayed: f.relayed, routed: f.offered == 0}
	for e, rate := range f.endpointRate {
		s.weigh(f.sent[e]/rate, Link{Sending, int32(e), e % len(f.rails)})
		s.weigh(f.received[e]/rate, Link{Receiving, int32(e), e % len(f.rails)})
	}
	if f.Domain > 1 {
		rate := f.domainRate()
		for e, sent := range f.sentInDomain {
			s.weigh(max(sent, f.receivedInDomain[e])/rate, Link{Kind: InDomain, Index: int32(e)})
		}
	}
	if f.g.Medium {
		s.weigh(f.offered/f.endpointRate[0], Link{Kind: Medium})
	}
	s.elsewhere = s.secondsPerByte
	return s
}

// route returns the whole strain, given that at the endpoints. A detour that is optional is taken only where a channel is the limit.
func (f *flows) route(s strain) (*strain, error) {
	if detour := f.routing.Traits().Detour; detour != nil && detour.Optional {
		direct, err := f.routeBy(detour.Leg, s)
		if err != nil || direct.fullest.Kind != BetweenRouters {
			return direct, err
		}
	}
	return f.routeBy(f.routing, s)
}

func (f *flows) routeBy(r routing.Routing, s strain) (*strain, error) {
	var channels strain
	var hashed collisions
	// Each rail network adds its flows' share to the latency of a packet that makes no hop.
	noHopNs := f.wires.Carry(nil, 0, 0).LatencyNs()
	nanoseconds := noHopNs
	for rail, listed := range f.rails {
		d, terms := f.demandOf(listed)
		if d == nil {
			continue
		}
		loads, exact, err := traffic.Carry(f.budget, f.g, r, terms...)
		if err != nil {
			return nil, err
		}
		s.sampled = s.sampled || !exact
		for c, load := range loads {
			channels.weigh(load/f.channelRate[c], Link{BetweenRouters, int32(c), rail})
		}
		nanoseconds += f.wires.Carry(loads, 0, f.offered).LatencyNs() - noHopNs
		if f.Hashed {
			// Where flows differ in size, a byte is on average in one of this size.
			flowSize := f.squares / f.offered / float64(f.Flows)
			hashed.add(f.Fabric, rail, loads, f.splitsOf(d), flowSize)
		}
	}
	s.weigh(channels.secondsPerByte, channels.fullest)
	s.weigh(hashed.fullest(s.secondsPerByte))
	s.onChannels = channels.secondsPerByte
	if s.fullest.Kind == BetweenRouters {
		s.onChannels = s.secondsPerByte
	}
	s.delay = float64(nanoseconds*secondsPerNs) - f.packetSeconds()
	s.routed = true
	return &s, nil
}

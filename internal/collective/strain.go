package collective

import "toposweep/internal/routing"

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

// unrouted returns the strain on all but the channels.
func (t *Team) unrouted(p pattern) *strain {
	s, known := t.atEndpoints[p.name]
	if !known {
		s = t.gather(p).endpointStrain()
		t.atEndpoints[p.name] = s
	}
	return &s
}

func (f *flows) endpointStrain() strain {
	s := strain{crosses: f.offered > 0, relayed: f.relayed, routed: f.offered == 0}
	for e, rate := range f.endpointRate {
		rail := int(modulo(int32(e), len(f.rails)))
		s.weigh(f.sent[e]/rate, Link{Sending, int32(e), rail})
		s.weigh(f.received[e]/rate, Link{Receiving, int32(e), rail})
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

// route returns the whole strain. A detour that is optional is taken only where a channel is the limit.
func (t *Team) route(p pattern) (*strain, error) {
	if detour := t.routing.Traits().Detour; detour != nil && detour.Optional {
		direct, err := t.routeBy(detour.Leg, p)
		if err != nil || direct.fullest.Kind != BetweenRouters {
			return direct, err
		}
	}
	return t.routeBy(t.routing, p)
}

func (t *Team) routeBy(r routing.Routing, p pattern) (*strain, error) {
	key := routedPattern{r, p.name}
	channels := t.onChannels[key]
	if channels == nil || t.Hashed && channels.hashed == nil {
		mayHash := t.memo.WillHash && r.Traits().Detour == nil
		var err error
		if channels, err = t.gather(p).carry(r, t.Hashed || mayHash); err != nil {
			return nil, err
		}
		t.onChannels[key] = channels
	}
	s := t.unrouted(p)
	s.weigh(channels.secondsPerByte, channels.fullest)
	if t.Hashed {
		s.weigh(channels.hashed.fullest(s.secondsPerByte, t.Flows))
	}
	s.onChannels = channels.secondsPerByte
	if s.fullest.Kind == BetweenRouters {
		s.onChannels = s.secondsPerByte
	}
	s.delay, s.sampled, s.routed = channels.delay, channels.sampled, true
	return s, nil
}

// channelStrain is the strain on the channels alone, with spraying.
type channelStrain struct {
	strain
	// hashed is nil unless it was asked for.
	hashed *collisions
}

// carry routes the flows. Of rail networks that carry the same, it routes one.
func (f *flows) carry(r routing.Routing, hashed bool) (*channelStrain, error) {
	s := &channelStrain{}
	if hashed {
		s.hashed = &collisions{}
	}
	// Each rail network adds its flows' share to the latency of a packet that makes no hop.
	noHopNs := f.wires.Carry(nil, 0, 0).LatencyNs()
	nanoseconds := noHopNs
	for rail, copies := 0, 0; rail < len(f.rails); rail += copies {
		copies = 1
		for !r.Traits().ByEndpoint && rail+copies < len(f.rails) && f.carrySame(f.rails[rail], f.rails[rail+copies]) {
			copies++
		}
		d, terms := f.demandOf(f.rails[rail])
		if d == nil {
			continue
		}
		loads, exact, err := f.memo.carrier.Carry(f.budget, f.g, r, terms...)
		if err != nil {
			return nil, err
		}
		s.sampled = s.sampled || !exact
		for c, load := range loads {
			s.weigh(load/f.channelRate[c], Link{BetweenRouters, int32(c), rail})
		}
		nanoseconds += float64(float64(copies) * (f.wires.Carry(loads, 0, f.offered).LatencyNs() - noHopNs))
		if hashed {
			// Where flows differ in size, a byte is on average in one of this size.
			flowSize := f.squares / f.offered
			s.hashed.add(f.Fabric, rail, copies, loads, f.splitsOf(r, d), flowSize)
		}
	}
	s.delay = float64(nanoseconds*secondsPerNs) - f.packetSeconds()
	return s, nil
}

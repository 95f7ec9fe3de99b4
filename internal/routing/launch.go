package routing

import (
	"math/rand/v2"

	"toposweep/internal/depgraph"
	"toposweep/internal/graph"
)

// Start returns a packet at its source, bound straight for its destination.
func Start(source int32, phase int) Packet {
	return Packet{Router: source, Via: None, Class: None, Phase: uint16(phase)}
}

// Launch draws a new packet: its phase, and its detour if the routing has one.
// Where the detour is Optional, the other candidate is Start(source, 0).
func Launch(r Routing, source, destination int32, random *rand.Rand) Packet {
	traits := r.Traits()
	packet := Start(source, 0)
	if traits.Starts > 1 {
		packet.Phase = uint16(random.IntN(traits.Starts))
	}
	if detour := traits.Detour; detour != nil {
		if n := detour.Choices(source, destination); n > 0 {
			packet.Via = detour.Via(source, destination, random.IntN(n))
		}
	}
	return packet
}

var anyEndpoint = []int32{0}

// Endpoints lists those to Address a destination with:
// its endpoints if the routing is ByEndpoint, and otherwise any one value.
func (t *Traits) Endpoints(g *graph.Graph, destination int32) []int32 {
	if !t.ByEndpoint {
		return anyEndpoint
	}
	type key struct{}
	return graph.Derived(g, key{}, func() depgraph.Rows {
		return depgraph.Gather(g.Routers(), func(add func(router, endpoint int32)) {
			for endpoint, router := range g.ReceiveAt {
				add(router, int32(endpoint))
			}
		})
	}).Of(destination)
}

// Launches appends every packet that may set out from one router for another, or for itself.
// It leaves out those that have arrived already.
func (t *Traits) Launches(packets []Packet, source, destination int32) []Packet {
	add := func(via int32) {
		for phase := range t.Starts {
			packet := Start(source, phase)
			packet.Via = via
			if !packet.Arrived(destination) {
				packets = append(packets, packet)
			}
		}
	}
	if t.Detour == nil || t.Detour.Direct(source, destination) {
		add(None)
	}
	if source == destination && t.RoundTrip != nil && t.RoundTrip(source) {
		add(destination)
	}
	if t.Detour == nil {
		return packets
	}
	for choice := range t.Detour.Choices(source, destination) {
		if via := t.Detour.Via(source, destination, choice); via != None {
			add(via)
		}
	}
	return packets
}

// Package routing says where a packet may go next. The deadlock checker, the
// channel load and the simulator all run the one function Next:
//
//	packet := routing.Launch(r, source, destination, random)
//	for !packet.Arrived(destination) {
//		r.Aim(&goal, packet.Target(destination)) // or take it from kept goals
//		hops = r.Next(hops[:0], packet, &goal)
//		packet = choose(hops).Packet
//	}
//
// A routing puts each hop in a class, and Deal maps classes to virtual channels.
// Most routings are made from the parts that parts.go lists, which the engines know faster ways to handle.
package routing

import "toposweep/internal/graph"

// Routing is one rule on one network. It is safe for concurrent use.
type Routing interface {
	Traits() Traits
	// Aim prepares goal for one router, and reuses the memory that goal has. It
	// takes one search of the network if Traits.Searches, and no time otherwise.
	Aim(goal *Goal, router int32)
	// Next appends the hops open to a packet that has not arrived, given the
	// goal aimed at its Target. It allocates nothing if hops has room. It
	// appends none where there is no route, and a user's table may also loop.
	Next(hops []Hop, at Packet, goal *Goal) []Hop
}

// None is the Class of a packet at its source, and the Via of one that heads
// for its destination.
const None = -1

// Packet is where a packet is, and all that it remembers.
type Packet struct {
	Router int32
	// Via is the router to visit first, or None. The hop that gets there clears it.
	Via int32
	// Class is that of the hop that brought the packet here.
	Class int32
	// Phase is below Traits.Phases.
	Phase uint16
	// Note is what else the routing remembers.
	Note uint16
}

// Target returns the router that the packet heads for now.
func (p Packet) Target(destination int32) int32 {
	if p.Via != None {
		return p.Via
	}
	return destination
}

// Arrived reports whether the packet leaves the network here.
func (p Packet) Arrived(destination int32) bool { return p.Via == None && p.Router == destination }

// Hop is one choice: a channel, and the packet at its far end, whose Class is the hop's.
type Hop struct {
	Channel int32
	// Weight is the hop's share of the flow, against the sum over all choices.
	// An escape hop has 0: it is for when every other is blocked.
	Weight int32
	Packet
}

// Alike reports whether two hops differ in nothing but their class and weight. Next lists such hops together.
func (h Hop) Alike(other Hop) bool {
	other.Class = h.Class
	return h.Channel == other.Channel && h.Packet == other.Packet
}

// Traits is the rest of a routing's definition: how packets start, and how they choose
// among hops. Nothing here is a promise about Next that a proof or a load relies on.
type Traits struct {
	Name string
	// Classes is the number of classes, or 0 where they have no bound.
	Classes int
	// NamesVCs says that the classes are VCs by number, which share one only if there are too few.
	NamesVCs bool
	// Phases is the number of phases. A packet starts in one of the first
	// Starts, each equally likely. Both are at least 1.
	Phases, Starts int
	// Adaptive says that a packet takes whichever of its choices is free.
	// Otherwise it draws one by weight, and waits for that one or any that is Alike.
	Adaptive bool
	// Escape says that VCs are dealt for an adaptive top class, with an escape below it.
	Escape bool
	// ByEndpoint says that Next may ask for Goal.Endpoint, so that packets for two
	// endpoints of one router may take different routes. There is then no Detour.
	ByEndpoint bool
	// Searches says that a Goal holds a table with an entry for each router.
	Searches bool
	// Detour is nil unless packets go by way of somewhere else.
	Detour *Detour
	// RoundTrip, if set, reports whether a packet that a router addresses to itself may
	// enter the network. Such a packet starts with that router as its Via.
	RoundTrip func(router int32) bool
}

// appendHops appends a hop for each channel from one router to after.Router.
func appendHops(hops []Hop, g *graph.Graph, from int32, after Packet, weight int32) []Hop {
	for channel, end := g.Between(from, after.Router); channel < end; channel++ {
		hops = append(hops, Hop{Channel: channel, Weight: weight, Packet: after})
	}
	return hops
}

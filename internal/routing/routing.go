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
package routing

import (
	"math/rand/v2"

	"toposweep/internal/graph"
)

// Routing is one rule on one network. It is safe for concurrent use.
type Routing interface {
	Traits() Traits
	// Respects says whether an automorphism maps the routing onto itself: its
	// channels, phases and weights (paths), and its whole packets too (classes).
	Respects(symmetry graph.Symmetry) (paths, classes bool)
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

// Packet is where a packet is, and all that it remembers. The channels open to
// it depend on Router, Via and Phase alone, so a caller that ignores classes
// may make one with Start at any router and in any phase.
type Packet struct {
	Router int32
	// Via is the router to visit first, or None. The hop that gets there clears it.
	Via int32
	// Class is that of the hop that brought the packet here.
	Class int32
	// Phase is below Traits.Phases.
	Phase uint8
	// Note is what else the routing remembers in order to pick classes.
	Note uint8
}

// Start returns a packet at its source, bound straight for its destination.
func Start(source int32, phase int) Packet {
	return Packet{Router: source, Via: None, Class: None, Phase: uint8(phase)}
}

// Launch draws a new packet: its phase, and its detour if the routing has one.
// Where the detour is Optional, the other candidate is Start(source, 0).
func Launch(r Routing, source, destination int32, random *rand.Rand) Packet {
	traits := r.Traits()
	packet := Start(source, 0)
	if traits.Starts > 1 {
		packet.Phase = uint8(random.IntN(traits.Starts))
	}
	if detour := traits.Detour; detour != nil {
		if n := detour.Choices(source, destination); n > 0 {
			packet.Via = detour.Via(source, destination, random.IntN(n))
		}
	}
	return packet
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

// Paths names the rules that have shortcuts for their load.
type Paths uint8

// The kinds of path.
const (
	// OtherPaths are known only through Next.
	OtherPaths Paths = iota
	// EveryShortestHop splits evenly over all channels that lead one step nearer.
	EveryShortestHop
	// DimensionOrder finishes a grid's dimension 0, then 1 and so on, each the
	// shorter way. It splits evenly at a tie and over parallel links.
	DimensionOrder
	// CutDimensionOrder is DimensionOrder, but no packet goes straight through coordinate 0 of a ring.
	CutDimensionOrder
	// BothDimensionOrders sends half of the flow in DimensionOrder, and half from the highest dimension down.
	BothDimensionOrders
	// LocalGlobalLocal splits evenly over all links between two groups.
	LocalGlobalLocal
	// UpThenDown is a Climbing routing.
	UpThenDown
)

// Traits is what engines need to know of a routing beyond Next.
type Traits struct {
	Name string
	// Classes is the number of classes, or 0 where a hop's class is its number.
	Classes int
	// Phases is the number of phases. A packet starts in one of the first
	// Starts, each equally likely. Both are at least 1.
	Phases, Starts int
	// Adaptive says that a packet takes whichever of its choices is free.
	// Otherwise it draws one by weight, and waits for that one.
	Adaptive bool
	// Escape says that the top class is adaptive, and those below it are its escape.
	Escape bool
	// AxisByAxis says that a packet on a grid finishes one axis before the next,
	// in an order that its phase fixes, and that its hops along an axis depend on
	// no other coordinate. With an Escape, adaptive hops may be along any axis
	// that is not finished.
	AxisByAxis bool
	// ByEndpoint says that Next reads Goal.Endpoint, so that packets for two
	// endpoints of one router may take different routes. There is then no Detour.
	ByEndpoint bool
	// Searches says that a Goal holds a table with an entry for each router.
	Searches bool
	Paths    Paths
	// Detour is nil unless packets go by way of somewhere else.
	Detour *Detour
}

// appendHops appends a hop for each channel from one router to after.Router.
func appendHops(hops []Hop, g *graph.Graph, from int32, after Packet, weight int32) []Hop {
	for channel, end := g.Between(from, after.Router); channel < end; channel++ {
		hops = append(hops, Hop{Channel: channel, Weight: weight, Packet: after})
	}
	return hops
}

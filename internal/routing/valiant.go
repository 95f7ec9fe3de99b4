package routing

import (
	"slices"

	"toposweep/internal/graph"
)

var (
	anywhere = Spec{needs: "any network", applies: anyNetwork}

	valiantSpec = detourSpec("valiant", "by way of a random router with endpoints, or of a random third group in a dragonfly",
		anywhere, detourRule{byGroup: true})
	ugalSpec = detourSpec("ugal", "the direct route or Valiant's, chosen at the source",
		anywhere, detourRule{optional: true, byGroup: true})
	valiantRouterSpec = detourSpec("valiant-router", "by way of a random router with endpoints, in any group",
		lglSpec, detourRule{})
	ugalRouterSpec = detourSpec("ugal-router", "the direct route or that of valiant-router, chosen at the source",
		lglSpec, detourRule{optional: true})
)

// detourSpec names a variant of Valiant's routing, which applies wherever another routing does.
func detourSpec(name, summary string, where Spec, rule detourRule) Spec {
	return Spec{
		name: name, summary: summary, needs: where.needs, applies: where.applies, detour: &rule,
		build: func(g *graph.Graph, _ site) (Routing, error) { return newValiant(g, name, rule) },
	}
}

// detourRule tells the variants of Valiant's routing apart.
type detourRule struct {
	// optional lets the source take the direct route.
	optional bool
	// byGroup ends a dragonfly's first leg where it enters a third group.
	byGroup bool
}

// Detour describes routes of two legs. Each leg takes the channels that Leg
// gives a packet which starts, in phase 0, where the leg does.
type Detour struct {
	// Leg is the network's usual routing. It alone is the direct route.
	Leg Routing
	// Optional says that the source chooses between the detour and the direct route.
	Optional bool
	// Routers lists, ascending, the routers that both send and receive. Unless
	// GroupSize is set, each is equally likely as the first leg's end, the source
	// and the destination too, even if those are one router. Where there is
	// none, as in a multistage network, packets go directly.
	Routers []int32
	// GroupSize is set where a dragonfly's detours go by group. The first leg then heads for any group but
	// the source's and the destination's, and ends at the router where it enters
	// that group. Packets go directly within one group, or if there is no third.
	GroupSize int32
	// Fresh is the second leg's first class: the first leg has Leg's classes, and
	// the second has them again above those. It is 0 where Leg's own count goes on.
	Fresh int32

	groups int32
}

// Choices returns the number of equally likely detours, 0 if packets go directly.
func (d *Detour) Choices(source, destination int32) int {
	switch {
	case d.GroupSize == 0:
		return len(d.Routers)
	case source/d.GroupSize == destination/d.GroupSize:
		return 0
	}
	return int(d.groups - 2)
}

// Via returns a new packet's Via for one of the Choices.
func (d *Detour) Via(source, destination int32, choice int) int32 {
	if d.GroupSize == 0 {
		if d.Routers[choice] == source {
			return None
		}
		return d.Routers[choice]
	}
	group, a, b := int32(choice), source/d.GroupSize, destination/d.GroupSize
	if group >= min(a, b) {
		group++
	}
	if group >= max(a, b) {
		group++
	}
	return group * d.GroupSize
}

// Vias returns every Via that a packet may have, ascending.
func (d *Detour) Vias() []int32 {
	if d.GroupSize == 0 {
		return d.Routers
	}
	var vias []int32
	for group := int32(0); d.groups > 2 && group < d.groups; group++ {
		vias = append(vias, group*d.GroupSize)
	}
	return vias
}

// Leaves reports whether a packet may set out from source for one of the Vias.
func (d *Detour) Leaves(source, via int32) bool {
	size := max(1, d.GroupSize)
	return source/size != via/size
}

// GoesOn reports whether a packet that Leaves source for via may be bound for destination.
func (d *Detour) GoesOn(source, via, destination int32) bool {
	return d.GroupSize == 0 || d.Leaves(source, destination) && d.Leaves(via, destination)
}

// Direct reports whether a packet may start without a Via.
func (d *Detour) Direct(source, destination int32) bool {
	if d.Optional || d.Choices(source, destination) == 0 {
		return true
	}
	_, ownVia := slices.BinarySearch(d.Routers, source)
	return d.GroupSize == 0 && ownVia
}

// Valiant is the routing that takes a Detour, with each leg by another routing (Valiant and Brebner, 1981).
type Valiant struct {
	Detour
	traits Traits
}

func newValiant(g *graph.Graph, name string, rule detourRule) (Routing, error) {
	leg, err := usual(&g.Traits).on(g, site{})
	if err != nil {
		return nil, err
	}
	v := &Valiant{Detour: Detour{Leg: leg, Optional: rule.optional}, traits: leg.Traits()}
	v.traits.Name, v.traits.Detour = name, &v.Detour
	for router := range int32(g.Routers()) {
		if g.Senders[router] > 0 && g.Receivers[router] > 0 {
			v.Routers = append(v.Routers, router)
		}
	}
	if groups := g.Groups; rule.byGroup && groups != nil && groups.Leaves == 0 {
		v.GroupSize, v.groups = int32(groups.Size), int32(groups.Count)
		v.traits.Classes++
	} else {
		v.Fresh = int32(v.traits.Classes)
		v.traits.Classes *= 2
	}
	return v, nil
}

// Traits implements Routing.
func (v *Valiant) Traits() Traits { return v.traits }

// Aim implements Routing.
func (v *Valiant) Aim(goal *Goal, router int32) { v.Leg.Aim(goal, router) }

// Next implements Routing. With fresh classes, the second leg starts as a new packet does.
func (v *Valiant) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	first, via := len(hops), at.Via
	at.Via = None
	if via == None && v.Fresh > 0 {
		at.Class = max(at.Class-v.Fresh, None)
	}
	hops = v.Leg.Next(hops, at, goal)
	for i := first; i < len(hops); i++ {
		switch hop := &hops[i]; {
		case via == None:
			hop.Class += v.Fresh
		case hop.Router == via && v.GroupSize == 0:
			hop.Phase, hop.Note = 0, 0
		case hop.Router < via || hop.Router >= via+v.GroupSize:
			hop.Via = via
		}
	}
	return hops
}

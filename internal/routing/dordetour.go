package routing

import (
	"toposweep/internal/bypass"
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

var dorDetourSpec = Spec{
	name:    "dor-detour",
	summary: "dimension order, with fixed bypasses round dead routers and links; it switches off no healthy router",
	needs:   "a mesh or a torus of two or more dimensions, which may be damaged",
	applies: func(t *graph.Traits) bool { return isMeshOrTorus(t.AsBuilt()) && axesAbove(t.AsBuilt().Grid, 1) >= 2 },
	paths:   RoundDamage,
	build: func(g *graph.Graph, _ site) (Routing, error) {
		plan, err := bypass.New(g)
		if err != nil {
			return nil, err
		}
		return &Bypassing{g: g, Plan: plan}, nil
	},
}

// axesAbove counts the axes with more than so many routers.
func axesAbove(grid *graph.Grid, size int) (count int) {
	for _, a := range grid.Axes {
		if a.Size > size {
			count++
		}
	}
	return count
}

// Bypassing is the routing that follows a bypass.Plan. A packet's Note is its bypass.Memory.
type Bypassing struct {
	tableless
	g    *graph.Graph
	Plan *bypass.Plan
}

// wholeFlow is the weight of a move that takes all of the flow. Shares are powers of a half.
const wholeFlow = 1 << 26

// Traits implements Routing.
func (b *Bypassing) Traits() Traits {
	return Traits{Name: "dor-detour", Classes: b.Plan.Classes(), Phases: 1, Starts: 1}
}

// Next implements Routing.
func (b *Bypassing) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	var room [8]bypass.Move
	router, first := b.g.InWhole(at.Router), len(hops)
	for _, move := range b.Plan.Next(room[:0], router, bypass.Memory(at.Note), b.g.InWhole(goal.Router)) {
		after := Packet{Router: b.g.FromWhole(move.To), Via: None, Class: move.Class, Note: uint16(move.Memory)}
		hops = append(hops, Hop{Channel: b.Channel(router, move.To), Weight: int32(move.Share * wholeFlow), Packet: after})
	}
	if len(hops) == first+1 {
		hops[first].Weight = 1
	}
	return hops
}

// Channel returns the channel between two routers of the plan, or None if there is no live one.
func (b *Bypassing) Channel(from, to int32) int32 {
	if from == bypass.None || to == bypass.None || b.g.FromWhole(from) == graph.Dead {
		return None
	}
	first, end := b.g.Between(b.g.FromWhole(from), b.g.FromWhole(to))
	if first == end {
		return None
	}
	return first
}

// IdealOf returns the routing whose routes a Bypassing keeps to, on the intact grid.
func IdealOf(b work.Budget, whole *graph.Graph) (Routing, error) { return dorSpec.New(b, whole) }

package routing

import (
	"context"
	"io"

	"toposweep/internal/balance"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/opensm"
	"toposweep/internal/work"
)

const balancedName = "balanced"

var balancedSpec = Spec{
	name:    balancedName,
	summary: "forwarding tables, searched for the least load under uniform traffic, that cannot deadlock with the VCs that there are",
	needs:   "a network of two-way links",
	applies: func(t *graph.Traits) bool { return !t.OneWay },
	tuned:   true,
	build: func(g *graph.Graph, at site) (Routing, error) {
		if _, common := g.CommonChannelRate(); !common {
			return nil, work.Decline("balanced takes all links to have one rate, and this network's have several")
		}
		if g.RailCount() > 1 {
			return nil, work.Decline("balanced makes the tables of one network; leave out rail_networks")
		}
		tables, err := balance.Make(at.Budget, g, at.VCs)
		if err != nil {
			return nil, err
		}
		return &balanced{g: g, Tables: tables}, nil
	},
}

// balanced is a plain table to the engines, which prove it free by its hops alone.
type balanced struct {
	tableless
	*balance.Tables
	g *graph.Graph
}

func (b *balanced) Traits() Traits {
	return Traits{Name: balancedName, Classes: b.Classes, Phases: 1, Starts: 1, ByEndpoint: b.ByEndpoint}
}

func (b *balanced) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	var endpoint int32
	if b.ByEndpoint {
		endpoint = goal.Endpoint()
	}
	channel, class, ok := b.Hop(at.Router, goal.Router, endpoint)
	if !ok {
		return hops
	}
	return append(hops, Hop{Channel: channel, Weight: 1, Packet: Packet{Router: b.g.Targets[channel], Via: None, Class: class}})
}

func (b *balanced) ToEndpoint(router, endpoint int32) (int32, bool) {
	channel, _, ok := b.Hop(router, b.g.ReceiveAt[endpoint], endpoint)
	return channel, ok
}

// CheckLFTs returns an error unless the routing, with so many VCs, can be written for OpenSM on this network.
func (s Spec) CheckLFTs(bp *graph.Blueprint, vcs int) error {
	switch {
	case s.name != balancedName:
		return input.Errorf("OpenSM's tables are written for the routing %s, not for %s; --format routes takes any", balancedName, s.name)
	case vcs > 1:
		return input.Errorf("OpenSM's tables cannot say which of %d VCs a hop takes; use --vcs 1, or --format routes", vcs)
	case bp.Fabric == nil:
		return input.Errorf("OpenSM's tables name GUIDs and ports, so they need the fabric's ibnetdiscover dump, and %s is none; --format routes takes any network", bp.Name)
	}
	return nil
}

// WriteLFTs writes a routing that has passed CheckLFTs as OpenSM's file engine loads it.
func WriteLFTs(ctx context.Context, w io.Writer, r Routing) error {
	tables, ok := r.(*balanced)
	if !ok || tables.Classes > 1 {
		return input.Errorf("only %s with one VC can be written for OpenSM", balancedName)
	}
	return opensm.Write(ctx, w, tables.g, tables)
}

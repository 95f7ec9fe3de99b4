package search

import (
	"context"
	"fmt"
	"math"
	"sync"

	"toposweep/costmodel"
	"toposweep/internal/graph"
	"toposweep/internal/timing"
	"toposweep/internal/work"
	"toposweep/topology"
)

// price is a shape's hardware in one technology, with one VC. It is rough where
// it comes from the counts, and then says nothing of lengths: each link counts 1.
type price struct {
	routers, endpointLinks, links float64
	watts                         float64
	metres, longest               float64
	copper, optical               float64
	// meanCycles and slowestCycles are the delays of the links between routers.
	meanCycles, slowestCycles float64
	unbuildable               bool
}

// catalogue gives rough prices in a technology. It learns what a router and its
// endpoints' links cost by pricing a network of just that, so it needs no formula of any cost model.
type catalogue struct {
	technology costmodel.Technology
	timing     *timing.Model
	// known maps a loneKey to the price of a lone router with an endpoint on each port, in all its planes.
	known sync.Map
}

type loneKey struct{ ports, planes int64 }

func (c *catalogue) loneRouter(ports int64, planes int32) *price {
	key := loneKey{ports, int64(planes)}
	if known, ok := c.known.Load(key); ok {
		return known.(*price)
	}
	lone := &price{unbuildable: true}
	if network, err := build(topology.Source{}, fmt.Sprintf("complete:n=1,p=%d,planes=%d", ports, planes)); err == nil {
		bill, err := c.technology.Price(context.Background(), network, 1, c.technology.BufferFlits())
		if err == nil && bill.Cost != nil {
			lone = &price{routers: *bill.CostRouters, endpointLinks: *bill.CostLinks, watts: *bill.PowerW}
		}
	}
	c.known.Store(key, lone)
	return lone
}

func build(source topology.Source, name string) (topology.Network, error) {
	shape, err := source.Parse(name)
	if err != nil {
		return topology.Network{}, err
	}
	return shape.Build()
}

func (c *catalogue) rough(o *outline) price {
	links := float64(o.counts.Links)
	p := price{links: links, metres: links, longest: 1, copper: links, optical: links}
	for _, kind := range o.switches {
		if kind.count > 0 {
			lone, count := c.loneRouter(max(1, int64(kind.ports)), o.planes), float64(kind.count)*float64(o.railNetworks)
			p.routers += float64(count * lone.routers)
			p.watts += float64(count * lone.watts)
			p.unbuildable = p.unbuildable || lone.unbuildable
		}
	}
	holders := float64(o.counts.Endpoints) / float64(o.counts.EndpointsPerRouter)
	p.endpointLinks = holders * c.loneRouter(o.counts.EndpointsPerRouter, o.planes).endpointLinks
	return p
}

// exact lays a network out and prices it.
func (c *catalogue) exact(b work.Budget, network topology.Network, o *outline) (price, error) {
	bill, err := c.technology.Price(b.Context, network, 1, math.MaxInt16)
	if err != nil {
		return price{}, err
	}
	if bill.Cost == nil || bill.Unbuildable != "" {
		return price{unbuildable: true}, nil
	}
	wires, err := c.timing.Place(b, graph.Of(network))
	if err != nil {
		return price{}, err
	}
	lean, err := c.technology.Price(b.Context, network, 1, 1)
	if err != nil {
		return price{}, err
	}
	p := price{routers: *bill.CostRouters, watts: *lean.PowerW, metres: bill.WireLengthM, longest: bill.MaxWireM}
	p.endpointLinks = min(c.rough(o).endpointLinks, *bill.CostLinks)
	p.links = *bill.CostLinks - p.endpointLinks
	if bill.CablesCopper != nil {
		p.copper, p.optical = float64(*bill.CablesCopper), float64(*bill.CablesOptical)
	}
	for i, run := range wires.Plan.Runs {
		p.meanCycles += wires.RunCycles[i] * float64(run.Channels) / float64(o.counts.Channels)
		p.slowestCycles = max(p.slowestCycles, wires.RunCycles[i])
	}
	return p, nil
}

package search

import (
	"context"
	"fmt"
	"math"
	"sync"

	"toposweep/costmodel"
	"toposweep/internal/distance"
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
	// known maps a number of ports to the price of a lone router with as many endpoints.
	known sync.Map
}

func (c *catalogue) loneRouter(ports int64) *price {
	if known, ok := c.known.Load(ports); ok {
		return known.(*price)
	}
	lone := &price{unbuildable: true}
	if network, err := build(topology.Source{}, fmt.Sprintf("complete:n=1,p=%d", ports)); err == nil {
		bill, err := c.technology.Price(context.Background(), network, 1, c.technology.BufferFlits())
		if err == nil && bill.Cost != nil {
			lone = &price{routers: *bill.CostRouters, endpointLinks: *bill.CostLinks, watts: *bill.PowerW}
		}
	}
	c.known.Store(ports, lone)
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
			lone := c.loneRouter(max(1, int64(kind.ports)))
			p.routers += float64(float64(kind.count) * lone.routers)
			p.watts += float64(float64(kind.count) * lone.watts)
			p.unbuildable = p.unbuildable || lone.unbuildable
		}
	}
	holders := float64(o.counts.Endpoints) / float64(o.counts.EndpointsPerRouter)
	p.endpointLinks = holders * c.loneRouter(o.counts.EndpointsPerRouter).endpointLinks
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

// survey is what building a shape tells, at a small part of the work of evaluating it.
type survey struct {
	outline outline
	// prices has one for each variant.
	prices []price
}

// surveyOperations is about what a survey takes.
func surveyOperations(c graph.Counts) float64 {
	return 3e4 + 40*float64(c.Channels) + 100*float64(c.Routers) + 5*float64(c.Endpoints)
}

// canSurvey reports whether a shape has a layout of its own. Without one, placing it is much of the work of evaluating it.
func canSurvey(bp *graph.Blueprint) bool {
	layout := bp.Layout
	return layout.Axes != nil || layout.Block != nil || layout.Point != nil
}

func (s *Search) survey(b work.Budget, c *candidate) (*survey, error) {
	network, err := build(s.Source, c.name)
	if err != nil {
		return nil, err
	}
	found := &survey{outline: c.outline}
	if c.outline.guessed {
		b.Effort = work.Quick
		if distances, err := distance.Measure(b, graph.Of(network)); err == nil && distances.Connected {
			found.outline.describeEvenLoad(distances.Mean, float64(distances.Diameter))
		}
	}
	for _, catalogue := range s.catalogues {
		p, err := catalogue.exact(b, network, &c.outline)
		if err != nil {
			return nil, err
		}
		found.prices = append(found.prices, p)
	}
	return found, nil
}

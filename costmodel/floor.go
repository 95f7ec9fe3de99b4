package costmodel

import (
	"context"
	"errors"
	"math"

	"toposweep/internal/floorplan"
	"toposweep/internal/graph"
	"toposweep/internal/work"
	"toposweep/topology"
)

// Floor is a network laid out in a technology, with all that does not depend on
// its buffers already priced. It is read-only.
type Floor struct {
	placed
	tech *constants
	g    *graph.Graph
	hardware
	// cycles is the delay of each of the plan's runs.
	cycles []float64
	// dropCycles and slowestDrop are the mean and the greatest delay of an endpoint's own link.
	dropCycles, slowestDrop float64
}

type placed = floorplan.Holder

// Place lays a network out. Positions and lengths are remembered with the
// network, so technologies that differ only in prices or delays share them.
// A design that cannot be built is no error: its [Bill] gives the reason.
func (t Technology) Place(network topology.Network) (*Floor, error) {
	return t.PlaceContext(context.Background(), network)
}

// PlaceContext is [Technology.Place] until ctx ends. A large network without a
// layout of its own, such as a file, takes seconds to place.
func (t Technology) PlaceContext(ctx context.Context, network topology.Network) (*Floor, error) {
	g := graph.Of(network)
	if g == nil || t.file == nil {
		return nil, errors.New("costmodel: Place needs a loaded technology and a built network")
	}
	c := &t.constants
	site, price := c.dieSite(), (*Floor).priceSilicon
	switch c.model {
	case unitModel:
		site, price = c.gridSite(), (*Floor).priceUnits
	case datacenterModel:
		site, price = c.roomSite(), (*Floor).priceDatacenter
	}
	plan, err := floorplan.Place(work.Budget{Context: ctx}, g, site)
	if err != nil {
		return nil, err
	}
	f := &Floor{placed: floorplan.Hold(plan), tech: c, g: g, cycles: make([]float64, 0, len(plan.Runs))}
	price(f, plan)
	return f, nil
}

// addRun records the next of the plan's runs, as built: so long, and with so much delay beyond the wire's.
func (f *Floor) addRun(run floorplan.Run, metres, extraNs float64) {
	f.wireLengthM += float64(float64(run.Links) * metres)
	f.maxWireM = max(f.maxWireM, metres)
	f.cycles = append(f.cycles, f.tech.linkCycles(metres, extraNs))
}

// addDrops records the delay of a share of the endpoints' own links.
func (f *Floor) addDrops(share, metres, extraNs float64) {
	if share > 0 {
		cycles := f.tech.linkCycles(metres, extraNs)
		f.dropCycles += float64(share * cycles)
		f.slowestDrop = max(f.slowestDrop, cycles)
	}
}

func (c *constants) linkCycles(metres, extraNs float64) float64 {
	return c.cycles(c.linkNs + float64(metres*c.wireNsPerM) + extraNs)
}

// LinkCycles returns each channel's delay, in cycles of [Technology.CycleNs].
func (f *Floor) LinkCycles() []int32 {
	runOf := floorplan.Of(f).RunOf
	cycles := make([]int32, len(runOf))
	for channel, run := range runOf {
		cycles[channel] = int32(min(f.cycles[run], math.MaxInt32))
	}
	return cycles
}

// EndpointCycles returns the mean delay of an endpoint's own link, to the nearest cycle.
func (f *Floor) EndpointCycles() int { return int(math.Round(f.dropCycles)) }

// routerKind counts the routers that have so many inputs and outputs, endpoints' included.
type routerKind struct{ inputs, outputs, count int64 }

func (k routerKind) ports() int64 { return max(k.inputs, k.outputs) }

// census lists the kinds of router, in the order in which they first appear.
func census(g *graph.Graph) []routerKind {
	type censusKey struct{}
	return graph.Derived(g, censusKey{}, func() []routerKind {
		var kinds []routerKind
		index, last := map[routerKind]int{}, -1
		back := g.Backward()
		for r := range int32(g.Routers()) {
			kind := routerKind{
				inputs:  int64(len(back.Neighbours(r))) + int64(g.Senders[r]),
				outputs: int64(len(g.Neighbours(r))) + int64(g.Receivers[r]),
			}
			if last < 0 || kinds[last].inputs != kind.inputs || kinds[last].outputs != kind.outputs {
				var known bool
				if last, known = index[kind]; !known {
					last, index[kind] = len(kinds), len(kinds)
					kinds = append(kinds, kind)
				}
			}
			kinds[last].count++
		}
		return kinds
	})
}

// routerTotals sums over all routers. A bus has one crosspoint, its tap, for each endpoint.
type routerTotals struct{ inputs, ports, crosspoints float64 }

func totals(g *graph.Graph) routerTotals {
	var inputs, ports, crosspoints int64
	for _, kind := range census(g) {
		inputs += kind.count * kind.inputs
		ports += kind.count * kind.ports()
		crosspoints += kind.count * kind.inputs * kind.outputs
	}
	if g.Medium {
		crosspoints = ports
	}
	return routerTotals{float64(inputs), float64(ports), float64(crosspoints)}
}

package costmodel

import (
	"toposweep/internal/floorplan"
	"toposweep/internal/graph"
	"toposweep/internal/timing"
	"toposweep/internal/work"
)

// floor is a network laid out in a technology, with all that does not depend on
// its buffers already priced. A damaged network is priced as it was built, with what is dead.
type floor struct {
	tech *constants
	g    *graph.Graph
	// endpoints counts those that are alive.
	endpoints int
	wires     timing.Wires
	hardware
}

// place lays a network out, once for each technology. Technologies that differ
// only in prices or delays share the positions and lengths.
func (t Technology) place(b work.Budget, g *graph.Graph) (*floor, error) {
	c, model := &t.constants, timing.Of(t)
	site, price := c.dieSite(), (*floor).priceSilicon
	switch c.model {
	case unitModel:
		site, price = c.gridSite(), (*floor).priceUnits
	case datacenterModel:
		site, price = c.roomSite(), (*floor).priceDatacenter
	}
	plan, err := floorplan.Place(b, g, site)
	if err != nil {
		return nil, err
	}
	return graph.Derived(g, model, func() *floor {
		f := &floor{tech: c, g: g.Whole(), endpoints: g.Endpoints()}
		f.wires = timing.Wires{Model: model, Plan: plan, RunCycles: make([]float64, 0, len(plan.Runs))}
		price(f, plan)
		return f
	}), nil
}

// timed returns the technology with the timing model that its constants give.
func (t Technology) timed() Technology {
	t.delays = timing.Hold(&timing.Model{
		Switching: t.switching, PacketFlits: t.packetFlits(), CycleNs: t.cycleNs(), RouterCycles: t.cycles(t.routerNs),
		Place: func(b work.Budget, g *graph.Graph) (*timing.Wires, error) {
			f, err := t.place(b, g)
			if err != nil {
				return nil, err
			}
			return &f.wires, nil
		},
	})
	return t
}

// addRun records the next of the plan's runs, as built: so long, and with so much delay beyond the wire's.
func (f *floor) addRun(run floorplan.Run, metres, extraNs float64) {
	f.wireLengthM += float64(float64(run.Links) * metres)
	f.maxWireM = max(f.maxWireM, metres)
	f.wires.RunCycles = append(f.wires.RunCycles, f.tech.linkCycles(metres, extraNs))
}

// addDrops records the delay of a share of the endpoints' own links.
func (f *floor) addDrops(share, metres, extraNs float64) {
	if share > 0 {
		cycles := f.tech.linkCycles(metres, extraNs)
		f.wires.MeanDrop += float64(share * cycles)
		f.wires.SlowestDrop = max(f.wires.SlowestDrop, cycles)
	}
}

func (c *constants) linkCycles(metres, extraNs float64) float64 {
	return c.cycles(c.linkNs + float64(metres*c.wireNsPerM) + extraNs)
}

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

package costmodel

import (
	"fmt"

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
	// runs and drops are what those of the plan are made of.
	runs, drops []cable
	// dropOf is the plan's DropOf, unless a hall has more kinds of drop.
	dropOf []int32
	// allDrops counts the endpoints' own links.
	allDrops int64
	hardware
}

// place lays a network out, once for each technology. Technologies that differ
// only in prices or delays share the positions and lengths.
func (t Technology) place(b work.Budget, g *graph.Graph) (*floor, error) {
	c := t.on(&g.Traits)
	site, price := c.dieSite(), (*floor).priceSilicon
	switch c.model {
	case unitModel:
		site, price = c.gridSite(), (*floor).priceUnits
	case datacenterModel:
		site, price = c.roomSite(), (*floor).priceDatacenter
	case gpuModel:
		site, price = c.hallSite(), (*floor).priceHall
	}
	plan, err := floorplan.Place(b, g, site)
	if err != nil {
		return nil, err
	}
	return graph.Derived(g, timing.Of(t), func() *floor {
		f := &floor{tech: c, g: g.Whole(), endpoints: g.Endpoints(), dropOf: plan.DropOf}
		f.wires = timing.Wires{Model: timing.Of(t).On(&g.Traits), Plan: plan, RunCycles: make([]float64, 0, len(plan.Runs))}
		f.wires.SetRates(g, t.gbps())
		if reason := c.transport().Misfit(&g.Traits); reason != "" {
			f.links.incomplete = true
			f.refuse("%s", reason)
		}
		price(f, plan)
		return f
	}), nil
}

// timed returns the technology with the timing model that its constants give.
func (t Technology) timed() Technology {
	t.delays = timing.Hold(t.timing())
	model := timing.Of(t)
	model.Place = func(b work.Budget, g *graph.Graph) (*timing.Wires, error) {
		f, err := t.place(b, g)
		if err != nil {
			return nil, err
		}
		return &f.wires, nil
	}
	model.On = func(traits *graph.Traits) *timing.Model {
		rated, c := *model, t.on(traits)
		rated.CycleNs, rated.RouterCycles = c.cycleNs(), c.cycles(c.routerNs)
		rated.Transport = c.transport()
		return &rated
	}
	return t
}

func (c *constants) timing() *timing.Model {
	return &timing.Model{
		Switching: c.switching, PacketFlits: c.packetFlits(), CycleNs: c.cycleNs(), RouterCycles: c.cycles(c.routerNs),
		Transport: c.transport(), Folded: c.folded(), MaxRadix: c.maxRadix,
	}
}

// addRun records the next of the plan's runs, as built, with so much delay beyond the wire's.
func (f *floor) addRun(run floorplan.Run, built cable, extraNs float64) {
	f.runs = append(f.runs, built)
	f.wireLengthM += float64(float64(run.Links) * built.metres)
	f.maxWireM = max(f.maxWireM, built.metres)
	f.wires.RunCycles = append(f.wires.RunCycles, f.tech.linkCycles(built.metres, extraNs))
	switch built.medium {
	case copperMedium:
		f.copper += run.Links
	case opticalMedium:
		f.optical += run.Links
	}
}

// addDrop records the next of the plan's drops, as built.
func (f *floor) addDrop(drop floorplan.Run, built cable) {
	if f.drops == nil {
		for _, each := range f.wires.Plan.Drops {
			f.allDrops += each.Links
		}
	}
	f.drops = append(f.drops, built)
	f.addDrops(float64(drop.Links)/float64(f.allDrops), built.metres, 0)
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

// atRate ends the name of an item, where the network has several rates.
func (f *floor) atRate(rate float64) string {
	if !f.g.MixedRates() {
		return ""
	}
	return fmt.Sprintf(", %.6g Gb/s", rate*f.tech.gbps())
}

package costmodel

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"toposweep/internal/floorplan"
)

// hallOrder counts what a hall needs, by each product's index in its catalogue.
type hallOrder struct {
	*floor
	switches, switchModules, nics, nicModules []float64
	// The cables are counted in fractions, since links share them. The first are those between routers, the second the endpoints'.
	copperCables, fibres [2][]float64
}

// hallRun is a run of links as built.
type hallRun struct {
	floorplan.Run
	gbps   float64
	copper bool
}

func (f *floor) priceHall(plan *floorplan.Plan) {
	c := f.tech
	counts := func(stock catalogue) []float64 { return make([]float64, len(stock)) }
	o := &hallOrder{
		floor: f, switches: counts(c.switches), nics: counts(c.gpu.nics),
		switchModules: counts(c.gpu.transceivers), nicModules: counts(c.gpu.transceivers),
		copperCables: [2][]float64{counts(c.copper), counts(c.copper)}, fibres: [2][]float64{counts(c.optical), counts(c.optical)},
	}
	runs := make([]hallRun, len(plan.Runs))
	for i, run := range plan.Runs {
		runs[i] = o.cable(run, betweenRouters)
		f.addRun(run, cable{mediumOf(runs[i].copper), runs[i].Metres}, 0)
	}
	drops := make([]hallRun, len(plan.Drops))
	for i, drop := range plan.Drops {
		drops[i] = o.cable(drop, toEndpoints)
		f.addDrop(drop, cable{mediumOf(drops[i].copper), drops[i].Metres})
		o.addNICs(drops[i])
	}
	if f.g.Medium || !slices.Equal(f.g.SendAt, f.g.ReceiveAt) {
		f.routers.incomplete = true
		f.refuse("a hall of GPUs has no bus, and no NIC that sends to one switch and receives from another")
	} else {
		o.addSwitches(cmp.Or(plan.Intact, plan), runs, drops)
	}
	o.buy()
}

// The two places of a cable.
const (
	betweenRouters = iota
	toEndpoints
)

// cable orders the copper or fibre for a run. A NIC that is split over planes needs fibre, which can be shuffled.
func (o *hallOrder) cable(run floorplan.Run, place int) hallRun {
	c := o.tech
	built := hallRun{Run: run, gbps: c.gbps() * run.Rate}
	ports, shuffled := c.gpu.split(built.gbps), place == toEndpoints && o.g.PlaneCount() > 1
	if i := c.copper.smallest(run.Metres); i >= 0 && within(c.copper[i].size, c.copperReachM) && ports > 0 && !shuffled {
		o.copperCables[place][i] += float64(run.Links) / float64(ports)
		built.copper, built.Metres = true, c.copper[i].size
	} else if i := c.optical.smallest(run.Metres); i >= 0 {
		o.fibres[place][i] += float64(run.Links) * built.gbps / c.gpu.fibreGbps
		built.Metres = c.optical[i].size
	} else {
		o.lack(&o.links, "some run is longer than the longest fibre, of %g m", c.optical.largest().size)
	}
	return built
}

// lack refuses the design, once for each reason.
func (o *hallOrder) lack(p *part, format string, args ...any) {
	p.incomplete = true
	if !slices.Contains(o.unbuildable, fmt.Sprintf(format, args...)) {
		o.refuse(format, args...)
	}
}

// addNICs gives each endpoint one NIC and, on fibre, one transceiver, which its planes share.
func (o *hallOrder) addNICs(drop hallRun) {
	planes := float64(o.g.PlaneCount())
	endpoints, gbps := float64(drop.Links)/planes, drop.gbps*planes
	if i := o.tech.gpu.nics.smallest(gbps); i >= 0 {
		o.nics[i] += endpoints
	} else {
		o.lack(&o.links, "no NIC has %g Gb/s", gbps)
	}
	if drop.copper {
		return
	}
	if i := o.transceiver(gbps, drop.Metres); i >= 0 {
		o.nicModules[i] += endpoints
	}
}

// transceiver returns the first that will do, or refuses the design and returns -1.
func (o *hallOrder) transceiver(gbps, metres float64) int {
	i := o.tech.gpu.transceivers.reaching(gbps, metres)
	if i < 0 {
		o.lack(&o.links, "no transceiver carries %g Gb/s over %g m", gbps, metres)
	}
	return i
}

// portKind is what ports must have in common to share a transceiver. That is -1 for copper.
type portKind struct {
	gbps        float64
	transceiver int
}

// portKinds returns the kinds of some runs' ports, and each run's index among them.
func (o *hallOrder) portKinds(runs []hallRun) (kinds []portKind, kindOf []int) {
	for _, run := range runs {
		kind := portKind{run.gbps, -1}
		if ports := o.tech.gpu.split(run.gbps); ports == 0 {
			o.lack(&o.routers, "a link of %g Gb/s is past a cage, of %g", run.gbps, o.tech.gpu.cageGbps)
		} else if !run.copper {
			kind.transceiver = o.transceiver(float64(ports)*run.gbps, run.Metres)
		}
		if !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
		kindOf = append(kindOf, slices.Index(kinds, kind))
	}
	return kinds, kindOf
}

// addSwitches buys each router the smallest switch that has its cages, and the transceivers for those on fibre.
func (o *hallOrder) addSwitches(plan *floorplan.Plan, runs, drops []hallRun) {
	g := o.g
	kinds, kindOf := o.portKinds(slices.Concat(runs, drops))
	if o.routers.incomplete {
		return
	}
	// ports counts each router's by kind. Under rail networks, an endpoint is on one copy of several.
	ports, share := make([]float64, g.Routers()*len(kinds)), 1/float64(g.RailCount())
	g.EachLink(func(channel, a, b int32) {
		kind := kindOf[plan.RunOf[channel]]
		ports[int(a)*len(kinds)+kind]++
		ports[int(b)*len(kinds)+kind]++
	})
	for e, r := range g.SendAt {
		ports[int(r)*len(kinds)+kindOf[len(runs)+int(plan.DropOf[e])]] += share
	}
	copies, tooLarge, byRate := float64(g.Copies()), 0.0, map[float64]float64{}
	for r := range g.Routers() {
		clear(byRate)
		for i, kind := range kinds {
			cages := ports[r*len(kinds)+i] / float64(o.tech.gpu.split(kind.gbps))
			byRate[kind.gbps] += cages
			if kind.transceiver >= 0 {
				o.switchModules[kind.transceiver] += copies * whole(cages)
			}
		}
		cages := 0.0
		for _, filled := range byRate {
			cages += whole(filled)
		}
		if i := o.tech.switches.smallest(cages); i >= 0 {
			o.switches[i] += copies
		} else {
			tooLarge = max(tooLarge, cages)
		}
	}
	if tooLarge > 0 {
		o.lack(&o.routers, "a router needs %g cages, past the largest switch, of %g", tooLarge, o.tech.switches.largest().size)
	}
}

// whole rounds a number of things up.
func whole(n float64) float64 { return math.Ceil(n * (1 - roundingError)) }

func (o *hallOrder) buy() {
	c := o.tech
	buy := func(p *part, stock catalogue, counts []float64, scale float64, name func(product) string) {
		for i, item := range stock {
			p.add(name(item), whole(counts[i]), scale*c.gpu.priceOf(item), item.watts)
		}
	}
	buy(&o.routers, c.switches, o.switches, 1, func(p product) string {
		return fmt.Sprintf("switch of %g x %gG cages", p.size, c.gpu.cageGbps)
	})
	buy(&o.links, c.gpu.nics, o.nics, 1, func(p product) string { return fmt.Sprintf("%gG NIC", p.size) })
	for i, counts := range [][]float64{o.switchModules, o.nicModules} {
		buy(&o.links, c.gpu.transceivers, counts, c.opticalPriceScale, func(p product) string {
			return fmt.Sprintf("%s transceiver, %gG, %g m", []string{"switch", "NIC"}[i], p.size, p.reach)
		})
	}
	for place, prefix := range []string{betweenRouters: "", toEndpoints: "endpoint "} {
		buy(&o.links, c.copper, o.copperCables[place], 1, func(p product) string {
			return fmt.Sprintf("%scopper cable, %gG, %g m", prefix, c.gpu.cageGbps, p.size)
		})
		buy(&o.links, c.optical, o.fibres[place], c.opticalPriceScale, func(p product) string {
			return fmt.Sprintf("%sfibre trunk, %g m", prefix, p.size)
		})
	}
}

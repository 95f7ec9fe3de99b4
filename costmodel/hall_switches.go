package costmodel

import (
	"slices"
)

// portKind is what ports must have in common to share a cage.
type portKind struct {
	gbps float64
	// plug is what each such cage needs. Its stock is -1 for copper between switches, which is ordered by the pair.
	plug hallItem
}

// hallPorts counts each router's ports by their kind.
type hallPorts struct {
	kinds []portKind
	// kindOf is by run, and then by drop.
	kindOf []int
	counts []float64
}

func (p *hallPorts) add(router int32, run int, ports float64) {
	p.counts[int(router)*len(p.kinds)+p.kindOf[run]] += ports
}

func (o *hallOrder) newPorts() *hallPorts {
	p := &hallPorts{}
	for i, run := range slices.Concat(o.runs, o.drops) {
		kind := portKind{run.gbps, hallItem{class: copperItem, stock: -1}}
		switch ports := o.tech.gpu.split(run.gbps); {
		case ports == 0:
			o.lack(&o.routers, "a link of %g Gb/s is past a cage, of %g", run.gbps, o.tech.gpu.cageGbps)
		case !run.copper:
			kind.plug = hallItem{class: switchModuleItem, stock: o.transceiver(float64(ports)*run.gbps, run.Metres)}
		case i >= len(o.runs):
			kind.plug = hallItem{class: endpointCopperItem, stock: run.stock, legGbps: run.gbps}
		}
		if !slices.Contains(p.kinds, kind) {
			p.kinds = append(p.kinds, kind)
		}
		p.kindOf = append(p.kindOf, slices.Index(p.kinds, kind))
	}
	p.counts = make([]float64, o.g.Routers()*len(p.kinds))
	return p
}

// addSwitches buys each router the smallest switch that has its cages, and what plugs into those.
func (o *hallOrder) addSwitches(ports *hallPorts) {
	kinds := ports.kinds
	copies, tooLarge, byRate := float64(o.g.Copies()), 0.0, map[float64]float64{}
	plugs, switches := make([]float64, len(kinds)), make([]float64, len(o.tech.switches))
	for r := range o.g.Routers() {
		clear(byRate)
		for i, kind := range kinds {
			cages := ports.counts[r*len(kinds)+i] / float64(o.tech.gpu.split(kind.gbps))
			byRate[kind.gbps] += cages
			plugs[i] += whole(cages)
		}
		cages := 0.0
		for _, filled := range byRate {
			cages += whole(filled)
		}
		if i := o.tech.switches.smallest(cages); i >= 0 {
			switches[i]++
		} else {
			tooLarge = max(tooLarge, cages)
		}
	}
	for i, count := range switches {
		o.add(switchItem, i, copies*count)
	}
	for i, kind := range kinds {
		o.addItem(kind.plug, copies*plugs[i])
	}
	if tooLarge > 0 {
		o.lack(&o.routers, "a router needs %g cages, past the largest switch, of %g", tooLarge, o.tech.switches.largest().size)
	}
}

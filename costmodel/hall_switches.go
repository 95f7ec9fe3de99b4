package costmodel

import (
	"slices"

	"toposweep/internal/floorplan"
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
	// bundles counts the pairs of switches in one copy.
	bundles map[bundle]int64
}

// bundle is the links of one run between two switches.
type bundle struct {
	run   int32
	links int64
}

func (p *hallPorts) add(router int32, run int, ports float64) {
	p.counts[int(router)*len(p.kinds)+p.kindOf[run]] += ports
}

func (o *hallOrder) newPorts() *hallPorts {
	p := &hallPorts{bundles: map[bundle]int64{}}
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

// countPorts counts nothing if some link fits no cage.
func (o *hallOrder) countPorts(plan *floorplan.Plan) *hallPorts {
	ports := o.newPorts()
	if o.routers.incomplete {
		return ports
	}
	type pair struct{ a, b, run int32 }
	var last pair
	var links int64
	finish := func() {
		if links > 0 {
			ports.bundles[bundle{last.run, links}]++
			taken := o.portsTaken(o.runs[last.run], links)
			ports.add(last.a, int(last.run), taken)
			ports.add(last.b, int(last.run), taken)
		}
	}
	// Parallel links come one after another.
	o.g.EachLink(func(channel, a, b int32) {
		if next := (pair{a, b, plan.RunOf[channel]}); next != last {
			finish()
			last, links = next, 0
		}
		links++
	})
	finish()
	// Under rail networks, an endpoint is on one copy of several.
	for e, r := range o.g.SendAt {
		ports.add(r, len(o.runs)+int(o.dropOf[e]), 1/float64(o.g.RailCount()))
	}
	return ports
}

// portsTaken returns the ports that so many links between two switches take on each. Copper takes whole cages.
func (o *hallOrder) portsTaken(run hallRun, links int64) float64 {
	if !run.copper {
		return float64(links)
	}
	inCage := float64(o.tech.gpu.split(run.gbps))
	return whole(float64(links)/inCage) * inCage
}

// cages returns the cages that a router's ports of each kind fill, in fractions.
func (o *hallOrder) cages(ports *hallPorts, router, kind int) float64 {
	return ports.counts[router*len(ports.kinds)+kind] / float64(o.tech.gpu.split(ports.kinds[kind].gbps))
}

// cagesOf returns the cages that a router needs, and those that it would if all ports of one rate could share them.
func (o *hallOrder) cagesOf(ports *hallPorts, router int) (apart, shared float64) {
	for i, kind := range ports.kinds {
		apart += whole(o.cages(ports, router, i))
		if slices.IndexFunc(ports.kinds, func(other portKind) bool { return other.gbps == kind.gbps }) < i {
			continue
		}
		atRate := 0.0
		for j, other := range ports.kinds {
			if other.gbps == kind.gbps {
				atRate += o.cages(ports, router, j)
			}
		}
		shared += whole(atRate)
	}
	return apart, shared
}

// relieve looks for the routers that need a larger switch only for their part-filled copper cables to NICs.
// It moves those cables' NICs to fibre, and reports whether there were any.
func (o *hallOrder) relieve(plan *floorplan.Plan, ports *hallPorts) bool {
	crowded := map[int32]bool{}
	for r := range o.g.Routers() {
		if apart, shared := o.cagesOf(ports, r); o.tech.switches.smallest(apart) != o.tech.switches.smallest(shared) {
			crowded[int32(r)] = true
		}
	}
	if len(crowded) == 0 {
		return false
	}
	type group struct {
		router     int32
		rail, kind int
	}
	members := map[group][]int{}
	for e, r := range o.g.SendAt {
		if drop := int(o.dropOf[e]); o.drops[drop].copper && crowded[r] {
			key := group{r, e % o.g.RailCount(), ports.kindOf[len(o.runs)+drop]}
			members[key] = append(members[key], e)
		}
	}
	// Each drop gets a twin on fibre, so many places further on.
	twins := int32(len(plan.Drops))
	for _, drop := range plan.Drops {
		drop.Links = 0
		o.drops = append(o.drops, o.build(drop, true))
	}
	o.dropOf = slices.Clone(o.dropOf)
	for key, endpoints := range members {
		odd := len(endpoints) % int(o.tech.gpu.split(ports.kinds[key.kind].gbps))
		for _, e := range endpoints[len(endpoints)-odd:] {
			o.drops[o.dropOf[e]].Links--
			o.dropOf[e] += twins
			o.drops[o.dropOf[e]].Links++
		}
	}
	return true
}

// addSwitches buys each router the smallest switch that has its cages, and what plugs into those.
func (o *hallOrder) addSwitches(ports *hallPorts) {
	copies, tooLarge := float64(o.g.Copies()), 0.0
	plugs, switches := make([]float64, len(ports.kinds)), make([]float64, len(o.tech.switches))
	for r := range o.g.Routers() {
		_, shared := o.cagesOf(ports, r)
		size := o.tech.switches.smallest(shared)
		if size < 0 {
			tooLarge = max(tooLarge, shared)
			continue
		}
		switches[size]++
		for i := range plugs {
			plugs[i] += whole(o.cages(ports, r, i))
		}
	}
	for i, count := range switches {
		o.add(switchItem, i, copies*count)
	}
	for i, kind := range ports.kinds {
		o.addItem(kind.plug, copies*plugs[i])
	}
	if tooLarge > 0 {
		o.lack(&o.routers, "a router needs %g cages, past the largest switch, of %g", tooLarge, o.tech.switches.largest().size)
	}
}

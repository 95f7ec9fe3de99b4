package costmodel

import (
	"cmp"
	"math"
	"slices"

	"toposweep/internal/floorplan"
)

// hallRun is a run of links as built.
type hallRun struct {
	floorplan.Run
	gbps   float64
	copper bool
	// stock indexes the copper or the optical cables, and is -1 if none is long enough.
	stock int
}

func (r hallRun) cable() cable { return cable{mediumOf(r.copper), r.Metres} }

// priceHall takes the cheaper of two ways to build the short runs whose links do not fill their copper cables.
// Such a cable takes a whole cage at each end, which may call for a larger switch. On fibre, the links share cages.
func (f *floor) priceHall(plan *floorplan.Plan) {
	intact := cmp.Or(plan.Intact, plan)
	o := f.orderHall(intact, nil)
	if len(o.partFilled) > 0 {
		if other := f.orderHall(intact, o.partFilled); other.price() < o.price() {
			o = other
		}
	}
	for i, run := range plan.Runs {
		f.addRun(run, o.runs[i].cable(), 0)
	}
	for _, drop := range o.drops {
		f.addDrop(drop.Run, drop.cable())
	}
	f.dropOf = o.dropOf
	o.links.incomplete = o.links.incomplete || f.links.incomplete
	f.routers = o.routers
	f.links = o.links
	f.unbuildable = append(f.unbuildable, o.unbuildable...)
	if domain := f.tech.transport().Domain; domain > 1 && f.tech.room.WholeServers(domain) == 0 {
		f.caveat("a domain of %d GPUs is past the space or the power of a rack (rack_units, rack_w), so the lengths are for GPUs that are spread over racks one by one", domain)
	}
}

// orderHall puts the runs in onFibre on fibre, however short they are.
func (f *floor) orderHall(plan *floorplan.Plan, onFibre map[int32]bool) *hallOrder {
	o := &hallOrder{tech: f.tech, g: f.g, dropOf: plan.DropOf, counts: map[hallItem]float64{}, partFilled: map[int32]bool{}}
	for i, run := range plan.Runs {
		o.runs = append(o.runs, o.build(run, onFibre[int32(i)]))
	}
	for _, drop := range plan.Drops {
		// The planes of a NIC end at different switches, and only fibre can be parted.
		o.drops = append(o.drops, o.build(drop, f.g.PlaneCount() > 1))
	}
	if f.g.Medium || !slices.Equal(f.g.SendAt, f.g.ReceiveAt) {
		o.lack(&o.routers, "a hall of GPUs has no bus, and no NIC that sends to one switch and receives from another")
	} else {
		o.addFabric(plan)
	}
	for _, drop := range o.drops {
		o.addNICs(drop)
	}
	o.buy()
	return o
}

// build picks the medium and the stock length of a run.
func (o *hallOrder) build(run floorplan.Run, onFibre bool) hallRun {
	c := o.tech
	built := hallRun{Run: run, gbps: c.gbps() * run.Rate}
	if i := c.copper.smallest(run.Metres); i >= 0 && within(c.copper[i].size, c.copperReachM) && c.gpu.split(built.gbps) > 0 && !onFibre {
		built.copper, built.stock, built.Metres = true, i, c.copper[i].size
		return built
	}
	built.stock = c.optical.smallest(run.Metres)
	if built.stock < 0 {
		o.lack(&o.links, "some run is longer than the longest fibre, of %g m", c.optical.largest().size)
	} else {
		built.Metres = c.optical[built.stock].size
	}
	return built
}

// addNICs gives each endpoint one NIC and, on fibre, one transceiver and its own trunks, which its planes share.
func (o *hallOrder) addNICs(drop hallRun) {
	gpu, planes := &o.tech.gpu, float64(o.g.PlaneCount())
	endpoints, gbps := float64(drop.Links)/planes, drop.gbps*planes
	if i := gpu.nics.smallest(gbps); i >= 0 {
		o.add(nicItem, i, endpoints)
	} else {
		o.lack(&o.links, "no NIC has %g Gb/s", gbps)
	}
	if o.g.PlaneCount() > gpu.portsPerCage {
		o.refuseOnce("a NIC splits into at most %d ports (ports_per_cage), and there are %g planes", gpu.portsPerCage, planes)
	}
	if drop.copper {
		return
	}
	o.add(nicModuleItem, o.transceiver(gbps, drop.Metres), endpoints)
	links, trunks := gpu.bundle(drop.gbps)
	o.add(endpointFibreItem, drop.stock, endpoints*whole(planes/float64(links))*float64(trunks))
	if links > 1 {
		o.add(shuffleItem, 0, float64(drop.Links)/float64(links))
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

// addCables orders for so many pairs of switches in each copy, each with so many links. The copies of a switch stand
// together, so their links that are too few for a trunk share one, with a shuffle at each end.
func (o *hallOrder) addCables(index int32, links int64, pairs float64) {
	run, copies := o.runs[index], float64(o.g.Copies())
	if run.copper {
		inCage := o.tech.gpu.split(run.gbps)
		o.add(copperItem, run.stock, pairs*copies*whole(float64(links)/float64(inCage)))
		if links%inCage != 0 {
			o.partFilled[index] = true
		}
		return
	}
	together, trunks := o.tech.gpu.bundle(run.gbps)
	straight, shuffled := copies*float64(links/together), copies*float64(links%together)/float64(together)
	o.add(fibreItem, run.stock, pairs*(straight+whole(shuffled))*float64(trunks))
	o.add(shuffleItem, 0, 2*pairs*shuffled)
}

// whole rounds a number of things up.
func whole(n float64) float64 { return math.Ceil(n * (1 - roundingError)) }

// addFabric buys the switches and the cables between them, unless some switch cannot be had.
func (o *hallOrder) addFabric(plan *floorplan.Plan) {
	ports := o.countPorts(plan)
	if o.routers.incomplete {
		return
	}
	if o.relieve(plan, ports) {
		ports = o.countPorts(plan)
	}
	o.addSwitches(ports)
	for each, pairs := range ports.bundles {
		o.addCables(each.run, each.links, float64(pairs))
	}
}

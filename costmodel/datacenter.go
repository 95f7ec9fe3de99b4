package costmodel

import (
	"fmt"

	"toposweep/internal/floorplan"
)

func (c *constants) datacenterKeys() keyTable {
	return keyTable{
		{"rack_width_m", positive(&c.room.RackWidth)},
		{"rack_depth_m", positive(&c.room.RackDepth)},
		{"aisle_m", amount(&c.room.Aisle)},
		{"racks_per_row", count(&c.room.RacksPerRow)},
		{"rack_units", count(&c.room.RackUnits)},
		{"endpoints_per_unit", count(&c.room.EndpointsPerUnit)},
		{"ports_per_unit", count(&c.room.PortsPerUnit)},
		{"in_rack_cable_m", positive(&c.room.InRack)},
		{"cable_slack_m", amount(&c.room.Slack)},
		{"priced_gbps", positive(&c.pricedGbps)},
		{"switches", products(&c.switches, "radix", "price", "watts")},
		{"copper_cables", products(&c.copper, "length", "price")},
		{"optical_cables", products(&c.optical, "length", "price")},
		{"copper_reach_m", amount(&c.copperReachM)},
		{"optical_reach_m", amount(&c.opticalReachM)},
		{"optical_cable_w", amount(&c.opticalCableW)},
		{"bus_tap_price", amount(&c.busTapPrice)},
		{"bus_tap_w", amount(&c.busTapW)},
	}
}

func (c *constants) roomSite() floorplan.Site {
	room := c.room
	room.Folded = c.folded()
	return room
}

// priceDatacenter buys the smallest switch and the shortest cable that will do.
func (f *floor) priceDatacenter(plan *floorplan.Plan) {
	f.buySwitches()

	between := f.tech.newCableOrder()
	for _, run := range plan.Runs {
		f.addRun(run, between.add(run), 0)
	}
	f.copper, f.optical = f.buyCables("", between)

	own, all := f.tech.newCableOrder(), int64(0)
	for _, drop := range plan.Drops {
		all += drop.Links
	}
	for _, drop := range plan.Drops {
		f.addDrops(float64(drop.Links)/float64(all), own.add(drop), 0)
	}
	f.buyCables("endpoint ", own)
}

func (f *floor) buySwitches() {
	c, scale := f.tech, f.tech.rateScale()
	if f.g.Medium {
		f.routers.add("bus tap", totals(f.g).ports, c.busTapPrice*scale, c.busTapW*scale)
		return
	}
	counts, tooLarge := make([]int64, len(c.switches)), int64(0)
	for _, kind := range census(f.g) {
		if i := c.switches.smallest(float64(kind.ports())); i >= 0 {
			counts[i] += kind.count
		} else {
			tooLarge = max(tooLarge, kind.ports())
		}
	}
	for i, model := range c.switches {
		if counts[i] > 0 {
			f.routers.add(fmt.Sprintf("%g-port switch", model.size), float64(counts[i]), model.price*scale, model.watts*scale)
		}
	}
	if tooLarge > 0 {
		f.routers.incomplete = true
		f.refuse("radix %d is past the largest switch, of %g ports", tooLarge, c.switches[len(c.switches)-1].size)
	}
}

// cableOrder counts cables by kind and stock length.
type cableOrder struct {
	copper, optical cableKind
	// tooLong counts the runs that no cable covers.
	tooLong int64
	longest float64
}

type cableKind struct {
	name         string
	stock        catalogue
	reach        float64
	scale, watts float64
	counts       []int64
}

func (c *constants) newCableOrder() *cableOrder {
	scale := c.rateScale()
	return &cableOrder{
		copper:  cableKind{"copper", c.copper, c.copperReachM, scale, 0, make([]int64, len(c.copper))},
		optical: cableKind{"optical", c.optical, c.opticalReachM, scale * c.opticalPriceScale, scale * c.opticalCableW, make([]int64, len(c.optical))},
	}
}

// add orders the cables for a run and returns their length, which is the run's own if there are none.
func (o *cableOrder) add(run floorplan.Run) float64 {
	for _, kind := range []*cableKind{&o.copper, &o.optical} {
		if i := kind.stock.smallest(run.Metres); i >= 0 && within(kind.stock[i].size, kind.reach) {
			kind.counts[i] += run.Links
			return kind.stock[i].size
		}
	}
	o.tooLong += run.Links
	o.longest = max(o.longest, run.Metres)
	return run.Metres
}

// buyCables puts an order on the bill. It counts the runs that are too long as optical.
func (f *floor) buyCables(prefix string, o *cableOrder) (copper, optical int64) {
	buy := func(kind *cableKind) (total int64) {
		for i, cable := range kind.stock {
			if n := kind.counts[i]; n > 0 {
				f.links.add(fmt.Sprintf("%s%s cable, %g m", prefix, kind.name, cable.size), float64(n), cable.price*kind.scale, kind.watts)
				total += n
			}
		}
		return total
	}
	copper, optical = buy(&o.copper), buy(&o.optical)
	if o.tooLong > 0 {
		f.links.incomplete = true
		f.refuse("no %scable in stock covers a run of %.6g m within the optical reach of %g m", prefix, o.longest, o.optical.reach)
	}
	return copper, optical + o.tooLong
}

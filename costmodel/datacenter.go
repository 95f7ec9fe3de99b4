package costmodel

import (
	"fmt"
	"slices"

	"toposweep/internal/floorplan"
)

// roomKeys are those of every floor of racks.
func (c *constants) roomKeys() keyTable {
	return keyTable{
		{"rack_width_m", positive(&c.room.RackWidth)},
		{"rack_depth_m", positive(&c.room.RackDepth)},
		{"aisle_m", amount(&c.room.Aisle)},
		{"racks_per_row", count(&c.room.RacksPerRow)},
		{"rack_units", count(&c.room.RackUnits)},
		{"endpoints_per_unit", count(&c.room.EndpointsPerUnit)},
		{"in_rack_cable_m", positive(&c.room.InRack)},
		{"cable_slack_m", amount(&c.room.Slack)},
	}
}

func (c *constants) datacenterKeys() keyTable {
	return append(c.roomKeys(), keyTable{
		{"ports_per_unit", count(&c.room.PortsPerUnit)},
		{"priced_gbps", positive(&c.pricedGbps)},
		{"switches", products(&c.switches, "radix", priceColumn, wattsColumn)},
		{"copper_cables", products(&c.copper, "length", priceColumn)},
		{"optical_cables", products(&c.optical, "length", priceColumn)},
		{"copper_reach_m", amount(&c.copperReachM)},
		{"optical_reach_m", amount(&c.opticalReachM)},
		{"optical_cable_w", amount(&c.opticalCableW)},
		{"bus_tap_price", amount(&c.busTapPrice)},
		{"bus_tap_w", amount(&c.busTapW)},
	}...)
}

func (c *constants) roomSite() floorplan.Site {
	room := c.room
	room.Folded = c.folded()
	return room
}

// priceDatacenter buys the smallest switch and the shortest cable that will do.
func (f *floor) priceDatacenter(plan *floorplan.Plan) {
	f.buySwitches()
	for i, built := range f.buyCables("", plan.Runs) {
		f.addRun(plan.Runs[i], built, 0)
	}
	for i, built := range f.buyCables("endpoint ", plan.Drops) {
		f.addDrop(plan.Drops[i], built)
	}
}

// buySwitches prices each at the rate of its fastest port.
func (f *floor) buySwitches() {
	c := f.tech
	if f.g.Medium {
		f.routers.add("bus tap", totals(f.g).ports, c.busTapPrice*c.rateScale(), c.busTapW*c.rateScale())
		return
	}
	tooLarge := int64(0)
	for _, rate := range routerRates(f.g) {
		counts, scale := make([]int64, len(c.switches)), rate*c.rateScale()
		for _, kind := range census(f.g) {
			if i := c.switches.smallest(float64(kind.ports())); i < 0 {
				tooLarge = max(tooLarge, kind.ports())
			} else if kind.rate == rate {
				counts[i] += kind.count
			}
		}
		for i, model := range c.switches {
			if counts[i] > 0 {
				f.routers.add(fmt.Sprintf("%g-port switch%s", model.size, f.atRate(rate)), float64(counts[i]), model.price*scale, model.watts*scale)
			}
		}
	}
	if tooLarge > 0 {
		f.routers.incomplete = true
		f.refuse("radix %d is past the largest switch, of %g ports", tooLarge, c.switches.largest().size)
	}
}

// cableKind is a medium with its stock. Its prices are multiplied by scale.
type cableKind struct {
	medium       string
	stock        catalogue
	reach        float64
	scale, watts float64
}

// buyCables puts the cables for some runs on the bill, and returns each run's.
// One that no cable covers counts as optical, with its own length.
func (f *floor) buyCables(prefix string, runs []floorplan.Run) []cable {
	c, built, rates := f.tech, make([]cable, len(runs)), make([]float64, len(runs))
	for i, run := range runs {
		rates[i] = run.Rate
	}
	slices.Sort(rates)
	rates = slices.Compact(rates)
	for _, kind := range []cableKind{
		{copperMedium, c.copper, c.copperReachM, 1, 0},
		{opticalMedium, c.optical, c.opticalReachM, c.opticalPriceScale, c.opticalCableW},
	} {
		for _, rate := range rates {
			counts, scale := make([]int64, len(kind.stock)), rate*c.rateScale()
			for i, run := range runs {
				if run.Rate != rate || built[i].medium != "" {
					continue
				}
				if at := kind.stock.smallest(run.Metres); at >= 0 && within(kind.stock[at].size, kind.reach) {
					counts[at] += run.Links
					built[i] = cable{kind.medium, kind.stock[at].size}
				}
			}
			for at, item := range kind.stock {
				if counts[at] > 0 {
					name := fmt.Sprintf("%s%s cable, %g m%s", prefix, kind.medium, item.size, f.atRate(rate))
					f.links.add(name, float64(counts[at]), item.price*(scale*kind.scale), scale*kind.watts)
				}
			}
		}
	}
	longest := 0.0
	for i, run := range runs {
		if built[i].medium == "" {
			built[i], longest = cable{opticalMedium, run.Metres}, max(longest, run.Metres)
		}
	}
	if longest > 0 {
		f.links.incomplete = true
		f.refuse("no %scable in stock covers a run of %.6g m within the optical reach of %g m", prefix, longest, c.opticalReachM)
	}
	return built
}

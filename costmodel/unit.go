package costmodel

import "toposweep/internal/floorplan"

func (c *constants) unitKeys() keyTable {
	return keyTable{
		{"pitch_m", positive(&c.pitchM)},
		{"priced_gbps", positive(&c.pricedGbps)},
		{"link_cost", amount(&c.linkCost)},
		{"port_cost", amount(&c.portCost)},
		{"crosspoint_cost", amount(&c.crosspointCost)},
		{"port_w", amount(&c.portW)},
	}
}

func (c *constants) gridSite() floorplan.Site {
	return floorplan.Grid{Pitch: c.pitchM, Folded: c.folded()}
}

// priceUnits counts ports and links. A network that is one crossbar has next to
// none of either, and is priced by its crosspoints.
func (f *floor) priceUnits(plan *floorplan.Plan) {
	c, sum, scale := f.tech, totals(f.g), f.tech.rateScale()
	if crossbar := f.g.Stages != nil && f.g.Routers() == 1 && !f.g.Medium; crossbar {
		f.routers.add("crosspoint", sum.crosspoints, c.crosspointCost*scale, 0)
	} else {
		f.routers.add("port", sum.ports, c.portCost*scale, 0)
	}
	f.routers.watts = sum.ports * c.portW * scale

	var links int64
	for _, run := range plan.Runs {
		f.addRun(run, run.Metres, 0)
		links += run.Links
	}
	drops := plan.Drops[0]
	f.addDrops(1, drops.Metres, 0)
	f.links.add("link", float64(links), c.linkCost*scale, 0)
	f.links.add("endpoint link", float64(drops.Links), c.linkCost*scale, 0)
}

package costmodel

import (
	"maps"
	"slices"

	"toposweep/internal/floorplan"
)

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
	c, scale := f.tech, f.tech.rateScale()
	for _, rate := range routerRates(f.g) {
		sum := totalsAt(f.g, rate)
		if crossbar := f.g.Stages != nil && f.g.Routers() == 1 && !f.g.Medium; crossbar {
			f.routers.add("crosspoint", sum.crosspoints, c.crosspointCost*scale, c.portW*scale*sum.ports/sum.crosspoints)
		} else {
			f.routers.add("port"+f.atRate(rate), sum.ports, c.portCost*scale*rate, c.portW*scale*rate)
		}
	}

	links := map[float64]int64{}
	for _, run := range plan.Runs {
		f.addRun(run, cable{wireMedium, run.Metres}, 0)
		links[run.Rate] += run.Links
	}
	for _, rate := range slices.Sorted(maps.Keys(links)) {
		f.links.add("link"+f.atRate(rate), float64(links[rate]), c.linkCost*scale*rate, 0)
	}
	drops := plan.Drops[0]
	f.addDrop(drops, cable{wireMedium, drops.Metres})
	f.links.add("endpoint link", float64(drops.Links), c.linkCost*scale*drops.Rate, 0)
}

package costmodel

import (
	"math"

	"toposweep/internal/floorplan"
)

// Conversions between units.
const (
	mmPerM    = 1e3
	mmPerUm   = 1e-3
	mm2PerUm2 = 1e-6
	// A picojoule for each bit, at a gigabit a second, is a milliwatt.
	wattsPerPjGbps = 1e-3
)

func (c *constants) siliconKeys() keyTable {
	keys := keyTable{
		{"tile_mm", positive(&c.tileMm)},
		{"wire_pitch_um", amount(&c.wirePitchUm)},
		{"crossbar_pitch_um", amount(&c.crossbarPitchUm)},
		{"allocator_cell_um2", amount(&c.arbiterUm2)},
		{"router_pj_per_bit", amount(&c.routerPjPerBit)},
		{"wire_pj_per_bit_mm", amount(&c.wirePjPerBitMm)},
	}
	switch c.model {
	case waferModel:
		keys = append(keys, keyTable{
			{"reach_mm", positive(&c.reachMm)},
			{"die_width_mm", positive(&c.dieWidthMm)},
			{"die_height_mm", positive(&c.dieHeightMm)},
			{"die_gap_mm", amount(&c.dieGapMm)},
			{"wafer_side_mm", positive(&c.waferSideMm)},
		}...)
	case chipletModel:
		keys = append(keys, keyTable{
			{"reach_mm", positive(&c.reachMm)},
			{"priced_gbps", positive(&c.pricedGbps)},
			{"phy_mm2", amount(&c.phyMm2)},
			{"phy_ns", amount(&c.phyNs)},
			{"phy_pj_per_bit", amount(&c.phyPjPerBit)},
		}...)
	}
	return keys
}

func (c *constants) dieSite() floorplan.Site {
	return floorplan.Die{
		Tile:   c.tileMm / mmPerM,
		Field:  floorplan.Point{X: c.dieWidthMm / mmPerM, Y: c.dieHeightMm / mmPerM},
		Gap:    c.dieGapMm / mmPerM,
		Folded: c.folded(),
	}
}

// priceSilicon adds up areas. A channel has as many wires as its rate needs at the clock.
// One at twice the reference rate counts as two.
func (f *floor) priceSilicon(plan *floorplan.Plan) {
	c, sum := f.tech, totals(f.g)
	wires, wattsPerPj := c.gbps()/c.clockGHz, c.gbps()*wattsPerPjGbps

	for _, rate := range routerRates(f.g) {
		side, alike := rate*wires*c.crossbarPitchUm*mmPerUm, totalsAt(f.g, rate)
		watts := alike.inputs * c.routerPjPerBit * wattsPerPj * rate
		f.routers.add("crosspoint"+f.atRate(rate), alike.crosspoints, side*side, watts/alike.crosspoints)
	}
	f.arbiters = sum.crosspoints

	var channels, channelMm, stages float64
	for _, run := range plan.Runs {
		f.addRun(run, cable{wireMedium, run.Metres}, 2*c.phyNs)
		counted := float64(float64(run.Channels) * run.Rate)
		channels += counted
		channelMm += float64(counted * run.Metres * mmPerM)
		stages += float64(counted * c.pipelineStages(run.Metres))
	}
	drops := plan.Drops[0]
	f.drops = []cable{{wireMedium, drops.Metres}}
	dropChannels := float64(drops.Channels) * drops.Rate
	dropMm := dropChannels * drops.Metres * mmPerM
	if f.g.Medium {
		dropMm = float64(f.g.Endpoints()) * c.tileMm // one channel, which passes every tile
	} else {
		stages += float64(dropChannels * c.pipelineStages(drops.Metres))
	}
	wireMm2, wireW := wires*c.wirePitchUm*mmPerUm, c.wirePjPerBitMm*wattsPerPj
	f.links.add("mm of channel", channelMm, wireMm2, wireW)
	f.links.add("mm of endpoint channel", dropMm, wireMm2, wireW)

	offDie := 0.0
	if c.model == chipletModel {
		leaving := float64(f.offDieDrops() * f.g.PlaneCount())
		offDie = leaving / float64(max(drops.Channels, 1))
		f.links.add("PHY", channels+float64(leaving*drops.Rate), c.phyMm2*c.rateScale(), c.phyPjPerBit*wattsPerPj)
	} else {
		f.links.add("pipeline register bit", stages*wires, c.bufferBitCost, c.bufferBitW)
	}
	f.addDrops(1-offDie, drops.Metres, 0)
	f.addDrops(offDie, drops.Metres, 2*c.phyNs)
	f.checkSilicon(plan)
}

// pipelineStages counts the registers along a wire: one after each clock period but the last.
func (c *constants) pipelineStages(metres float64) float64 {
	return max(0, math.Ceil(metres*c.wireNsPerM*c.clockGHz*(1-roundingError))-1)
}

// offDieDrops counts the endpoints' channels that leave their die. Each endpoint
// is a die, and a router shares that of one endpoint that both sends and receives on it.
func (f *floor) offDieDrops() int {
	g := f.g
	channels := len(g.SendAt) + len(g.ReceiveAt)
	hosted := make([]bool, g.Routers())
	for e := range min(len(g.SendAt), len(g.ReceiveAt)) {
		if r := g.SendAt[e]; r == g.ReceiveAt[e] && !hosted[r] {
			hosted[r] = true
			channels -= 2
		}
	}
	return channels
}

func (f *floor) checkSilicon(plan *floorplan.Plan) {
	c := f.tech
	if c.model == onchipModel {
		return
	}
	if mm := f.maxWireM * mmPerM; !within(mm, c.reachMm) {
		f.refuse("a wire of %.4g mm is past the reach of %g mm", mm, c.reachMm)
	} else if mm := plan.LongestDrop * mmPerM; !within(mm, c.reachMm) {
		f.refuse("an endpoint's wire of %.4g mm is past the reach of %g mm", mm, c.reachMm)
	}
	if mm := max(plan.Size.X, plan.Size.Y) * mmPerM; c.model == waferModel && !within(mm, c.waferSideMm) {
		f.refuse("the tiles need a side of %.4g mm, and the wafer's is %g mm", mm, c.waferSideMm)
	}
}

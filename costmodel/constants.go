package costmodel

import (
	"math"

	"toposweep/internal/floorplan"
	"toposweep/internal/graph"
	"toposweep/internal/timing"
)

// modelKey picks the floor plan and the price formulas, and so which other keys a file has.
const modelKey = "model"

const (
	unitModel       = "unit"
	datacenterModel = "datacenter"
	gpuModel        = "gpu"
	onchipModel     = "onchip"
	waferModel      = "wafer"
	chipletModel    = "chiplet"
)

// constants holds a technology's values. The shipped files say what each means.
type constants struct {
	model, summary, costUnit, layout, switching string
	families                                    []string

	linkBits, packetBits, bufferFlits int
	// linkGbps is 0 where it follows from the width and the clock.
	linkGbps, clockGHz           float64
	routerNs, linkNs, wireNsPerM float64
	bufferBitCost, bufferBitW    float64
	// Prices and watts are quoted for links of pricedGbps.
	pricedGbps, opticalPriceScale float64

	pitchM, linkCost, portCost, crosspointCost, portW float64

	room                                floorplan.Room
	switches, copper, optical           catalogue
	copperReachM, opticalReachM         float64
	opticalCableW, busTapPrice, busTapW float64
	gpu                                 gpuConstants

	tileMm, wirePitchUm, crossbarPitchUm, arbiterUm2 float64
	routerPjPerBit, wirePjPerBitMm                   float64
	reachMm                                          float64
	dieWidthMm, dieHeightMm, dieGapMm, waferSideMm   float64
	phyMm2, phyPjPerBit, phyNs                       float64
}

// keys lists the keys of c's model, each with the reader that stores its value in c.
func (c *constants) keys() keyTable {
	keys := keyTable{
		{modelKey, oneOf(&c.model, unitModel, datacenterModel, gpuModel, onchipModel, waferModel, chipletModel)},
		{"summary", words(&c.summary)},
		{"cost_unit", words(&c.costUnit)},
		{"families", familyNames(&c.families)},
		{"layout", oneOf(&c.layout, "folded", "flat")},
		{"switching", oneOf(&c.switching, timing.Wormhole, timing.CutThrough, timing.StoreAndForward, timing.Circuit)},
		{"link_bits", count(&c.linkBits)},
		{"link_gbps", positiveOrAuto(&c.linkGbps)},
		{"clock_ghz", positive(&c.clockGHz)},
		{"packet_bits", count(&c.packetBits)},
		{"buffer_flits", count(&c.bufferFlits)},
		{"router_ns", positive(&c.routerNs)},
		{"link_ns", amount(&c.linkNs)},
		{"wire_ns_per_m", amount(&c.wireNsPerM)},
		{"buffer_bit_cost", amount(&c.bufferBitCost)},
		{"buffer_bit_w", amount(&c.bufferBitW)},
		{"optical_price_scale", amount(&c.opticalPriceScale)},
	}
	switch c.model {
	case unitModel:
		return append(keys, c.unitKeys()...)
	case datacenterModel:
		return append(keys, c.datacenterKeys()...)
	case gpuModel:
		return append(keys, c.gpuKeys()...)
	}
	return append(keys, c.siliconKeys()...)
}

// on returns the constants with the rate of one plane of a network's reference links, and with its domains.
func (c constants) on(traits *graph.Traits) *constants {
	if traits.Rates != nil || traits.PlaneCount() > 1 {
		c.linkGbps = traits.Gbps(c.gbps()) / float64(traits.PlaneCount())
	}
	c.gpu.transport.Domain = traits.DomainIn(c.gpu.transport.Domain)
	return &c
}

func (c *constants) gbps() float64 {
	if c.linkGbps > 0 {
		return c.linkGbps
	}
	return float64(c.linkBits) * c.clockGHz
}

// rateScale is what a quoted price or wattage is multiplied by.
func (c *constants) rateScale() float64 { return c.gbps() / c.pricedGbps }

func (c *constants) cycleNs() float64 { return float64(c.linkBits) / c.gbps() }

func (c *constants) packetFlits() int { return (c.packetBits + c.linkBits - 1) / c.linkBits }

// roundingError is the share by which a figure may pass a limit and still meet it.
const roundingError = 1e-9

func within(value, limit float64) bool { return value <= limit*(1+roundingError) }

// cycles rounds a delay up to whole cycles, and to at least one.
func (c *constants) cycles(ns float64) float64 {
	return max(1, math.Ceil(ns/c.cycleNs()*(1-roundingError)))
}

func (c *constants) folded() bool { return c.layout == "folded" }

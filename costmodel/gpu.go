// A hall of GPUs is priced by cages. A cage is a switch's socket for one transceiver or copper cable,
// and splits into ports: one of 800 Gb/s is two ports of 400, or eight of 100. So a switch of 64 cages
// has a radix of 128 or of 512, and eight planes need no more transceivers than one.

package costmodel

import (
	"slices"

	"toposweep/internal/floorplan"
)

const (
	lowPrices  = "low"
	highPrices = "high"
)

// gpuConstants are those that only model gpu has.
type gpuConstants struct {
	transport                  transportConstants
	prices                     string
	cageGbps, fibreGbps        float64
	portsPerCage, cagesPerUnit int
	nics, transceivers         catalogue
	shuffle                    product
}

func (c *constants) gpuKeys() keyTable {
	gpu := &c.gpu
	return slices.Concat(gpu.transport.keys(), c.roomKeys(), keyTable{
		{"gpu_w", amount(&c.room.EndpointWatts)},
		{"rack_w", positive(&c.room.RackWatts)},
		{"cages_per_unit", count(&gpu.cagesPerUnit)},
		{"prices", oneOf(&gpu.prices, lowPrices, highPrices)},
		{"cage_gbps", positive(&gpu.cageGbps)},
		{"ports_per_cage", count(&gpu.portsPerCage)},
		{"switches", products(&c.switches, "cages", pricesColumn, wattsColumn)},
		{"nics", products(&gpu.nics, "rate", pricesColumn, wattsColumn)},
		{"transceivers", products(&gpu.transceivers, "rate", reachColumn, pricesColumn, wattsColumn)},
		{"copper_cables", products(&c.copper, "length", pricesColumn)},
		{"copper_reach_m", amount(&c.copperReachM)},
		{"fibre_gbps", positive(&gpu.fibreGbps)},
		{"optical_cables", products(&c.optical, "length", pricesColumn)},
		{"shuffle_price", lowAndHigh(&gpu.shuffle.price, &gpu.shuffle.highPrice)},
	})
}

// split returns the ports of a rate that one cage gives, or 0 if it is too slow for one.
func (c *gpuConstants) split(gbps float64) int64 {
	return int64(min(c.cageGbps/gbps*(1+roundingError), float64(c.portsPerCage)))
}

// bundle says that so many links of a rate take so many trunks of fibre. One of the two is 1.
func (c *gpuConstants) bundle(gbps float64) (links, trunks int64) {
	return int64(max(1, min(c.fibreGbps/gbps*(1+roundingError), largestCount))), int64(min(whole(gbps/c.fibreGbps), largestCount))
}

func (c *gpuConstants) priceOf(p product) float64 {
	if c.prices == highPrices {
		return p.highPrice
	}
	return p.price
}

// hallSite allows each cage its share of the largest switch's power, and a transceiver.
func (c *constants) hallSite() floorplan.Site {
	room, ports := c.room, max(1, c.gpu.split(c.gbps()))
	room.Folded = c.folded()
	if domain := c.transport().Domain; domain > 1 && room.WholeServers(domain) > 0 {
		room.Server = domain
	}
	room.PortsPerUnit = c.gpu.cagesPerUnit * int(ports)
	cageWatts := c.switches.largest().watts / c.switches.largest().size
	if i := c.gpu.transceivers.smallest(c.gpu.cageGbps); i >= 0 {
		cageWatts += c.gpu.transceivers[i].watts
	}
	room.PortWatts = cageWatts / float64(ports)
	return room
}

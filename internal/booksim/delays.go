package booksim

import (
	"math"
	"slices"
)

// BookSim's routers take two to four cycles, one for each stage. A stage of several cycles is not pipelined:
// flits cross it in batches, and one that comes while a batch is under way waits for the next.
const (
	fewestCycles    = 2
	allocatingApart = 3
	pipelineCycles  = 4
)

// setDelays gives the router flitsim's stages, and the crossbar any cycles that have no other place.
func (x *exporter) setDelays() {
	cycles := x.Simulation.RouterCycles
	if cycles < fewestCycles {
		x.warn("BookSim's fastest router takes %d cycles, and the design's %d", fewestCycles, cycles)
	}
	var crossbar, credit int
	if x.network.name == anynet {
		x.warnOfEnds()
	} else {
		crossbar, credit = x.linkDelaysInRouter()
		crossbar += x.cyclesPastPipeline()
	}
	if crossbar > 0 {
		x.warn("BookSim does not pipeline a crossbar of %d cycles, so a packet may wait up to %d more in each router: trust its saturation, and not its latency", 1+crossbar, crossbar)
	}
	x.section("The router")
	x.set("routing_delay", oneIf(cycles >= pipelineCycles))
	x.set("vc_alloc_delay", 1)
	x.set("speculative", oneIf(cycles < allocatingApart))
	x.set("sw_alloc_delay", 1)
	x.set("st_final_delay", 1+crossbar)
	x.set("credit_delay", credit)
	x.set("vc_allocator", "islip")
	x.set("sw_allocator", "islip")
	x.set("alloc_iters", 1)
}

// cyclesPastPipeline is what the design's router takes beyond BookSim's four stages.
func (x *exporter) cyclesPastPipeline() int { return max(0, x.Simulation.RouterCycles-pipelineCycles) }

// warnOfEnds is for anynet, whose links between routers take up a slow router's cycles, and whose endpoints' links cannot.
func (x *exporter) warnOfEnds() {
	if missing := x.cyclesPastPipeline() + 2*(x.endpointCycles()-1); missing > 0 {
		x.warn("BookSim's anynet fixes the delays at a packet's two ends, so add %d cycles to its latency", missing)
	}
}

// linkDelaysInRouter returns the cycles to add to a flit's way through each router, and to a credit's, where BookSim fixes the
// links' delays. They keep the mean latency, and the round trip of a link's credits, as near to the design's as whole cycles can.
func (x *exporter) linkDelaysInRouter() (flit, credit int) {
	theirs := int32(x.network.linkCycles)
	isOther := func(cycles int32) bool { return max(1, cycles) != theirs }
	if theirs == 0 || x.endpointCycles() == 1 && !slices.ContainsFunc(x.Simulation.LinkCycles, isOther) {
		return 0, 0
	}
	beyond, routers := x.meanLinkCycles()-float64(theirs), x.hops()+1
	missing := float64(x.hops()*beyond) + 2*float64(x.endpointCycles()-1)
	flit = max(0, int(math.Round(missing/routers)))
	credit = max(0, int(math.Round(2*beyond))-flit)
	x.warn("BookSim's %s fixes its links' delays; the design's add %.1f cycles to a mean route, and the routers here make up %.1f",
		x.network.name, missing, float64(flit)*routers)
	return flit, credit
}

func (x *exporter) linkCycles(channel int) int32 {
	if x.Simulation.LinkCycles == nil {
		return 1
	}
	return max(1, x.Simulation.LinkCycles[channel])
}

func (x *exporter) endpointCycles() int { return max(1, x.Simulation.EndpointCycles) }

// hops is the mean over all flits.
func (x *exporter) hops() (hops float64) {
	for _, flow := range x.Flow.Channel {
		hops += flow
	}
	return hops / x.Flow.Offered
}

// meanLinkCycles weighs each link between routers by its load.
func (x *exporter) meanLinkCycles() float64 {
	var cycles, flows float64
	for channel, flow := range x.Flow.Channel {
		cycles += float64(flow * float64(x.linkCycles(channel)))
		flows += flow
	}
	if flows == 0 {
		return 1
	}
	return cycles / flows
}

// pathCycles is the mean time that a lone head takes.
func (x *exporter) pathCycles() float64 {
	router := float64(x.Simulation.RouterCycles)
	return float64(x.hops()*(router+x.meanLinkCycles())) + router + 2*float64(x.endpointCycles())
}

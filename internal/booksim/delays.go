package booksim

import "math"

// BookSim's routers take two to four cycles, one for each stage.
const (
	fewestCycles    = 2
	allocatingApart = 3
	pipelineCycles  = 4
)

// batchDelay is what one more cycle in BookSim's crossbar adds to a packet's time in each router. That stage is not pipelined:
// flits cross in batches, and wait half a batch for the next to start. Measured at a quarter of full load, it is 1.5 to 1.9.
const batchDelay = 1.7

// setDelays gives the router flitsim's stages, and the crossbar any cycles that have no other place.
func (x *exporter) setDelays() {
	cycles := x.Simulation.RouterCycles
	if cycles < fewestCycles {
		x.warn("BookSim's fastest router takes %d cycles, and the design's %d", fewestCycles, cycles)
	}
	var crossbar, credit int
	if x.network.name != anynet {
		crossbar, credit = x.delaysInRouter()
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

// missingCycles is what a mean route lacks in BookSim's four stages, with so many cycles on each link between routers and one on an endpoint's.
func (x *exporter) missingCycles(linkCycles float64) float64 {
	inRouters := float64((x.hops() + 1) * float64(x.cyclesPastPipeline()))
	onLinks := float64(x.hops() * (x.meanLinkCycles() - linkCycles))
	return inRouters + onLinks + float64(2*(x.endpointCycles()-1))
}

// delaysInRouter returns the cycles to add to the crossbar, and to a credit's way, where BookSim fixes the links' delays.
// They keep the mean latency, and the round trip of a link's credits, as near to the design's as whole cycles can.
func (x *exporter) delaysInRouter() (crossbar, credit int) {
	theirs := float64(x.network.linkCycles)
	if theirs == 0 {
		theirs = x.meanLinkCycles() // the network has warned of its links
	}
	missing, routers := x.missingCycles(theirs), x.hops()+1
	crossbar = max(0, int(math.Round(missing/routers/batchDelay)))
	added := float64(batchDelay * float64(crossbar))
	credit = max(0, int(math.Round(float64(x.cyclesPastPipeline())+2*(x.meanLinkCycles()-theirs)-added)))
	if crossbar == 0 {
		x.warnOfMissing(missing)
		return 0, credit
	}
	x.warn("BookSim's %s cannot pipeline the design's slower routers or links, which add %.0f cycles to a mean route. "+
		"A crossbar of %d cycles adds about %.0f in their place: less at a low load, and more at a high one", x.network.name, missing, 1+crossbar, added*routers)
	return crossbar, credit
}

// warnOfMissing says how to correct BookSim's latency, if it is more than a hundredth off.
func (x *exporter) warnOfMissing(cycles float64) {
	const negligible = 0.01
	if math.Abs(cycles) <= negligible*x.pathCycles() {
		return
	}
	way := "shorter"
	if cycles < 0 {
		way = "longer"
	}
	x.warn("BookSim's %s cannot have the design's delays, so a mean route is %.1f cycles %s there", x.network.name, math.Abs(cycles), way)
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

// meanOverLinks weighs a figure of each link between routers by its load. Where none has any, it is 1.
func (x *exporter) meanOverLinks(figure func(channel int) int32) float64 {
	var sum, flows float64
	for channel, flow := range x.Flow.Channel {
		sum += float64(flow * float64(figure(channel)))
		flows += flow
	}
	if flows == 0 {
		return 1
	}
	return sum / flows
}

func (x *exporter) meanLinkCycles() float64 { return x.meanOverLinks(x.linkCycles) }

// pathCycles is the mean time that a lone head takes.
func (x *exporter) pathCycles() float64 {
	router := float64(x.Simulation.RouterCycles)
	return float64(x.hops()*(router+x.meanLinkCycles())) + router + 2*float64(x.endpointCycles())
}

package booksim

import (
	"math"
	"slices"

	"toposweep/internal/flitsim"
)

// routing returns the function that is nearest to the design's routing.
func (x *exporter) routing() function {
	name, functions := x.Simulation.Routing.Traits().Name, x.network.routings
	if name == "dor-detour" && x.Simulation.Graph.Mask == nil {
		name = "dor"
	}
	index := slices.IndexFunc(functions, func(f function) bool { return f.ours == name && (!f.ignoresKinds || !x.hasReplies()) })
	if index < 0 {
		x.warn("BookSim's %s cannot route this traffic by %s, so this is %s, under its name %s", x.network.name, name, functions[0].ours, functions[0].name)
		return functions[0]
	}
	if f := functions[index]; f.differs != "" {
		x.warn("in place of %s, BookSim's %s %s", name, f.name, f.differs)
	}
	return functions[index]
}

// usable returns the nearest number of VCs that a function takes. Its classes would overlap in any other, and could deadlock.
func (f function) usable(vcs int) int {
	classes := max(1, f.classes)
	return max(f.least, classes, vcs-vcs%classes)
}

// setChannels sets the routing, the VCs and the buffers.
func (x *exporter) setChannels() {
	c, routing := x.Simulation, x.routing()
	x.set("routing_function", routing.name)

	_, requestVCs := c.Protocol.VCs(0, c.VCs)
	firstReplyVC, replyVCs := c.Protocol.VCs(c.Protocol.Kinds()-1, c.VCs)
	requestVCs, replyVCs = routing.usable(requestVCs), routing.usable(replyVCs)
	if firstReplyVC > 0 {
		firstReplyVC = requestVCs
	}
	vcs := firstReplyVC + replyVCs
	if vcs != c.VCs {
		x.warn("BookSim's %s cannot deal out %d VCs as the design does, so this has %d", routing.name, c.VCs, vcs)
	}
	x.section("Virtual channels")
	x.set("num_vcs", vcs)
	x.set("vc_buf_size", c.BufferFlits)
	x.set("wait_for_tail_credit", oneIf(c.Routing.Traits().Escape || c.EscapeVCs != nil))
	if x.hasReplies() {
		for _, access := range []string{"read", "write"} {
			x.set(access+"_request_begin_vc", 0)
			x.set(access+"_request_end_vc", requestVCs-1)
			x.set(access+"_reply_begin_vc", firstReplyVC)
			x.set(access+"_reply_end_vc", vcs-1)
		}
	}
	if c.Switching != flitsim.Wormhole {
		x.warn("BookSim's router has no %s switching, so this is wormhole", c.Switching)
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// setDelays gives the router flitsim's pipeline. Where BookSim fixes the links' delays, the router takes up what the design's have beyond them.
func (x *exporter) setDelays() {
	const routed, allocated = 4, 3 // the cycles from which a router has a stage for routing, and one for VC allocation
	cycles := x.Simulation.RouterCycles
	routing, allocation := oneIf(cycles >= routed), oneIf(cycles >= allocated)
	crossbar, credit := x.linkDelaysInRouter()
	x.section("The router")
	x.set("routing_delay", routing)
	x.set("vc_alloc_delay", 1)
	x.set("speculative", 1-allocation)
	x.set("sw_alloc_delay", 1)
	x.set("st_final_delay", cycles-routing-allocation-1+crossbar)
	x.set("credit_delay", credit)
	x.set("vc_allocator", "islip")
	x.set("sw_allocator", "islip")
	x.set("alloc_iters", 1)
}

// linkDelaysInRouter returns the cycles to add to a flit's way through each router, and to a credit's.
// They keep the mean latency, and the round trip of a link's credits, as near to the design's as whole cycles can.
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
	x.warn("BookSim's %s fixes its links' delays, so each router takes %d more cycles for them; expect its mean latency at low load to differ by about %+.1f of %.0f cycles",
		x.network.name, flit, float64(float64(flit)*routers)-missing, x.pathCycles())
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

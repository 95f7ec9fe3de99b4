package booksim

import (
	"slices"

	"toposweep/internal/flitsim"
)

// routingName is the design's, but dor for dor-detour where there is nothing to go round.
func (x *exporter) routingName() string {
	name := x.Simulation.Routing.Traits().Name
	if name == "dor-detour" && x.Simulation.Graph.Mask == nil {
		return "dor"
	}
	return name
}

// routing returns the function that is nearest to the design's routing.
func (x *exporter) routing() function {
	name, functions := x.routingName(), x.network.routings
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
	designed := min(firstReplyVC, requestVCs) + replyVCs
	requestVCs, replyVCs = routing.usable(requestVCs), routing.usable(replyVCs)
	if firstReplyVC > 0 {
		firstReplyVC = requestVCs
	}
	vcs := firstReplyVC + replyVCs
	if vcs != designed {
		x.warn("BookSim's %s cannot deal out %d VCs as the design does, so this has %d", routing.name, designed, vcs)
	}
	x.section("Virtual channels")
	x.set("num_vcs", vcs)
	x.set("vc_buf_size", c.BufferFlits)
	x.set("wait_for_tail_credit", oneIf(routing.hasEscape))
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

package timing

import (
	"cmp"
	"slices"
)

// Flow is a traffic pattern on a floor, along the routes that it takes.
type Flow struct {
	model *Model
	// hops and wireCycles are means over the packets. wireCycles includes the endpoints' own links.
	hops, wireCycles float64
	// bottlenecks holds the links that no other is both as slow and as busy as.
	bottlenecks []bottleneck
}

type bottleneck struct{ cycles, load float64 }

// Carry puts traffic on the floor. channelLoad is the flow on each channel,
// endpointLoad that on the busiest endpoint's own link or on the shared medium,
// and offered all the flow that the endpoints send, each in units of a link's rate.
func (w *Wires) Carry(channelLoad []float64, endpointLoad, offered float64) Flow {
	runOf := w.Plan.RunOf
	links := make([]bottleneck, len(w.RunCycles), len(w.RunCycles)+1)
	for run, cycles := range w.RunCycles {
		links[run].cycles = cycles
	}
	var hops, wireCycles float64
	for channel, load := range channelLoad {
		link := &links[runOf[channel]]
		hops += load
		wireCycles += float64(load * link.cycles)
		if load > link.load {
			link.load = load
		}
	}
	flow := Flow{model: w.Model, wireCycles: 2 * w.MeanDrop}
	if offered > 0 {
		flow.hops = hops / offered
		flow.wireCycles += wireCycles / offered
	}
	links = append(links, bottleneck{w.SlowestDrop, endpointLoad})
	slices.SortFunc(links, func(a, b bottleneck) int { return cmp.Or(cmp.Compare(b.cycles, a.cycles), cmp.Compare(b.load, a.load)) })
	busiest := 0.0
	for _, link := range links {
		if link.load > busiest {
			busiest = link.load
			flow.bottlenecks = append(flow.bottlenecks, link)
		}
	}
	return flow
}

// LatencyNs is the mean time from a packet's first flit being sent to its last
// arriving, with no other packet in the network.
func (f Flow) LatencyNs() float64 {
	m := f.model
	routers, flits := f.hops+1, float64(m.PacketFlits)
	path := float64(routers*m.RouterCycles) + f.wireCycles
	switch m.Switching {
	case StoreAndForward:
		path += float64(routers * (flits - 1)) // each router waits for the tail
	case Circuit:
		path = float64(3 * path) // the request, its acknowledgement, and the data
	}
	return (path + flits) * m.CycleNs
}

// Throughput is the share of a link's rate that each endpoint can send before
// some channel is full.
func (f Flow) Throughput(vcs, bufferFlits int) float64 {
	throughput := 1.0
	for _, link := range f.bottlenecks {
		throughput = min(throughput, f.model.Capacity(link.cycles, vcs, bufferFlits)/link.load)
	}
	return throughput
}

// Capacity is the share of its rate that a link of so many cycles can carry. It can have
// no more flits under way than its buffers hold, until their credits come back.
func (m *Model) Capacity(cycles float64, vcs, bufferFlits int) float64 {
	return min(1, float64(vcs)*float64(bufferFlits)/(m.RouterCycles+cycles+cycles))
}

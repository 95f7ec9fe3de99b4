package timing

import (
	"cmp"
	"math"
	"slices"
)

// Flow is a traffic pattern on a floor, along the routes that it takes.
type Flow struct {
	model *Model
	// flits is the length of its packets.
	flits int
	// hops and wireCycles are means over the packets. wireCycles includes the endpoints' own links.
	hops, wireCycles float64
	// bottlenecks holds the links that no other is both as slow and as busy as.
	bottlenecks []bottleneck
	// ceiling is a further limit on the throughput.
	ceiling float64
	// slowdown is the mean, over the packets, of that of their links together.
	slowdown      float64
	entersNetwork bool
}

// bottleneck's rate is a multiple of the reference rate.
type bottleneck struct{ cycles, load, rate float64 }

// Carry puts traffic on the floor. channelLoad is the flow on each channel of each rail network,
// endpointLoad that on the busiest endpoint's own link or on the shared medium,
// and offered all the flow that the endpoints send, each in units of a link's rate.
func (w *Wires) Carry(channelLoad []float64, endpointLoad, offered float64) Flow {
	runOf := w.Plan.RunOf
	links := make([]bottleneck, len(w.RunCycles), len(w.RunCycles)+1)
	for run, cycles := range w.RunCycles {
		links[run].cycles, links[run].rate = cycles, w.Plan.Runs[run].Rate
	}
	var hops, wireCycles, slower float64
	for rail := range slices.Chunk(channelLoad, max(1, len(runOf))) {
		for channel, load := range rail {
			link := &links[runOf[channel]]
			hops += load
			wireCycles += float64(load * link.cycles)
			if load > link.load {
				link.load = load
			}
			if link.rate < 1 {
				slower += float64(load * slowdown(link.rate))
			}
		}
	}
	flow := Flow{model: w.Model, flits: w.Model.PacketFlits, wireCycles: 2 * w.MeanDrop, ceiling: math.Inf(1), slowdown: 2 * w.DropSlowdown, entersNetwork: offered > 0}
	if offered > 0 {
		flow.hops = hops / offered
		flow.wireCycles += wireCycles / offered
		flow.slowdown += slower / offered
	}
	links = append(links, bottleneck{w.SlowestDrop, endpointLoad, w.FastestDrop})
	slices.SortFunc(links, func(a, b bottleneck) int { return cmp.Or(cmp.Compare(b.cycles, a.cycles), cmp.Compare(b.load, a.load)) })
	busiest := map[float64]float64{}
	for _, link := range links {
		if link.load > busiest[link.rate] {
			busiest[link.rate] = link.load
			flow.bottlenecks = append(flow.bottlenecks, link)
		}
	}
	return flow
}

// OfFlits returns the flow with packets of another length than the technology's.
func (f Flow) OfFlits(flits int) Flow {
	f.flits = flits
	return f
}

// LatencyNs is the mean time from a packet's first flit being sent to its last
// arriving, with no other packet in the network, and without any Stall.
func (f Flow) LatencyNs() float64 {
	m := f.model
	routers, flits := f.hops+1, float64(f.flits)
	path := float64(routers*m.RouterCycles) + f.wireCycles
	switch m.Switching {
	case StoreAndForward:
		path += float64(routers * (flits - 1)) // each router waits for the tail
	case Circuit:
		path = float64(3 * path) // the request, its acknowledgement, and the data
	}
	return (path + float64(flits*(1+f.slowdown))) * m.CycleNs
}

// Throughput is the share of a link's rate that each endpoint can send before
// some channel is full.
func (f Flow) Throughput(vcs, bufferFlits int) float64 { return min(1, f.Limit(vcs, bufferFlits)) }

// Limit is Throughput, but may pass 1 where no link carries all that an endpoint offers.
func (f Flow) Limit(vcs, bufferFlits int) float64 {
	throughput := f.ceiling
	for _, link := range f.bottlenecks {
		throughput = min(throughput, f.model.capacityAt(link.rate, link.cycles, vcs, bufferFlits)/link.load)
	}
	return throughput
}

// capacityAt is what a link of so many cycles can carry. It and the link's rate are multiples of the reference
// rate. A link can have no more flits under way than its buffers hold, until their credits come back.
func (m *Model) capacityAt(rate, cycles float64, vcs, bufferFlits int) float64 {
	return min(rate, float64(vcs)*float64(bufferFlits)/(m.RouterCycles+cycles+cycles))
}

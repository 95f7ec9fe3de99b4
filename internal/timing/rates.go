package timing

import "toposweep/internal/graph"

// RunCapacity is what each channel of one of the plan's runs can carry, as a multiple of the reference rate.
func (w *Wires) RunCapacity(run int32, vcs, bufferFlits int) float64 {
	return w.Model.capacityAt(w.Plan.Runs[run].Rate, w.RunCycles[run], vcs, bufferFlits)
}

// DropCapacity is the same for the slowest of the endpoints' own links. Where their rates differ, it is only what the buffers allow.
func (w *Wires) DropCapacity(vcs, bufferFlits int) float64 {
	return w.Model.capacityAt(w.FastestDrop, w.SlowestDrop, vcs, bufferFlits)
}

// Ceiling returns the throughput that two loads allow: that on the fullest endpoint's link, as a share of
// its own rate, and that on the busiest link to a domain's switch.
func (w *Wires) Ceiling(endpointShare, domainLoad float64) float64 {
	ceiling := 1 / endpointShare
	if domainLoad > 0 && w.Model.Transport.Domain > 1 {
		ceiling = min(ceiling, w.Model.Transport.DomainGbps/w.Gbps/domainLoad)
	}
	return ceiling
}

// Within returns the flow with a further limit on its throughput.
func (f Flow) Within(ceiling float64) Flow {
	f.ceiling = min(f.ceiling, ceiling)
	return f
}

// EntersNetwork is false where all of the traffic stays inside domains, and so has no latency.
func (f Flow) EntersNetwork() bool { return f.entersNetwork }

// SetRates fills in what follows from the rates of a network's links, given the technology's.
func (w *Wires) SetRates(g *graph.Graph, gbps float64) {
	w.Gbps, w.FastestDrop, w.LeastDrop = g.Gbps(gbps), 1, 1
	for e := range g.EndpointClass {
		rate := g.EndpointRate(int32(e))
		w.FastestDrop, w.LeastDrop = max(w.FastestDrop, rate), min(w.LeastDrop, rate)
		w.DropSlowdown += slowdown(rate) / float64(g.Endpoints())
	}
}

// slowdown is the flit times that a link of this rate adds to each flit of a packet.
func slowdown(rate float64) float64 { return max(0, 1/rate-1) }

package study

import (
	"math"

	"toposweep/costmodel"
	"toposweep/internal/bisection"
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/timing"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
)

// TrafficIn returns a pattern as it runs in a technology: on its floor plan, and in its domains.
func TrafficIn(technology costmodel.Technology, pattern demand.Pattern) demand.Pattern {
	model := timing.Of(technology)
	return pattern.OnFloor(model.Folded).InDomains(model.Transport.Domain)
}

// Carry puts a load on a floor.
func Carry(wires *timing.Wires, load *traffic.Load) timing.Flow {
	return wires.Carry(load.Channel, load.Endpoint, load.Offered).Within(wires.Ceiling(load.EndpointShare, load.Domain))
}

// AcrossBisection returns a lower bound on the rate across any bisection of one copy, as a multiple of
// the reference rate. width is the bisection in links.
func (s *Study) AcrossBisection(width bisection.Result) (float64, error) {
	g := s.Graph
	if rate, common := g.CommonChannelRate(); common {
		return rate * float64(width.Lower), nil
	}
	slowest := math.Inf(1)
	for channel := range int32(g.Channels()) {
		slowest = min(slowest, g.ChannelRate(channel))
	}
	least := slowest * float64(width.Lower)
	split, unit, err := inUnits(g)
	if err == nil {
		width, err = Of(s.Budget, split).Bisection()
	}
	if work.IsDeclined(err) {
		return least, nil
	}
	return max(least, unit*float64(width.Lower)), err
}

// inUnits returns a network of one rate that carries as much as g does, and that rate as a multiple of the
// reference rate. Each link of g is as many parallel ones as it takes: 400 and 100 Gb/s are four and one.
func inUnits(g *graph.Graph) (split *graph.Graph, unit float64, err error) {
	if rate, common := g.CommonChannelRate(); common {
		return g, rate, nil
	}
	const partsOfGbps, maxChannels = 1e6, 1 << 23
	partsOf := func(channel int32) int64 {
		return max(1, int64(math.Round(g.Rates.Gbps[g.ChannelClass[channel]]*partsOfGbps)))
	}
	divisor, total := int64(0), 0.0
	for channel := range int32(g.Channels()) {
		total += float64(partsOf(channel))
		for parts := partsOf(channel); parts != 0; {
			divisor, parts = parts, divisor%parts
		}
	}
	if total/float64(divisor) > maxChannels {
		return nil, 0, work.Decline("the rates of its links are not small multiples of one rate")
	}
	split = graph.New(g.Routers(), graph.Traits{OneWay: g.OneWay, Cuts: g.Cuts}, func(link func(a, b int32)) {
		g.EachLink(func(channel, a, b int32) {
			for range partsOf(channel) / divisor {
				link(a, b)
			}
		})
	}).AttachSides(g.SendAt, g.ReceiveAt)
	return split, float64(divisor) / partsOfGbps / g.Rates.Gbps[0], nil
}

// CheckSimulation declines a network that the simulator, which has one copy and one rate, cannot stand for.
func CheckSimulation(traits *graph.Traits) error {
	refuse := func(reason string) error { return input.Errorf("%w", work.Decline("%s", reason)) }
	switch {
	case traits.MixedRates():
		return refuse("the network's links have several rates, and the simulator has one")
	case traits.RailCount() > 1:
		return refuse("the simulator has no domains to join rail networks; simulate one of them, without rail_networks")
	}
	return nil
}

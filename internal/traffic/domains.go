// Loads with domains, rail networks and links of several rates. The engines know none of
// these: they carry demands between routers, and this file adds those up.

package traffic

import (
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// withinDomains is the method of a load that no engine had to carry.
const withinDomains = "domains"

// checkRails declines routes that tell a router's endpoints apart, since the graph has those of all rail networks on it.
func checkRails(g *graph.Graph, r routing.Routing) error {
	if g.RailCount() > 1 && r.Traits().ByEndpoint {
		return work.Decline("its routes depend on the endpoint, which is not worked out for rail networks")
	}
	return nil
}

// blendInDomains is blend for traffic with domains. It lists the channels of each rail network in turn.
func (j job) blendInDomains(carry func(*demand.Demand) (carried, error)) (carried, error) {
	none := carried{channel: make([]float64, j.g.Channels())}
	carryAny := func(d *demand.Demand) (carried, error) {
		if d == nil || len(d.Destinations) == 0 {
			return none, nil
		}
		return carry(d)
	}
	shared, err := carryAny(j.aimed)
	if err == nil && j.even > 0 {
		var even carried
		if even, err = carry(demand.AllToAll(j.g)); err == nil {
			shared = combine(1, shared, j.even, even)
		}
	}
	inside := none
	if err == nil && (j.domains.Crosses || j.detours) {
		inside, err = carryAny(j.domains.Inside)
	}
	if err != nil {
		return carried{}, err
	}
	rails := j.g.RailCount()
	all := carried{channel: make([]float64, 0, rails*j.g.Channels()), methods: slices.Concat(shared.methods, inside.methods)}
	var ofRail doubt // that of the busiest rail network's own flows
	for rail := range rails {
		own := none
		if j.domains.ByRail != nil {
			if own, err = carryAny(j.domains.ByRail[rail]); err != nil {
				return carried{}, err
			}
		}
		for c, load := range own.channel {
			all.channel = append(all.channel, load+demand.Less(shared.channel[c], inside.channel[c])/float64(rails))
		}
		all.methods = append(all.methods, own.methods...)
		ofRail = ofRail.or(own.doubt)
	}
	all.doubt = ofRail.plus(1/float64(rails), shared.doubt).plus(1/float64(rails), inside.doubt)
	slices.Sort(all.methods)
	if all.methods = slices.Compact(all.methods); len(all.methods) == 0 {
		all.methods = []string{withinDomains}
	}
	all.hops = demand.Total(all.channel)
	return all, nil
}

// OverRates returns flows that are listed as in Load.Channel, each as a share of its channel's own rate.
func OverRates(g *graph.Graph, flows []float64) []float64 {
	if g.ChannelClass == nil {
		return flows
	}
	shares := make([]float64, len(flows))
	for c, flow := range flows {
		shares[c] = flow / g.ChannelRate(int32(c%g.Channels()))
	}
	return shares
}

// Fullest returns each channel's flow as a share of its own rate, in the rail network where that is most.
func (l *Load) Fullest(g *graph.Graph) []float64 {
	fullest := make([]float64, g.Channels())
	for listed, share := range OverRates(g, l.Channel) {
		c := listed % len(fullest)
		fullest[c] = max(fullest[c], share)
	}
	return fullest
}

// fullestEndpoint returns the most flow on an endpoint's link, as a share of its own rate.
func fullestEndpoint(g *graph.Graph, sum demand.Totals) (fullest float64) {
	for e := range g.Endpoints() {
		fullest = max(fullest, max(sum.SentBy(e), sum.ReceivedBy(e))/g.EndpointRate(int32(e)))
	}
	return fullest
}

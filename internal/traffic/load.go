// Package traffic works out the flow that a pattern puts on every channel under a routing.
//
// Measure hands the pattern's demand to the first of the methods that serves
// the routing's paths on this network. Plain enumeration of the routing's own
// hops is the twin that every other method is tested against.
package traffic

import (
	"slices"
	"strings"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// Load is the flow in a network whose busiest sender offers one link's worth.
type Load struct {
	// Channel is the flow on each channel, of each rail network in turn. It may be shared, so callers must not change it.
	Channel []float64
	// Max is the most flow on a channel, as a share of its own rate, and 0 if there is none.
	Max float64
	// Endpoint is the flow on the busiest endpoint's link, in or out, or on a shared medium.
	Endpoint float64
	// EndpointShare is the most flow on an endpoint's link, as a share of its own rate. It is 0 where all have the same.
	EndpointShare float64
	// Domain is the flow on the busiest link to a domain's switch.
	Domain float64
	// Offered is all flow that enters the network. Without domains, that which endpoints address to themselves does too.
	Offered float64
	// MeanHops is over the packets between different endpoints, and 0 if there are none.
	MeanHops float64
	// Method names the engines that were used, joined by "+".
	Method string
	// Exact is false where the loads were sampled.
	Exact bool
	// Error is the share by which Max may then be off.
	Error float64
	// Rough says that Channel has the right top and mean, but does not tell which channel carries what.
	Rough bool
	// Totals is what the endpoints see.
	Totals  demand.Totals
	domains *demand.Domains
	doubt   doubt
}

// RoughReason says why a load that is Rough has no figures for single channels.
const RoughReason = "the load is sampled, and only an exact one tells which channel carries what"

// Measure returns the load of a pattern under a routing. It declines where that
// takes more than the effort, or where some of the traffic does not arrive.
func Measure(b work.Budget, g *graph.Graph, r routing.Routing, p demand.Pattern) (*Load, error) {
	if !p.IsAdversary() {
		return job{b: b, g: g}.measure(r, p)
	}
	adversary, err := NewAdversary(b, g, r, AsTraffic)
	if err != nil {
		return nil, err
	}
	attack, err := adversary.InDomains(p.DomainOn(g)).Attack()
	if err != nil {
		return nil, err
	}
	return job{b: b, g: g, share: &attack.share}.measure(r, attack.Pattern)
}

// MeasureSparingly is Measure for a pattern that is unlikely to matter. Its direct routes get only a part of the effort.
func MeasureSparingly(b work.Budget, g *graph.Graph, r routing.Routing, p demand.Pattern) (*Load, error) {
	return job{b: b, g: g, sparing: true}.measure(r, p)
}

// measure fills the job in from a pattern, and carries it.
func (j job) measure(r routing.Routing, p demand.Pattern) (*Load, error) {
	b, g := j.b, j.g
	if err := checkRails(g, r); err != nil {
		return nil, err
	}
	sum, err := p.On(b, g)
	if err != nil {
		return nil, err
	}
	j.even, j.aimed, j.domains, j.detours = sum.Even, sum.Aimed, sum.Domains, r.Traits().Detour != nil
	detour, err := legsOf(r)
	if err != nil {
		return nil, err
	}
	var c carried
	if detour != nil {
		c, err = j.detoured(detour)
	} else {
		c, err = j.blend(j.directly(r))
	}
	if err != nil {
		return nil, err
	}
	load := &Load{
		Channel: c.channel, Endpoint: sum.Busiest, Offered: sum.Offered, Totals: sum.Totals, domains: sum.Domains,
		Method: strings.Join(c.methods, "+"),
	}
	load.setDoubt(c.doubt)
	if len(c.channel) > 0 {
		load.Max = Busiest(OverRates(g, c.channel))
	}
	if g.EndpointClass != nil {
		load.EndpointShare = fullestEndpoint(g, sum.Totals)
	}
	if sum.Domains != nil {
		load.Domain = sum.Domains.Load
	}
	if g.Medium {
		load.Endpoint = sum.Offered
	}
	if g.AsBuilt().Stages != nil && sum.Domains == nil {
		// Every packet passes all stages, even one that an endpoint addresses to itself.
		c.hops *= sum.Apart / sum.Offered
	}
	if sum.Apart > 0 {
		load.MeanHops = c.hops / sum.Apart
	}
	return load, nil
}

// Busiest returns the highest of some loads. It is several times as quick as slices.Max, which must heed NaNs.
func Busiest(loads []float64) (highest float64) {
	for _, load := range loads {
		if load > highest {
			highest = load
		}
	}
	return highest
}

// job is one pattern on one network: a share of uniform traffic, and the demand of the rest, or nil.
type job struct {
	b     work.Budget
	g     *graph.Graph
	even  float64
	aimed *demand.Demand
	// terms, if set, take the place of both.
	terms []Term
	// carrier is set along with terms.
	carrier *Carrier
	// share, if set, fixes the part of the flow that takes an optional detour.
	share *float64
	// sparing holds the aimed demand to sparingEffort.
	sparing bool
	// domains is nil where there are none. detours says that even a flow within one router loads channels.
	domains *demand.Domains
	detours bool
}

// directly returns the way to carry a demand under a routing that makes no detours.
func (j job) directly(r routing.Routing) func(*demand.Demand) (carried, error) {
	return func(d *demand.Demand) (carried, error) {
		b := j.b
		if j.sparing && d == j.aimed {
			b.Effort = min(b.Effort, sparingEffort)
		}
		return j.carrier.carry(b, j.g, r, d)
	}
}

// blend carries both parts of the pattern.
func (j job) blend(carry func(*demand.Demand) (carried, error)) (carried, error) {
	if j.terms != nil {
		return j.blendTerms(carry)
	}
	if j.domains != nil {
		return j.blendInDomains(carry)
	}
	if j.aimed == nil {
		return carry(demand.AllToAll(j.g))
	}
	aimed, err := carry(j.aimed)
	if err != nil || j.even == 0 {
		return aimed, err
	}
	even, err := carry(demand.AllToAll(j.g))
	if err != nil {
		return carried{}, err
	}
	return combine(1, aimed, j.even, even), nil
}

// carried is a demand on the channels. It is never changed once made.
type carried struct {
	channel []float64
	// hops is the flow between different endpoints, times the hops that it makes.
	hops    float64
	methods []string
	doubt   doubt
}

// combine returns x times a plus y times b.
func combine(x float64, a carried, y float64, b carried) carried {
	sum := carried{channel: a.channel, hops: float64(x*a.hops) + float64(y*b.hops)}
	if x != 1 || y != 0 { // as a rule, ugal makes no detours under uniform traffic
		sum.channel = make([]float64, len(a.channel))
		for c := range sum.channel {
			sum.channel[c] = float64(x*a.channel[c]) + float64(y*b.channel[c])
		}
	}
	sum.methods = slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.methods, b.methods))))
	sum.doubt = doubt{}.plus(x, a.doubt).plus(y, b.doubt)
	return sum
}

// scaled takes over an engine's loads. Those that rounding left below 0 become 0.
func scaled(channel []float64, scale float64, methods ...string) carried {
	for c, load := range channel {
		channel[c] = max(0, load*scale)
	}
	return carried{channel: channel, hops: demand.Total(channel), methods: methods, doubt: doubt{spread: spreadOf(channel)}}
}

func tooMuch(b work.Budget, operations float64) error {
	return work.DeclineEffort("the load takes about %.2g operations, and the effort allows %.2g", operations, float64(b.Effort))
}

// alone keeps slight work on the caller's core.
func alone(b work.Budget, operations float64) work.Budget {
	if operations < slight {
		b.Cores = nil
	}
	return b
}

package optimal

import (
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/work"
)

// prices holds the potential that the flow descends: the sum, over channels, of
// multiplier x exp(steepness x load / level). A channel's length is the potential's
// slope there, and a resource's price is the length of all its channels.
type prices struct {
	capacities []float64
	// load is the flow on all channels of a resource together.
	load, multiplier, length []float64
	// The exponent at a resource is rate x load - steepness.
	rate      []float64
	steepness float64
}

// leastMultiplier, against a mean of 1, lets a resource that was idle become dear again soon.
const leastMultiplier = 1e-3

func newPrices(capacity []float64) prices {
	column := func(value float64) []float64 { return slices.Repeat([]float64{value}, len(capacity)) }
	return prices{capacities: capacity, load: column(0), multiplier: column(1), length: column(1), rate: column(0)}
}

func (p *prices) lengthAt(k int32, load float64) float64 {
	return p.multiplier[k] * work.Growth(float64(p.rate[k]*load)-p.steepness)
}

// setLevel makes a channel's length its multiplier where its load is level.
func (p *prices) setLevel(level, steepness float64) {
	p.steepness = steepness
	for k, capacity := range p.capacities {
		p.rate[k] = steepness / (level * capacity)
		p.length[k] = p.lengthAt(int32(k), p.load[k])
	}
}

// busiest returns the most load on one channel.
func (p *prices) busiest(loads []float64) (peak float64) {
	for k, load := range loads {
		peak = max(peak, load/p.capacities[k])
	}
	return peak
}

// shares returns each resource's share of all prices.
func (p *prices) shares() []float64 {
	shares := make([]float64, len(p.length))
	for k, length := range p.length {
		shares[k] = length * p.capacities[k]
	}
	total := demand.Total(shares)
	for k := range shares {
		shares[k] /= total
	}
	return shares
}

// updateMultipliers takes the lengths as the multipliers, scaled to a mean of 1.
func (p *prices) updateMultipliers() {
	channels := demand.Total(p.capacities)
	for k, share := range p.shares() {
		p.multiplier[k] = max(leastMultiplier, share*channels/p.capacities[k])
	}
}

// move adds so many times a route to the loads.
func (p *prices) move(r *route, times float64) {
	for i, k := range r.resources {
		p.load[k] += float64(times * r.amounts[i])
		p.length[k] = p.lengthAt(k, p.load[k])
	}
}

// step returns how much of a change to make, up to maxStep: Newton's step, cut back if it overshoots.
func (p *prices) step(change *route, maxStep float64) float64 {
	slope, curvature, steepest := 0.0, 0.0, 0.0
	for i, k := range change.resources {
		amount := change.amounts[i]
		term := float64(amount * p.length[k])
		slope += term
		curvature += float64(term * amount * p.rate[k])
		steepest = max(steepest, amount*p.rate[k])
	}
	if slope >= 0 {
		return 0
	}
	step := min(maxStep, -slope/curvature)
	// The quadratic model holds while no exponent rises by much.
	for step*steepest > 0.5 && p.slopeAt(change, step) > -slope/2 {
		step /= 2
	}
	return step
}

func (p *prices) slopeAt(change *route, step float64) (slope float64) {
	for i, k := range change.resources {
		amount := change.amounts[i]
		slope += float64(amount * p.lengthAt(k, p.load[k]+float64(step*amount)))
	}
	return slope
}

// Package optimal bounds the load on the busiest channel under the best possible
// routing of some traffic, which is a maximum concurrent flow (Shahrokhi and
// Matula, 1990). Neither bound rests on the search having converged:
//
//   - Any flow that carries the traffic is a routing, so its busiest channel is an upper bound.
//   - Give each channel any length. Every routing pays at least the sum of amount x
//     distance, and at most its busiest load x the sum of the lengths. The ratio of
//     the two sums is therefore a lower bound.
//
// The search is the exponential method of multipliers (Tseng and Bertsekas, 1993).
// A channel's length grows exponentially with its load. Each commodity in turn
// finds its shortest routes, and shifts flow onto them from those it has. The
// multipliers learn which channels limit the flow, so the lengths converge
// without the exponent having to grow.
package optimal

import (
	"math"
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// Bounds enclose the least possible load on the busiest channel.
type Bounds struct{ Lower, Upper float64 }

const (
	// tolerance is the gap that the search ends at, unless the effort ends it first.
	tolerance = 0.01
	// A search that has cost less than slightWork goes on to fineTolerance.
	slightWork    = 5e7
	fineTolerance = 0.001
	// One that has cost more than heavyWork is content with roughTolerance.
	heavyWork      = 5e9
	roughTolerance = 0.019
	// A search is not started unless the effort allows it leastRounds rounds.
	leastRounds = 4
	maxRounds   = 1000
	// The flow has settled when it pays at most this share more than its shortest routes would.
	settled = 0.02
	// The lower bound takes searches of its own, so only one round in boundEvery has it.
	boundEvery = 3
	// The weights of the latest round in the running means.
	loadWeight, priceWeight = 0.35, 0.7
	// rounding widens the bounds by more than floating-point sums can be off.
	rounding = 1e-9
)

// Gap returns how far the upper bound is above the lower, as a share of the lower.
func (b Bounds) Gap() float64 {
	if b.Upper == b.Lower {
		return 0
	}
	return b.Upper/b.Lower - 1
}

// Close reports whether the search got as far as it aims to.
func (b Bounds) Close() bool { return b.Gap() <= roughTolerance+3*rounding }

// Measure bounds the least load of the traffic. It declines where the effort is
// too small for a useful answer, or where some of the traffic has no path.
func Measure(b work.Budget, g *graph.Graph, traffic demand.Traffic) (Bounds, error) {
	p, err := newProblem(b, g, traffic)
	if err != nil {
		return Bounds{}, err
	}
	bounds, err := newFlow(p).search(b)
	return Bounds{bounds.Lower * (1 - rounding), bounds.Upper * (1 + rounding)}, err
}

// Forecast guesses the operations of Measure on a network that has no symmetry.
func Forecast(c graph.Counts, effort work.Effort) float64 {
	const usualRounds = 30
	round := float64(min(c.Routers, c.Endpoints)) * searchWork(int(c.Routers), int(c.Routers), int(c.Channels))
	if leastRounds*round > float64(effort) {
		return 0
	}
	return min(max(slightWork, usualRounds*round), float64(effort))
}

// affordable declines a search whose setting up and first rounds are past the effort.
func affordable(b work.Budget, setUp, round float64) error {
	if needed := setUp + leastRounds*round; !b.Allows(needed) {
		return work.DeclineEffort("its bounds take at least %.2g operations, and the effort allows %.2g", needed, float64(b.Effort))
	}
	return nil
}

func (f *flow) search(b work.Budget) (Bounds, error) {
	// Hop counts are the best lengths wherever the traffic can load all channels evenly.
	lower, err := f.lowerBound(b, f.capacity)
	if err != nil || lower == 0 {
		return Bounds{}, err
	}
	roundWork := 2 * f.operations
	if err := f.start(b, lower); err != nil {
		return Bounds{}, err
	}
	bounds := Bounds{Lower: lower, Upper: math.Inf(1)}
	// The rounds swing about the optimum, so their running means are often better. A mean of flows is a flow.
	var meanLoad, meanPrice []float64
	for round := 1; ; round++ {
		before := f.operations
		f.recount()
		meanLoad = blend(meanLoad, f.load, loadWeight)
		bounds.Upper = min(bounds.Upper, f.busiest(f.load), f.busiest(meanLoad))
		meanPrice = blend(meanPrice, f.shares(), priceWeight)
		last := round == maxRounds || !b.Allows(f.operations+roundWork)
		if (round%boundEvery == 0 || last) && !f.closeEnough(bounds) {
			if lower, err = f.lowerBound(b, meanPrice); err != nil {
				return Bounds{}, err
			}
			bounds.Lower = max(bounds.Lower, lower)
		}
		if last || f.closeEnough(bounds) {
			return bounds, nil
		}
		// A pair gains one path a round. Multipliers that moved before it has enough would chase it from path to path.
		if round > 1 && f.paid <= (1+settled)*f.shortest {
			f.updateMultipliers()
		}
		f.setLevel(f.busiest(f.load), f.steepnessAt(bounds.Lower))
		if err := f.improve(b); err != nil {
			return Bounds{}, err
		}
		roundWork = f.operations - before
	}
}

// blend moves a running mean towards the latest values, which have the given weight in it.
func blend(mean, latest []float64, weight float64) []float64 {
	if mean == nil {
		return slices.Clone(latest)
	}
	for k, value := range latest {
		mean[k] += float64(weight * (value - mean[k]))
	}
	return mean
}

func (f *flow) closeEnough(bounds Bounds) bool {
	switch {
	case f.operations < slightWork:
		return bounds.Gap() <= fineTolerance
	case f.operations > heavyWork:
		return bounds.Gap() <= roughTolerance
	}
	return bounds.Gap() <= tolerance
}

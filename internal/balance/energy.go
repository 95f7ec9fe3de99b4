package balance

import (
	"math"
	"slices"

	"toposweep/internal/work"
)

// loads counts the pairs of endpoints on each channel, and prices them. A channel's
// energy is exponential in its load, times a multiplier that rises while the
// channel stays among the busiest, plus a little for each hop.
type loads struct {
	load []int64
	// slope is the energy of one more pair.
	slope, multiplier []float64
	// The exponent is rate x load - steepness.
	rate, steepness float64
	// heat is the annealing's temperature.
	heat float64
}

const (
	// hopEnergy is that of one hop, where a hop on the busiest channel has 1.
	hopEnergy = 0.01
	// leastMultiplier, where the largest is 1, keeps an idle channel from seeming free.
	leastMultiplier = 0.02
)

func newLoads(channels int) loads {
	return loads{load: make([]int64, channels), slope: make([]float64, channels), multiplier: slices.Repeat([]float64{1}, channels)}
}

func (l *loads) exponent(load int64) float64 { return float64(l.rate*float64(load)) - l.steepness }

// rise returns the change in energy if a channel's load changes by flow.
func (l *loads) rise(c int32, flow int64) float64 {
	grown := work.Growth(l.exponent(l.load[c]+flow)) * l.multiplier[c]
	return (float64(grown)-(l.slope[c]-hopEnergy))/l.rate + float64(hopEnergy*float64(flow))
}

func (l *loads) add(c int32, flow int64) {
	l.load[c] += flow
	l.slope[c] = float64(l.multiplier[c]*work.Growth(l.exponent(l.load[c]))) + hopEnergy
}

func (l *loads) busiest() float64 { return float64(max(1, slices.Max(l.load))) }

// setLevel scales the energy to the busiest channel, and sets the heat at which loads wander by about jitter pairs.
func (l *loads) setLevel(steepness, jitter float64) {
	l.steepness, l.rate = steepness, steepness/l.busiest()
	squares, sum := 0.0, 0.0
	for c := range l.load {
		l.add(int32(c), 0)
		squares += float64(l.slope[c] * l.slope[c])
		sum += l.slope[c]
	}
	l.heat = l.rate * jitter * jitter * squares / sum
}

// adaptMultipliers lowers each multiplier by how far its channel is below the busiest.
func (l *loads) adaptMultipliers() {
	const pace = 0.4
	level := l.busiest()
	for c, load := range l.load {
		l.multiplier[c] *= work.Growth(pace * (float64(load)/level - 1))
	}
	largest := slices.Max(l.multiplier)
	for c := range l.multiplier {
		l.multiplier[c] = max(l.multiplier[c]/largest, leastMultiplier)
	}
}

// meanSlope returns the slope that a hop meets on average.
func (l *loads) meanSlope() float64 {
	sum, hops := 0.0, 0.0
	for c, load := range l.load {
		sum += float64(l.slope[c] * float64(load))
		hops += float64(load)
	}
	return sum / max(1, hops)
}

// between returns the geometric mean of two values, weighted towards the second by
// progress. It takes square roots alone, which round alike on every processor.
func between(from, to, progress float64) float64 {
	const steps = 12
	for range steps {
		middle := math.Sqrt(from * to)
		progress *= 2
		if progress >= 1 {
			from, progress = middle, progress-1
		} else {
			to = middle
		}
	}
	return from
}

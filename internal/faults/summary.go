package faults

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"toposweep/internal/routing"
)

// Outcomes are those of a series of trials.
type Outcomes []Outcome

// upperQuantile is where a 95% interval ends.
const upperQuantile = 0.975

// Spread describes a figure over some trials.
type Spread struct {
	Mean float64 `json:"mean"`
	// Low and High are the mean's 95% interval by Student's t, which is never of width 0. With one trial they are nil.
	Low    *float64 `json:"low"`
	High   *float64 `json:"high"`
	Min    float64  `json:"min"`
	P5     float64  `json:"p5"`
	Median float64  `json:"median"`
	P95    float64  `json:"p95"`
	Max    float64  `json:"max"`
}

// spreadOf returns nil for no values, which are not below 0. A rare outcome may have been missed
// altogether, so the margin is at least its greatest likely share, times the step that it makes.
func spreadOf(values []float64, step func(s *Spread) float64) *Spread {
	if len(values) == 0 {
		return nil
	}
	slices.Sort(values)
	quantile := func(p float64) float64 { return stat.Quantile(p, stat.Empirical, values, nil) }
	s := &Spread{Min: values[0], P5: quantile(0.05), Median: quantile(0.5), P95: quantile(0.95), Max: values[len(values)-1]}
	mean, deviation := stat.MeanStdDev(values, nil)
	s.Mean = min(max(mean, s.Min), s.Max) // against rounding
	if n := float64(len(values)); n > 1 {
		margin := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(upperQuantile) * deviation / math.Sqrt(n)
		z := distuv.UnitNormal.Quantile(upperQuantile)
		unseen := z * z / (n + z*z) // Wilson's upper end, for none of n
		margin = max(margin, unseen*step(s))
		s.Low, s.High = new(max(s.Mean-margin, 0)), new(s.Mean+margin)
	}
	return s
}

func (o Outcomes) survivors() Outcomes {
	return slices.DeleteFunc(slices.Clone(o), func(outcome Outcome) bool { return !outcome.Connected })
}

// Survival returns the share of the trials that stay connected, with Wilson's 95% interval.
func (o Outcomes) Survival() (share, low, high float64) {
	n, z := float64(len(o)), distuv.UnitNormal.Quantile(upperQuantile)
	share = float64(len(o.survivors())) / n
	centre := share + z*z/(2*n)
	margin := z * math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	low, high = (centre-margin)/(1+z*z/n), (centre+margin)/(1+z*z/n)
	// At a share of 0 or 1 that end is exact but for rounding.
	if share == 0 {
		low = 0
	}
	if share == 1 {
		high = 1
	}
	return share, low, high
}

// Diameter covers the trials that stay connected. It is nil if there is none.
func (o Outcomes) Diameter() *Spread {
	var values []float64
	for _, outcome := range o.survivors() {
		values = append(values, float64(outcome.Diameter))
	}
	return spreadOf(values, func(*Spread) float64 { return 1 })
}

// Throughput covers the trials that stay connected. It is nil if there is none, or if one has no load.
func (o Outcomes) Throughput(build int) *Spread {
	// Values that vary show how far they stray. Of those that do not, nothing is known but the worst.
	const sameWithin = 1e-9
	return o.survivors().throughputs(build, func(s *Spread) float64 {
		if s.Max > s.Min*(1+sameWithin) {
			return 0
		}
		return s.Mean
	})
}

// Delivered is Throughput over all trials, where one that parts the network counts 0.
func (o Outcomes) Delivered(build int) *Spread {
	return o.throughputs(build, func(s *Spread) float64 { return cmp.Or(s.Max, 1) })
}

func (o Outcomes) throughputs(build int, step func(s *Spread) float64) *Spread {
	if o.reason() != "" {
		return nil
	}
	values := make([]float64, len(o))
	for i, outcome := range o {
		if outcome.Connected {
			values[i] = outcome.Throughput[build]
		}
	}
	s := spreadOf(values, step)
	if s != nil && s.High != nil {
		*s.High = min(*s.High, 1)
	}
	return s
}

// VCs returns a number that is proved safe in every trial that stays connected, or 0.
func (o Outcomes) VCs() (maxVCs int) {
	for _, outcome := range o.survivors() {
		if outcome.VCs == 0 {
			return 0
		}
		maxVCs = max(maxVCs, outcome.VCs)
	}
	return maxVCs
}

// reason says why some connected trial has no throughput, or is empty.
func (o Outcomes) reason() string {
	for _, outcome := range o {
		if outcome.Reason != "" {
			return outcome.Reason
		}
	}
	return ""
}

// Notes says which figures are missing or not exact in some trial, and why.
func (o Outcomes) Notes() (notes []string) {
	survivors := o.survivors()
	if len(survivors) == 0 && len(o) > 1 {
		notes = append(notes, "no diameter or throughput where no trial stays connected")
	}
	if len(survivors) > 0 && len(o) > 1 && o.VCs() == 0 {
		notes = append(notes, "no number of VCs is proved safe in every trial")
	}
	if reason := o.reason(); reason != "" {
		notes = append(notes, "no throughput under damage: "+reason)
	}
	if slices.ContainsFunc(survivors, func(outcome Outcome) bool { return !outcome.DiameterExact }) {
		notes = append(notes, "a diameter under damage is a lower bound, from sampled distances")
	}
	if slices.ContainsFunc(survivors, func(outcome Outcome) bool { return outcome.Sampled }) {
		notes = append(notes, "a load under damage is sampled")
	}
	if slices.ContainsFunc(survivors, func(outcome Outcome) bool { return outcome.Adaptive }) {
		notes = append(notes, routing.AdaptiveCaveat)
	}
	return notes
}

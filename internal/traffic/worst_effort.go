package traffic

import (
	"math"
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/work"
)

// Purpose says how much of the effort an adversary may take.
type Purpose uint8

const (
	// AsTraffic may take all of it.
	AsTraffic Purpose = iota
	// AsStress takes a part, unless the effort is unlimited: a sweep asks it of every design.
	AsStress
)

// PurposeIn takes a list of patterns that starts with the traffic.
func PurposeIn(patterns []demand.Pattern) Purpose {
	if patterns[0].IsAdversary() {
		return AsTraffic
	}
	return AsStress
}

// MaySkip reports whether one of the patterns need not be measured as a stress, if the adversary among them is exact.
// No permutation is then worse. On a small network it is measured all the same, to be named if it is as bad.
func MaySkip(patterns []demand.Pattern, p demand.Pattern, endpoints int) bool {
	const small = 4096
	return p.IsPermutation() && !p.IsAdversary() && endpoints > small && slices.ContainsFunc(patterns, demand.Pattern.IsAdversary)
}

// limits are numbers of operations. A search that would take more than proof
// looks only at the likeliest channels, and spends at most probe on their receivers.
type limits struct{ proof, probe float64 }

// The limits of a stress pattern. They keep the adversary to about half of a sweep's time.
const (
	stressProof = float64(work.Normal) / 256
	stressProbe = float64(work.Normal) / 16
)

func (p Purpose) limits(effort work.Effort) limits {
	switch all := float64(effort); {
	case effort == work.Exact:
		return limits{math.Inf(1), math.Inf(1)}
	case p == AsStress:
		return limits{min(all, stressProof), min(all, stressProbe)}
	default:
		return limits{all, all}
	}
}

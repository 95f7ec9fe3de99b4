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

// IsShuffled reports whether a pattern is the random permutation.
func IsShuffled(p demand.Pattern) bool { return p.Name() == demand.Permutation.Name() }

// Outweighs reports whether the adversary has found a direct load that a random permutation will not reach.
// That gives each channel its uniform load on average, in parts of at most 1, so Bernstein's inequality bounds it.
func (a *Adversary) Outweighs() (bool, error) {
	const surprise = 32 // the chance for one channel is e to minus this
	if a.b.Effort == work.Exact {
		return false, nil
	}
	direct := a.r
	if detour := a.r.Traits().Detour; detour != nil {
		direct = detour.Leg
	}
	uniform, err := carry(a.b, a.g, direct, demand.AllToAll(a.g))
	if work.IsDeclined(err) {
		return false, nil
	}
	if err != nil || len(uniform.channel) == 0 {
		return false, err
	}
	mean := Busiest(uniform.channel)
	reach := mean + surprise/3.0 + math.Sqrt(surprise*surprise/9.0+float64(2*surprise*mean))
	worst, err := a.strikeAt(0, nil)
	return worst.load.direct > reach, err
}

// limits are numbers of operations. A search that would take more than proof
// looks only at the likeliest channels, and spends at most probe on their receivers.
// Where that is too little for all receivers, the nearest of one channel may take nearby: a matching is no heavier than they are many.
type limits struct{ proof, probe, nearby float64 }

// The limits of a stress pattern. They keep the adversary to about half of a sweep's time.
const (
	stressProof  = float64(work.Normal) / 256
	stressProbe  = float64(work.Normal) / 16
	stressNearby = float64(work.Normal) / 2
)

// sparingEffort is for another stress permutation, where the adversary outweighs a random one.
const sparingEffort = work.Normal / 8

func (p Purpose) limits(effort work.Effort) limits {
	switch all := float64(effort); {
	case effort == work.Exact:
		return limits{math.Inf(1), math.Inf(1), math.Inf(1)}
	case p == AsStress:
		return limits{min(all, stressProof), min(all, stressProbe), min(all, stressNearby)}
	default:
		return limits{all, all, all}
	}
}

package distance

// Sampling draws endpoints at random, with replacement, and searches from each.
// The batches are then independent and of one size, so the scatter of their
// means gives Student's interval.

import (
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"toposweep/internal/work"
)

const (
	// sampleShare is the part of the effort that a sample aims to spend.
	sampleShare = 0.2
	// A sample has at least fewestBatches, even if that takes the whole effort.
	fewestBatches = 8
	// Beyond these, the error is far below any difference between designs.
	maxSweeps, maxQueues = 16, 1024
	// maxBoundRounds limits the search for the diameter, at two searches a round.
	maxBoundRounds = 4
)

func (n *network) sample(b work.Budget) (Result, error) {
	if n.ownReceivers != nil {
		return Result{}, work.DeclineEffort("this effort cannot show that every input reaches every output")
	}
	if !b.Allows(fewestBatches * n.queueCost()) {
		return Result{}, work.DeclineEffort("this effort does not allow %d searches, the least for a sample of distances", fewestBatches)
	}
	allowance := sampleShare * float64(b.Effort)
	p := n.samplePlan(b, allowance)
	means := make([]float64, len(p.batches))
	h, err := p.run(b, func(item int, pairs histogram) { means[item] = pairs.mean() })
	if err != nil {
		return Result{}, err
	}
	result := Result{Connected: true, Mean: h.mean(), MeanError: halfInterval(means), P99: h.percentile(99), Method: "sampled"}
	rounds := min(maxBoundRounds, int(allowance/(8*n.queueCost())))
	result.Diameter, result.DiameterExact = n.boundDiameter(b, h.percentile(100), rounds)
	return result, b.Context.Err()
}

// samplePlan takes whole batches where enough of them fit, and else single sources.
func (n *network) samplePlan(b work.Budget, allowance float64) *plan {
	random := b.Random("distance sample", 0)
	draw := func(count, size int) []batch {
		sources := make([]int32, count*size)
		for i := range sources {
			sources[i] = n.g.SendAt[random.IntN(n.g.Endpoints())]
		}
		return split([]batch{{sources, 1}}, size)
	}
	// A batch drawn at random has both colours.
	mixed := *n
	mixed.bipartite = false
	if sweeps := allowance / mixed.sweepCost(); sweeps >= fewestBatches {
		return mixed.sweepPlan(mixed.numberOrder(), draw(int(min(sweeps, maxSweeps)), batchSize))
	}
	return n.queuePlan(draw(int(min(max(allowance/n.queueCost(), fewestBatches), maxQueues)), 1))
}

// halfInterval returns half the 95% interval of the mean of independent values.
// It is rounded, because the last bits of gonum's sums differ among processors.
func halfInterval(values []float64) float64 {
	count := float64(len(values))
	t := distuv.StudentsT{Sigma: 1, Nu: count - 1}.Quantile(0.975)
	// About the first value, equal values have no scatter at all.
	offsets := make([]float64, len(values))
	for i, value := range values {
		offsets[i] = value - values[0]
	}
	return float64(float32(t * stat.StdErr(stat.StdDev(offsets, nil), count)))
}

// boundDiameter raises a lower bound by searching from endpoints on the rim.
// In a two-way network it also tries the router that is most central to those:
// no two endpoints are farther apart than twice its distance to the farthest.
func (n *network) boundDiameter(b work.Budget, lower, rounds int) (diameter int, exact bool) {
	g, s := n.g, newSurvey(n.g)
	rim, radius := n.farthestEndpoint(n.probe)
	lower = max(lower, radius)
	upper := 2 * radius
	farthestRim := make([]int32, g.Routers())
	for ; rounds > 0 && (g.OneWay || lower < upper) && b.Context.Err() == nil; rounds-- {
		rim, radius = n.farthestEndpoint(s.from(g, rim))
		lower = max(lower, radius)
		if g.OneWay {
			continue
		}
		for _, r := range s.reached {
			farthestRim[r] = max(farthestRim[r], s.distances[r], n.probe.distances[r])
		}
		centre := slices.MinFunc(s.reached, func(a, b int32) int { return int(farthestRim[a] - farthestRim[b]) })
		rim, radius = n.farthestEndpoint(s.from(g, centre))
		upper = min(upper, 2*radius)
	}
	return lower, !g.OneWay && lower == upper
}

func (n *network) farthestEndpoint(s *survey) (router int32, distance int) {
	last := len(s.reached) - 1
	for n.g.Receivers[s.reached[last]] == 0 {
		last--
	}
	return s.reached[last], int(s.distances[s.reached[last]])
}

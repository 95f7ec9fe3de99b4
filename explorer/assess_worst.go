package explorer

import (
	"math"
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/study"
	"toposweep/internal/traffic"
)

// covers reports whether the worst case answers for a stress pattern, which then needs no load of its own.
func (r *routed) covers(pattern demand.Pattern) (bool, error) {
	if !pattern.IsAdversary() && !traffic.MaySkip(r.patterns, pattern, r.study.Graph.Endpoints()) {
		return false, nil
	}
	worstCase, err := r.worstCase()
	if err != nil || pattern.IsAdversary() {
		return err == nil, err
	}
	return worstCase.IsExact()
}

// addWorst leaves the row's worst throughput null if some pattern is neither measured nor covered.
func (r *routed) addWorst(row *Result, d design) error {
	for i := range r.patterns {
		if _, measured := r.flows[flowKey{d.variant, i}]; !measured && !r.covered[i] {
			return nil
		}
	}
	adversary, err := r.adversaryOf(d)
	if err != nil {
		return row.excuse("worst_throughput, for lack of "+demand.Adversary.Name(), err)
	}
	least, worst := math.Inf(1), ""
	for i, pattern := range r.patterns {
		throughput := math.Inf(1)
		if flow, measured := r.flows[flowKey{d.variant, i}]; measured {
			throughput = flow.Throughput(d.vcs, d.bufferFlits)
		}
		switch {
		case pattern.IsAdversary():
			throughput = min(throughput, adversary.Throughput)
		case i > 0 && adversary.Exact && pattern.IsPermutation():
			// It can seem worse only where ugal's mix for it, which ignores the buffers, is not the best.
			throughput = max(throughput, adversary.Throughput)
		}
		const rounding = 1e-12 // of equally bad patterns, the first is named
		if throughput < least*(1-rounding) {
			least, worst = throughput, pattern.Name()
		}
	}
	row.WorstThroughput, row.WorstThroughputGbps = figure(least), figure(least*r.job.gbps(d.variant))
	row.WorstTraffic, row.WorstExact = &worst, &adversary.Exact
	if adversary.Partial {
		row.note("the adversary matched only the endpoints near one channel, so worst_throughput may be far too high")
	}
	return nil
}

// adversaryOf returns the zero value unless the adversary is among the patterns.
func (r *routed) adversaryOf(d design) (study.Worst, error) {
	if !slices.ContainsFunc(r.patterns, demand.Pattern.IsAdversary) {
		return study.Worst{}, nil
	}
	worstCase, err := r.worstCase()
	if err != nil {
		return study.Worst{}, err
	}
	wires, err := r.study.Wires(d.variant.technology)
	if err != nil {
		return study.Worst{}, err
	}
	return worstCase.On(wires, d.vcs, d.bufferFlits)
}

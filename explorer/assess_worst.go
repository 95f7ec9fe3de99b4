package explorer

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"toposweep/internal/demand"
	"toposweep/internal/routing"
	"toposweep/internal/study"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
)

// worstOf is the worst case of a routing among domains of one size, which is worked out when it is first needed.
type worstOf struct {
	routing routing.Routing
	domain  int
	find    func() (*study.WorstCase, error)
}

func (a *assessment) worstCaseOf(r routing.Routing, domain int) func() (*study.WorstCase, error) {
	if a.latest.routing != r || a.latest.domain != domain {
		find := func() (*study.WorstCase, error) { return a.study.WorstCase(r, traffic.PurposeIn(a.patterns), domain) }
		a.latest = worstOf{r, domain, sync.OnceValues(find)}
	}
	return a.latest.find
}

// covers reports whether the worst case answers for a stress pattern, which then needs no load of its own.
// A permutation is outweighed if the adversary has found far worse than a random one.
func (r *routed) covers(pattern demand.Pattern) (covered, outweighed bool, err error) {
	if !pattern.IsAdversary() && !traffic.MaySkip(r.patterns, pattern, r.study.Graph.Endpoints()) {
		return false, false, nil
	}
	worstCase, err := r.worstCase()
	if err != nil || pattern.IsAdversary() {
		return err == nil, false, err
	}
	if exact, err := worstCase.IsExact(); exact || err != nil {
		return exact, false, err
	}
	outweighed, err = worstCase.Outweighs()
	return outweighed && traffic.IsShuffled(pattern), outweighed, err
}

// leavesOut reports whether the worst case can do without a stress permutation that is past the effort.
// It is then only a bound in any case, and the adversary's permutation stands for all.
func (r *routed) leavesOut(pattern int, err error) bool {
	if !work.IsDeclined(err) || !traffic.MaySkip(r.patterns, r.patterns[pattern], r.study.Graph.Endpoints()) {
		return false
	}
	r.covered[pattern] = true
	r.row.note(fmt.Sprintf("worst_throughput leaves out %s: %v", r.patterns[pattern].Name(), err))
	return true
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
		return row.noteDeclined("worst_throughput, for lack of "+demand.Adversary.Name(), err)
	}
	least, worst := math.Inf(1), ""
	for i, pattern := range r.patterns {
		throughput := math.Inf(1)
		if flow, measured := r.flows[flowKey{d.variant, i}]; measured {
			throughput = flow.Throughput(d.port())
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
	if worst == demand.Adversary.Name() && !r.study.AttainsWorst(r.route.Routing, r.protocol.Kinds()) {
		row.note("the adversary picks a permutation for each kind of message, which may be worse than any one permutation of the requests")
	}
	if adversary.AtLeast > 0 {
		row.note(fmt.Sprintf("domains leave the worst permutation open, but the worst throughput is at least %.4g", min(least, adversary.AtLeast)))
	}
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
	return worstCase.On(wires, d.port())
}

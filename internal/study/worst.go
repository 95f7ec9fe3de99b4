package study

import (
	"math"
	"sync"

	"toposweep/internal/demand"
	"toposweep/internal/routing"
	"toposweep/internal/timing"
	"toposweep/internal/traffic"
)

// Attack returns the worst permutation under a routing, of the requests in a chain of so many kinds.
// For any other pattern than the adversary, it holds only that pattern.
func (s *Study) Attack(r routing.Routing, pattern demand.Pattern, kinds int) (traffic.Attack, error) {
	if !pattern.IsAdversary() {
		return traffic.Attack{Pattern: pattern}, nil
	}
	adversary, err := traffic.NewAdversary(s.Budget, s.Graph, r, traffic.AsTraffic)
	if err != nil {
		return traffic.Attack{}, err
	}
	attack, err := adversary.InDomains(pattern.DomainOn(s.Graph)).Attack()
	if err != nil || kinds == 1 || attack.Senders == 0 || !s.AttainsWorst(r, kinds) {
		return attack, err
	}
	return s.mutual(attack)
}

// WorstCase gives one routing's least throughput over all permutations, on any floor and with any buffers.
type WorstCase struct {
	adversary *traffic.Adversary
	// attack is set where the adversary's own figures are only bounds.
	attack func() (traffic.Attack, error)
	// runs has, for each floor, the runs that each of the adversary's classes must heed.
	runs  map[*timing.Wires][][]int32
	known map[buffering]traffic.Congestion
}

// buffering is a floor with the flits of buffer on a port that the traffic can use. It is zero where every channel has the reference rate in full.
type buffering struct {
	wires *timing.Wires
	flits float64
}

// Worst is the least throughput of one design.
type Worst struct {
	Throughput float64
	traffic.Certainty
	// AtLeast is a proved lower bound, where domains leave the figure open. It is otherwise 0.
	AtLeast float64
}

// WorstCase prepares the adversary of a routing, among endpoints of which so many form a domain.
func (s *Study) WorstCase(r routing.Routing, purpose traffic.Purpose, domain int) (*WorstCase, error) {
	adversary, err := traffic.NewAdversary(s.Budget, s.Graph, r, purpose)
	if err != nil {
		return nil, err
	}
	w := &WorstCase{adversary: adversary.InDomains(domain), runs: map[*timing.Wires][][]int32{}, known: map[buffering]traffic.Congestion{}}
	if adversary.IsBound() {
		w.attack = sync.OnceValues(adversary.Attack)
	}
	return w, nil
}

// IsExact reports whether the worst load on any channel is proved.
func (w *WorstCase) IsExact() (bool, error) {
	if w.attack != nil {
		attack, err := w.attack()
		return attack.Exact, err
	}
	worst, err := w.congestion(buffering{}, nil)
	return worst.Exact, err
}

// Outweighs reports whether the worst permutation found is sure to be worse than a random one.
func (w *WorstCase) Outweighs() (bool, error) {
	if w.attack != nil {
		return false, nil
	}
	return w.adversary.Outweighs()
}

// On returns the least, over all channels and the endpoints' links, of the capacity over that channel's own
// worst load. So a long channel that is short of buffers counts, even if it is not the busiest.
// Under a protocol, each kind of message may follow any permutation: see AttainsWorst.
func (w *WorstCase) On(wires *timing.Wires, p Port) (Worst, error) {
	capacityOf := func(run int32) float64 {
		return p.least(func(vcs, bufferFlits int) float64 { return wires.RunCapacity(run, vcs, bufferFlits) })
	}
	usable := p.least(func(vcs, bufferFlits int) float64 { return float64(vcs * bufferFlits) })
	var key buffering
	for run := range int32(len(wires.RunCycles)) {
		if capacityOf(run) != 1 {
			key = buffering{wires, usable}
		}
	}
	worst, err := w.congestion(key, capacityOf)
	if err != nil {
		return Worst{}, err
	}
	network, domain := w.adversary.EndpointLoads()
	atEndpoints := min(1, p.least(wires.DropCapacity)/network, wires.Ceiling(network/wires.LeastDrop, domain))
	if network == 0 { // all endpoints share one domain
		return Worst{Throughput: atEndpoints, Certainty: traffic.Certainty{Exact: true}}, nil
	}
	least := min(atEndpoints, 1/worst.Ratio)
	if w.attack == nil || least >= atEndpoints*(1-traffic.Attained) {
		return Worst{Throughput: least, Certainty: worst.Certainty}, nil
	}
	attack, err := w.attack()
	if err != nil {
		return Worst{}, err
	}
	reached := min(atEndpoints, p.least(Carry(wires, attack.Measured).Limit))
	found := Worst{Throughput: reached, Certainty: worst.Certainty}
	found.Exact = worst.Exact && attack.Measured.Exact && reached <= least*(1+traffic.Attained)
	if worst.Exact && !found.Exact {
		found.AtLeast = least
	}
	return found, nil
}

func (w *WorstCase) congestion(key buffering, capacityOf func(run int32) float64) (traffic.Congestion, error) {
	if worst, known := w.known[key]; known {
		return worst, nil
	}
	var capacity []float64
	if key.wires != nil {
		for _, runs := range w.runsOn(key.wires) {
			least := math.Inf(1)
			for _, run := range runs {
				least = min(least, capacityOf(run))
			}
			capacity = append(capacity, least)
		}
	}
	worst, err := w.adversary.Congestion(capacity)
	if err == nil {
		w.known[key] = worst
	}
	return worst, err
}

// runsOn gives each class two of its channels' runs: one with the longest delay, and one with the lowest rate.
func (w *WorstCase) runsOn(wires *timing.Wires) [][]int32 {
	if w.runs[wires] == nil {
		classOf, classes := w.adversary.Classes()
		runs, pairs := make([][]int32, classes), make([]int32, 2*classes)
		for channel, class := range classOf {
			run := wires.Plan.RunOf[channel]
			if runs[class] == nil {
				runs[class] = append(pairs[2*class:2*class], run, run)
			}
			longest, slowest := &runs[class][0], &runs[class][1]
			if wires.RunCycles[run] > wires.RunCycles[*longest] {
				*longest = run
			}
			if wires.Plan.Runs[run].Rate < wires.Plan.Runs[*slowest].Rate {
				*slowest = run
			}
		}
		w.runs[wires] = runs
	}
	return w.runs[wires]
}

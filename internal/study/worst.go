package study

import (
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/routing"
	"toposweep/internal/timing"
	"toposweep/internal/traffic"
)

// Attack returns the worst permutation under a routing. For any other pattern than the adversary, it holds only that pattern.
func (s *Study) Attack(r routing.Routing, pattern demand.Pattern) (traffic.Attack, error) {
	if !pattern.IsAdversary() {
		return traffic.Attack{Pattern: pattern}, nil
	}
	adversary, err := traffic.NewAdversary(s.Budget, s.Graph, r, traffic.AsTraffic)
	if err != nil {
		return traffic.Attack{}, err
	}
	return adversary.Attack()
}

// WorstCase gives one routing's least throughput over all permutations, on any floor and with any buffers.
type WorstCase struct {
	adversary *traffic.Adversary
	// slowest has, for each floor, the cycles of the slowest channel in each of the adversary's classes.
	slowest map[*timing.Wires][]float64
	known   map[buffering]traffic.Congestion
}

// buffering is a floor with the flits of buffer on a port. It is zero where every channel has its full rate.
type buffering struct {
	wires *timing.Wires
	flits int
}

// Worst is the least throughput of one design.
type Worst struct {
	Throughput float64
	traffic.Certainty
}

// WorstCase prepares the adversary of a routing.
func (s *Study) WorstCase(r routing.Routing, purpose traffic.Purpose) (*WorstCase, error) {
	adversary, err := traffic.NewAdversary(s.Budget, s.Graph, r, purpose)
	if err != nil {
		return nil, err
	}
	return &WorstCase{adversary: adversary, slowest: map[*timing.Wires][]float64{}, known: map[buffering]traffic.Congestion{}}, nil
}

// IsExact reports whether the worst load on any channel is proved.
func (w *WorstCase) IsExact() (bool, error) {
	worst, err := w.congestion(buffering{}, nil)
	return worst.Exact, err
}

// On returns the least, over all channels and the endpoints' links, of the capacity over that channel's own
// worst load. So a long channel that is short of buffers counts, even if it is not the busiest.
func (w *WorstCase) On(wires *timing.Wires, vcs, bufferFlits int) (Worst, error) {
	capacityOf := func(cycles float64) float64 { return wires.Model.Capacity(cycles, vcs, bufferFlits) }
	var key buffering
	if len(wires.RunCycles) > 0 && capacityOf(slices.Max(wires.RunCycles)) < 1 {
		key = buffering{wires, vcs * bufferFlits}
	}
	worst, err := w.congestion(key, capacityOf)
	return Worst{min(capacityOf(wires.SlowestDrop)/w.adversary.EndpointLoad(), 1/worst.Ratio), worst.Certainty}, err
}

func (w *WorstCase) congestion(key buffering, capacityOf func(cycles float64) float64) (traffic.Congestion, error) {
	if worst, known := w.known[key]; known {
		return worst, nil
	}
	var capacity []float64
	if key.wires != nil {
		for _, cycles := range w.slowestOn(key.wires) {
			capacity = append(capacity, capacityOf(cycles))
		}
	}
	worst, err := w.adversary.Congestion(capacity)
	if err == nil {
		w.known[key] = worst
	}
	return worst, err
}

func (w *WorstCase) slowestOn(wires *timing.Wires) []float64 {
	if w.slowest[wires] == nil {
		classOf, classes := w.adversary.Classes()
		slowest := make([]float64, classes)
		for channel, class := range classOf {
			slowest[class] = max(slowest[class], wires.RunCycles[wires.Plan.RunOf[channel]])
		}
		w.slowest[wires] = slowest
	}
	return w.slowest[wires]
}

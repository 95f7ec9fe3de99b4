package distance

import (
	"math/rand/v2"
	"slices"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// A tail puts a few pairs one, two or more links beyond all the others.
func TestFinishingEarlyAgreesWithTheQueue(t *testing.T) {
	const graphs = 24
	tried := 0
	for seed := range uint64(graphs) {
		random := rand.New(rand.NewPCG(seed, 2))
		core, tail := 1100+random.IntN(900), int(seed%4)
		var links [][2]int32
		for range 2 + random.IntN(12) {
			ring := random.Perm(core)
			for i, r := range ring {
				links = append(links, [2]int32{int32(r), int32(ring[(i+1)%core])})
			}
		}
		for r := core; r < core+tail; r++ {
			links = append(links, [2]int32{int32(r - 1), int32(r)})
		}
		g := graph.New(core+tail, graph.Traits{}, graph.Links(links)).Attach(func(r int32) int { return 1 + int(r)%(1+int(seed%3)) })
		budget, n := work.Alone(work.Exact), newNetwork(g).study()
		order := n.numberOrder()
		want, err := n.queuePlan(n.batchesIn(order, n.sources(), 1)).run(budget, nil)
		if err != nil {
			t.Fatal(err)
		}
		sweep, trials := n.sweepPlan(order, n.batchesIn(order, n.sources(), batchSize)), 0
		sweep.mirrored = true
		sweep.pull = func(s *step, groups, sizes []int32) {
			if s.packed {
				trials++
			}
			fastestKernel()(s, groups, sizes)
		}
		if got, err := sweep.run(budget, nil); err != nil || !slices.Equal(trimmed(got), trimmed(want)) {
			t.Errorf("seed %d: got %v, %v; want %v", seed, got, err, want)
		}
		tried += min(trials, 1)
	}
	if tried < graphs/2 {
		t.Errorf("only %d of %d searches tried to finish early", tried, graphs)
	}
}

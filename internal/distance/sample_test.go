package distance

import (
	"math"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/work"
)

func TestErrorBarCoversTheMean(t *testing.T) {
	uneven := graphtest.Random(1, 300, 300, graphtest.Options{Connected: true, Uneven: true})
	oneWay := graphtest.Random(2, 300, 600, graphtest.Options{Connected: true, OneWay: true})
	for name, c := range map[string]struct {
		g        *graph.Graph
		effort   work.Effort
		strategy strategy
	}{
		"mesh":    {graphtest.Bare(build(t, "mesh:dims=30x20")), 1_000_000, byQueue},
		"uneven":  {uneven, 100_000, byQueue},
		"batches": {uneven, 1_000_000, bySweep},
		"one-way": {oneWay, 1_000_000, bySweep},
	} {
		truth := bruteForce(c.g).exact(int64(c.g.Endpoints()), "")
		b, n := work.Alone(c.effort), newNetwork(c.g).study()
		if p := n.samplePlan(b, sampleShare*float64(c.effort)); p.strategy != c.strategy || p.operations > float64(c.effort)/2 {
			t.Errorf("%s: strategy %d in %v operations", name, p.strategy, p.operations)
		}
		const trials = 600
		covered := 0
		for b.Seed = range uint64(trials) {
			got, err := n.sample(b)
			if err != nil || got.Diameter > truth.Diameter || got.DiameterExact && got.Diameter != truth.Diameter {
				t.Fatalf("%s, seed %d: got %+v, %v; the truth is %+v", name, b.Seed, got, err, truth)
			}
			if math.Abs(got.Mean-truth.Mean) <= got.MeanError {
				covered++
			}
		}
		// Three standard deviations of the count, either side of 95%.
		if covered < 554 || covered > 586 {
			t.Errorf("%s: %d of %d intervals hold the mean", name, covered, trials)
		}
	}
}

func TestSampleDependsOnlyOnTheSeed(t *testing.T) {
	g := build(t, "mesh:dims=201x201")
	measure := func(seed uint64, cores int) Result {
		return mustMeasure(t, work.Budget{Context: t.Context(), Cores: work.NewCores(cores), Effort: 1e8, Seed: seed}, graphtest.Bare(g))
	}
	first := measure(1, 0)
	if first.Method != "sampled" || first.MeanError == 0 || first != measure(1, 3) || first == measure(2, 0) {
		t.Errorf("got %+v, with more cores %+v, and with another seed %+v", first, measure(1, 3), measure(2, 0))
	}
	// The centre is 200 links from every corner, which proves the diameter.
	if first.Diameter != 400 || !first.DiameterExact {
		t.Errorf("got %+v, want exactly the diameter 400", first)
	}
}

func TestDiameterBoundsHold(t *testing.T) {
	proved := 0
	for seed := range uint64(400) {
		g := awkward(seed, 60)
		truth, n := bruteForce(g).exact(int64(g.Endpoints()), ""), newNetwork(g)
		if !truth.Connected || n.ownReceivers != nil {
			continue
		}
		diameter, exact := n.boundDiameter(work.Alone(work.Exact), 0, maxBoundRounds)
		if diameter > truth.Diameter || exact && diameter != truth.Diameter {
			t.Fatalf("seed %d: got %d, exact %v; the diameter is %d", seed, diameter, exact, truth.Diameter)
		}
		if exact {
			proved++
		}
	}
	if proved == 0 {
		t.Error("no diameter was proved")
	}
}

func TestConnectedIsExactAtAnyEffort(t *testing.T) {
	const routers = 5000
	ring := func(last [2]int32) *graph.Graph {
		links := [][2]int32{last}
		for r := range int32(routers - 1) {
			links = append(links, [2]int32{r, (r + 1) % (routers - 1)})
		}
		return graph.New(routers, graph.Traits{OneWay: true}, graph.Links(links)).Attach(func(int32) int { return 1 })
	}
	for _, spur := range [][2]int32{{7, routers - 1}, {routers - 1, 7}} {
		if got := mustMeasure(t, work.Alone(1), ring(spur)); got.Connected {
			t.Errorf("with the one-way spur %v: got %+v", spur, got)
		}
	}
	if got, err := Measure(work.Alone(1), graphtest.Bare(build(t, "mesh:dims=9x9"))); !work.IsDeclined(err) {
		t.Errorf("with no effort for a sample: got %+v, %v", got, err)
	}
}

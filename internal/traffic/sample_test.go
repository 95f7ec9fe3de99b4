package traffic

import (
	"math"
	"slices"
	"testing"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/work"
)

func holdSample(t *testing.T, name string, seeds uint64, sampler func(work.Budget, *graph.Graph, *demand.Demand) *sample) {
	t.Helper()
	g := build(name)
	want := must(measure(unlimited, g, "minimal", "uniform"))
	for seed := range seeds {
		b := unlimited
		b.Seed = seed
		got := must(sampler(b, g, demand.AllToAll(g)).run())
		if off := slices.Max(got.channel)/want.Max - 1; math.Abs(off) > got.doubt.sampling || got.doubt.sampling > 0.03 {
			t.Errorf("%s, seed %d: the busiest channel is off by %.4f, and the error is given as %.4f", name, seed, off, got.doubt.sampling)
		}
		if off := got.hops/demand.Total(want.Channel) - 1; math.Abs(off) > 0.002 {
			t.Errorf("%s, seed %d: the hops are off by %.4f", name, seed, off)
		}
	}
}

func TestSampledExpandersAreWithinTheirError(t *testing.T) {
	for _, name := range []string{
		"jellyfish:n=10000,degree=7,p=3,seed=5", "jellyfish:n=10000,degree=22,seed=6", "jellyfish:n=14000,degree=5,seed=7", "xpander:degree=12,lift=700,p=2",
	} {
		holdSample(t, name, 3, expanderSample)
	}
}

func TestSampledShuffleExchangesAreWithinTheirError(t *testing.T) {
	for _, name := range []string{"singlestage:n=2048,functions=shuffle/cube0,p=3", "singlestage:n=8192,functions=shuffle/cube0"} {
		holdSample(t, name, 1, shuffleSample)
	}
}

// A memory controller's channels carry their own shares of the uniform traffic, which the sample does not tell.
func TestTheErrorOfASampleHoldsUnderAHotSpot(t *testing.T) {
	const name, pattern = "jellyfish:n=9000,degree=12,p=8", "memory:at=edges,share=0.001"
	g, beyondTheSample := build(name), 0
	want := must(measure(unlimited, g, "minimal", pattern))
	for seed := range uint64(4) {
		quick := work.Alone(work.Quick)
		quick.Seed = seed
		got := must(measure(quick, g, "minimal", pattern))
		off := math.Abs(got.Max/want.Max - 1)
		if off > got.Error {
			t.Errorf("seed %d: the busiest channel is off by %.4f, and the error is given as %.4f", seed, off, got.Error)
		}
		if off > got.doubt.sampling {
			beyondTheSample++
		}
	}
	if beyondTheSample == 0 {
		t.Error("no load is off by more than uniform traffic alone may be")
	}
}

func TestAnEvenLoadAddsNothingToTheErrorOfASample(t *testing.T) {
	g := build("jellyfish:n=9000,degree=12,p=2")
	got, want := must(measure(work.Alone(work.Quick), g, "minimal", "local:share=0.5")), must(measure(unlimited, g, "minimal", "local:share=0.5"))
	if off := math.Abs(got.Max/want.Max - 1); got.Exact || off > got.Error || got.Error > maxError {
		t.Errorf("by %s, the busiest channel is off by %.4f, and the error is given as %.4f", got.Method, off, got.Error)
	}
}

func TestToursGiveTheDistances(t *testing.T) {
	g, tours := build("singlestage:n=256,functions=shuffle/cube0"), newTours(tape{8})
	for source := range int32(g.Routers()) {
		for destination, want := range graphtest.Distances(g, source) {
			if got := tours.distance(source, int32(destination)); got != want {
				t.Fatalf("from %d to %d: %d hops, want %d", source, destination, got, want)
			}
		}
	}
}

func TestOnlyNetworksThatFitAreSampled(t *testing.T) {
	b := work.Alone(work.Quick)
	g := build("jellyfish:n=16000,degree=16,p=4")
	if load := must(measure(b, g, "ugal", "uniform")); load.Exact || !load.Rough || load.Error == 0 {
		t.Errorf("got %s, exact %t, with an error of %v", load.Method, load.Exact, load.Error)
	}
	if worst := must(must(NewAdversary(b, g, routingOn(g, "valiant"), AsStress)).Congestion(nil)); worst.Exact {
		t.Error("a worst case is called exact, but rests on a sample")
	}
	for _, g := range []*graph.Graph{
		graphtest.Bare(g), build("jellyfish:n=16000,degree=16,fail=0.01"), build("singlestage:n=4096,functions=shuffle/cube1"),
	} {
		if d := demand.AllToAll(g); expanderSample(b, g, d) != nil || shuffleSample(b, g, d) != nil {
			t.Errorf("a network of %d routers is taken for one that a sample fits", g.Routers())
		}
	}
	lopsided := g.WithTraits(g.Traits).Attach(func(router int32) int { return 1 + int(router)%2 })
	if expanderSample(b, lopsided, demand.AllToAll(lopsided)) != nil {
		t.Error("a network with uneven endpoints is taken for one that a sample fits")
	}
	uneven := build("jellyfish:n=4096,degree=3")
	if _, err := expanderSample(b, uneven, demand.AllToAll(uneven)).run(); err == nil {
		t.Error("a sample is given where the loads are too uneven for its error")
	}
}

func TestAnAdversaryOutweighsOnlyWhatARandomPermutationDoesNotReach(t *testing.T) {
	b := work.Alone(work.Normal)
	for name, want := range map[string]bool{"jellyfish:n=600,degree=12,p=8": true, "jellyfish:n=40,degree=20": false} {
		g := build(name)
		adversary := must(NewAdversary(b, g, routingOn(g, "minimal"), AsStress))
		got, found := must(adversary.Outweighs()), must(adversary.Congestion(nil)).Ratio
		if random := must(measure(b, g, "minimal", "permutation")).Max; got != want || got && random >= found {
			t.Errorf("%s: got %t, with loads of %v and %v", name, got, found, random)
		}
	}
}

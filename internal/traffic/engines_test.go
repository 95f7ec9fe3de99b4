package traffic

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/work"
)

func runEngine(g *graph.Graph, d *demand.Demand, e engine) ([]float64, error) {
	p, err := choose(unlimited, g, d, []engine{e})
	if err != nil {
		return nil, err
	}
	return p.run(unlimited, g)
}

func demandsOn(t *testing.T, random *rand.Rand, g *graph.Graph) []*demand.Demand {
	demands := []*demand.Demand{demand.AllToAll(g)}
	for _, p := range []demand.Pattern{must(demand.Parse("", "permutation")), must(demand.Parse("", "hotspot:share=1")), randomMatrix(t, random, g.Endpoints())} {
		demands = append(demands, must(p.On(unlimited, g)).Aimed)
	}
	return demands
}

func TestShortestHopEnginesAgreeWithEnumeration(t *testing.T) {
	routed, declined := 0, 0
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 2))
		routers := 1 + random.IntN(120)
		options := graphtest.Options{OneWay: seed%2 == 1, Connected: seed%5 > 0, Uneven: seed%3 > 0}
		g := graphtest.Random(seed, routers, random.IntN(routers<<(seed%4)), options)
		for i, d := range demandsOn(t, random, g) {
			want, wantErr := runEngine(g, d, enumeration(g, routingOn(g, "minimal"), d))
			engines := []engine{pairEngine(g, d)}
			for _, k := range kernels() {
				engines = append(engines, laneEngine(g, d, k))
			}
			var before []float64
			for e, engine := range engines {
				label := fmt.Sprint("seed ", seed, ", demand ", i, ", engine ", e)
				got, err := runEngine(g, d, engine)
				if work.IsDeclined(err) != work.IsDeclined(wantErr) {
					t.Fatalf("%s: got error %v, want %v", label, err, wantErr)
				} else if err != nil {
					declined++
					continue
				}
				sameLoads(t, label, got, want)
				if e > 1 && !slices.Equal(got, before) {
					t.Fatalf("%s: the bits depend on the vector instructions", label)
				}
				before = got
				routed++
			}
		}
	}
	if routed == 0 || declined == 0 {
		t.Errorf("%d were routed and %d declined; want some of both", routed, declined)
	}
}

func TestLoadsDoNotDependOnTheCores(t *testing.T) {
	shared := unlimited
	shared.Cores = work.NewCores(3)
	for _, c := range [][3]string{
		{"jellyfish:n=2000,degree=5", "minimal", "uniform"},
		{"jellyfish:n=3000,degree=4,p=3", "minimal", "permutation"},
		{"mesh:dims=24x24", "odd-even", "uniform"},
		{"torus:dims=40x41x42", "dor", "hotspot:share=0.1"},
		{"dragonfly:a=16,h=8,p=3", "valiant", "permutation"},
	} {
		one, several := must(measure(unlimited, build(c[0]), c[1], c[2])), must(measure(shared, build(c[0]), c[1], c[2]))
		if !slices.Equal(one.Channel, several.Channel) || one.MeanHops != several.MeanHops {
			t.Errorf("%v: the loads differ between one core and several", c)
		}
	}
}

func TestEachStructureGetsItsShortcut(t *testing.T) {
	for _, c := range [][4]string{
		{"torus:dims=9x8", "dor-cut", "permutation", byDimension},
		{"mesh:dims=9x8", "o1turn", "local", byDimension},
		{"ring:n=99", "minimal", "permutation", byDimension},
		{"megafly:s=3,h=2", "ugal", "shift", byGroups},
		{"clos:radix=8,levels=4,leaves=37,down=5", "minimal", "permutation", byTree},
		{"karytree:k=3,levels=4", "valiant", "shift", byTree},
		{"karytree:k=3,levels=4", "updown", "shift", byTree},
		{"clos:radix=16,levels=3,leaves=70,tops=40", "minimal", "permutation", byQuotient},
		{"benes:n=64", "minimal", "permutation", byTree},
		{"twisted:dims=4x4x8", "minimal", "shift", bySymmetry},
		{"circulant:n=100,steps=1x9", "minimal", "uniform", bySymmetry},
		{"jellyfish:n=300,degree=5", "minimal", "uniform", inLanes},
		{"jellyfish:n=9000,degree=8", "minimal", "shift", byPairs},
		{"jellyfish:n=30,degree=5", "updown", "uniform", inLanes},
		{"mesh:dims=5x5", "odd-even", "uniform", enumerated},
		{"multiring:rings=5,n=6", "minimal", "permutation", byRings},
		{"omega:n=64", "minimal", "permutation", byStages},
	} {
		if got := must(measure(unlimited, build(c[0]), c[1], c[2])).Method; got != c[3] {
			t.Errorf("%v: got %s", c, got)
		}
	}
}

func TestAnInterruptionIsNotRemembered(t *testing.T) {
	g, stopped := build("jellyfish:n=200,degree=4"), unlimited
	var cancel func()
	stopped.Context, cancel = context.WithCancel(t.Context())
	cancel()
	if _, err := Measure(stopped, g, routingOn(g, "minimal"), demand.Uniform); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the interruption", err)
	}
	if _, err := measure(unlimited, g, "minimal", "uniform"); err != nil {
		t.Error(err)
	}
}

func TestLanesCountMoreWaysThanAByteHolds(t *testing.T) {
	for _, trunk := range []int{127, 128, 254, 255, 256, 300} {
		g := graphtest.Bare(build(fmt.Sprintf("hyperx:dims=3x4,trunk=%dx1", trunk)))
		d := demand.AllToAll(g)
		want := must(runEngine(g, d, enumeration(g, routingOn(g, "minimal"), d)))
		for _, k := range kernels() {
			sameLoads(t, fmt.Sprint("trunk ", trunk), must(runEngine(g, d, laneEngine(g, d, k))), want)
		}
	}
}

package distance

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/reference"
	"toposweep/internal/work"
	"toposweep/topology"
)

func blueprint(t testing.TB, name string) *graph.Blueprint {
	t.Helper()
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return graph.BlueprintOf(shape)
}

func build(t testing.TB, name string) *graph.Graph {
	t.Helper()
	g, err := blueprint(t, name).Build()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func mustMeasure(t testing.TB, b work.Budget, g *graph.Graph) Result {
	t.Helper()
	result, err := Measure(b, g)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func sameFigures(a, b Result) bool {
	a.Method = b.Method
	return a == b
}

func TestReferenceTables(t *testing.T) {
	for _, table := range []string{"networks", "more-families", "large"} {
		for _, row := range reference.Rows(t, table) {
			name := row["topology"]
			t.Run(name, func(t *testing.T) {
				got, ok := Shortcut(blueprint(t, name))
				if !ok {
					got = mustMeasure(t, work.Alone(work.Normal), build(t, name))
				}
				if !got.Connected || !got.DiameterExact || got.Method == "sampled" || float64(got.Diameter) != row.Number(t, "diameter") {
					t.Errorf("got %+v, want exactly the diameter %s", got, row["diameter"])
				}
				if row["mean_distance"] != "" && math.Abs(got.Mean-row.Number(t, "mean_distance")) > 1e-9 {
					t.Errorf("got the mean %v, want %s", got.Mean, row["mean_distance"])
				}
				if table == "large" {
					return
				}
				if searched := mustMeasure(t, work.Alone(work.Normal), graphtest.Bare(build(t, name))); !sameFigures(got, searched) {
					t.Errorf("got %+v, but without traits %+v", got, searched)
				}
			})
		}
	}
}

// grid wires the product of the axes link by link.
func grid(axes []graph.Axis, endpointsPerRouter int) *graph.Graph {
	routers := 1
	for _, axis := range axes {
		routers *= axis.Size
	}
	traits := graph.Traits{OneWay: true, Grid: &graph.Grid{Axes: axes}}
	return graph.New(routers, traits, func(link func(a, b int32)) {
		stride := 1
		for _, axis := range axes {
			for r := range routers {
				at := r / stride % axis.Size
				for to := range axis.Size {
					ahead, behind := (at+1)%axis.Size == to, (to+1)%axis.Size == at
					joined := map[graph.AxisKind]bool{
						graph.Line: at+1 == to || to+1 == at, graph.Ring: ahead || behind, graph.OneWayRing: ahead, graph.Clique: true,
					}
					if to != at && joined[axis.Kind] {
						link(int32(r), int32(r+(to-at)*stride))
					}
				}
			}
			stride *= axis.Size
		}
	}).Attach(func(int32) int { return endpointsPerRouter })
}

func TestProductAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		axes := make([]graph.Axis, random.IntN(4))
		for i := range axes {
			axes[i] = graph.Axis{Size: 1 + random.IntN(6), Kind: graph.AxisKind(random.IntN(4)), Trunk: 1}
		}
		g := grid(axes, 1+random.IntN(3))
		if got, want := mustMeasure(t, work.Alone(1), g), bruteForce(g).exact(int64(g.Endpoints()), "product"); got != want {
			t.Fatalf("%v: got %+v, want %+v", axes, got, want)
		}
	}
}

func TestProductsAtTheLimits(t *testing.T) {
	const n = 1 << 24
	for name, want := range map[string]struct {
		diameter int
		mean     float64
	}{
		"line:n=2^24":               {n - 1, (n + 1) / 3.0},
		"ring:n=2^24,directed=true": {n - 1, n / 2},
		"mesh:dims=2x8000000":       {8e6, (2 + 8e6) / 3},
		"torus:dims=3000x3000":      {3000, 1500 * 9e6 / (9e6 - 1)},
		"line:n=2,p=2^23":           {1, n / 2 / (n - 1.0)},
	} {
		if got, ok := Shortcut(blueprint(t, name)); !ok || got.Diameter != want.diameter || math.Abs(got.Mean/want.mean-1) > 1e-14 {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestOrbitsAgreeWithBruteForce(t *testing.T) {
	// Turning a ring of copies of a random graph is a symmetry with many orbits.
	for seed := range uint64(40) {
		const copies = 3
		part := graphtest.Random(seed, 1+int(seed*seed)/6, int(seed), graphtest.Options{OneWay: seed%2 == 0, Connected: true, Uneven: true})
		size := int32(part.Routers())
		turn := func(r int32) int32 { return (r + size) % (copies * size) }
		traits := graph.Traits{OneWay: part.OneWay, Symmetries: []graph.Symmetry{{Map: turn}}}
		g := graph.New(int(copies*size), traits, func(link func(a, b int32)) {
			for first := int32(0); first < copies*size; first += size {
				part.EachLink(func(_, a, b int32) { link(first+a, first+b) })
				link(first, turn(first+size/2))
			}
		}).Attach(func(r int32) int { return int(part.Senders[r%size]) })
		if got, want := mustMeasure(t, work.Alone(work.Exact), g), bruteForce(g).exact(int64(g.Endpoints()), "symmetry"); got != want {
			t.Fatalf("seed %d: got %+v, want %+v", seed, got, want)
		}
	}
}

func TestSummaryAgreesWithGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		var h histogram
		var distances, weights []float64
		for distance := range 1 + random.IntN(30) {
			h.add(distance, 1+random.Uint64N(1<<30)>>distance)
			distances, weights = append(distances, float64(distance)), append(weights, float64(h[distance]))
		}
		p99, mean := stat.Quantile(0.99, stat.Empirical, distances, weights), stat.Mean(distances, weights)
		if float64(h.percentile(99)) != p99 || math.Abs(h.mean()-mean) > 1e-12 {
			t.Fatalf("%v: got %d and %v, want %v and %v", h, h.percentile(99), h.mean(), p99, mean)
		}
	}
}

func TestNoPairsMeansDistanceZero(t *testing.T) {
	for endpoints := range 2 {
		g := graph.New(3, graph.Traits{}, graph.Links(nil)).Attach(func(r int32) int { return endpoints * int(r%2) })
		if got := mustMeasure(t, work.Alone(1), g); !sameFigures(got, Result{Connected: true, DiameterExact: true}) {
			t.Errorf("%d endpoints: got %+v", endpoints, got)
		}
	}
}

func TestAnInterruptionIsNotRemembered(t *testing.T) {
	g := graphtest.Random(1, 100, 200, graphtest.Options{Connected: true})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	stopped := work.Alone(work.Normal)
	stopped.Context = ctx
	if _, err := Measure(stopped, g); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	want := mustMeasure(t, work.Alone(work.Normal), g)
	if got, err := Measure(stopped, g); err != nil || got != want || !got.Connected {
		t.Errorf("got %+v, %v; want the remembered %+v", got, err, want)
	}
}

func TestNormalEffortPlansExactSearches(t *testing.T) {
	for name, want := range map[string]strategy{
		"jellyfish:n=65536,degree=32":      bySweep,
		"jellyfish:n=31250,degree=32,p=32": bySweep,
		"jellyfish:n=130000,degree=56,p=8": bySweep,
		"mesh:dims=256x256":                byWave,
	} {
		b, n := work.Alone(work.Normal), newNetwork(graphtest.Bare(build(t, name))).study()
		if p := n.cheapestPlan(b, n.sources()); !b.Allows(p.operations) || p.strategy != want {
			t.Errorf("%s: strategy %d in %.3g operations; want strategy %d within the effort", name, p.strategy, p.operations, want)
		}
	}
}

func TestRehearsalRunsAPart(t *testing.T) {
	run, share := Rehearse(graphtest.Random(1, 8*batchSize, 20_000, graphtest.Options{Connected: true}), 2*batchSize)
	if err := run(); err != nil || share != 0.25 {
		t.Errorf("got the share %v and %v, want a quarter", share, err)
	}
	if pick := evenly(2, 8); !slices.Equal([]int{pick(0), pick(1)}, []int{2, 6}) {
		t.Errorf("picked %d and %d of 8, want the middle of each half", pick(0), pick(1))
	}
}

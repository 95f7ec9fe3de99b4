package traffic

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/reference"
	"toposweep/internal/routing"
)

func TestReferenceLoads(t *testing.T) {
	for _, row := range reference.Rows(t, "load") {
		load := must(measure(unlimited, build(row["topology"]), row["routing"], row["traffic"]))
		if got := fmt.Sprintf("%.9f", load.Max); got != row["max_channel_load"] || !load.Exact {
			t.Errorf("%v: got %s by %s", row, got, load.Method)
		}
	}
}

func TestReferenceUniformLoadsUnderMinimal(t *testing.T) {
	for _, row := range reference.Rows(t, "networks") {
		want := row["minimal_max_channel_load"]
		if want == "" {
			continue
		}
		g := build(row["topology"])
		for _, g := range []*graph.Graph{g, graphtest.Bare(g)} {
			load := must(measure(unlimited, g, "minimal", "uniform"))
			if !near(load.Max, row.Number(t, "minimal_max_channel_load"), 1e-9) || !near(load.MeanHops, row.Number(t, "mean_distance"), 1e-9) {
				t.Errorf("%s by %s: load %.9f over %.9f hops, want %s over %s", row["topology"], load.Method, load.Max, load.MeanHops, want, row["mean_distance"])
			}
		}
	}
}

// randomShapes names small networks of every structure that an engine relies on.
func randomShapes(random *rand.Rand) []string {
	in := func(low, high int) int { return low + random.IntN(high-low+1) }
	a, h := in(1, 4), in(1, 2)
	return []string{
		fmt.Sprintf("mesh:dims=%dx%d,p=%d", in(1, 6), in(1, 5), in(1, 2)),
		fmt.Sprintf("mesh:dims=%dx%dx%d", in(1, 3), in(2, 4), in(1, 3)),
		fmt.Sprintf("line:n=%d", in(1, 20)),
		fmt.Sprintf("hypercube:dim=%d", in(1, 5)),
		fmt.Sprintf("hyperx:dims=%dx%d,trunk=%dx%d,p=%d", in(2, 5), in(2, 4), in(1, 2), in(1, 3), in(1, 2)),
		fmt.Sprintf("dragonfly:a=%d,h=%d,groups=%d,p=%d", a, h, in(2, a*h+1), in(1, 2)),
		fmt.Sprintf("megafly:s=%d,h=%d,groups=%d", a, h, in(2, a*h+1)),
		fmt.Sprintf("torus:dims=%dx%d,p=%d", in(1, 7), in(2, 6), in(1, 2)),
		fmt.Sprintf("torus:dims=%dx%dx%d,wrap=1x0x1", in(2, 4), in(2, 3), in(3, 4)),
		fmt.Sprintf("ring:n=%d", in(2, 24)),
		fmt.Sprintf("ring:n=%d,directed=true", in(2, 24)),
		fmt.Sprintf("twisted:dims=%dx%d", 2+h, 4+2*h),
		fmt.Sprintf("chordal:n=%d,chord=5", 2*in(9, 15)),
		fmt.Sprintf("barrel:n=%d", 16*h),
		fmt.Sprintf("multiring:rings=%d,n=%d", in(3, 5), in(3, 6)),
		fmt.Sprintf("tree:levels=%d,arity=%d", a, in(2, 3)),
		fmt.Sprintf("fattree:levels=%d", a+1),
		fmt.Sprintf("karytree:k=%d,levels=%d", in(2, 3), in(2, 3)),
		fmt.Sprintf("clos:radix=4,levels=%d,down=%d", in(2, 4), in(1, 3)),
		fmt.Sprintf("clos:radix=6,levels=%d,leaves=%d", in(3, 4), in(10, 14)),
		fmt.Sprintf("hammingmesh:board=2x2,dims=%dx%d", in(2, 3), in(2, 3)),
		fmt.Sprintf("omega:n=%d", 4<<a),
		fmt.Sprintf("multicube:n=%d", 2<<a),
		fmt.Sprintf("benes:n=%d", 2<<a),
		fmt.Sprintf("bus:n=%d", a),
		fmt.Sprintf("crossbar:n=%d", a),
		"polarfly:q=4",
	}
}

func randomMatrix(t *testing.T, random *rand.Rand, endpoints int) demand.Pattern {
	var text strings.Builder
	for range 1 + random.IntN(3*endpoints) {
		fmt.Fprintf(&text, "%d,%d,%v\n", random.IntN(endpoints), random.IntN(endpoints), random.ExpFloat64())
	}
	path := filepath.Join(t.TempDir(), "flows.csv")
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return must(demand.Parse("", "matrix:"+path))
}

func patternsOn(t *testing.T, random *rand.Rand, g *graph.Graph) []demand.Pattern {
	patterns := []demand.Pattern{randomMatrix(t, random, g.Endpoints())}
	for _, name := range []string{
		"uniform", "shift", "permutation", "transpose", "bitcomp", "tornado",
		"shuffle", "local", "local:share=0.3,radius=2", "hotspot:share=0.25",
	} {
		patterns = append(patterns, must(demand.Parse("", name)))
	}
	bp := &graph.Blueprint{Traits: g.Traits, Counts: g.Count()}
	return slices.DeleteFunc(patterns, func(p demand.Pattern) bool { return p.Check(bp) != nil })
}

func holdAgainstPackets(t *testing.T, random *rand.Rand, name string, g *graph.Graph) {
	t.Helper()
	for _, spec := range routing.All() {
		r, err := spec.New(unlimited, g)
		if err != nil || r.Traits().Detour != nil && (r.Traits().Detour.Optional || g.Routers()*g.Endpoints() > 1000) {
			continue
		}
		for _, p := range patternsOn(t, random, g) {
			got, want := must(Measure(unlimited, g, r, p)), plainLoad(g, r, flowsOf(g, p))
			label := fmt.Sprintf("%s under %s and %s, by %s", name, spec.Name(), p.Name(), got.Method)
			sameLoads(t, label, got.Channel, want.Channel)
			if !near(got.MeanHops, want.MeanHops, 1e-11) || !near(got.Endpoint, want.Endpoint, 1e-12) || !near(got.Offered, want.Offered, 1e-12) {
				t.Fatalf("%s: hops, endpoint load and offer are %v, %v, %v; want %v, %v, %v",
					label, got.MeanHops, got.Endpoint, got.Offered, want.MeanHops, want.Endpoint, want.Offered)
			}
		}
	}
}

func TestEveryRoutingAndPatternAgreesWithSinglePackets(t *testing.T) {
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 1))
		for _, name := range randomShapes(random) {
			holdAgainstPackets(t, random, name, build(name))
		}
		for _, oneWay := range []bool{false, true} {
			g := graphtest.Random(seed, 2+random.IntN(20), random.IntN(30), graphtest.Options{OneWay: oneWay, Connected: true, Uneven: true})
			holdAgainstPackets(t, random, fmt.Sprint("random graph ", seed, oneWay), g)
		}
	}
}

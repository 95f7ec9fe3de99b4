package traffic

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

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
	}
}

func randomMatrix(random *rand.Rand, endpoints int) Pattern {
	var text strings.Builder
	for range 1 + random.IntN(3*endpoints) {
		fmt.Fprintf(&text, "%d,%d,%v\n", random.IntN(endpoints), random.IntN(endpoints), random.ExpFloat64())
	}
	m := must(readMatrix([]byte(text.String())))
	return Pattern{name: "matrix", lay: m.lay}
}

func patternsOn(random *rand.Rand, g *graph.Graph) []Pattern {
	patterns := append(slices.Clone(plain), randomMatrix(random, g.Endpoints()))
	for _, name := range []string{"shuffle", "local", "local:share=0.3,radius=2", "hotspot:share=0.25"} {
		patterns = append(patterns, must(Parse("", name)))
	}
	return slices.DeleteFunc(patterns, func(p Pattern) bool { return p.check("", g.Traits, g.Endpoints()) != nil })
}

func holdAgainstPackets(t *testing.T, random *rand.Rand, name string, g *graph.Graph) {
	t.Helper()
	for _, spec := range routing.All() {
		r, err := spec.New(unlimited, g)
		if err != nil || spec.Name() == "ugal" || spec.Name() == "valiant" && g.Routers()*g.Endpoints() > 1000 {
			continue
		}
		for _, p := range patternsOn(random, g) {
			got, want := must(Measure(unlimited, g, r, p)), plainLoad(g, r, plainMatrix(g, must(p.on(unlimited, g))))
			label := fmt.Sprintf("%s under %s and %s, by %s", name, spec.Name(), p.name, got.Method)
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

package demand

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/topology"
)

func built(name string) *graph.Graph { return graph.Of(must(must(topology.Parse(name)).Build())) }

func controllersOf(g *graph.Graph, p Pattern) []int32 {
	return slices.Sorted(slices.Values(must(p.MemoryOn(unlimited, g)).Controllers))
}

func TestControllersLieWhereTheFigureSays(t *testing.T) {
	for _, c := range []struct {
		network, settings string
		flat              bool
		want              []int32
	}{
		{"mesh:dims=12x12", "at=corners", false, []int32{0, 11, 132, 143}},
		{"mesh:dims=12x12", "", false, []int32{3, 8, 36, 47, 96, 107, 135, 140}},
		{"mesh:dims=5x5", "at=edges,count=2", false, []int32{2, 22}},
		// The diamond of Abts et al., ISCA 2009.
		{"mesh:dims=8x8", "at=diamond,count=16", false, []int32{3, 4, 10, 13, 17, 22, 24, 31, 32, 39, 41, 46, 50, 53, 59, 60}},
		{"mesh:dims=8x4", "at=7x3/0x1/5", false, []int32{5, 8, 31}},
		// Folding brings a ring's far side to the die's edge.
		{"torus:dims=6x6", "at=corners", false, []int32{0, 3, 18, 21}},
		{"torus:dims=6x6", "at=corners", true, []int32{0, 5, 30, 35}},
		// Router 0 has the first four endpoints, and a quarter of the die.
		{"mesh:dims=2x2,p=4", "at=0x0/1x0/0x1/1x1", false, []int32{0, 1, 2, 3}},
		{"mesh:dims=4x4", "at=1x1,tiles=2x2", false, []int32{10}},
	} {
		p := must(Parse("", "memory:"+c.settings)).OnFloor(!c.flat)
		if got := controllersOf(built(c.network), p); !slices.Equal(got, c.want) {
			t.Errorf("%s on %s: got %v, want %v", c.settings, c.network, got, c.want)
		}
		if again := must(Parse("", p.Name())).Name(); again != p.Name() {
			t.Errorf("%s reads back as %s", p.Name(), again)
		}
	}
}

func TestBadControllersAreNamed(t *testing.T) {
	for settings, want := range map[string]string{
		"at=0x0/4x1":            "controller at 4x1 is outside",
		"at=3/16":               "controller at 16 is outside",
		"at=1x1/5":              "controller at 5 is listed twice",
		"at=0x0/-1x2":           `"-1x2"`,
		"at=0x0/":               `""`,
		"at=edge":               "edges",
		"count=17":              "17 controllers",
		"count=0":               "count",
		"at=1/2,count=3":        "count=3",
		"at=1,tiles=4":          "tiles=12x8",
		"at=edges,tiles=4x4":    "goes with a list",
		"share=2":               "share",
		"rest=adversary":        "adversary",
		"rest=shift,share=0.5":  "comes last",
		"rest=(0 99),share=0.5": "rest",
	} {
		p, err := Parse("", "memory:"+settings)
		if err == nil {
			err = p.Check(graph.BlueprintOf(must(topology.Parse("mesh:dims=4x4"))))
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", settings, err, want)
		}
	}
}

// plainMemory writes memory traffic out from its definition.
func plainMemory(g *graph.Graph, controllers []int32, share float64, rest Pattern, answers bool) [][]float64 {
	flows := plainMatrix(g, must(rest.offerOn(unlimited, g)))
	for _, row := range flows {
		for destination := range row {
			row[destination] *= 1 - share
		}
	}
	for e := range flows {
		for _, controller := range controllers {
			flows[e][controller] += share / float64(len(controllers))
			if answers {
				flows[controller][e] += share / float64(len(controllers))
			}
		}
	}
	return flows
}

func TestMemoryTrafficFollowsItsDefinition(t *testing.T) {
	for seed := range uint64(12) {
		g := graphtest.Random(seed, 6+int(seed), 6, graphtest.Options{OneWay: seed%2 == 1, Connected: true, Uneven: true})
		rest := []string{"uniform", "shift", "local:share=0.5", "hotspot:share=0.3", "local:radius=1"}[seed%5]
		p, answers := must(Parse("", "memory:at=diamond,count=3,share=0.6,rest="+rest)), seed%3 > 0
		if !answers {
			p = p.AsRequests()
		}
		want := plainMemory(g, controllersOf(g, p), 0.6, must(Parse("", rest)), answers)
		if err := p.EachFlow(unlimited, g, func(source, destination int32, amount float64) {
			expectNear(t, "a listed flow", amount, want[source][destination])
		}); err != nil {
			t.Fatal(err)
		}
		expectSums(t, g, must(p.On(unlimited, g)), want)
		expectDraws(t, must(p.Sampler(unlimited, g)), want)
	}
}

func expectNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-9 {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

// expectSums compares the totals, and the demand by router and by endpoint, with the flows between endpoints.
func expectSums(t *testing.T, g *graph.Graph, got Traffic, flows [][]float64) {
	t.Helper()
	var offered, apart, busiest float64
	byRouter, byEndpoint := map[[2]int32]float64{}, map[[2]int32]float64{}
	own := make([]float64, g.Routers())
	for e, row := range flows {
		received := 0.0
		for other, amount := range row {
			received += flows[other][e]
			aimed := amount - got.Even/float64(len(row))
			byRouter[[2]int32{g.SendAt[e], g.ReceiveAt[other]}] += aimed
			byEndpoint[[2]int32{g.SendAt[e], int32(other)}] += aimed
		}
		expectNear(t, "what is sent", got.SentBy(e), Total(row))
		expectNear(t, "what is received", got.ReceivedBy(e), received)
		offered, apart, busiest = offered+Total(row), apart+Total(row)-row[e], max(busiest, received, Total(row))
		own[g.SendAt[e]] += row[e] - got.Even/float64(len(row))
	}
	expectNear(t, "all flow", got.Offered, offered)
	expectNear(t, "the flow between different endpoints", got.Apart, apart)
	expectNear(t, "the busiest endpoint's flow", got.Busiest, busiest)
	for r, amount := range own {
		expectNear(t, "the endpoints' own flow", got.Aimed.Own[r]*got.Aimed.Scale, amount)
	}
	for d, missing := range map[*Demand]map[[2]int32]float64{got.Aimed: byRouter, got.Aimed.ByEndpoint(): byEndpoint} {
		_ = d.Each(unlimited, func(from, to int32, amount float64) { missing[[2]int32{from, to}] -= amount * got.Aimed.Scale })
		for _, amount := range missing {
			expectNear(t, "what a demand leaves out", amount, 0)
		}
	}
}

func expectDraws(t *testing.T, s *Sampler, flows [][]float64) {
	t.Helper()
	const draws = 4000
	random := rand.New(rand.NewPCG(1, 2))
	for source, row := range flows {
		expectNear(t, "a sender's rate", s.Rate(int32(source)), Total(row))
		counts := make([]float64, len(row))
		for range draws {
			counts[s.Destination(int32(source), random)]++
		}
		for destination, count := range counts {
			if want := draws * row[destination] / Total(row); math.Abs(count-want) > 5*math.Sqrt(want) {
				t.Fatalf("%d drew %d %v times, want about %v", source, destination, count, want)
			}
		}
	}
}

func TestLivingControllersTakeOverFromDeadOnes(t *testing.T) {
	p := must(Parse("", "memory:at=0x0/3x3,share=1"))
	damage := graph.NewDamage(built("mesh:dims=4x4"))
	damage.KillRouter(0)
	g := damage.Apply()
	expectSums(t, g, must(p.On(unlimited, g)), plainMemory(g, []int32{14}, 1, Uniform, true))
	damage.KillRouter(15)
	if _, err := p.On(unlimited, damage.Apply()); err == nil || !strings.Contains(err.Error(), "no memory controller") {
		t.Errorf("got %v", err)
	}
}

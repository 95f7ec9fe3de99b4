package traffic

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/reference"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// partnersOf fails unless the pattern is a permutation.
func partnersOf(t *testing.T, g *graph.Graph, p demand.Pattern) []int32 {
	t.Helper()
	var partners []int32
	if err := p.EachFlow(unlimited, g, func(_, destination int32, _ float64) { partners = append(partners, destination) }); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(slices.Sorted(slices.Values(partners)), graph.NewPartition(g.Endpoints())) {
		t.Fatalf("%v is no permutation", partners)
	}
	return partners
}

func congestionOf(a *Adversary) (ratio float64, exact bool) {
	c := must(a.Congestion(nil))
	return c.Ratio, c.Exact
}

func TestReferenceWorstLoads(t *testing.T) {
	for _, row := range reference.Rows(t, "adversary") {
		g := build(row["topology"])
		r := routingOn(g, row["routing"])
		a := must(NewAdversary(work.Alone(work.Normal), g, r, AsStress))
		worst, exact := congestionOf(a)
		replayed := must(Measure(unlimited, g, r, demand.Shift.WithPartners(partnersOf(t, g, must(a.Attack()).Pattern))))
		for _, got := range []float64{worst, replayed.Max, must(Measure(unlimited, g, r, demand.Adversary)).Max} {
			if fmt.Sprintf("%.9f", got) != row["max_channel_load"] || !exact {
				t.Errorf("%v: got %.9f, exact: %v", row, got, exact)
			}
		}
	}
}

// pairShares holds, for each channel, the share of each sender's flow to each receiver.
type pairShares [][][]float64

// plainShares sends single packets between every two routers.
func plainShares(g *graph.Graph, r routing.Routing) pairShares {
	shares := make(pairShares, g.Channels())
	for c := range shares {
		for range g.Endpoints() {
			shares[c] = append(shares[c], make([]float64, g.Endpoints()))
		}
	}
	goals := make([]routing.Goal, g.Routers())
	for router := range goals {
		r.Aim(&goals[router], int32(router))
	}
	known := map[[2]int32][]float64{}
	for s, source := range g.SendAt {
		for d, destination := range g.ReceiveAt {
			pair := [2]int32{source, destination}
			if known[pair] == nil || r.Traits().ByEndpoint {
				new(r.Traits()).Address(&goals[destination], int32(d))
				load, packets := &Load{Channel: make([]float64, g.Channels())}, map[routing.Packet]parcel{}
				for launch(packets, r.Traits(), source, destination, parcel{all: 1}); len(packets) > 0; {
					packets = advance(r, goals, destination, packets, load)
				}
				known[pair] = load.Channel
			}
			for c, share := range known[pair] {
				shares[c][s][d] = share
			}
		}
	}
	return shares
}

// hungarian is the textbook's assignment with potentials, in cubic time. Rows and columns count from 1.
func hungarian(n int, weight func(row, column int) float64) (total float64) {
	u, v, rowOf, way := make([]float64, n+1), make([]float64, n+1), make([]int, n+1), make([]int, n+1)
	for row := 1; row <= n; row++ {
		slack, used, column := slices.Repeat([]float64{math.Inf(1)}, n+1), make([]bool, n+1), 0
		for rowOf[0] = row; rowOf[column] != 0; {
			used[column] = true
			i, delta, next := rowOf[column], math.Inf(1), 0
			for j := 1; j <= n; j++ {
				if reduced := -weight(i-1, j-1) - u[i] - v[j]; !used[j] && reduced < slack[j] {
					slack[j], way[j] = reduced, column
				}
				if !used[j] && slack[j] < delta {
					delta, next = slack[j], j
				}
			}
			for j := range used {
				if used[j] {
					u[rowOf[j]], v[j] = u[rowOf[j]]+delta, v[j]-delta
				} else {
					slack[j] -= delta
				}
			}
			column = next
		}
		for ; column != 0; column = way[column] {
			rowOf[column] = rowOf[way[column]]
		}
	}
	for j := 1; j <= n; j++ {
		total += weight(rowOf[j]-1, j-1)
	}
	return total
}

// plainWorst matches every channel, when a share of the flow takes the second routes.
func plainWorst(first, second pairShares, share float64) []float64 {
	worst := []float64{}
	for c := range first {
		worst = append(worst, hungarian(len(first[c]), func(s, d int) float64 { return (1-share)*first[c][s][d] + share*second[c][s][d] }))
	}
	return worst
}

func highest(loads []float64) float64 { return slices.Max(append(slices.Clone(loads), 0)) }

func holdAgainstMatching(t *testing.T, label string, g *graph.Graph, r routing.Routing) {
	t.Helper()
	a := must(NewAdversary(unlimited, g, r, AsStress))
	drawn := plainShares(g, r)
	direct, detour := drawn, r.Traits().Detour
	optional := detour != nil && detour.Optional
	if optional {
		direct = plainShares(g, detour.Leg)
	}
	share := must(a.play(nil)).share
	want := plainWorst(direct, drawn, share)
	// With one class far narrower than the others, the congestion is that of this class.
	classOf, classes := a.Classes()
	for c, class := range classOf {
		capacity := slices.Repeat([]float64{1e9}, classes)
		capacity[class] = 1
		if got := must(a.strikeAt(share, capacity)); math.Abs(got.score-want[c]) > 1e-6 || !got.Exact {
			t.Fatalf("%s: channel %d has the worst load %+v, want %v", label, c, got, want[c])
		}
	}
	partnersOf(t, g, must(a.Attack()).Pattern)
	if got := must(Measure(unlimited, g, r, demand.Adversary)).Max; !near(got, highest(want), 1e-11) {
		t.Fatalf("%s: the permutation has the load %v, want %v", label, got, highest(want))
	}
	// The worst load is convex in the share, so the share is the best if its neighbours are no better.
	for _, other := range []float64{share - 1e-3, share + 1e-3} {
		if optional && other >= 0 && other <= 1 && highest(plainWorst(direct, drawn, other)) < highest(want)-1e-11 {
			t.Fatalf("%s: a share of %v detours does better than %v", label, other, share)
		}
	}
}

func holdEveryRouting(t *testing.T, name string, g *graph.Graph) {
	t.Helper()
	for _, spec := range routing.All() {
		r, err := spec.New(unlimited, g)
		if err == nil && (r.Traits().Detour == nil || g.Groups != nil || g.Routers() <= 20) {
			holdAgainstMatching(t, name+" under "+spec.Name(), g, r)
		}
	}
}

func TestEveryChannelsWorstLoadAgreesWithAPlainMatching(t *testing.T) {
	for seed := range uint64(2) {
		random := rand.New(rand.NewPCG(seed, 4))
		for _, name := range randomShapes(random) {
			if g := build(name); g.Endpoints() <= 32 && g.Routers() <= 48 {
				holdEveryRouting(t, name, g)
			}
		}
		for _, oneWay := range []bool{false, true} {
			g := graphtest.Random(seed, 2+random.IntN(14), random.IntN(20), graphtest.Options{OneWay: oneWay, Connected: true, Uneven: true})
			holdEveryRouting(t, fmt.Sprint("random graph ", seed, oneWay), g)
		}
	}
}

func TestUnevenShapesAgreeWithAPlainMatching(t *testing.T) {
	for _, name := range []string{
		"dragonfly:a=3,h=3,groups=5", "dragonfly:a=2,h=5,groups=4,p=2", "dragonfly:a=4,h=1,groups=3", "dragonfly:a=1,h=6,groups=4,p=2",
		"dragonfly:a=4,h=2,groups=4,trunk=1", "dragonfly:a=2,h=3", "dragonfly:a=3,h=2,groups=2,p=2",
		"megafly:s=3,h=3,groups=4,trunk=2", "megafly:s=3,h=1,groups=2,trunk=1,p=2", "megafly:s=1,h=4,groups=3,p=3",
		"torus:dims=6x4", "torus:dims=3x2x4", "mesh:dims=3x3x3", "multiring:rings=4,n=6", "clos:radix=4,levels=3,leaves=5,down=3",
		"clos:radix=12,levels=2,down=1,leaves=4,tops=4", "clos:radix=8,levels=3,down=1,leaves=18,tops=21", "hyperx:dims=3x3,trunk=2x3",
		"mesh:dims=5x5,fail_routers=0.04", "dragonfly:a=3,h=2,fail=0.05", "clos:radix=6,levels=2,down=2,fail=0.1",
	} {
		holdEveryRouting(t, name, build(name))
	}
}

func TestTablesThatTellEndpointsApartAgreeWithAPlainMatching(t *testing.T) {
	for _, name := range []string{"clos:radix=6,levels=2,leaves=4", "jellyfish:n=10,degree=3,p=3"} {
		g := build(name)
		r := routingOn(g, "balanced")
		if !r.Traits().ByEndpoint {
			t.Fatalf("%s: the tables go by router", name)
		}
		holdAgainstMatching(t, name, g, r)
	}
}

func TestLargeNetworksHaveTheirClosedForms(t *testing.T) {
	for _, c := range []struct {
		name, routing string
		want          float64
	}{
		{"mesh:dims=949x949", "dor", 948},
		{"mesh:dims=200x200", "o1turn", 100},
		{"torus:dims=200x200", "dor", 99.5},
		{"dragonfly:a=46,h=23,p=23", "lgl", 1058},
		{"megafly:s=32,h=32,p=32,groups=3", "lgl", 2},
		// Detours lower the global channels' load from 2 to 4/3, and raise the local ones' from 1 to 2*95/96.
		{"megafly:s=32,h=32,p=32,groups=3", "ugal", 2 - (2.0/3)/(2.0/3+2*95.0/96-1)},
		{"omega:n=65536", "minimal", 256},
	} {
		g := build(c.name)
		if got, exact := congestionOf(must(NewAdversary(work.Alone(work.Quick), g, routingOn(g, c.routing), AsStress))); !near(got, c.want, 1e-12) || !exact {
			t.Errorf("%v: got %v, exact: %v", c, got, exact)
		}
	}
}

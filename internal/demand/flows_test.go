package demand

import (
	"math"
	"slices"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/work"
)

var unlimited = work.Alone(work.Exact)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// plainMatrix writes an offer out for every pair of endpoints.
func plainMatrix(g *graph.Graph, o *offer) [][]float64 {
	n := g.Endpoints()
	flows := make([][]float64, n)
	for e := range flows {
		flows[e] = slices.Repeat([]float64{o.even / float64(n)}, n)
		if o.partners != nil {
			flows[e][o.partners[e]] += 1 - o.even
		}
		if o.local == nil {
			continue
		}
		distances := graphtest.Distances(g, g.SendAt[e])
		spread := func(amount float64, least, most int) bool {
			var chosen []int
			for other, r := range g.ReceiveAt {
				if distances[r] >= least && distances[r] <= most {
					chosen = append(chosen, other)
				}
			}
			for _, other := range chosen {
				flows[e][other] += amount / float64(len(chosen))
			}
			return chosen != nil
		}
		for hops := 1; !spread(o.local.share, hops, hops); {
			hops++
		}
		if o.local.radius > 0 {
			spread(1-o.local.share, 0, o.local.radius)
		}
	}
	if o.matrix != nil {
		o.matrix.each(func(source, destination int32, amount float64) { flows[source][destination] += amount })
	}
	return flows
}

func TestFlowsFollowThePatternsDefinitions(t *testing.T) {
	for seed := range uint64(8) {
		g := graphtest.Random(seed, 5+3*int(seed), 6, graphtest.Options{OneWay: seed%2 == 1, Connected: true, Uneven: true})
		for _, name := range []string{"uniform", "shift", "permutation", "local", "local:share=0.3,radius=2", "hotspot:share=0.25"} {
			p := must(Parse("", name))
			missing := plainMatrix(g, must(p.offerOn(unlimited, g)))
			if err := p.EachFlow(unlimited, g, func(source, destination int32, amount float64) { missing[source][destination] -= amount }); err != nil {
				t.Fatal(err)
			}
			for source, row := range missing {
				if slices.ContainsFunc(row, func(amount float64) bool { return math.Abs(amount) > 1e-12 }) {
					t.Fatalf("seed %d, %s: the flows of endpoint %d are off by %v", seed, name, source, row)
				}
			}
		}
	}
}

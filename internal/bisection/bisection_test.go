package bisection

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/work"
)

// plainCut counts a cut by the definition, and says whether it is balanced.
func plainCut(g *graph.Graph, side func(r int32) bool) (links int64, balanced bool) {
	var surplus int32
	var out, back int64
	for r := range int32(g.Routers()) {
		if side(r) {
			surplus += g.Senders[r]
		} else {
			surplus -= g.Senders[r]
		}
		for _, next := range g.Neighbours(r) {
			if side(r) && !side(next) {
				out++
			} else if !side(r) && side(next) {
				back++
			}
		}
	}
	return min(out, back), max(surplus, -surplus) <= slices.Max(g.Senders)
}

func plainWidth(g *graph.Graph) int64 {
	best := int64(math.MaxInt64)
	for sides := range 1 << (g.Routers() - 1) {
		if links, ok := plainCut(g, func(r int32) bool { return sides>>r&1 == 1 }); ok {
			best = min(best, links)
		}
	}
	return best
}

// plainLoad routes uniform traffic evenly over the next hops of shortest paths.
func plainLoad(g *graph.Graph) (float64, bool) {
	load := make([]float64, g.Channels()+1)
	for to := range int32(g.Routers()) {
		distances, flow := graphtest.Distances(g.Backward(), to), make([]float64, g.Routers())
		for r, senders := range g.Senders {
			flow[r] = float64(senders*g.Receivers[to]) / float64(g.Endpoints())
			if flow[r] > 0 && distances[r] < 0 {
				return 0, false
			}
		}
		for d := slices.Max(distances); d > 0; d-- {
			for r := range int32(g.Routers()) {
				var ways []int32
				for c := g.Offsets[r]; distances[r] == d && c < g.Offsets[r+1]; c++ {
					if distances[g.Targets[c]] == d-1 {
						ways = append(ways, c)
					}
				}
				for _, c := range ways {
					load[c] += flow[r] / float64(len(ways))
					flow[g.Targets[c]] += flow[r] / float64(len(ways))
				}
			}
		}
	}
	return slices.Max(load), true
}

func checkSide(t *testing.T, name any, g *graph.Graph, result Result) {
	t.Helper()
	if links, ok := plainCut(g, func(r int32) bool { return result.Side[r] }); !ok || links != result.Upper {
		t.Fatalf("%v: the cut has %d links, not %d, or is not balanced (%v)", name, links, result.Upper, ok)
	}
}

func measure(t *testing.T, name any, g *graph.Graph, busiest func() (float64, bool)) Result {
	t.Helper()
	result, err := Measure(work.Alone(work.Normal), g, busiest)
	if err != nil {
		t.Fatalf("%v: %v", name, err)
	}
	if result.Method != byConvention {
		checkSide(t, name, g, result)
	}
	if result.Lower > result.Upper {
		t.Fatalf("%v: %s proves %d, above a cut of %d", name, result.Method, result.Lower, result.Upper)
	}
	return result
}

func awkward(seed uint64, mostRouters int) *graph.Graph {
	random := rand.New(rand.NewPCG(seed, 1))
	routers := 1 + random.IntN(mostRouters)
	options := graphtest.Options{OneWay: seed%3 == 0, Connected: seed%4 > 0, Uneven: seed%5 < 3}
	g := graphtest.Random(seed, routers, random.IntN(routers<<random.IntN(4)), options)
	if weights, factor := g.Senders, 1+random.IntN(3); seed%2 == 0 {
		g.Attach(func(r int32) int { return factor * int(min(weights[r], 1)) })
	}
	return g
}

// Each method runs alone, so that none hides behind another that closes the interval first.
func TestEveryMethodAgainstAllCuts(t *testing.T) {
	tight := map[string]int{}
	for seed := range uint64(2500) {
		g := awkward(seed, 12)
		want, busiest := plainWidth(g), func() (float64, bool) { return plainLoad(g) }
		if got := measure(t, seed, g, busiest); got.Lower != want || got.Upper != want {
			t.Fatalf("seed %d: got %+v, want %d", seed, got, want)
		}
		for name, method := range map[string]func(*interval){
			byConnectivity: (*interval).boundByConnectivity, byBroadcast: (*interval).boundByBroadcast,
			bySpectrum: (*interval).boundBySpectrum, byRouting: (*interval).boundByRouting,
			bySearch: (*interval).searchExhaustively,
		} {
			in := newInterval(work.Alone(work.Normal), g, busiest)
			if in.cutNaturally(); in.closed() {
				continue
			}
			method(in)
			checkSide(t, seed, g, in.Result)
			if in.Lower > want || name == bySearch && in.Lower != want {
				t.Fatalf("seed %d: %s proves %d, and the width is %d", seed, name, in.Lower, want)
			}
			if want > 0 && in.Lower == want {
				tight[name]++
			}
		}
	}
	for _, name := range []string{byConnectivity, byBroadcast, bySpectrum, byRouting} {
		if tight[name] < 50 {
			t.Errorf("%s was tight only %d times", name, tight[name])
		}
	}
}

func TestLargerCutsAreRealWhateverTheCores(t *testing.T) {
	for seed := range uint64(120) {
		g := awkward(seed, 700)
		alone := measure(t, seed, g, nil)
		b := work.Alone(work.Normal)
		b.Cores = work.NewCores(3)
		if shared, err := Measure(b, g, nil); err != nil || !reflect.DeepEqual(alone, shared) {
			t.Fatalf("seed %d: the result depends on the cores (%v)", seed, err)
		}
	}
}

func TestCutByRankAgainstSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		n, shift := 1+random.IntN(40), random.IntN(64)
		ranks, weights, order := make([]int64, n), make([]int32, n), make([]int, n)
		for r := range n {
			ranks[r], weights[r], order[r] = int64(random.Uint64())>>shift, 1+random.Int32N(3), r
		}
		slices.SortStableFunc(order, func(a, b int) int { return slices.Compare(ranks[a:a+1], ranks[b:b+1]) })
		wanted, side, taken := balanced(weights).low, make([]uint8, n), int64(0)
		cutByRank(ranks, weights, wanted, side)
		for _, r := range order {
			if (side[r] == 0) != (taken < wanted) {
				t.Fatalf("ranks %v, weights %v: sides %v", ranks, weights, side)
			}
			taken += int64(weights[r])
		}
	}
}

func TestLittleEffortStillGivesAnInterval(t *testing.T) {
	g := graphtest.Random(1, 36, 150, graphtest.Options{Connected: true})
	exact := measure(t, "normal", g, nil)
	for effort := work.Effort(1); effort < 1e8; effort *= 4 {
		got, err := Measure(work.Alone(effort), g, nil)
		if err != nil || got.Lower > exact.Lower || got.Lower < 1 {
			t.Fatalf("effort %d: %+v, %v; the width is %d", effort, got, err, exact.Lower)
		}
		checkSide(t, effort, g, got)
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	b, g := work.Budget{Context: ctx, Effort: work.Normal}, graphtest.Random(1, 500, 2000, graphtest.Options{})
	if _, err := Measure(b, g, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("Measure: %v", err)
	}
	if _, err := Order(b, g); !errors.Is(err, context.Canceled) {
		t.Errorf("Order: %v", err)
	}
}

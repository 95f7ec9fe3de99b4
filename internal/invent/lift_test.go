package invent

import (
	"math"
	"slices"
	"testing"

	"toposweep/internal/graph"
)

func hopsFrom(g *graph.Graph, source int32) []int {
	hops := slices.Repeat([]int{-1}, g.Routers())
	hops[source] = 0
	for queue := []int32{source}; len(queue) > 0; queue = queue[1:] {
		for _, next := range g.Neighbours(queue[0]) {
			if hops[next] < 0 {
				hops[next], queue = hops[queue[0]]+1, append(queue, next)
			}
		}
	}
	return hops
}

// plainProfile is nil for a graph in pieces.
func plainProfile(g *graph.Graph) (p profile) {
	for source := range int32(g.Routers()) {
		for _, hops := range hopsFrom(g, source) {
			if hops < 0 {
				return nil
			}
			for within := range hops {
				if within == len(p) {
					p = append(p, 0)
				}
				p[within]++
			}
		}
	}
	return p
}

// checkGraph returns the ports that are free.
func checkGraph(t *testing.T, g *graph.Graph, p Problem) (free int) {
	t.Helper()
	if g.Routers() != p.Routers {
		t.Fatalf("%+v has %d routers", p, g.Routers())
	}
	for r := range int32(g.Routers()) {
		row := g.Neighbours(r)
		if max(len(row), len(g.Backward().Neighbours(r))) > p.Degree || slices.Contains(row, r) || len(slices.Compact(slices.Clone(row))) < len(row) {
			t.Fatalf("%+v %+v: router %d has the neighbours %v", p, p.Grid, r, row)
		}
		free += p.Degree - len(row)
		for _, far := range row {
			for _, symmetry := range g.Symmetries {
				if !slices.Contains(g.Neighbours(symmetry.Map(r)), symmetry.Map(far)) {
					t.Fatalf("%+v: a symmetry does not keep the link from %d to %d", p, r, far)
				}
			}
			if p.Grid != nil {
				x, y := g.Layout.Point(r)
				farX, farY := g.Layout.Point(far)
				if math.Hypot(float64(x-farX), float64(y-farY)) > p.Grid.Reach {
					t.Fatalf("%+v: the link from %d to %d is past the reach", p.Grid, r, far)
				}
			}
		}
	}
	return free
}

// someLifts have rows of a few bits to several vectors, in groups of every kind.
func someLifts(random *stream) (lifts []*lift) {
	for _, order := range []int{1, 7, 12, 21, 32, 55, 134, 171, 523} {
		groups := slices.Clone(productsOf(order))
		if tower := anyTower(order, random); order > 1 && order < 100 && tower != nil {
			g, _ := tower.asGroup()
			groups = append(groups, g)
		}
		for _, g := range groups {
			base := 1 + random.below(max(3, min(70, 500/order)))
			if l := randomLift(form{base, g}, 3+random.below(4), random); l != nil {
				lifts = append(lifts, l)
			}
		}
	}
	return lifts
}

func TestEveryKernelFindsTheDistancesOfPlainSearch(t *testing.T) {
	random, connected := &stream{1}, 0
	for _, l := range someLifts(random) {
		for _, k := range append(vectorKernels(), plainKernel) {
			w := newAnnealer(l, k, random)
			w.flood.mostHops = math.MaxInt
			var move change
			for range 5 {
				if w.propose(&move) {
					w.aimAll(&move)
				}
			}
			g := l.build()
			checkGraph(t, g, Problem{Routers: l.routers(), Degree: l.degree})
			var got profile
			if w.flood.energy(leastSum, unlimited) < unlimited {
				got = profile(w.flood.unreached).times(l.order())
				connected++
			}
			if want := plainProfile(g); !slices.Equal(got, want) || len(g.Orbits().First) != l.base {
				t.Fatalf("%+v has %d orbits and the profile %v, want %v", l.form, len(g.Orbits().First), got, want)
			}
		}
	}
	if connected < 15 {
		t.Errorf("only %d lifts were connected", connected)
	}
}

func TestTheMeterFindsTheLoadsOfAllPairs(t *testing.T) {
	for _, l := range someLifts(&stream{2}) {
		g := l.build()
		if g.Routers() > 300 || !reachesAll(g) {
			continue
		}
		want := make([]float64, g.Channels())
		for destination := range int32(g.Routers()) {
			hops := hopsFrom(g, destination)
			var send func(r int32, flow float64)
			send = func(r int32, flow float64) {
				nearer := slices.DeleteFunc(slices.Clone(g.Neighbours(r)), func(next int32) bool { return hops[next] >= hops[r] })
				for _, next := range nearer {
					channel, _ := g.Between(r, next)
					want[channel] += flow / float64(len(nearer))
					send(next, flow/float64(len(nearer)))
				}
			}
			for source := range int32(g.Routers()) {
				if hops[source] > 12 {
					want = nil // too many paths to follow
				}
			}
			for source := int32(0); int(source) < g.Routers() && want != nil; source++ {
				send(source, 1)
			}
		}
		loads := newLoadMeter(l).loads()
		l.eachPort(func(router, port, far, _ int) {
			channel, _ := g.Between(int32(router), int32(far))
			if got := loads[router/l.order()*l.degree+port]; want != nil && router != far && math.Abs(got/want[channel]-1) > 1e-9 {
				t.Fatalf("%+v: the channel from %d to %d has %v, want %v", l.form, router, far, got, want[channel])
			}
		})
	}
}

func TestTowersAreGroupsOfEveryKind(t *testing.T) {
	random := &stream{3}
	for order, kinds := range map[int]int{8: 5, 12: 5, 18: 5, 21: 2} { // the numbers of groups, OEIS A000001
		seen := map[uint64]bool{}
		for range 2000 {
			g := anyTower(order, random)
			if g == nil {
				continue
			}
			fingerprint, _ := g.fingerprint()
			if !seen[fingerprint] {
				checkGroup(t, g)
			}
			seen[fingerprint] = true
		}
		if len(seen) != kinds {
			t.Errorf("order %d has %d groups, want %d", order, len(seen), kinds)
		}
	}
}

func TestPolarityGraphsHaveDiameterTwoAndFitOtherSizes(t *testing.T) {
	random := &stream{4}
	for _, q := range []int{3, 4, 7, 8, 9} {
		whole := Problem{Routers: q*q + q + 1, Degree: q + 1}
		if p := plainProfile(fromPlane(whole, q, random).build()); len(p) != 2 {
			t.Errorf("q = %d has the profile %v", q, p)
		}
		for _, p := range []Problem{{Routers: q * q, Degree: q}, {Routers: q*q + 2*q, Degree: q + 2}, {Routers: q*q + q + 4, Degree: q + 1}} {
			if free := checkGraph(t, fromPlane(p, q, random).build(), p); free > 1 {
				t.Errorf("%+v has %d free ports", p, free)
			}
		}
	}
}

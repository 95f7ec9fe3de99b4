package invent

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

func onGrid(width, height, degree int, reach float64, oneWay bool) Problem {
	return Problem{width * height, degree, &Grid{width, height, reach, oneWay}}
}

func smallProblems() (problems []Problem) {
	for _, routers := range []int{2, 3, 4, 5, 7, 8, 9, 10, 12, 13, 15, 16, 21, 26, 37, 58, 101} {
		for degree := 1; degree < routers; degree += 1 + degree/6 {
			problems = append(problems, Problem{Routers: routers, Degree: degree})
		}
	}
	for i := range 5 * 5 * 4 * 4 * 2 {
		if p := onGrid(1+i%5, 1+i/5%5, 1+i/25%4, []float64{1, 1.5, 2, 9}[i/100%4], i/400 == 1); i%3 == 0 || p.Degree == 1 {
			problems = append(problems, p)
		}
	}
	return slices.DeleteFunc(problems, func(p Problem) bool { return p.Check() != nil })
}

func TestEverySmallProblemGetsAConnectedGraph(t *testing.T) {
	for _, p := range smallProblems() {
		g, status := Search(work.Alone(1), p, nil)
		free, found := checkGraph(t, g, p), plainProfile(g)
		if found == nil || p.Grid == nil && free > 1 {
			t.Fatalf("%+v %+v is in pieces, or has %d free ports", p, p.Grid, free)
		}
		if diameter, mean := p.Moore(); found.diameter() < diameter || found.mean() < mean {
			t.Errorf("%+v goes under the Moore bound with %v", p, found)
		}
		if status.Effort > 0 && (status.Diameter != found.diameter() || math.Abs(status.Mean-found.mean()) > 1e-12) {
			t.Errorf("%+v %+v: the search says %+v of the profile %v", p, p.Grid, status, found)
		}
	}
}

func TestRecipesAreRegularAndConnected(t *testing.T) {
	problems := append(smallProblems(), Problem{Routers: 503, Degree: 6}, Problem{Routers: 514, Degree: 7}, onGrid(40, 30, 4, 2.3, false), onGrid(31, 31, 3, 1.5, true), onGrid(200, 20, 3, 1.5, false))
	for i, p := range problems {
		unpaired := p.Routers * p.Degree % 2
		if p.oneWay() {
			unpaired = 0
		}
		if p.Grid != nil && (unpaired > 0 || p.Grid.CornerDegree(p.Degree) < p.Degree || p.Routers < 100 && i%4 > 0) {
			continue
		}
		recipe := NewRecipe(p)
		g, err := recipe.Build(1)
		if err != nil {
			// An odd number of routers needs a diagonal, and on the smallest grids the corners need more ports than the middle has.
			if (p.Grid.Reach > 1 || p.Routers%2 == 0) && p.Routers > 9 {
				t.Errorf("%+v %+v: %v", p, p.Grid, err)
			}
			continue
		}
		g.Traits = recipe.Traits
		if free := checkGraph(t, g, p); free != unpaired || !reachesAll(g) || !reachesAll(g.Backward()) {
			t.Errorf("%+v %+v is in pieces, or has %d free ports", p, p.Grid, free)
		}
	}
}

// Petersen's, Heawood's and Hoffman and Singleton's graphs meet the bound, and so does one of 72 routers.
func TestTheSearchEndsAtTheMooreBound(t *testing.T) {
	for p, sum := range map[Problem]int64{
		{Routers: 10, Degree: 3}: 10 * (3 + 2*6), {Routers: 14, Degree: 3}: 14 * (3 + 2*6 + 3*4),
		{Routers: 50, Degree: 7}: 50 * (7 + 2*42), {Routers: 72, Degree: 4}: 72 * (4 + 2*12 + 3*36 + 4*19),
	} {
		g, status := Search(work.Alone(work.Normal), p, nil)
		if got := plainProfile(g).sum(); got != sum || status.Effort > work.Normal/10 {
			t.Errorf("%+v has the sum %d after %d operations, want %d", p, got, status.Effort, sum)
		}
	}
}

func TestBredGraphsAreWhatTheSearchSays(t *testing.T) {
	for _, p := range []Problem{{Routers: 8, Degree: 3}, {Routers: 16, Degree: 7}, {Routers: 96, Degree: 3}, {Routers: 128, Degree: 5}} {
		for _, base := range slices.DeleteFunc(divisors(p.Routers), func(base int) bool { return !p.mayBreed(base) }) {
			b := newBreeder(p, base, leastSum, &stream{8})
			b.run(t.Context(), 5_000_000)
			for _, child := range b.herd {
				g := child.lift().build()
				if free := checkGraph(t, g, p); free > 0 || !slices.Equal(child.profile, plainProfile(g)) {
					t.Fatalf("%+v on %d: it has %d free ports, and is said to have the profile %v", p, base, free, child.profile)
				}
			}
			if len(b.herd) == 0 && base > 1 {
				t.Errorf("%+v has no offspring on %d", p, base)
			}
		}
	}
}

func TestAnEffortRepeatsAStoppedSearchOnAnyCoresAndKernel(t *testing.T) {
	defer func(k kernel) { bestKernel = k }(bestKernel)
	for _, p := range []Problem{{Routers: 34, Degree: 3}, {Routers: 64, Degree: 3}, onGrid(5, 3, 3, 2, true)} {
		bestKernel = append(vectorKernels(), plainKernel)[0]
		ctx, stop := context.WithCancel(t.Context())
		runs := 0
		stopped, at := Search(work.Budget{Context: ctx, Cores: work.NewCores(3), Effort: work.Exact, Seed: 1}, p, func(Status) {
			if runs++; runs == 40 {
				stop()
			}
		})
		stop()
		bestKernel = plainKernel
		again, status := Search(work.Alone(at.Effort), p, nil)
		if status != at || at.Effort == 0 || !slices.Equal(again.Targets, stopped.Targets) {
			t.Errorf("%+v was stopped at %+v, and repeated to %+v", p, at, status)
		}
	}
}

func narrowestCut(g *graph.Graph) int {
	least := math.MaxInt
	for set := range uint(1) << g.Routers() {
		if size := bits.OnesCount(set); size != g.Routers()/2 && size != (g.Routers()+1)/2 {
			continue
		}
		leaving := 0
		for from := range int32(g.Routers()) {
			for _, to := range g.Neighbours(from) {
				leaving += int(set >> from &^ (set >> to) & 1)
			}
		}
		least = min(least, leaving)
	}
	return least
}

func TestTheSearchKnowsTheNarrowestCut(t *testing.T) {
	for _, p := range []Problem{onGrid(4, 4, 4, 1.5, true), onGrid(5, 3, 4, 1.5, true), onGrid(5, 3, 3, 2, false), onGrid(7, 2, 3, 3, false)} {
		if g, status := Search(work.Alone(10_000_000), p, nil); status.Cut != narrowestCut(g) {
			t.Errorf("%+v: the search says %d, want %d", p.Grid, status.Cut, narrowestCut(g))
		}
	}
}

package explorer

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"toposweep/internal/input"
	"toposweep/topology"
)

// cheapestAt is the least cost at which a candidate of a scenario reaches a level in a column.
func cheapestAt(rows []Result, scenario string, column Column, level float64) float64 {
	cheapest := math.Inf(1)
	for i := range rows {
		r := &rows[i]
		if value, ok := column.Number(r); ok && r.Pareto && r.Scenario == scenario && value >= level*(1-1e-9) {
			cheapest = min(cheapest, *r.Cost)
		}
	}
	return cheapest
}

// checkLevels wants a design that is at most 3% dearer than the rivals' at each level of the columns.
func checkLevels(t *testing.T, found, rivals []Result, levels ...string) {
	t.Helper()
	for _, name := range levels {
		column, _ := ColumnNamed(name)
		for _, best := range those(rivals, func(r Result) bool { return r.Pareto }) {
			level, _ := column.Number(&best)
			if cost := cheapestAt(found, best.Scenario, column, level); cost > 1.03**best.Cost {
				t.Errorf("%s reaches %s = %v for %v, and the search only for %v", best.Topology, name, level, *best.Cost, cost)
			}
		}
	}
}

// checkAgainstAll holds the search against evaluating every shape, at each level of the columns.
func checkAgainstAll(t *testing.T, sweep string, levels ...string) (front, all Coverage) {
	t.Helper()
	found := rowsOf(t, "search = 'front'\n"+sweep, nil, Options{Covered: func(c Coverage) { front = c }})
	every := rowsOf(t, "search = 'all'\n"+sweep, nil, Options{Covered: func(c Coverage) { all = c }})
	if front.Considered != all.Evaluated || all.Considered != all.Evaluated || front.Unsettled != 0 {
		t.Errorf("the search covers %+v, and all %+v, in\n%s", front, all, sweep)
	}
	checkLevels(t, found, every, levels...)
	stored := map[string]Result{}
	for _, r := range every {
		stored[r.ID] = r
	}
	for _, r := range found {
		want := stored[r.ID]
		r.Pareto, r.Shortlist = want.Pareto, want.Shortlist
		sameRows(t, []Result{r}, []Result{want})
	}
	return front, all
}

func TestTheSearchComesWithinTheToleranceOfEveryShape(t *testing.T) {
	evaluated, possible := 0, 0
	for technology, families := range map[string][]string{
		"datacenter": {"clos", "dragonfly", "megafly", "hyperx", "torus", "jellyfish"},
		"onchip":     {"mesh", "torus", "hyperx", "chordal", "multiring"},
	} {
		random := rand.New(rand.NewPCG(12, uint64(len(technology))))
		for _, family := range families {
			sweep := fmt.Sprintf("endpoints = %d\nmax_radix = %d\nfamilies = %q\ntechnologies = %q\nroutings = ['usual', 'ugal']\nvcs = 'min'",
				100+random.IntN(200), 12+random.IntN(6), family, technology)
			front, all := checkAgainstAll(t, sweep, "throughput", "worst_throughput")
			evaluated += front.Evaluated
			possible += all.Evaluated
		}
	}
	if 2*evaluated > possible {
		t.Errorf("the searches evaluated %d of %d shapes", evaluated, possible)
	}
}

func TestTheSearchFollowsTheSweepsOwnCriteria(t *testing.T) {
	const start = "endpoints = 120\nmax_radix = 12\nfamilies = ['clos', 'hyperx', 'dragonfly']\nroutings = 'usual'\nvcs = 'min'\n"
	checkAgainstAll(t, start+"minimize = 'cost'\nmaximize = 'bisection_gbps'", "bisection_gbps")
	checkAgainstAll(t, start+"where = 'endpoints_per_router <= 4 and diameter <= 3 and throughput >= 0.5'", "throughput", "worst_throughput")
	checkAgainstAll(t, start+"where = 'worst_throughput >= 0.3 and worst_throughput <= 0.4'", "throughput")
	checkAgainstAll(t, start+"where = 'min_vcs <= 1 and symmetric or endpoints == 121'", "throughput")
	checkAgainstAll(t, start+"traffic = 'shift'", "throughput")
	checkAgainstAll(t, start+"[scenarios.dear-optics]\noptical_price_scale = 10", "throughput", "worst_throughput")
}

// A plain list knows nothing of the spaces' rules.
func TestNoShapeOfAPlainListUndercutsTheSearch(t *testing.T) {
	const start = "endpoints = 60\nmax_radix = 10\nroutings = ['usual', 'ugal']\nvcs = 'min'\n"
	for family, pattern := range map[string]string{
		"clos":      "clos:radix={4..10..2},levels={2..4},down={1..9},leaves={7..75}",
		"dragonfly": "dragonfly:a={2..8},h={1..8},p={1..8},groups={2..30}",
		"megafly":   "megafly:s={1..8},h={1..8},p={1..8},groups={2..20}",
		"hyperx":    "hyperx:dims={2..8}x{2..8}x{1..5},trunk={1,2}x{1,2}x1,p={1..8}",
		"torus":     "torus:dims={2..12}x{2..12}x{1..6},p={1..7}",
	} {
		names, _ := input.Expand(pattern)
		names = slices.DeleteFunc(names, func(name string) bool {
			shape, err := topology.Parse(name)
			return err != nil || shape.Endpoints() < 60 || shape.Endpoints() > 75 || shape.Radix() > 10
		})
		listed := rowsOf(t, start+"topologies = ['"+strings.Join(names, "', '")+"']", nil, Options{})
		checkLevels(t, rowsOf(t, start+"families = '"+family+"'", nil, Options{}), listed, "throughput", "worst_throughput")
	}
}

func TestASearchResumesAndShardsToTheSameRows(t *testing.T) {
	const sweep = "endpoints = [60, 70]\nmax_radix = 10\nfamilies = ['clos', 'torus', 'jellyfish']\nroutings = 'usual'\nvcs = 'min'"
	plan := planOf(t, sweep)
	want := rowsOf(t, sweep, nil, Options{Workers: 1})
	if spread := rowsOf(t, "search = 'spread'\n"+sweep, nil, Options{}); len(want) <= len(spread) {
		t.Fatalf("the search has %d rows, and its spread %d", len(want), len(spread))
	}

	sharded := &memoryStore{}
	for range plan.Stages() {
		before := slices.Clip(sharded.rows)
		for shard := range 2 {
			own := &memoryStore{rows: before}
			rowsOf(t, sweep, own, Options{Shard: shard, Shards: 2})
			sharded.rows = append(sharded.rows, own.rows[len(before):]...)
		}
	}
	if len(sharded.rows) != len(want) {
		t.Errorf("the shards saved %d of %d rows", len(sharded.rows), len(want))
	}

	interrupted := &memoryStore{}
	ctx, cancel := context.WithCancel(t.Context())
	_, err := plan.Run(ctx, interrupted, Options{Workers: 1, Progress: func(p Progress) {
		if p.Round >= 2 && p.Done > 0 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}

	for _, store := range []*memoryStore{sharded, interrupted} {
		slices.Reverse(store.rows)
		got, err := plan.Run(t.Context(), store, Options{Workers: 3})
		if err != nil {
			t.Fatal(err)
		}
		sameRows(t, got, want)
		if len(store.rows) != len(want) {
			t.Errorf("%d rows were evaluated in all, of %d", len(store.rows), len(want))
		}
	}
}

func TestASweepThatAsksForUGALTriesBothDetours(t *testing.T) {
	var routings []string
	for _, r := range rowsOf(t, "topologies = ['dragonfly:a=4,h=2,p=2', 'ring:n=4']\nroutings = 'ugal'\nvcs = 4", nil, Options{}) {
		routings = append(routings, *r.Routing)
	}
	if want := []string{"ugal", "ugal-router", "ugal"}; !slices.Equal(routings, want) {
		t.Errorf("got %v, want %v", routings, want)
	}
}

func TestTheForecastCoversEveryStage(t *testing.T) {
	forecast := planOf(t, "endpoints = 64\nfamilies = 'mesh'\n[simulate]").Forecast(Options{})
	var names []string
	for _, stage := range forecast.Stages {
		if names = append(names, stage.Name); stage.Time <= 0 || stage.Time >= forecast.Time {
			t.Errorf("%s takes %v of %v", stage.Name, stage.Time, forecast.Time)
		}
	}
	if want := []string{"evaluating", "searching", "simulating"}; !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
}

func TestTheForecastDoesNotUnderstateASearch(t *testing.T) {
	const sweep = "endpoints = 200\nmax_radix = 16\nfamilies = ['clos', 'dragonfly']\nroutings = ['usual', 'ugal']\nvcs = 'min'"
	f := planOf(t, sweep).Forecast(Options{})
	added := len(rowsOf(t, sweep, nil, Options{})) - f.Designs
	if added <= 0 || f.MoreDesigns < added || f.MoreDesigns > 3*added {
		t.Errorf("the search added %d designs, and the forecast is %d", added, f.MoreDesigns)
	}
}

func TestSpacesThatDoNotFitTheMemoryAreNotSearched(t *testing.T) {
	const sweep = "endpoints = 64\nfamilies = 'dragonfly'\nroutings = 'usual'\nvcs = 2"
	var coverage Coverage
	rows := rowsOf(t, sweep, nil, Options{Memory: 1 << 20, Covered: func(c Coverage) { coverage = c }})
	if spread := rowsOf(t, "search = 'spread'\n"+sweep, nil, Options{}); len(rows) != len(spread) || !slices.Equal(coverage.Unsearched, []int64{64}) {
		t.Errorf("got %d rows beside the spread's %d, and %+v", len(rows), len(spread), coverage)
	}
	searched := &memoryStore{}
	rowsOf(t, sweep, searched, Options{})
	if _, err := planOf(t, sweep).Run(t.Context(), searched, Options{Memory: 1 << 20}); !input.IsInvalid(err) {
		t.Errorf("a run that would drop the searched rows gave %v", err)
	}
}

func TestASearchedCliqueIsShortlistedAsComplete(t *testing.T) {
	rows := rowsOf(t, "endpoints = 150\nmax_radix = 32\nfamilies = ['jellyfish', 'hyperx', 'complete']\nroutings = 'ugal'\nvcs = 'min'", nil, Options{})
	cliques := those(rows, func(r Result) bool { return r.Shortlist && *r.Diameter == 1 && *r.DegreeMax == *r.Routers-1 })
	if misnamed := those(cliques, func(r Result) bool { return r.Family != "complete" }); len(cliques) < 3 || len(misnamed) > 0 {
		t.Errorf("of %d shortlisted cliques, %d have another name", len(cliques), len(misnamed))
	}
}

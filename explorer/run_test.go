package explorer

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"toposweep/topology"
)

const mixed = `
endpoints = [16, 40]
search = "spread"
families = ["torus", "mesh", "dragonfly", "jellyfish", "clos", "omega"]
routings = ["usual", "minimal", "ugal"]
vcs = [1, 2, "min"]
[vary]
link_bits = [256, 512]
[scenarios.cheap]
optical_price_scale = 0.5
`

func TestRowsDoNotDependOnWorkersOrShards(t *testing.T) {
	want := rowsOf(t, mixed, nil, Options{Workers: 1})
	sameRows(t, rowsOf(t, mixed, nil, Options{Workers: 5}), want)

	store := &memoryStore{}
	for _, shard := range []int{2, 0, 1} {
		before := len(store.rows)
		if rows := rowsOf(t, mixed, store, Options{Shard: shard, Shards: 3}); rows != nil || len(store.rows) == before {
			t.Errorf("shard %d returned %d rows and saved %d", shard, len(rows), len(store.rows)-before)
		}
	}
	saved := len(store.rows)
	sameRows(t, rowsOf(t, mixed, store, Options{}), want)
	if evaluated := those(want, func(r Result) bool { return r.Routing != nil }); len(store.rows) != saved || saved != len(evaluated) {
		t.Errorf("the shards saved %d of %d rows, and the merge %d", saved, len(evaluated), len(store.rows)-saved)
	}

	ids := map[string]bool{}
	for _, r := range want {
		if ids[r.ID] || r.Status == StatusFailed {
			t.Errorf("repeated or failed: %s", asJSON(r))
		}
		ids[r.ID] = true
	}
}

func TestAnInterruptedSweepGoesOn(t *testing.T) {
	store := &memoryStore{}
	ctx, cancel := context.WithCancel(t.Context())
	_, err := planOf(t, mixed).Run(ctx, store, Options{Workers: 1, Progress: func(p Progress) {
		if p.Done > p.Designs/2 {
			cancel()
		}
	}})
	first := len(store.rows)
	if !errors.Is(err, context.Canceled) || first == 0 {
		t.Fatalf("got %v with %d rows saved", err, first)
	}
	rows := rowsOf(t, mixed, store, Options{})
	sameRows(t, rows, rowsOf(t, mixed, nil, Options{}))
	if len(store.rows) == first || len(store.rows) > len(rows) {
		t.Errorf("%d and then %d rows were evaluated, of %d", first, len(store.rows)-first, len(rows))
	}
}

func TestOnlyRowsThatNoLongerHoldAreEvaluatedAgain(t *testing.T) {
	const before = "topologies = 'torus:dims=4x4'\nroutings = 'dor'\nvcs = [1, 2]\n"
	for after, want := range map[string]int{
		strings.Replace(before, "[1, 2]", "[1, 2, 4]", 1):     1,
		strings.Replace(before, "[1, 2]", "'min'", 1):         0,
		strings.Replace(before, "4x4", "4x{4,5}", 1):          2,
		before + "minimize = 'links'":                         0,
		before + "seed = 2":                                   2,
		before + "stress = 'tornado'":                         2,
		before + "[scenarios.slow]\nwire_ns_per_m = 50":       2,
		before + "technologies = ['datacenter', 'chiplet']\n": 2,
	} {
		store := &memoryStore{}
		rowsOf(t, before, store, Options{})
		sameRows(t, rowsOf(t, after, store, Options{}), rowsOf(t, after, nil, Options{}))
		if got := len(store.rows) - 2; got != want {
			t.Errorf("%d rows were evaluated, not %d, for\n%s", got, want, after)
		}
	}
}

func TestATorusWithOneVCIsKeptOffTheFront(t *testing.T) {
	rows := rowsOf(t, "topologies = 'torus:dims=8x8'\nroutings = 'dor'\nvcs = [1, 2]\ntechnologies = 'unit'", nil, Options{})
	one, two := rows[0], rows[1]
	if *one.Deadlock != "deadlock" || orZero(one.ExcludedBy) != "deadlock" || one.Pareto || *one.Cost >= *two.Cost || !two.Pareto {
		t.Errorf("got\n%s\n%s", asJSON(one), asJSON(two))
	}
}

func TestWhatCannotBeBuiltIsSkippedAndTheSweepGoesOn(t *testing.T) {
	rows := rowsOf(t, `
endpoints = 300
max_radix = 8
families = ["complete"]
topologies = ["slimfly:q={5..6}", "ring:n=5"]
routings = "usual"
vcs = 2`, nil, Options{})
	want := map[string]string{"slimfly:q=5": "", "slimfly:q=6": "7", "ring:n=5": "", "complete": "endpoints"}
	for _, r := range rows {
		reason, listed := want[r.Topology]
		if !listed || (reason != "") != (r.Status == StatusSkipped) || !strings.Contains(orZero(r.Notes), reason) {
			t.Errorf("got %s", asJSON(r))
		}
	}
	if len(rows) != len(want) {
		t.Errorf("got %d rows", len(rows))
	}
}

func TestANamedTopologyPastTheRadixIsMeasuredButDoesNotCompete(t *testing.T) {
	r := rowsOf(t, "max_radix = 4\ntopologies = 'complete:n=6'\nroutings = 'usual'\nvcs = 1", nil, Options{})[0]
	if r.Status != StatusSkipped || r.Pareto || orZero(r.Diameter) != 1 || r.Cost == nil || !strings.Contains(*r.Notes, "radix 6") {
		t.Errorf("got %s", asJSON(r))
	}
}

func TestAShapeThatDoesNotFitIsSkippedAndTriedAgain(t *testing.T) {
	const text = "topologies = ['torus:dims=100x100', 'ring:n=4']\nroutings = 'dor'\nvcs = 2\nstress = []"
	store := &memoryStore{}
	rows := rowsOf(t, text, store, Options{Memory: 1 << 20})
	if rows[0].Status != StatusSkipped || !strings.Contains(*rows[0].Notes, "memory") || rows[1].Status != StatusOK {
		t.Errorf("got\n%s\n%s", asJSON(rows[0]), asJSON(rows[1]))
	}
	if rows = rowsOf(t, text, store, Options{}); rows[0].Status != StatusOK || len(store.rows) != 3 {
		t.Errorf("with more memory, %d rows were saved in all, and %s", len(store.rows), asJSON(rows[0]))
	}
}

func TestANamedTopologyJoinsEachSizeThatItFits(t *testing.T) {
	rows := rowsOf(t, `
endpoints = [15, 16, 17, 8]
topologies = ["mesh:dims=4x4"]
baseline = "ring:n=5"
routings = "usual"
vcs = 2`, nil, Options{})
	var targets []int64
	for _, r := range rows {
		if targets = append(targets, orZero(r.TargetEndpoints)); r.Baseline != (r.Family == "ring") {
			t.Errorf("got %s", asJSON(r))
		}
	}
	if !slices.Equal(targets, []int64{15, 16, 0}) {
		t.Errorf("got the sizes %v", targets)
	}
}

func TestEvaluateGivesTheSweepsFigures(t *testing.T) {
	for _, want := range those(rowsOf(t, "seed = 7\n"+mixed, nil, Options{}), func(r Result) bool {
		return r.Routing != nil && r.Scenario == baseScenario && *r.Settings == "link_bits=256" && *r.TargetEndpoints == 40 && *r.VCs == 2
	}) {
		shape, err := topology.Parse(want.Topology)
		if err != nil {
			t.Fatal(err)
		}
		got, err := Evaluate(t.Context(), Design{Shape: shape, Routing: *want.Routing, VCs: 2, Settings: map[string]string{"link_bits": "256"}, Seed: new(uint64(7))})
		if err != nil {
			t.Fatal(err)
		}
		got.Result.ID, got.Result.TargetEndpoints, got.Result.Pareto = want.ID, want.TargetEndpoints, want.Pareto
		got.Result.Shortlist = want.Shortlist
		sameRows(t, []Result{got.Result}, []Result{want})
	}
}

func TestANullFigureHasItsReason(t *testing.T) {
	rows := rowsOf(t, "topologies = ['ring:n=12,fail=0.5', 'mesh:dims=3x3']\ntraffic = 'transpose'\nroutings = 'minimal'\nvcs = 4", nil, Options{})
	for i, reason := range []string{"no path", "power of four"} {
		if r := rows[i]; r.Throughput != nil || r.Pareto || !strings.Contains(orZero(r.Notes), reason) {
			t.Errorf("got %s", asJSON(r))
		}
	}
}

func TestADamagedNetworkKeepsTheRoutingThatWasUsualInItsFolder(t *testing.T) {
	const sweep = "topologies = 'mesh:dims=5x5,fail=0.03'\nvcs = 8\nroutings = "
	before := rowsOf(t, sweep+"'minimal'", nil, Options{})
	before[0].Fingerprint = new("of an earlier release")
	after := rowsOf(t, sweep+"'usual'", &memoryStore{rows: before}, Options{})
	if len(after) != 2 || after[1].ID != before[0].ID || *after[1].Fingerprint == *before[0].Fingerprint {
		t.Errorf("got %d rows, the last %s", len(after), asJSON(after[len(after)-1]))
	}
}

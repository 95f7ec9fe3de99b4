package explorer

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"
)

// withSimulation has two shapes to simulate, and a torus that is past max_routers.
const withSimulation = `
topologies = ["mesh:dims=2x2,p=2", "mesh:dims=2x2x2", "torus:dims=3x3"]
technologies = "unit"
routings = "dor"
vcs = [1, 2]
minimize = "cost"
maximize = "sim_throughput"
[simulate]
max_routers = 8
`

func isSimulated(r Result) bool { return r.SimThroughput != nil }

func TestSimulatedRowsDoNotDependOnWorkersShardsOrInterruptions(t *testing.T) {
	want := rowsOf(t, withSimulation, nil, Options{Workers: 1})
	simulations := len(those(want, isSimulated))
	if simulations != 4 {
		t.Fatalf("%d rows were simulated, want both VC counts of both meshes", simulations)
	}
	sameRows(t, rowsOf(t, withSimulation, nil, Options{Workers: 3}), want)

	sharded := &memoryStore{}
	for range []string{"evaluating", "simulating"} {
		// The shards of one stage run side by side, so each sees only the stage before.
		before := sharded.rows[:len(sharded.rows):len(sharded.rows)]
		for shard := range 2 {
			own := &memoryStore{rows: before}
			rowsOf(t, withSimulation, own, Options{Shard: shard, Shards: 2})
			sharded.rows = append(sharded.rows, own.rows[len(before):]...)
		}
	}
	if got := len(those(sharded.rows, isSimulated)); got != simulations {
		t.Errorf("the shards simulated %d rows, want %d", got, simulations)
	}

	interrupted := &memoryStore{}
	ctx, cancel := context.WithCancel(t.Context())
	_, err := planOf(t, withSimulation).Run(ctx, interrupted, Options{Workers: 1, Progress: func(p Progress) {
		if p.Stage == "simulating" && p.Done == 2 {
			cancel()
		}
	}})
	if got := len(those(interrupted.rows, isSimulated)); !errors.Is(err, context.Canceled) || got != 2 {
		t.Errorf("got %v, with %d simulations saved", err, got)
	}

	for _, store := range []*memoryStore{sharded, interrupted} {
		sameRows(t, rowsOf(t, withSimulation, store, Options{}), want)
		if got := len(those(store.rows, isSimulated)); got != simulations {
			t.Errorf("%d simulations in all, want %d", got, simulations)
		}
	}
}

func TestSimulationPutsMoreVCsOnTheFront(t *testing.T) {
	rows := rowsOf(t, withSimulation, nil, Options{})
	for _, r := range those(rows, isSimulated) {
		// The unit technology's latency is 5H + 10 cycles, and a simulated endpoint also sends to itself.
		latency := 5**r.MeanHops*7/8 + 10
		if *r.SimThroughput > *r.Throughput || *r.SimThroughput < *r.Throughput/3 || math.Abs(*r.SimLatencyNs/latency-1) > 0.03 {
			t.Errorf("want a latency of %v: %s", latency, asJSON(r))
		}
	}
	cube := those(rows, func(r Result) bool { return r.Topology == "mesh:dims=2x2x2" })
	if *cube[0].Throughput != *cube[1].Throughput || *cube[1].SimThroughput < 1.1**cube[0].SimThroughput || !cube[1].Pareto {
		t.Errorf("the second VC should pay, and only in simulation:\n%s\n%s", asJSON(cube[0]), asJSON(cube[1]))
	}
}

func TestARowSaysWhyItWasNotSimulated(t *testing.T) {
	const start = "technologies = 'unit'\nroutings = 'dor'\nvcs = 1\nminimize = 'cost'\nmaximize = 'sim_throughput'\n"
	for note, sweep := range map[string]string{
		"9 routers are past max_routers = 8": "topologies = 'mesh:dims=3x3'\n[simulate]\nmax_routers = 8",
		"far behind the front":               "topologies = ['mesh:dims=2', 'mesh:dims=16']\n[simulate]",
		"buffers that hold a packet of 4":    "topologies = 'mesh:dims=2'\nbuffer_flits = 2\n[vary]\nswitching = 'cut-through'\n[simulate]",
	} {
		rows := rowsOf(t, start+sweep, nil, Options{})
		left := those(rows, func(r Result) bool { return !isSimulated(r) })
		if len(left) != 1 || left[0].Pareto || !strings.Contains(orZero(left[0].Notes), note) {
			t.Errorf("want one row with %q; the last is %s", note, asJSON(rows[len(rows)-1]))
		}
	}
}

func TestASimulationThatDidNotFitIsTriedAgain(t *testing.T) {
	const sweep = "topologies = 'mesh:dims=2'\ntechnologies = 'unit'\nroutings = 'dor'\nvcs = 1\n[simulate]"
	want := rowsOf(t, sweep, nil, Options{})
	abandoned := (&simulation{stage: &simulating, rows: those(want, isSimulated)}).giveUp(StatusSkipped, "it needs more memory")
	sameRows(t, rowsOf(t, sweep, &memoryStore{rows: abandoned}, Options{}), want)
}

package explorer

import (
	"math"
	"reflect"
	"testing"
)

// Each loses one link. The line never outlives that, and the ring becomes a line, which carries 1/2 for each endpoint.
const withFaults = `
topologies = ["line:n=8", "ring:n=8", "mesh:dims=3x3"]
technologies = "unit"
routings = "dor"
vcs = 2
minimize = "cost"
maximize = "fault_throughput"
[faults]
links = 0.1
trials = 6
max_routers = 8
`

func TestFaultTrialsDecideAFront(t *testing.T) {
	rows := rowsOf(t, withFaults, nil, Options{Workers: 1})
	for _, r := range rows {
		got := []any{orZero(r.FaultStatus), orZero(r.Survival), math.Round(1e9*orZero(r.FaultThroughput)) / 1e9, orZero(r.FaultDiameter), orZero(r.FaultVCs), r.Pareto}
		want := map[string][]any{
			"line": {"done", 0.0, 0.0, 0.0, int64(0), true},
			"ring": {"done", 1.0, 0.5, 7.0, int64(1), true},
			"mesh": {"passed-over", 0.0, 0.0, 0.0, int64(0), false},
		}[r.Family]
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", r.Topology, got, want)
		}
	}
	if shared := rowsOf(t, withFaults, nil, Options{Workers: 3}); len(rows) != 3 || !reflect.DeepEqual(shared, rows) {
		t.Errorf("%d rows, which must not depend on the workers", len(rows))
	}
	if longer := rowsOf(t, withFaults+"routers = 0.1", nil, Options{}); *longer[0].Fingerprint == *rows[0].Fingerprint {
		t.Error("the fingerprint does not cover the table")
	}
}

func TestADesignWithTooFewVCsHasNoThroughputUnderDamage(t *testing.T) {
	const sweep = "topologies = 'torus:dims=6x6'\nroutings = 'usual'\nvcs = [2, 6]\nminimize = 'cost'\nmaximize = 'fault_throughput'\n[faults]\nlinks = 0.05\ntrials = 4"
	for _, r := range rowsOf(t, sweep, nil, Options{}) {
		if enough := *r.VCs == 6; (r.FaultThroughput != nil) != enough || r.Pareto != enough {
			t.Errorf("with %d VCs: fault_throughput %g, on the front %v", *r.VCs, orZero(r.FaultThroughput), r.Pareto)
		}
	}
}

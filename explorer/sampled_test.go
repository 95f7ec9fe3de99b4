package explorer_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"toposweep/explorer"
	"toposweep/topology"
)

func TestASampledRowIsWithinItsError(t *testing.T) {
	shape, err := topology.Parse("jellyfish:n=9000,degree=10,p=4")
	if err != nil {
		t.Fatal(err)
	}
	evaluate := func(design explorer.Design) explorer.Result {
		design.Shape, design.Only, design.VCs = shape, []string{"load", "cost"}, 8
		evaluation, err := explorer.Evaluate(t.Context(), design)
		if err != nil {
			t.Fatal(err)
		}
		return evaluation.Result
	}
	got, want := evaluate(explorer.Design{Effort: "quick"}), evaluate(explorer.Design{Stress: []string{}})
	if *got.LoadError == 0 || *got.LoadError > 0.03 || *want.LoadError != 0 {
		t.Fatalf("the errors are %v and %v; want a sampled load and an exact one", *got.LoadError, *want.LoadError)
	}
	for name, pair := range map[string][2]*float64{
		"throughput": {got.Throughput, want.Throughput}, "latency": {got.LatencyNs, want.LatencyNs}, "hops": {got.MeanHops, want.MeanHops},
	} {
		if off := *pair[0] / *pair[1] - 1; math.Abs(off) > *got.LoadError {
			t.Errorf("%s is off by %.4f, and the error is given as %.4f", name, off, *got.LoadError)
		}
	}
	if got.BusiestChannel != nil || got.WorstThroughput == nil || *got.WorstExact {
		t.Errorf("want no busiest channel, and a bound on the worst throughput; the notes are %q", *got.Notes)
	}
	_, err = explorer.Evaluate(t.Context(), explorer.Design{Shape: shape, Effort: "quick", Only: []string{"load"}, Stress: []string{}, VCs: 8, Channels: true})
	if err == nil || !strings.Contains(err.Error(), "sampled") {
		t.Errorf("got %v, want single channels to be refused", err)
	}
}

// Valiant's legs turn a permutation into uniform traffic, whose sample does not tell the fullest channel.
func TestASampleNamesNoTightestChannel(t *testing.T) {
	const endpoints = 10000
	shape, err := topology.Parse(fmt.Sprintf("jellyfish:n=%d,degree=6", endpoints))
	if err != nil {
		t.Fatal(err)
	}
	rows, path := []byte("source,destination,gbps\n"), filepath.Join(t.TempDir(), "rates.csv")
	for e := range endpoints {
		rows = fmt.Appendf(rows, "%d,%d,10\n", e, (e+1)%endpoints)
	}
	if err := os.WriteFile(path, rows, 0o600); err != nil {
		t.Fatal(err)
	}
	evaluation, err := explorer.Evaluate(t.Context(), explorer.Design{
		Shape: shape, Routing: "valiant", Traffic: "matrix:" + path, Effort: "quick", Only: []string{"load"}, Stress: []string{}, VCs: 16,
	})
	if err != nil {
		t.Fatal(err)
	}
	if got := evaluation.Result; *got.LoadError == 0 || *got.TightestLink != "a link between routers" {
		t.Errorf("got %q, with an error of %v", *got.TightestLink, *got.LoadError)
	}
}

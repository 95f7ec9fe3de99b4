package bench

import (
	"fmt"
	"math"
	"testing"

	"toposweep/explorer"
	"toposweep/internal/reference"
	"toposweep/output"
	"toposweep/sweeps"
)

func searchOf(endpoints, radix int, technology string, families ...string) *sweeps.Sweep {
	sweep := sweeps.New("search")
	sweep.Endpoints, sweep.MaxRadix, sweep.Families = []int{endpoints}, radix, families
	sweep.Routings, sweep.VCs, sweep.Technologies = []string{"usual", "ugal"}, []int{sweeps.MinVCs}, []string{technology}
	return sweep
}

// BenchmarkSearch lists three families' spaces, and searches them in all rounds.
func BenchmarkSearch(b *testing.B) {
	benchmarkSweep(b, searchOf(512, 24, "datacenter", "dragonfly", "clos", "hyperx"), 1)
}

// reportGap reports by how much the searched front is dearer than a rival's, at the
// level of throughput or of worst throughput where that is most. It fails past the tolerance.
func reportGap(b *testing.B, searched, rival *output.Results) {
	throughput := func(r explorer.Result) float64 { return *r.Throughput }
	worst := func(r explorer.Result) float64 { return *r.WorstThroughput }
	front, gap := searched.Front().Rows, 0.0
	for _, best := range rival.Front().Rows {
		for _, level := range []func(explorer.Result) float64{throughput, worst} {
			cheapest := math.Inf(1)
			for _, r := range front {
				if r.Scenario == best.Scenario && level(r) >= level(best)*(1-1e-9) {
					cheapest = min(cheapest, *r.Cost)
				}
			}
			dearer := cheapest / *best.Cost - 1
			gap = max(gap, dearer)
			if dearer > searched.Sweep.Tolerance {
				b.Errorf("the front is %.1f%% dearer than %s with %s", 100*dearer, best.Topology, *best.Routing)
			}
		}
	}
	b.ReportMetric(100*gap, "%-dearer")
	b.ReportMetric(float64(searched.Coverage.Evaluated), "evaluated")
	b.ReportMetric(float64(searched.Coverage.Considered), "considered")
}

// BenchmarkLargeSearchAgainstAll times a search, and holds it against evaluating every shape.
func BenchmarkLargeSearchAgainstAll(b *testing.B) {
	for _, sweep := range []*sweeps.Sweep{
		searchOf(1000, 16, "onchip", "mesh"),
		searchOf(2000, 64, "datacenter", "clos"),
		searchOf(3000, 32, "datacenter", "megafly"),
		searchOf(5000, 32, "datacenter", "hyperx"),
		searchOf(10_000, 32, "datacenter", "dragonfly"),
	} {
		b.Run(fmt.Sprintf("%s/%s/%d", sweep.Technologies[0], sweep.Families[0], sweep.Endpoints[0]), func(b *testing.B) {
			var searched *output.Results
			for b.Loop() {
				searched = runSweep(b, sweep, 0)
			}
			all := *sweep
			all.Search = "all"
			reportGap(b, searched, runSweep(b, &all, 0))
		})
	}
}

// BenchmarkLargeSearchAgainstNamed times the sweep cluster, and holds it against designs that were chosen by name.
func BenchmarkLargeSearchAgainstNamed(b *testing.B) {
	sweep, err := sweeps.Load("cluster")
	if err != nil {
		b.Fatal(err)
	}
	var searched *output.Results
	for b.Loop() {
		searched = runSweep(b, sweep, 0)
	}
	named := *sweep
	for _, row := range reference.Rows(b, "named-at-100000") {
		named.Topologies = append(named.Topologies, row["topology"])
	}
	reportGap(b, searched, runSweep(b, &named, 0))
}

package bench

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"toposweep/explorer"
	"toposweep/output"
	"toposweep/sweeps"
)

func runSweep(b *testing.B, sweep *sweeps.Sweep, workers int) *output.Results {
	plan, err := explorer.NewPlan(sweep)
	if err != nil {
		b.Fatal(err)
	}
	results, err := output.Run(b.Context(), plan, b.TempDir(), output.Options{Options: explorer.Options{Workers: workers}})
	if err != nil {
		b.Fatal(err)
	}
	return results
}

func smallSweep() *sweeps.Sweep {
	sweep := sweeps.New("small")
	sweep.Endpoints = []int{128}
	return sweep
}

func benchmarkSweep(b *testing.B, sweep *sweeps.Sweep, workerCounts ...int) {
	for _, workers := range workerCounts {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) {
			b.ReportAllocs()
			designs := 0
			for b.Loop() {
				designs += len(runSweep(b, sweep, workers).Rows)
			}
			b.ReportMetric(float64(designs)/b.Elapsed().Seconds(), "designs/s")
		})
	}
}

// BenchmarkSweep runs a whole sweep, from its plan to its report.
func BenchmarkSweep(b *testing.B) { benchmarkSweep(b, smallSweep(), 1) }

// BenchmarkLargeSweepOfSmallShapes and BenchmarkLargeSweepOfOneShape show what a second core gains.
func BenchmarkLargeSweepOfSmallShapes(b *testing.B) {
	sweep, err := sweeps.Load("quickstart")
	if err != nil {
		b.Fatal(err)
	}
	benchmarkSweep(b, sweep, 1, 2)
}

func BenchmarkLargeSweepOfOneShape(b *testing.B) {
	sweep := sweeps.New("one")
	sweep.Topologies, sweep.Routings = []string{"jellyfish:n=32768,degree=32,p=32"}, []string{"usual"}
	benchmarkSweep(b, sweep, 1, 2)
}

// BenchmarkFront ranks rows under the four default objectives. In the worst case, every row is on the front.
func BenchmarkFront(b *testing.B) {
	for _, worst := range []bool{false, true} {
		random := rand.New(rand.NewPCG(1, 2))
		rows := make([]explorer.Result, 100_000)
		for i := range rows {
			cost, latency, rate, worstRate := random.Float64(), random.Float64(), random.Float64(), random.Float64()
			if worst {
				cost = rate + worstRate - latency
			}
			rows[i] = explorer.Result{
				Status: explorer.StatusOK, Deadlock: new("free"), TargetEndpoints: new(int64(64)),
				Cost: &cost, LatencyNs: &latency, ThroughputGbps: &rate, WorstThroughputGbps: &worstRate,
			}
		}
		b.Run(fmt.Sprint("rows=100000/worst=", worst), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := explorer.Rank(rows, explorer.Criteria{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkParquet(b *testing.B) {
	results := runSweep(b, smallSweep(), 0)
	for len(results.Rows) < 20_000 {
		results.Rows = append(results.Rows, results.Rows...)
	}
	results.Rows = results.Rows[:20_000]
	path := filepath.Join(b.TempDir(), "rows.parquet")
	write := func() error { return results.WriteParquet(path) }
	read := func() error { _, err := output.Read(path); return err }
	if err := write(); err != nil {
		b.Fatal(err)
	}
	for i, step := range []func() error{write, read} {
		b.Run([]string{"write", "read"}[i]+"/rows=20000", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := step(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

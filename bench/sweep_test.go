package bench

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"testing"
	"time"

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
	sweep.Endpoints, sweep.Search = []int{128}, "spread"
	return sweep
}

func benchmarkSweep(b *testing.B, sweep *sweeps.Sweep, workers int) {
	b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) {
		b.ReportAllocs()
		designs := 0
		for b.Loop() {
			designs += len(runSweep(b, sweep, workers).Rows)
		}
		b.ReportMetric(float64(designs)/b.Elapsed().Seconds(), "designs/s")
	})
}

// BenchmarkSweep runs a whole sweep, from its plan to its report.
func BenchmarkSweep(b *testing.B) { benchmarkSweep(b, smallSweep(), 1) }

// benchmarkSecondWorker runs a sweep on one worker and on two in turn, and reports how many times as fast two are.
func benchmarkSecondWorker(b *testing.B, sweep *sweeps.Sweep) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var seconds [2]float64
	for b.Loop() {
		for i := range seconds {
			runtime.GOMAXPROCS(i + 1) // as --workers does
			start := time.Now()
			runSweep(b, sweep, i+1)
			seconds[i] += time.Since(start).Seconds()
		}
	}
	b.ReportMetric(seconds[0]/float64(b.N), "s-on-one")
	b.ReportMetric(seconds[1]/float64(b.N), "s-on-two")
	b.ReportMetric(seconds[0]/seconds[1], "times-as-fast")
}

// BenchmarkLargeSweepOfSmallShapes has a search, and ends with the report.
func BenchmarkLargeSweepOfSmallShapes(b *testing.B) {
	sweep, err := sweeps.Load("quickstart")
	if err != nil {
		b.Fatal(err)
	}
	benchmarkSecondWorker(b, sweep)
}

// BenchmarkLargeSweepOfManyDesigns shows how time and memory grow from 10^5 small designs to 10^6.
func BenchmarkLargeSweepOfManyDesigns(b *testing.B) {
	for _, seeds := range []int{1000, 10_000} {
		b.Run(fmt.Sprint("designs=", 100*seeds), func(b *testing.B) {
			sweep := sweeps.New("many")
			sweep.Topologies, sweep.Routings = []string{fmt.Sprintf("jellyfish:n=12,degree=3,seed={1..%d}", seeds)}, []string{"usual"}
			sweep.VCs, sweep.BufferFlits = []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, []int{64, 96, 128, 192, 256, 384, 512, 768, 1024, 2048}
			benchmarkSweep(b, sweep, 2)
		})
	}
}

// The first shape gets every figure. The load of the second is sampled.
func BenchmarkLargeSweepOfOneShape(b *testing.B) {
	for _, name := range []string{"jellyfish:n=16384,degree=16,p=8", "jellyfish:n=32768,degree=32,p=32"} {
		sweep := sweeps.New("one")
		sweep.Topologies, sweep.Routings = []string{name}, []string{"usual"}
		b.Run(name, func(b *testing.B) { benchmarkSecondWorker(b, sweep) })
	}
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

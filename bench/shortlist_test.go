package bench

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"toposweep/explorer"
)

// BenchmarkShortlist ranks rows that are all on the front. The narrower their spread, the more rows each one can stand for.
func BenchmarkShortlist(b *testing.B) {
	for _, spread := range []float64{0.1, 10} {
		random := rand.New(rand.NewPCG(1, 2))
		figure := func() float64 { return 1 + spread*random.Float64() }
		rows := make([]explorer.Result, 5000)
		for i := range rows {
			latency, rate, worstRate := figure(), figure(), figure()
			rows[i] = explorer.Result{
				Status: explorer.StatusOK, Deadlock: new("free"), TargetEndpoints: new(int64(64)), Routers: new(int64(i / 4)),
				Cost: new(rate * worstRate / latency), LatencyNs: &latency, ThroughputGbps: &rate, WorstThroughputGbps: &worstRate,
			}
		}
		b.Run(fmt.Sprint("front=5000/spread=", spread), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := explorer.Rank(rows, explorer.Criteria{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

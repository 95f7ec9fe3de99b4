package bench

import (
	"fmt"
	"testing"

	"toposweep/internal/demand"
	"toposweep/internal/flitsim"
	"toposweep/internal/work"
)

// simulatedDesign is a design under uniform traffic, with 4 VCs of 8 flits and packets of 4.
func simulatedDesign(name, routingName string) flitsim.Config {
	g, r := routed(name, routingName)
	return flitsim.Config{
		Graph: g, Routing: r, Pattern: demand.Uniform,
		VCs: 4, BufferFlits: 8, PacketFlits: 4, Switching: flitsim.Wormhole, RouterCycles: 4, EndpointCycles: 1,
	}
}

type simulation struct {
	name, routing string
	load          float64
	cycles        int
}

func benchmarkSimulations(b *testing.B, runs ...simulation) {
	for _, run := range runs {
		b.Run(fmt.Sprintf("%s/%s/load=%v", run.name, run.routing, run.load), func(b *testing.B) {
			config := simulatedDesign(run.name, run.routing)
			config.Cycles = run.cycles
			b.ReportAllocs()
			var hops int64
			for b.Loop() {
				points, err := flitsim.Curve(work.Alone(work.Normal), config, []float64{run.load})
				if err != nil {
					b.Fatal(err)
				}
				hops += points[0].FlitHops
			}
			b.ReportMetric(float64(hops)/1e6/b.Elapsed().Seconds(), "Mflit-hops/s")
		})
	}
}

// BenchmarkSimulate runs each mesh at low load and at about 95% of saturation.
func BenchmarkSimulate(b *testing.B) {
	benchmarkSimulations(b,
		simulation{"mesh:dims=8x8", "dor", 0.02, 60_000},
		simulation{"mesh:dims=8x8", "dor", 0.38, 6000},
		simulation{"mesh:dims=32x32", "dor", 0.01, 6000},
		simulation{"mesh:dims=32x32", "dor", 0.1, 2000},
		simulation{"torus:dims=8x8", "duato", 0.3, 6000},
		simulation{"dragonfly:p=4,a=8,h=4", "ugal", 0.3, 1000},
	)
}

func BenchmarkLargeSimulate(b *testing.B) {
	benchmarkSimulations(b, simulation{"mesh:dims=100x100", "dor", 0.03, 1000})
}

func benchmarkSaturation(b *testing.B, name string) {
	config := simulatedDesign(name, "dor")
	b.ReportAllocs()
	for b.Loop() {
		limit, err := flitsim.Saturation(work.Alone(work.Normal), config)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(limit.Runs), "runs")
	}
}

func BenchmarkSaturation(b *testing.B)      { benchmarkSaturation(b, "mesh:dims=8x8") }
func BenchmarkLargeSaturation(b *testing.B) { benchmarkSaturation(b, "mesh:dims=32x32") }

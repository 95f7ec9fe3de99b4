package bench

import (
	"slices"
	"testing"
	"time"

	"toposweep/costmodel"
	"toposweep/internal/graph"
	"toposweep/internal/timing"
	"toposweep/internal/work"
	"toposweep/topology"
)

func costDesign(b *testing.B, technology, name string) (costmodel.Technology, topology.Shape) {
	b.Helper()
	tech, err := costmodel.Load("", technology)
	if err != nil {
		b.Fatal(err)
	}
	shape, err := topology.Parse(name)
	if err != nil {
		b.Fatal(err)
	}
	return tech, shape
}

// buildAndPrice returns a fresh network, and the time that building took. The timer runs only for placing.
func buildAndPrice(b *testing.B, tech costmodel.Technology, shape topology.Shape) (topology.Network, time.Duration) {
	b.StopTimer()
	start := time.Now()
	network, err := shape.Build()
	building := time.Since(start)
	b.StartTimer()
	if err != nil {
		b.Fatal(err)
	}
	if _, err := tech.Price(b.Context(), network, 2, tech.BufferFlits()); err != nil {
		b.Fatal(err)
	}
	return network, building
}

// BenchmarkCostPlace places and prices a network. x-build is that time over the time to build it.
func BenchmarkCostPlace(b *testing.B) {
	for _, design := range [][2]string{
		{"unit", "torus:dims=100x100x100"},
		{"datacenter", "torus:dims=100x100x100"},
		{"wafer", "mesh:dims=1000x1000"},
		{"onchip", "ring:n=1e6"},
		{"datacenter", "dragonfly:a=44,h=22,p=24"},
		{"datacenter", "clos:radix=64,levels=4,leaves=32768"},
		{"datacenter", "tree:levels=20"},
		{"datacenter", "omega:n=2^17"},
		{"datacenter", "jellyfish:n=4096,degree=16"},
		{"datacenter", "torus:dims=8x8"},
	} {
		b.Run(design[0]+"/"+design[1], func(b *testing.B) {
			tech, shape := costDesign(b, design[0], design[1])
			var building time.Duration
			b.ReportAllocs()
			for b.Loop() {
				_, took := buildAndPrice(b, tech, shape)
				building += took
			}
			b.ReportMetric(float64(b.Elapsed())/float64(building), "x-build")
		})
	}
}

// BenchmarkCostVariant times what a sweep repeats on a floor of a million routers:
// Carry for each routing and traffic, and the rest for each number of VCs.
func BenchmarkCostVariant(b *testing.B) {
	tech, shape := costDesign(b, "datacenter", "torus:dims=100x100x100")
	network, _ := buildAndPrice(b, tech, shape)
	wires, err := timing.Of(tech).Place(work.Alone(work.Normal), graph.Of(network))
	if err != nil {
		b.Fatal(err)
	}
	load := slices.Repeat([]float64{12.5}, int(graph.BlueprintOf(shape).Counts.Channels))
	flow := wires.Carry(load, 1, 1e6)
	b.Run("carry", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			wires.Carry(load, 1, 1e6)
		}
	})
	b.Run("price", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if _, err := tech.Price(b.Context(), network, 2, 64); err != nil {
				b.Fatal(err)
			}
			flow.LatencyNs()
			flow.Throughput(2, 64)
		}
	})
}

package bench

import (
	"testing"

	"toposweep/internal/distance"
	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/work"
	"toposweep/topology"
)

// The search benchmarks drop a network's traits, as a file does. To time the
// other kernels, set GODEBUG=cpu.avx512f=off or cpu.avx512f=off,cpu.avx2=off.

func BenchmarkDistanceSweep(b *testing.B) {
	benchmarkSearches(b, 1, "jellyfish:n=64,degree=4", "jellyfish:n=16384,degree=16", "jellyfish:n=65536,degree=6", "slimfly:q=61", "clos:radix=64,levels=3")
}

func BenchmarkDistanceWave(b *testing.B) {
	benchmarkSearches(b, 1, "hypercube:dim=16", "torus:dims=32x32x32", "torus:dims=25x25x25", "mesh:dims=128x128")
}

func BenchmarkLargeDistance(b *testing.B) {
	benchmarkSearches(b, 1, "jellyfish:n=65536,degree=32", "jellyfish:n=125000,degree=56,p=8", "mesh:dims=256x256")
}

func BenchmarkLargeDistanceTwoCores(b *testing.B) {
	benchmarkSearches(b, 2, "jellyfish:n=65536,degree=32", "mesh:dims=256x256")
}

func BenchmarkLargeDistanceSample(b *testing.B) {
	for _, name := range []string{"jellyfish:n=1000000,degree=8", "mesh:dims=949x949"} {
		b.Run(name, func(b *testing.B) { benchmarkSearch(b, work.Alone(work.Normal), name, "sampled") })
	}
}

// BenchmarkDistanceShortcut starts from the name, so it includes any building.
func BenchmarkDistanceShortcut(b *testing.B) {
	for _, name := range []string{"torus:dims=100x100x100", "torus:dims=3000x3000", "mesh:dims=2x8000000", "dragonfly:a=32,h=16,p=61"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				blueprint := distanceSubject(b, name)
				if _, ok := distance.Shortcut(blueprint); ok {
					continue
				}
				g, err := blueprint.Build()
				if err != nil {
					b.Fatal(err)
				}
				if result, err := distance.Measure(work.Alone(work.Normal), g); err != nil || result.Method != "symmetry" {
					b.Fatal(result, err)
				}
			}
		})
	}
}

func benchmarkSearches(b *testing.B, cores int, names ...string) {
	budget := work.Alone(work.Normal)
	budget.Cores = work.NewCores(cores - 1)
	for _, name := range names {
		b.Run(name, func(b *testing.B) { benchmarkSearch(b, budget, name, "bfs") })
	}
}

func benchmarkSearch(b *testing.B, budget work.Budget, name, method string) {
	g, err := distanceSubject(b, name).Build()
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if result, err := distance.Measure(budget, graphtest.Bare(g)); err != nil || !result.Connected || result.Method != method {
			b.Fatal(result, err)
		}
	}
}

func distanceSubject(b *testing.B, name string) *graph.Blueprint {
	shape, err := topology.Parse(name)
	if err != nil {
		b.Fatal(err)
	}
	return graph.BlueprintOf(shape)
}

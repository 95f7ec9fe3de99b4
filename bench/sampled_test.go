package bench

import (
	"testing"

	"toposweep/internal/demand"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
)

// benchmarkSampledLoads takes uniform traffic under minimal, and includes building the network.
func benchmarkSampledLoads(b *testing.B, effort work.Effort, names ...string) {
	for _, name := range names {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				g, r := routed(name, "minimal")
				if load := must(traffic.Measure(work.Alone(effort), g, r, demand.Uniform)); load.Exact {
					b.Fatal("the load is not sampled")
				}
			}
		})
	}
}

func BenchmarkSampledLoad(b *testing.B) {
	benchmarkSampledLoads(b, work.Quick, "jellyfish:n=16000,degree=16")
}

func BenchmarkLargeSampledLoad(b *testing.B) {
	benchmarkSampledLoads(b, work.Normal, largeJellyfish, "jellyfish:n=1000000,degree=8", "singlestage:n=1048576,functions=shuffle/cube0")
}

func BenchmarkDeadlockByOrbits(b *testing.B) {
	benchmarkProofs(b, proof{"hammingmesh:board=4x4,dims=40x40", "minimal", 8})
}

func BenchmarkLargeDeadlockByOrbits(b *testing.B) {
	benchmarkProofs(b, proof{"hammingmesh:board=4x4,dims=250x250", "minimal", 8}, proof{"tree:levels=20", "ugal", 39})
}

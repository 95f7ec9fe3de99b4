package bench

import (
	"testing"

	"toposweep/costmodel"
	"toposweep/internal/demand"
	"toposweep/internal/faults"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
	"toposweep/topology"
)

const damagedWafer = "mesh:dims=949x949,fail_routers=0.001"

func BenchmarkDamage(b *testing.B) {
	benchmarkProofs(b, proof{"mesh:dims=100x100,fail_routers=0.05", "dor-detour", 3}, proof{"dragonfly:a=16,h=8,p=8,fail=0.01", "lgl", 3})
	benchmarkLoads(b,
		[3]string{"mesh:dims=100x100,fail_routers=0.01", "dor-detour", "uniform"}, [3]string{"torus:dims=20x20x20,fail=0.01", "dor-detour", "permutation"})
}

func BenchmarkLargeDamage(b *testing.B) {
	benchmarkProofs(b, proof{damagedWafer, "dor-detour", 2})
	benchmarkLoads(b, [3]string{damagedWafer, "dor-detour", "local:share=0.8"})
}

func BenchmarkFaultTrials(b *testing.B) {
	g := graph.Of(must(must(topology.Parse("torus:dims=16x16")).Build()))
	experiment := faults.Experiment{
		Budget: work.Alone(work.Normal), Graph: g, Routing: must(routing.Parse("", "dor-detour")), Traffic: demand.Uniform,
		Builds: []faults.Build{{Technology: must(costmodel.Load("", "unit")), VCs: 6, BufferFlits: 8}},
	}
	b.ReportAllocs()
	for b.Loop() {
		must(experiment.Trials(10, 0, 10, 1))
	}
}

package bench

import (
	"fmt"
	"testing"

	"toposweep/internal/deadlock"
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
	"toposweep/topology"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// routed builds a network anew, since a graph remembers its proofs and loads.
func routed(name, routingName string) (*graph.Graph, routing.Routing) {
	g := graph.Of(must(must(topology.Parse(name)).Build()))
	return g, must(must(routing.Parse("", routingName)).New(work.Alone(work.Normal), g))
}

// About 10^6 endpoints each.
const (
	largeDragonfly = "dragonfly:a=46,h=23,p=23"
	largeClos      = "clos:radix=64,levels=4,leaves=31250"
	largeJellyfish = "jellyfish:n=62500,degree=48,p=16"
)

type proof struct {
	name, routing string
	// fewest is the number of VCs that must be proved safe.
	fewest int
}

// benchmarkProofs includes building the network.
func benchmarkProofs(b *testing.B, proofs ...proof) {
	for _, p := range proofs {
		b.Run(p.name+"/"+p.routing, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				g, r := routed(p.name, p.routing)
				if vcs, _, err := deadlock.NewChecker(work.Alone(work.Normal), g, r).MinVCs(); vcs != p.fewest {
					b.Fatalf("got %d VCs (%v), want %d", vcs, err, p.fewest)
				}
			}
		})
	}
}

func BenchmarkDeadlock(b *testing.B) {
	benchmarkProofs(b,
		proof{"torus:dims=100x100", "dor", 2}, proof{"torus:dims=100x100", "duato", 3},
		proof{"dragonfly:a=16,h=8,p=8", "lgl", 2}, proof{"slimfly:q=19", "minimal", 2}, proof{"jellyfish:n=2000,degree=8", "updown", 1})
}

func BenchmarkLargeDeadlock(b *testing.B) {
	benchmarkProofs(b,
		proof{"mesh:dims=949x949", "dor", 1}, proof{"torus:dims=100x100x100", "dor", 2}, proof{"torus:dims=1000x1000", "duato", 3},
		proof{"hypercube:dim=20", "dor", 1}, proof{largeDragonfly, "lgl", 2}, proof{largeClos, "minimal", 1}, proof{largeJellyfish, "minimal", 4})
}

// benchmarkLoads takes topologies, routings and patterns, and includes building the network.
func benchmarkLoads(b *testing.B, loads ...[3]string) {
	for _, l := range loads {
		b.Run(fmt.Sprintf("%s/%s/%s", l[0], l[1], l[2]), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				g, r := routed(l[0], l[1])
				if load := must(traffic.Measure(work.Alone(work.Normal), g, r, must(demand.Parse("", l[2])))); !load.Exact {
					b.Fatal("the load is sampled")
				}
			}
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	benchmarkLoads(b,
		[3]string{"torus:dims=40x40x40", "dor", "permutation"}, [3]string{"dragonfly:a=16,h=8,p=8", "ugal", "shift"},
		[3]string{"clos:radix=32,levels=3", "minimal", "permutation"}, [3]string{"twisted:dims=12x12x24", "minimal", "permutation"},
		[3]string{"jellyfish:n=2048,degree=16", "minimal", "uniform"}, [3]string{"jellyfish:n=9000,degree=8", "minimal", "permutation"},
		[3]string{"mesh:dims=24x24", "odd-even", "uniform"})
}

// benchmarkWorstCases takes topologies and routings, and includes building the network.
func benchmarkWorstCases(b *testing.B, purpose traffic.Purpose, cases ...[2]string) {
	for _, c := range cases {
		b.Run(c[0]+"/"+c[1], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				g, r := routed(c[0], c[1])
				if _, err := must(traffic.NewAdversary(work.Alone(work.Normal), g, r, purpose)).Congestion(nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkAdversary(b *testing.B) {
	benchmarkWorstCases(b, traffic.AsStress,
		[2]string{"torus:dims=40x40x40", "ugal"}, [2]string{"dragonfly:a=16,h=8,p=8,groups=100", "ugal"},
		[2]string{"clos:radix=64,levels=3,leaves=1100,tops=576", "minimal"}, [2]string{"slimfly:q=19", "minimal"},
		[2]string{"jellyfish:n=100,degree=35", "updown"}, [2]string{"jellyfish:n=2048,degree=16", "minimal"},
		[2]string{"mesh:dims=16x16", "minimal"}, [2]string{"mesh:dims=24x24", "odd-even"})
}

func BenchmarkLargeAdversary(b *testing.B) {
	benchmarkWorstCases(b, traffic.AsTraffic,
		[2]string{"mesh:dims=949x949", "dor"}, [2]string{largeDragonfly, "ugal"}, [2]string{largeClos, "minimal"},
		[2]string{"mesh:dims=32x32", "minimal"}, [2]string{"jellyfish:n=1200,degree=8", "minimal"})
}

func BenchmarkLargeLoad(b *testing.B) {
	benchmarkLoads(b,
		[3]string{"mesh:dims=949x949", "dor", "uniform"}, [3]string{"torus:dims=100x100x100", "dor", "uniform"},
		[3]string{"hypercube:dim=20", "dor", "uniform"}, [3]string{largeDragonfly, "lgl", "uniform"}, [3]string{largeClos, "minimal", "uniform"})
}

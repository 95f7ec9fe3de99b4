package bench

import (
	"fmt"
	"testing"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/optimal"
	"toposweep/internal/routing"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
	"toposweep/topology"
)

func built(name string) *graph.Graph { return graph.Of(must(must(topology.Parse(name)).Build())) }

// benchmarkBalancing also reports the load that the tables reach.
func benchmarkBalancing(b *testing.B, names ...string) {
	budget, spec := work.Alone(work.Normal), must(routing.Parse("", "balanced"))
	for _, name := range names {
		for vcs := 1; vcs <= 2; vcs++ {
			b.Run(fmt.Sprintf("%s/vcs=%d", name, vcs), func(b *testing.B) {
				b.ReportAllocs()
				var g *graph.Graph
				var tables routing.Routing
				for b.Loop() {
					g = built(name) // a graph remembers its tables
					tables = must(spec.For(vcs).New(budget, g))
				}
				b.ReportMetric(must(traffic.Measure(budget, g, tables, demand.Uniform)).Max, "load")
			})
		}
	}
}

func BenchmarkBalanced(b *testing.B) { benchmarkBalancing(b, "torus:dims=4x4x4,fail=0.03") }

func BenchmarkLargeBalanced(b *testing.B) {
	benchmarkBalancing(b, "jellyfish:n=1024,degree=8", "torus:dims=8x8x16,fail=0.02", "clos:radix=32,levels=3")
}

// benchmarkOptimal takes a network and a pattern in each case, and also reports the gap between the bounds.
func benchmarkOptimal(b *testing.B, cases ...[2]string) {
	budget := work.Alone(work.Normal)
	for _, c := range cases {
		b.Run(c[0]+"/"+c[1], func(b *testing.B) {
			g := built(c[0])
			offered := must(must(demand.Parse("", c[1])).On(budget, g))
			b.ReportAllocs()
			var bounds optimal.Bounds
			for b.Loop() {
				bounds = must(optimal.Measure(budget, g, offered))
			}
			b.ReportMetric(100*bounds.Gap(), "%gap")
		})
	}
}

func BenchmarkOptimal(b *testing.B) {
	benchmarkOptimal(b, [2]string{"jellyfish:n=300,degree=8", "uniform"}, [2]string{"dragonfly:a=8,h=3,p=3", "shift"})
}

func BenchmarkLargeOptimal(b *testing.B) {
	benchmarkOptimal(b,
		[2]string{"jellyfish:n=1024,degree=8", "uniform"}, [2]string{"mesh:dims=32x32,fail=0.03", "uniform"},
		[2]string{"jellyfish:n=1024,degree=8", "permutation"}, [2]string{"dragonfly:a=16,h=4,p=4", "shift"})
}

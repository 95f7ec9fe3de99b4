package bench

import (
	"testing"

	"toposweep/topology"
)

func BenchmarkBuild(b *testing.B) {
	for _, name := range []string{
		"torus:dims=100x100x100", "dragonfly:a=32,h=16,p=16", "clos:radix=64,levels=3", "slimfly:q=61", "jellyfish:n=16384,degree=16", "omega:n=65536",
		"hyperx:dims=16x16x8x8,trunk=1x1x2x2",
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(must(topology.Parse(name)).Build())
			}
		})
	}
}

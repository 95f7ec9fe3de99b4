package bench

import (
	"testing"

	"toposweep/explorer"
	"toposweep/internal/flitsim"
	"toposweep/internal/protocol"
	"toposweep/internal/work"
)

func BenchmarkSimulateReplies(b *testing.B) {
	config := simulatedDesign("mesh:dims=8x8", "dor")
	config.Protocol = must(protocol.Parse("request-reply"))
	b.ReportAllocs()
	for b.Loop() {
		must(flitsim.Curve(work.Alone(work.Normal), config, []float64{0.3}))
	}
}

// BenchmarkStalls follows every route of the first network, and a sample of the second's.
func BenchmarkStalls(b *testing.B) {
	for _, name := range []string{"hypercube:dim=7", "hypercube:dim=10"} {
		b.Run(name, func(b *testing.B) {
			d := design(name, "dor")
			d.Technology, d.BufferFlits, d.Only = "onchip", 2, []string{"cost"}
			b.ReportAllocs()
			for b.Loop() {
				must(explorer.Evaluate(b.Context(), d))
			}
		})
	}
}

// BenchmarkLargeReplies proves a wafer free with replies, and carries its local traffic both ways.
func BenchmarkLargeReplies(b *testing.B) {
	d := design("mesh:dims=949x949", "dor")
	d.Technology, d.Protocol, d.Traffic, d.Stress = "wafer", "request-reply", "local:radius=4", []string{}
	d.Only = []string{"deadlock", "load"}
	b.ReportAllocs()
	for b.Loop() {
		must(explorer.Evaluate(b.Context(), d))
	}
}

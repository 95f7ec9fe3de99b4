package bench

import (
	"testing"

	"toposweep/explorer"
	"toposweep/topology"
)

// BenchmarkGPUFabric evaluates every figure of a fabric, in domains of eight.
func BenchmarkGPUFabric(b *testing.B) {
	for _, fabric := range []struct{ name, topology, gbps string }{
		{"rails", "clos:radix=64,levels=3,leaves=512,rails=8", "400"},
		{"rail-networks", "clos:radix=64,levels=2,rail_networks=8", "400"},
		{"planes", "clos:radix=512,levels=2,planes=8", "800"},
	} {
		b.Run(fabric.name, func(b *testing.B) {
			shape, err := topology.Parse(fabric.topology)
			for err == nil && b.Loop() {
				_, err = explorer.Evaluate(b.Context(), explorer.Design{Shape: shape, Technology: "gpu", Settings: map[string]string{"link_gbps": fabric.gbps}})
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}

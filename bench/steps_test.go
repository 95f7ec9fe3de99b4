package bench

import (
	"strings"
	"testing"

	"toposweep/explorer"
	"toposweep/topology"
)

// fabricsOf131072 each have 131,072 endpoints.
var fabricsOf131072 = []string{
	"clos:radix=128,levels=3,leaves=2048,rails=8",
	"clos:radix=512,levels=2,planes=8",
	"clos:radix=256,levels=2,leaves=128,rail_networks=8",
	"dragonfly:p=32,a=64,h=32,groups=64,trunk=32",
}

// benchmarkCollectives includes building the network and its floor plan, as the command does.
func benchmarkCollectives(b *testing.B, names ...string) {
	for _, name := range names {
		for _, operation := range []string{"allreduce", "alltoall"} {
			b.Run(name+"/"+operation, func(b *testing.B) {
				design := explorer.Design{Shape: must(topology.Parse(name)), Technology: "gpu"}
				b.ReportAllocs()
				for b.Loop() {
					must(explorer.TimeCollective(b.Context(), design, explorer.Collective{Operation: operation, Bytes: 1 << 30}))
				}
			})
		}
	}
}

func BenchmarkCollective(b *testing.B) {
	benchmarkCollectives(b, "clos:radix=64,levels=2,rails=8", "jellyfish:n=256,degree=16,p=8")
}

func BenchmarkLargeCollective(b *testing.B) { benchmarkCollectives(b, fabricsOf131072...) }

func benchmarkWorkloads(b *testing.B, names ...string) {
	for _, name := range names {
		for _, run := range []string{"llama3-405b/spray", "deepseek-v3/ecmp"} {
			b.Run(name+"/"+run, func(b *testing.B) {
				workload, balancing, _ := strings.Cut(run, "/")
				design := explorer.Design{
					Shape: must(topology.Parse(name)), Technology: "gpu", Settings: map[string]string{"balancing": balancing},
					Workload: workload, Only: []string{"step"},
				}
				b.ReportAllocs()
				for b.Loop() {
					if row := must(explorer.Evaluate(b.Context(), design)).Result; row.StepSeconds == nil {
						b.Fatal(*row.Notes)
					}
				}
			})
		}
	}
}

func BenchmarkWorkload(b *testing.B) { benchmarkWorkloads(b, "clos:radix=64,levels=2,rails=8") }

func BenchmarkLargeWorkload(b *testing.B) { benchmarkWorkloads(b, fabricsOf131072...) }

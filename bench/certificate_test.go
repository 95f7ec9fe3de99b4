package bench

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"testing"

	"toposweep/explorer"
	"toposweep/internal/atomicfile"
	"toposweep/topology"
)

func design(name, routing string) explorer.Design {
	return explorer.Design{Shape: must(topology.Parse(name)), Routing: routing, Workers: 1}
}

// benchmarkCertificates takes topologies and routings. It includes building the network, the proof and its audit.
func benchmarkCertificates(b *testing.B, designs ...[2]string) {
	for _, d := range designs {
		b.Run(d[0]+"/"+d[1], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := must(explorer.CheckDeadlock(context.Background(), design(d[0], d[1]))).WriteCertificate(io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkCertificate(b *testing.B) {
	benchmarkCertificates(b, [2]string{"torus:dims=100x100", "dor"}, [2]string{"torus:dims=12x12", "duato"})
}

func BenchmarkLargeCertificate(b *testing.B) {
	benchmarkCertificates(b, [2]string{"torus:dims=100x100x100", "dor"}, [2]string{largeDragonfly, "lgl"}, [2]string{"ring:n=1500", "minimal"})
}

func BenchmarkVerify(b *testing.B) {
	d := design("torus:dims=16x16", "dor")
	routes, certificate := filepath.Join(b.TempDir(), "routes.csv"), filepath.Join(b.TempDir(), "ranks.csv")
	for path, write := range map[string]func(io.Writer) error{
		routes:      func(w io.Writer) error { return explorer.WriteRoutes(b.Context(), w, d) },
		certificate: must(explorer.CheckDeadlock(b.Context(), d)).WriteCertificate,
	} {
		if err := atomicfile.Write(path, write); err != nil {
			b.Fatal(err)
		}
	}
	b.SetBytes(must(os.Stat(routes)).Size())
	b.ReportAllocs()
	for b.Loop() {
		if outcome := must(explorer.Verify(routes, certificate)).Outcome; outcome != "free" {
			b.Fatal(outcome)
		}
	}
}

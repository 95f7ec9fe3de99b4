package bench

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"toposweep/internal/bisection"
	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/structure"
	"toposweep/internal/work"
	"toposweep/topology"
)

// partitionerGraphs are those on which the cut is held against gpmetis.
var partitionerGraphs = []string{
	"jellyfish:n=16384,degree=16", "jellyfish:n=65536,degree=6", "mesh:dims=256x256", "torus:dims=32x32x32", "slimfly:q=61",
}

// overGraphs runs a benchmark on each network, which is first made anonymous if asked.
func overGraphs(b *testing.B, names []string, hide bool, run func(b *testing.B, g *graph.Graph)) {
	for _, name := range names {
		b.Run(name, func(b *testing.B) {
			shape, err := topology.Parse(name)
			if err != nil {
				b.Fatal(err)
			}
			g, err := graph.BlueprintOf(shape).Build()
			if err != nil {
				b.Fatal(err)
			}
			if hide {
				g = graphtest.Anonymous(g)
			}
			b.ReportAllocs()
			run(b, g)
		})
	}
}

func measureBisection(b *testing.B, g *graph.Graph) {
	var result bisection.Result
	for b.Loop() {
		var err error
		if result, err = bisection.Measure(work.Alone(work.Normal), g, nil); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(result.Lower), "lower")
	b.ReportMetric(float64(result.Upper), "cut")
}

func BenchmarkBisection(b *testing.B) { overGraphs(b, partitionerGraphs, true, measureBisection) }

func BenchmarkBisectionInASweep(b *testing.B) {
	overGraphs(b, []string{
		"dragonfly:a=4,h=2,p=2", "jellyfish:n=32,degree=6", "jellyfish:n=40,degree=4", "jellyfish:n=40,degree=10",
		"jellyfish:n=40,degree=20", "jellyfish:n=64,degree=6", "jellyfish:n=96,degree=8", "jellyfish:n=1000,degree=16",
		"dragonfly:a=12,h=6,p=6", "clos:radix=16,levels=3", "mesh:dims=9x11x11",
	}, false, measureBisection)
}

// millionEndpoints have about 10^6 endpoints each.
var millionEndpoints = []string{
	"torus:dims=100x100x100", "mesh:dims=99x99x99", "torus:dims=100x100x100,fail=0.01", "dragonfly:a=44,h=22,p=24",
	"clos:radix=54,levels=4", "jellyfish:n=60000,degree=48,p=16", "jellyfish:n=1000000,degree=8",
}

func BenchmarkLargeBisection(b *testing.B) { overGraphs(b, millionEndpoints, false, measureBisection) }

// BenchmarkPeerGpmetis reports the cut and the partitioning time that gpmetis prints, so loading is left out.
func BenchmarkPeerGpmetis(b *testing.B) {
	if _, err := exec.LookPath("gpmetis"); err != nil {
		b.Skip("gpmetis is not installed")
	}
	overGraphs(b, partitionerGraphs, true, func(b *testing.B, g *graph.Graph) {
		path := writeForGpmetis(b, g)
		var cut, seconds float64
		for b.Loop() {
			printed, err := exec.Command("gpmetis", "-ptype=rb", "-ufactor=1", "-ncuts=10", path, "2").Output()
			found := regexp.MustCompile(`(?s)Edgecut: (\d+).*Partitioning:\s+([\d.]+) sec`).FindSubmatch(printed)
			if err != nil || found == nil {
				b.Fatalf("gpmetis: %v\n%s", err, printed)
			}
			cut, _ = strconv.ParseFloat(string(found[1]), 64)
			taken, _ := strconv.ParseFloat(string(found[2]), 64)
			seconds += taken
		}
		b.ReportMetric(cut, "cut")
		b.ReportMetric(1e9*seconds/float64(b.N), "ns/op")
	})
}

func writeForGpmetis(b *testing.B, g *graph.Graph) string {
	file, err := os.Create(filepath.Join(b.TempDir(), "network.graph"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	text := bufio.NewWriter(file)
	fmt.Fprintln(text, g.Routers(), g.Channels()/2)
	for r := range int32(g.Routers()) {
		for _, next := range g.Neighbours(r) {
			fmt.Fprint(text, next+1, " ")
		}
		fmt.Fprintln(text)
	}
	if err := text.Flush(); err != nil {
		b.Fatal(err)
	}
	return file.Name()
}

func orderRouters(b *testing.B, g *graph.Graph) {
	for b.Loop() {
		if _, err := bisection.Order(work.Alone(work.Normal), g); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkPlacementOrder(b *testing.B) {
	overGraphs(b, []string{"jellyfish:n=64,degree=6", "jellyfish:n=1000,degree=16", "jellyfish:n=8192,degree=32", "mesh:dims=128x128"}, true, orderRouters)
}

func BenchmarkLargePlacementOrder(b *testing.B) {
	overGraphs(b, []string{"jellyfish:n=60000,degree=50", "jellyfish:n=1000000,degree=8", "mesh:dims=1000x1000"}, false, orderRouters)
}

func measureStructure(b *testing.B, g *graph.Graph) {
	for b.Loop() {
		// A new graph on the same rows, so that nothing is remembered from the last round.
		fresh := &graph.Graph{Traits: g.Traits, Offsets: g.Offsets, Targets: g.Targets,
			SendAt: g.SendAt, ReceiveAt: g.ReceiveAt, Senders: g.Senders, Receivers: g.Receivers}
		result, err := structure.Measure(work.Alone(work.Normal), fresh)
		if err != nil || len(result.Notes) > 0 {
			b.Fatal(err, result.Notes)
		}
	}
}

func BenchmarkStructure(b *testing.B) {
	overGraphs(b, []string{"torus:dims=16x16", "complete:n=300", "slimfly:q=19", "slimfly:q=17", "jellyfish:n=1000,degree=16"}, true, measureStructure)
}

func BenchmarkLargeStructure(b *testing.B) {
	overGraphs(b, append([]string{"line:n=10000000", "ring:n=1000000,directed=true", "omega:n=1048576", "benes:n=262144"}, millionEndpoints...), false, measureStructure)
}

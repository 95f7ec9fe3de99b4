package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"toposweep/internal/cli"
)

// BenchmarkLargeBookSimExport gives the manual's table: how far BookSim 2 is from simulate, on exported designs.
func BenchmarkLargeBookSimExport(b *testing.B) {
	if *bookSim == "" {
		b.Skip("needs -booksim PATH")
	}
	for _, design := range []string{
		"mesh:dims=8x8 --vcs 2",
		"mesh:dims=8x8 --vcs 4 --buffer-flits 2 --set router_ns=2 --traffic transpose",
		"mesh:dims=8x8 --vcs 2 --routing o1turn",
		"mesh:dims=8x8 --vcs 4 --protocol request-reply",
		"mesh:dims=12x12 --vcs 2 --protocol request-reply --traffic memory",
		"mesh:dims=8x8 --vcs 3 --protocol request-forward-reply --traffic memory",
		"torus:dims=8x8 --vcs 4 --routing dor-balanced",
		"torus:dims=8x8 --vcs 4 --routing dor-balanced --protocol request-reply --traffic memory",
		"torus:dims=8x8 --vcs 2 --routing dor",
		"mesh:dims=8x4 --vcs 2",
		"mesh:dims=4x8 --vcs 2",
		"torus:dims=8x4 --vcs 2",
		"mesh:dims=6x6 --vcs 2 --set router_ns=6",
		"mesh:dims=8x8 --technology datacenter",
		"torus:dims=8x8 --technology datacenter",
		"torus:dims=8x8 --technology datacenter --routing dor-balanced",
		"mesh:dims=8x4 --technology datacenter",
		"mesh:dims=4x4 --technology chiplet",
	} {
		b.Run(design, func(b *testing.B) {
			for b.Loop() {
				compareWithBookSim(b, strings.Fields("--technology onchip "+design))
			}
		})
	}
}

func compareWithBookSim(b *testing.B, design []string) {
	b.Helper()
	var ours struct {
		Saturation float64
		Points     []struct {
			Offered float64
			Latency float64 `json:"latency_cycles"`
		}
	}
	var printed bytes.Buffer
	dir := b.TempDir()
	exported := cli.Main(slices.Concat([]string{"export", "-o", filepath.Join(dir, "design.cfg")}, design), io.Discard, io.Discard)
	simulated := cli.Main(slices.Concat([]string{"simulate", "--json"}, design), &printed, io.Discard)
	if err := json.Unmarshal(printed.Bytes(), &ours); err != nil || exported != 0 || simulated != 0 {
		b.Fatalf("export ended with %d and simulate with %d: %v", exported, simulated, err)
	}
	quiet := ours.Points[1] // a fifth of the saturation load
	latency := bookSimLatency(b, dir, quiet.Offered, 1000)
	low, high := ours.Saturation/2, 2*ours.Saturation
	for high > 1.025*low {
		if load := math.Sqrt(low * high); bookSimLatency(b, dir, load, 3*latency) <= 3*latency {
			low = load
		} else {
			high = load
		}
	}
	b.ReportMetric(100*(latency/quiet.Latency-1), "latency-%")
	b.ReportMetric(100*(low/ours.Saturation-1), "saturation-%")
}

var overallLatency = regexp.MustCompile(`(?s)Overall Traffic.*?Packet latency average = (\S+)`)

// bookSimLatency is infinite where BookSim gives up, which it does past the limit.
func bookSimLatency(b *testing.B, dir string, load, limit float64) float64 {
	b.Helper()
	command := exec.CommandContext(b.Context(), *bookSim, "design.cfg", fmt.Sprintf("injection_rate=%f", load), fmt.Sprintf("latency_thres=%f", limit), "max_samples=3")
	command.Dir = dir
	printed, _ := command.Output() // its exit status is not 0 even when all is well
	found := overallLatency.FindSubmatch(printed)
	if found == nil {
		return math.Inf(1)
	}
	latency, err := strconv.ParseFloat(string(found[1]), 64)
	if err != nil {
		b.Fatal(err)
	}
	return latency
}

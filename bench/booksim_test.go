package bench

import (
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"toposweep/internal/flitsim"
	"toposweep/internal/work"
)

var bookSim = flag.String("booksim", "", "BookSim 2's absolute `path`, for BenchmarkLargeBookSim")

// bookSimConfig is the router of simulatedDesign. A run warms up for one period and measures for two.
const bookSimConfig = `
topology = mesh; k = %d; n = 2; routing_function = dor;
num_vcs = 4; vc_buf_size = 8; wait_for_tail_credit = 0;
vc_allocator = islip; sw_allocator = islip; alloc_iters = 1;
routing_delay = 1; vc_alloc_delay = 1; sw_alloc_delay = 1; st_final_delay = 1; credit_delay = 0;
traffic = uniform; packet_size = 4; injection_rate_uses_flits = 1; injection_rate = %v;
sim_type = latency; sample_period = %d; warmup_periods = 1; max_samples = 3; latency_thres = 5000.0;
stopping_thres = 0.0; acc_stopping_thres = 0.0;
`

// BenchmarkLargeBookSim runs BookSim 2 and the simulator in turn, on one thread
// and the same cycles, and checks that they find the same latency.
func BenchmarkLargeBookSim(b *testing.B) {
	if *bookSim == "" {
		b.Skip("needs -booksim PATH")
	}
	for _, run := range []struct {
		side, cycles int
		load         float64
	}{{8, 20_000, 0.02}, {8, 6000, 0.38}, {32, 1000, 0.01}, {32, 1000, 0.1}} {
		name := fmt.Sprintf("mesh:dims=%dx%[1]d", run.side)
		b.Run(fmt.Sprintf("%s/load=%v", name, run.load), func(b *testing.B) {
			config := simulatedDesign(name, "dor")
			config.Cycles = run.cycles
			var theirs, ours float64
			for b.Loop() {
				rate, latency := runBookSim(b, run.side, run.load, run.cycles)
				start := time.Now()
				points, err := flitsim.Curve(work.Alone(work.Normal), config, []float64{run.load})
				if err != nil || math.Abs(points[0].Latency/latency-1) > 0.1 {
					b.Fatalf("got %+v, %v; BookSim's latency is %v", points, err, latency)
				}
				theirs, ours = max(theirs, rate), max(ours, float64(points[0].FlitHops)/time.Since(start).Seconds())
			}
			b.ReportMetric(ours/1e6, "Mflit-hops/s")
			b.ReportMetric(theirs/1e6, "BookSim-Mflit-hops/s")
			b.ReportMetric(ours/theirs, "times-faster")
		})
	}
}

// runBookSim returns its flit-hops a second, by its own clock, and its mean latency.
// It is credited with the accepted rate in every cycle, also while it fills and drains.
func runBookSim(b *testing.B, side int, load float64, cycles int) (rate, latency float64) {
	b.Helper()
	// It would take a path with "=" in it for a setting.
	command := exec.CommandContext(b.Context(), *bookSim, "mesh")
	command.Dir = b.TempDir()
	if err := os.WriteFile(filepath.Join(command.Dir, "mesh"), fmt.Appendf(nil, bookSimConfig, side, load, cycles/2), 0o600); err != nil {
		b.Fatal(err)
	}
	// Its exit status is not 0 even when all is well.
	printed, failure := command.CombinedOutput()
	last := func(label string) float64 {
		found := regexp.MustCompile(label+` ([0-9.e+-]+)`).FindAllSubmatch(printed, -1)
		if found == nil {
			b.Fatalf("BookSim did not print %q (%v):\n%s", label, failure, printed)
		}
		value, err := strconv.ParseFloat(string(found[len(found)-1][1]), 64)
		if err != nil {
			b.Fatal(err)
		}
		return value
	}
	// Its hops count routers, one more than channels.
	hops := last("Accepted flit rate average =") * float64(side*side) * last("Time taken is") * (last("Hops average =") - 1)
	return hops / last("Total run time"), last("Packet latency average =")
}

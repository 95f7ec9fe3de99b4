package bench

import (
	"flag"
	"fmt"
	"math"
	"os/exec"
	"testing"
	"time"

	"toposweep/explorer"
	"toposweep/internal/input"
	"toposweep/internal/reference"
	"toposweep/topology"
)

var (
	inventFor    = flag.Duration("invent", time.Minute, "how long each row of BenchmarkLargeGolf and BenchmarkLargeNetSmith searches")
	inventEffort = flag.String("invent-effort", "", "the `operations` of each such row, in place of a time")
	odpAnnealer  = flag.String("odp", "", "the absolute `path` of ODP's annealer with symmetry, general_s.x, for BenchmarkLargeInventRate")
)

// inventRow searches on all cores.
func inventRow(b *testing.B, in explorer.Invention) (found explorer.Invented) {
	if *inventEffort != "" {
		in.Effort = new(must(input.Count(*inventEffort)))
	} else {
		in.Time = *inventFor
	}
	for b.Loop() {
		found = must(explorer.Invent(b.Context(), in))
	}
	routers := float64(found.Shape.Routers())
	b.ReportMetric(float64(*found.Result.Diameter), "diameter")
	b.ReportMetric(*found.Result.MeanDistance, "mean")
	b.ReportMetric(math.Round(*found.Result.MeanDistance*routers*(routers-1)), "hops")
	b.ReportMetric(float64(found.Effort), "effort")
	return found
}

// BenchmarkLargeGolf also reports by how much the diameter and the mean are above the winner's.
func BenchmarkLargeGolf(b *testing.B) {
	for _, row := range reference.Rows(b, "golf") {
		b.Run(fmt.Sprintf("routers=%s,degree=%s", row["routers"], row["degree"]), func(b *testing.B) {
			found := inventRow(b, explorer.Invention{Routers: int(row.Number(b, "routers")), Degree: int(row.Number(b, "degree"))}).Result
			// A metric has too few digits to tell a match from a miss.
			b.Logf("diameter %d, mean %.6f; the winner has %s, %s", *found.Diameter, *found.MeanDistance, row["diameter"], row["mean_distance"])
			b.ReportMetric(float64(*found.Diameter)-row.Number(b, "diameter"), "diameter-above")
			b.ReportMetric(100*(*found.MeanDistance/row.Number(b, "mean_distance")-1), "%mean-above")
		})
	}
}

// BenchmarkLargeNetSmith fails if a network has more hops than NetSmith's, or a narrower bisection.
func BenchmarkLargeNetSmith(b *testing.B) {
	for _, row := range reference.Rows(b, "netsmith") {
		b.Run(fmt.Sprintf("grid=%s,reach=%s,one_way=%s", row["grid"], row["reach"], row["one_way"]), func(b *testing.B) {
			in := explorer.Invention{Degree: 4, Reach: new(row.Number(b, "reach")), OneWay: row["one_way"] == "true"}
			must(fmt.Sscanf(row["grid"], "%dx%d", &in.Columns, &in.Rows))
			found := inventRow(b, in).Result
			b.ReportMetric(float64(*found.BisectionLower), "bisection")
			routers := float64(in.Columns * in.Rows)
			if math.Round(*found.MeanDistance*routers*(routers-1)) > row.Number(b, "sum_of_hops") ||
				row["bisection"] != "" && float64(*found.BisectionLower) < row.Number(b, "bisection") {
				b.Errorf("a mean of %v and a bisection of %d do not match %v", *found.MeanDistance, *found.BisectionLower, row)
			}
		})
	}
}

// BenchmarkLargeInventRate counts the graphs that a whole search evaluates in a second, on one thread. With -odp it
// also runs ODP's annealer: without symmetry, and with the cyclic one that leaves it eight routers to search from.
func BenchmarkLargeInventRate(b *testing.B) {
	const searchFor, odpBase = 2 * time.Second, 8
	for _, size := range [][2]int{{256, 8}, {1024, 8}, {10_000, 7}} {
		routers, degree := size[0], size[1]
		b.Run(fmt.Sprintf("routers=%d,degree=%d", routers, degree), func(b *testing.B) {
			var found explorer.Invented
			for b.Loop() {
				found = must(explorer.Invent(b.Context(), explorer.Invention{Routers: routers, Degree: degree, Time: searchFor, Workers: 1}))
			}
			b.ReportMetric(float64(found.Evaluations)*float64(b.N)/b.Elapsed().Seconds(), "evaluations/s")
			if *odpAnnealer != "" {
				b.ReportMetric(odpRate(b, routers, degree, 1), "ODP-evaluations/s")
				b.ReportMetric(odpRate(b, routers, degree, routers/odpBase), "ODP-symmetric-evaluations/s")
			}
		})
	}
}

// odpRate lengthens a run until it takes a second, and leaves out the time of one that makes a single step.
func odpRate(b *testing.B, routers, degree, symmetries int) float64 {
	seconds := func(steps int) float64 {
		start := time.Now()
		arguments := []string{"-N", fmt.Sprint(routers), "-D", fmt.Sprint(degree), "-S", fmt.Sprint(symmetries), "-n", fmt.Sprint(steps)}
		arguments = append(arguments, "-w", "10", "-c", "0.2") // so that it spends no time on finding temperatures
		if printed, err := exec.CommandContext(b.Context(), *odpAnnealer, arguments...).CombinedOutput(); err != nil {
			b.Fatalf("%v: %s", err, printed)
		}
		return time.Since(start).Seconds()
	}
	setup := seconds(1)
	for steps := 100; ; steps *= 3 {
		if took := seconds(steps) - setup; took > 1 {
			return float64(steps) / took
		}
	}
}

func BenchmarkInvented(b *testing.B) {
	for _, name := range []string{"invented:n=500,degree=8", "invented:n=62500,degree=48,p=16", "invented:grid=8x8,degree=4,reach=2.3"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(must(topology.Parse(name)).Build())
			}
		})
	}
}

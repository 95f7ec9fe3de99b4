package collective

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"toposweep/internal/demand"
	"toposweep/internal/flitsim"
	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/reference"
	"toposweep/internal/routing"
	"toposweep/internal/work"
	"toposweep/topology"
)

func TestLargeVectorsTakeTheTimeOfTheirFormulas(t *testing.T) {
	// The load is that of the busiest channel under uniform traffic: k/8 on rings of an even k, and k/4 on lines.
	for name, load := range map[string]float64{
		"ring:n=16": 2, "ring:n=7": 6.0 / 7, "ring:n=9,directed=true": 4, "line:n=16": 4, "line:n=5": 6.0 / 5,
		"torus:dims=16x4": 2, "torus:dims=4x4x4": 0.5, "torus:dims=5x3": 0.6, "mesh:dims=8x8": 2, "hypercube:dim=6": 0.5,
		"clos:radix=8,levels=3": 0.9, "clos:radix=8,levels=2,down=6": 6 * 42.0 / 48 / 2, "omega:n=16": 0.9, "crossbar:n=12": 0,
	} {
		f := fabricOf(name, "unit")
		n := float64(f.g.Endpoints())
		others := (n - 1) / n
		for op, share := range map[Operation]float64{
			AllReduce: 2 * others, AllGather: others, ReduceScatter: others, Broadcast: 1, AllToAll: max(others, load),
		} {
			got, want := run(f, op, large, "", ""), share*large/unitRate
			if !within(1e-6, got.Seconds, want) || !within(1e-6, got.Bound, want) || got.Seconds < got.Bound {
				t.Errorf("%s %s: %g s by %s and a bound of %g, want %g", name, op, got.Seconds, got.Algorithm, got.Bound, want)
			}
		}
	}
}

func TestEachAlgorithmHasItsStepsAndItsVolume(t *testing.T) {
	// Through a crossbar, a head takes 4 cycles in the router and 1 on each endpoint's link. A packet takes 4 more.
	const step, packet, bytes = 6e-9, 4e-9, 4096
	for _, c := range []struct {
		ranks           int
		op              Operation
		algorithm       string
		latency, volume float64
	}{
		{16, AllReduce, "ring", 30 * step, 2 * 15.0 / 16},
		{16, AllGather, "two-way-ring", 15 * step, 15.0 / 16},
		{16, AllReduce, "halving-doubling", 8 * step, 2 * 15.0 / 16},
		{13, ReduceScatter, "halving-doubling", 4 * step, 12.0 / 13},
		{16, AllReduce, "recursive-doubling", 4 * step, 4},
		{15, AllReduce, "tree", 6*step + 5*packet, 2},
		{16, Broadcast, "tree", 4*step + 3*packet, 1},
		{16, Broadcast, "ring", 15*step + 14*packet, 1},
		{13, Broadcast, "binomial", 4 * step, 4},
		{16, AllToAll, "direct", step, 15.0 / 16},
	} {
		got := run(fabricOf(fmt.Sprint("crossbar:n=", c.ranks), "unit"), c.op, bytes, c.algorithm, "")
		if want := c.latency + c.volume*bytes/unitRate; !within(1e-9, got.Seconds, want) || !within(1e-9, got.Latency, c.latency) {
			t.Errorf("%+v: got %g s with a latency of %g, want %g", c, got.Seconds, got.Latency, want)
		}
	}
}

func TestOneRingForEachRailRunsAtTheLesserRate(t *testing.T) {
	for _, name := range []string{"clos:radix=16,levels=2,rails=8", "clos:radix=8,levels=2,rail_networks=8", "clos:radix=16,levels=2,planes=4", "torus:dims=4x4,p=8"} {
		for _, domainGbps := range []float64{1600, 7200} {
			f := fabricOf(name, fmt.Sprint("gpu domain_efficiency=1 link_efficiency=1 domain_gbps=", domainGbps))
			rate := min(domainGbps, 8*400) * bytesPerGigabit
			if strings.HasPrefix(name, "torus") {
				rate = 400 * bytesPerGigabit // all eight rails share the link to the next router
			}
			n := float64(f.g.Endpoints())
			if got, want := run(f, AllReduce, large, "ring", "").Seconds, 2*(n-1)/n*large/rate; !within(1e-3, got, want) {
				t.Errorf("%s at %g Gb/s: got %g s, want %g", name, domainGbps, got, want)
			}
		}
	}
}

func TestTheFarStepsOfHalvingAndDoublingCrossTheTaper(t *testing.T) {
	// Each leaf has 8 endpoints and 2 uplinks. The steps of 1/16, 1/32 and 1/64 of the vector leave it.
	f := fabricOf("clos:radix=10,levels=2,down=8,leaves=8", "unit")
	got, want := run(f, AllGather, large, "halving-doubling", ""), (7.0/8+4*7.0/64)*large/unitRate
	if !within(1e-6, got.Seconds, want) {
		t.Errorf("got %g s, want %g", got.Seconds, want)
	}
	if got := run(f, AllToAll, large, "", ""); got.Limit.Kind != BetweenRouters {
		t.Errorf("an all-to-all is limited by %+v", got.Limit)
	}
}

func TestASlowLinkLimitsAndBounds(t *testing.T) {
	g := graphtest.Bare(graph.Of(must(must(topology.Parse("line:n=4")).Build())))
	g.SetRates([]float64{100, 100, 25, 25, 100, 100}, []float64{100, 100, 100, 100})
	f := fabricOn(g, must(routing.Parse("", "minimal")), technologyOf("unit"))
	got, want := run(f, Broadcast, large, "", ""), large/(25*bytesPerGigabit)
	if !within(1e-6, got.Seconds, want) || !within(1e-6, got.Bound, want) || got.Limit != (Link{Kind: BetweenRouters, Index: 2}) {
		t.Errorf("got %+v, want %g s on 1 -> 2", got, want)
	}
}

func TestAShortVectorWaitsForTheFarthestRank(t *testing.T) {
	// A head takes 5 cycles for each of 15 hops, and 6 at the ends.
	f := fabricOf("line:n=16", "unit")
	for _, op := range Operations() {
		if got := run(f, Operation(op), 1, "", "linear"); !within(1e-9, got.Bound, 81e-9) || got.Seconds < got.Bound {
			t.Errorf("%s: got %g s and a bound of %g", op, got.Seconds, got.Bound)
		}
	}
}

// checkBounds runs every algorithm that applies, with a vector so large that only the cuts count.
func checkBounds(t *testing.T, name string, f *Fabric, placement string) {
	t.Helper()
	for _, op := range Operations() {
		best := run(f, Operation(op), large, "", placement)
		for _, algorithm := range Algorithms(Operation(op)) {
			got, err := f.Run(Request{Operation: Operation(op), Bytes: large, Algorithm: algorithm, Placement: placed(placement)})
			if work.IsDeclined(err) && strings.Contains(err.Error(), "needs") {
				continue
			}
			if err != nil || !(got.Bound > 0) || got.Seconds < got.Bound*(1-rounding) || got.Seconds < best.Seconds*(1-2*rounding) {
				t.Errorf("%s, %s by %s, %s: got %g s, a bound of %g and a best of %g (%v)", name, op, algorithm, placement, got.Seconds, got.Bound, best.Seconds, err)
			}
		}
	}
}

func TestNoAlgorithmBeatsTheBoundOnAnyFamily(t *testing.T) {
	for _, family := range topology.Families() {
		shape, err := topology.Parse(family.Example)
		if err != nil || shape.Endpoints() > 600 || family.Name == "invented" {
			continue // a file, or slow
		}
		checkBounds(t, family.Example, fabricOf(family.Example, "unit"), "best")
	}
	for _, design := range []string{
		"clos:radix=8,levels=3,rails=4,down=6", "clos:radix=4,levels=2,rail_networks=4", "clos:radix=8,levels=2,planes=2", "bus:n=16",
		"torus:dims=6x6,p=2,fail=0.05,fail_routers=0.05", "dragonfly:p=2,a=4,h=2 ugal", "slimfly:q=5,p=2 valiant", "torus:dims=4x4 balanced",
	} {
		for _, technology := range []string{"gpu domain=4", "gpu domain=4 domain_gbps=100 balancing=ecmp"} {
			checkBounds(t, design, fabricOf(design, technology), "random")
		}
	}
}

func TestNoAlgorithmBeatsTheBoundOnRandomGraphs(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		g := graphtest.Random(seed, 4+random.IntN(12), random.IntN(10), graphtest.Options{OneWay: seed%3 == 0, Connected: true, Uneven: true})
		technology := fmt.Sprintf("gpu domain_efficiency=1 link_efficiency=1 domain=%d domain_gbps=%d", 1+seed%4, 100<<random.IntN(6))
		if f := fabricOn(g, must(routing.Parse("", "minimal")), technologyOf(technology)); f.Usable() >= 2 {
			checkBounds(t, fmt.Sprint("seed ", seed), f, Placements()[seed%5])
		}
	}
}

func TestAllReduceIsNearItsMeasurements(t *testing.T) {
	for _, row := range reference.Rows(t, "allreduce") {
		bytes, want := row.Number(t, "bytes"), row.Number(t, "bus_gbytes_per_s")
		f := fabricOf("clos:radix=64,levels=2,leaves=16,rails=8", "gpu domain="+row["domain"]+" domain_gbps="+row["domain_gbps"])
		ranks := int(row.Number(t, "gpus"))
		outcome := must(f.Run(Request{Operation: AllReduce, Bytes: bytes, Ranks: ranks}))
		got := bytes / outcome.Seconds / 1e9 * AllReduce.BusFactor(ranks)
		t.Logf("%s x %d, %g MiB: %.1f by %s against %.1f, %+.0f%%", row["machine"], ranks, bytes/(1<<20), got, outcome.Algorithm, want, 100*(got/want-1))
		if bytes >= 1<<30 && !within(0.2, got, want) {
			t.Errorf("%v: got %.1f GB/s", row, got)
		}
		if most := bytes / outcome.Bound / 1e9 * AllReduce.BusFactor(ranks); want > most {
			t.Errorf("%v: the measurement beats the bound of %.1f GB/s", row, most)
		}
	}
}

func TestAStepThatSharesNoLinkAgreesWithTheSimulator(t *testing.T) {
	for _, name := range []string{"ring:n=8", "line:n=6", "torus:dims=4x4", "hypercube:dim=4", "clos:radix=4,levels=2"} {
		f := fabricOf(name, "unit")
		endpoints := must(f.Orders(linear, f.g.Endpoints()))[0].Endpoints
		var matrix strings.Builder
		for rank, e := range endpoints {
			fmt.Fprintf(&matrix, "%d,%d,1\n", e, endpoints[(rank+1)%len(endpoints)])
		}
		path := filepath.Join(t.TempDir(), "step.csv")
		if err := os.WriteFile(path, []byte("source,destination,amount\n"+matrix.String()), 0o666); err != nil {
			t.Fatal(err)
		}
		config := flitsim.Config{
			Graph: f.g, Routing: f.routing, Pattern: must(demand.Parse("", "matrix:"+path)),
			VCs: 4, BufferFlits: 8, PacketFlits: 4, Switching: flitsim.Wormhole, RouterCycles: 4, EndpointCycles: 1,
		}
		points := must(flitsim.Curve(alone, config, []float64{0.02, 1}))
		const packetBytes, secondsPerCycle = 32, 1e-9
		team := f.Team([][]int32{endpoints})
		lone, flood := must(team.Time(Send, packetBytes, "")), must(team.Time(Send, large, ""))
		t.Logf("%s: a packet %.1f against %.1f cycles, a stream %.3f against %.3f", name, lone.Seconds/secondsPerCycle, points[0].Latency, large/flood.Seconds/unitRate, points[1].Accepted)
		if !within(0.1, lone.Seconds, points[0].Latency*secondsPerCycle) || !within(0.1, flood.Seconds, large/unitRate/math.Min(1, points[1].Accepted)) {
			t.Errorf("%s: got %g s and %g s, and the simulator %+v", name, lone.Seconds, flood.Seconds, points)
		}
	}
}

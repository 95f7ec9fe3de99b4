package study

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"toposweep/costmodel"
	"toposweep/internal/demand"
	"toposweep/internal/flitsim"
	"toposweep/internal/protocol"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

func pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

// timed is a design whose latency is both calculated and simulated.
type timed struct {
	*Study
	r          routing.Routing
	technology costmodel.Technology
	pattern    demand.Pattern
	chain      protocol.Chain
	depth      int
}

func (d timed) calculated() Latency {
	wires, messages := must(d.Wires(d.technology)), Messages(d.chain, d.technology)
	loads := must(d.Loads(d.r, d.pattern, len(messages)))
	port := Port{BufferFlits: d.depth, Chain: d.chain, Messages: messages}
	return must(d.Latencies(d.r, d.pattern).Of(loads.On(wires, d.Sum(loads, messages)), wires, port))
}

// simulated sends about so many requests, at a load at which they rarely meet.
func (d timed) simulated(requests int, load float64) flitsim.Point {
	const vcs = 16
	config := must(d.Simulation(Router(d.technology, &d.Graph.Traits, d.chain, vcs, d.depth), d.technology, d.r, d.pattern))
	offered := must(d.pattern.On(d.Budget, d.Graph)).Offered
	config.Cycles = int(float64(requests*config.Messages().Flits()) / (load * offered))
	return must(flitsim.Curve(d.Budget, config, []float64{load}))[0]
}

// randomTiming draws a technology at 1 ns a cycle, with its router, its wires, its packets and its buffers.
func randomTiming(random *rand.Rand, name, routingName string) (timed, string) {
	settings := map[string]string{
		"router_ns": fmt.Sprint(pick(random, 1, 2, 3, 4, 4, 6)), "packet_bits": fmt.Sprint(128 * (1 + random.IntN(16))),
		"wire_ns_per_m": fmt.Sprint(pick(random, 0, 500, 1500)), "layout": pick(random, "flat", "folded"),
	}
	d := timed{technology: must(Apply(must(costmodel.Load("", "onchip")), settings)), pattern: demand.Uniform, depth: 1 + random.IntN(8)}
	d.Study, d.r = routedStudy(name, routingName)
	return d, fmt.Sprintf("%s %s with buffers of %d, %v", name, routingName, d.depth, settings)
}

func TestCalculatedLatencyIsWithinThreePercentOfSimulated(t *testing.T) {
	designs := [][2]string{
		{"mesh:dims=7x7"}, {"torus:dims=6x5"}, {"ring:n=16"}, {"hypercube:dim=5"}, {"hyperx:dims=4x4,p=2"}, {"slimfly:q=5,p=1"}, {"karytree:k=3,levels=3"},
		{"omega:n=16"}, {"torus:dims=4x4", "valiant"}, {"torus:dims=8x8", "duato"}, {"dragonfly:p=2,a=4,h=2"}, {"crossbar:n=16"},
	}
	for seed := range uint64(24) {
		random, design := rand.New(rand.NewPCG(seed, 16)), designs[int(seed)%len(designs)]
		d, name := randomTiming(random, design[0], design[1])
		d.chain = must(protocol.Parse(pick(random, "none", "none", "request-reply", "request-forward-reply:forward=3")))
		d.pattern = must(demand.Parse("", pick(random, "uniform", "uniform", "permutation", "local")))
		got, want := d.calculated(), d.simulated(2000, 0.0005)
		if math.Abs(got.Ns/want.Latency-1) > 0.03 {
			t.Errorf("%s, %s, %s: calculated %+v, and simulated %.2f ± %.2f", name, d.pattern.Name(), d.chain.Name(), got, want.Latency, want.LatencyError)
		}
	}
}

func TestALonePacketStallsExactlyAsCalculated(t *testing.T) {
	for seed := range uint64(16) {
		random := rand.New(rand.NewPCG(seed, 17))
		d, name := randomTiming(random, pick(random, "hypercube:dim=6", "torus:dims=9x7", "hyperx:dims=4x4x3"), "dor")
		path, flow := filepath.Join(t.TempDir(), "flow.csv"), fmt.Sprintf("%d,%d,1\n", random.IntN(24), 24+random.IntN(24))
		if err := os.WriteFile(path, []byte(flow), 0o600); err != nil {
			t.Fatal(err)
		}
		d.pattern = must(demand.Parse("", "matrix:"+path))
		if got, want := d.calculated(), d.simulated(6, 0.0005); got.Sampled || math.Abs(got.Ns-want.Latency) > 1e-9 {
			t.Errorf("%s, flow %q: calculated %+v, and simulated %v", name, flow, got, want.Latency)
		}
	}
}

func TestDrawnRoutesAgreeWithAllRoutes(t *testing.T) {
	d, name := randomTiming(rand.New(rand.NewPCG(1, 1)), "hypercube:dim=8", "dor")
	d.technology = must(Apply(d.technology, map[string]string{"packet_bits": "1024", "wire_ns_per_m": "1500"}))
	d.pattern, d.depth = must(demand.Parse("", "hotspot:share=0.4")), 2
	drawn := d.calculated()
	d.Budget.Effort = work.Exact
	if all := d.calculated(); all.Sampled || !drawn.Sampled || math.Abs(drawn.Ns-all.Ns) > 2*drawn.MarginNs || drawn.MarginNs > 0.01*all.Ns {
		t.Errorf("%s: drawn %+v, and all %+v", name, drawn, all)
	}
}

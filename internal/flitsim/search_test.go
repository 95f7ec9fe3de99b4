package flitsim

import (
	"context"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/routing"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
	"toposweep/topology"
)

func within(got, want, share float64) bool { return math.Abs(got-want) <= share*want }

// Under shift, every packet on a one-way ring of 6 takes 3 links and 4 routers.
func TestLatencyOnAnEmptyNetwork(t *testing.T) {
	ring := graph.New(6, graph.Traits{OneWay: true}, graph.Links([][2]int32{{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {5, 0}}))
	c := designOn(ring.Attach(func(int32) int { return 1 }), "minimal", "shift", 3)
	c.LinkCycles, c.EndpointCycles, c.PacketFlits, c.Cycles = []int32{7, 7, 7, 7, 7, 7}, 2, 5, 200_000
	for c.RouterCycles = 1; c.RouterCycles <= 6; c.RouterCycles++ {
		for switching, serialisations := range map[Switching]int{Wormhole: 1, CutThrough: 1, StoreAndForward: 5} {
			c.Switching = switching
			want := float64(1 + 2*2 + 3*7 + 4*c.RouterCycles + 4*serialisations)
			if got := pointAt(c, 0.0001); !within(got.Latency, want, 0.005) || got.Saturated {
				t.Errorf("%s with routers of %d cycles: %+v, want latency %v", switching, c.RouterCycles, got, want)
			}
		}
	}
}

func TestCreditsLimitALongLink(t *testing.T) {
	c := design("mesh:dims=2", "dor", "shift", 1)
	c.LinkCycles, c.PacketFlits = []int32{50, 50}, 64
	// A body flit's credit is back after the crossbar's two cycles, the link both ways, and one more.
	if got, want := pointAt(c, 1).Accepted, 8.0/103; !within(got, want, 0.02) {
		t.Errorf("accepted %v, want %v", got, want)
	}
}

func TestSaturationStaysBelowCalculatedThroughput(t *testing.T) {
	for _, c := range []Config{
		design("mesh:dims=6x6", "dor", "permutation", 8),
		design("mesh:dims=4x4", "o1turn", "transpose", 8),
		design("mesh:dims=6x6", "dor", "hotspot:share=0.1", 4),
		design("torus:dims=4x4", "valiant", "uniform", 8),
		design("torus:dims=48", "dor", "tornado", 8),
		design("hypercube:dim=6", "dor", "reverse", 8),
		design("dragonfly:p=2,a=4,h=2", "lgl", "shift", 8),
		design("mesh:dims=2,p=100", "dor", "uniform", 8),
	} {
		load := must(traffic.Measure(alone, c.Graph, c.Routing, c.Pattern))
		calculated := 1 / max(load.Max, load.Endpoint)
		got := must(Saturation(alone, c)).Load
		t.Logf("%s, %s: %.2f of the calculated throughput", c.Routing.Traits().Name, c.Pattern.Name(), got/calculated)
		if got > 1.03*calculated || got < 0.33*calculated {
			t.Errorf("%s, %s: saturation %v, calculated %v", c.Routing.Traits().Name, c.Pattern.Name(), got, calculated)
		}
	}
}

// Karol, Hluchyj and Morgan (1987): with one queue at each input, a large switch carries 2 - sqrt(2) of uniform traffic.
func TestHeadOfLineBlockingInALargeSwitch(t *testing.T) {
	c := designOn(graph.New(1, graph.Traits{}, graph.Links(nil)).Attach(func(int32) int { return 200 }), "minimal", "uniform", 1)
	c.RouterCycles, c.PacketFlits, c.Cycles = 1, 1, 1000
	if got := pointAt(c, 1).Accepted; !within(got, 2-math.Sqrt2, 0.01) {
		t.Errorf("accepted %v", got)
	}
}

func TestABusCarriesOneTransferAtATime(t *testing.T) {
	for _, n := range []int{1, 16, 1024} {
		bus := graph.New(1, graph.Traits{Medium: true}, graph.Links(nil)).Attach(func(int32) int { return n })
		limit := must(Saturation(alone, designOn(bus, "minimal", "uniform", 1)))
		if total := limit.Load * float64(n); total < 0.5 || total > 1 || !within(limit.Latency, 10, 0.05) {
			t.Errorf("%d endpoints: %+v", n, limit)
		}
	}
}

func TestAdaptiveRoutingAvoidsBusyLinks(t *testing.T) {
	// Under transpose, dimension order puts 7 flows on one channel of an 8 x 8 mesh.
	for _, name := range []string{"duato", "odd-even"} {
		if got := pointAt(design("mesh:dims=8x8", name, "transpose", 4), 0.2); got.Saturated || !within(got.Accepted, 0.2, 0.03) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestUGALIsDirectWhenIdleAndDetoursUnderShift(t *testing.T) {
	limits := map[string]Limit{}
	for _, name := range []string{"lgl", "valiant", "ugal"} {
		limits[name] = must(Saturation(alone, design("dragonfly:p=2,a=4,h=2", name, "shift", 6)))
	}
	lgl, valiant, ugal := limits["lgl"], limits["valiant"], limits["ugal"]
	if !within(ugal.Latency, lgl.Latency, 0.02) || valiant.Latency < 1.3*lgl.Latency || ugal.Load < max(1.3*lgl.Load, valiant.Load) {
		t.Errorf("%+v", limits)
	}
}

func TestEveryFamilyDeliversWhatIsOffered(t *testing.T) {
	for _, family := range topology.Families() {
		if family.Name == "file" {
			continue // the command's scripts simulate one
		}
		shape := must(topology.Parse(family.Example))
		bp := graph.BlueprintOf(shape)
		if bp.Unequal || bp.Counts.Endpoints > 5000 {
			continue
		}
		c := designOn(graph.Of(must(shape.Build())), routing.Usual(bp).Name(), "uniform", 8)
		load := 0.2 / float64(shape.Endpoints())
		c.Cycles = 40_000
		got := pointAt(c, load)
		// A packet of 4 flits over H links takes 5H + 10 cycles.
		hops := float64(got.FlitHops) / (0.2 * float64(got.Cycles))
		if got.Saturated || !within(got.Accepted, load, 0.1) || !within(got.Latency, 5*hops+10, 0.1) {
			t.Errorf("%s: %+v", shape, got)
		}
	}
}

func TestTheSeedFixesTheResult(t *testing.T) {
	c := design("torus:dims=4x4", "duato", "uniform", 3)
	c.Cycles = 1000
	loads := []float64{0.1, 0.5, 0.3}
	want := must(Curve(alone, c, loads))
	b := alone
	b.Cores = work.NewCores(3)
	if got := must(Curve(b, c, loads)); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(pointAt(c, 0.3), want[2]) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if b.Seed++; reflect.DeepEqual(must(Curve(b, c, loads)), want) {
		t.Error("another seed gave the same points")
	}
}

func TestTheIntervalHoldsTheLongRunMean(t *testing.T) {
	c := design("mesh:dims=3x3", "dor", "uniform", 2)
	c.Cycles = 150_000
	truth := pointAt(c, 0.3).Latency
	c.Cycles = 2000
	held, b := 0, alone
	for b.Seed = range uint64(100) {
		got := must(Curve(b, c, []float64{0.3}))[0]
		held += oneIf(math.Abs(got.Latency-truth) <= got.LatencyError)
	}
	if held < 88 || held == 100 {
		t.Errorf("%d of 100 intervals hold the mean", held)
	}
}

func TestOverloadHasNoLatency(t *testing.T) {
	got := pointAt(design("mesh:dims=16", "dor", "uniform", 2), 1)
	if !got.Saturated || got.Packets != 0 || got.Accepted < 0.1 || got.Accepted > 0.3 || got.Deadlock != nil {
		t.Errorf("%+v", got)
	}
}

func TestRefusals(t *testing.T) {
	small := graph.Counts{Routers: 4, Endpoints: 4, Channels: 8}
	for want, change := range map[string]func(*Config, *graph.Counts){
		"1,000,000 routers":           func(_ *Config, n *graph.Counts) { n.Routers = 1e6 },
		"a run may need":              func(_ *Config, n *graph.Counts) { n.Channels = 1e8 },
		"8 flits and a packet 9":      func(c *Config, _ *graph.Counts) { c.Switching, c.PacketFlits = CutThrough, 9 },
		"store-and-forward switching": func(c *Config, _ *graph.Counts) { c.Switching, c.BufferFlits = StoreAndForward, 3 },
		"circuit switching cannot":    func(c *Config, _ *graph.Counts) { c.Switching = "circuit" },
		"1 to 64 VCs, not 65":         func(c *Config, _ *graph.Counts) { c.VCs = 65 },
		"flits in a packet, not 0":    func(c *Config, _ *graph.Counts) { c.PacketFlits = 0 },
		"cycles on a link":            func(c *Config, _ *graph.Counts) { c.LinkCycles = []int32{1, 1 << 30} },
	} {
		c, counts := design("mesh:dims=2x2", "dor", "uniform", 1), small
		change(&c, &counts)
		if err := c.Check(counts); !input.IsInvalid(err) || !work.IsDeclined(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAMissingRouteIsReported(t *testing.T) {
	apart := graph.New(4, graph.Traits{}, graph.Links([][2]int32{{0, 1}, {2, 3}})).Attach(func(int32) int { return 1 })
	for _, name := range []string{"minimal", "ugal"} {
		if _, err := Saturation(alone, designOn(apart, name, "uniform", 2)); !work.IsDeclined(err) || !strings.Contains(err.Error(), "does not deliver") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestCancellingEndsARun(t *testing.T) {
	c := design("mesh:dims=4x4", "dor", "uniform", 1)
	ctx, cancel := context.WithCancel(t.Context())
	b := alone
	b.Context = ctx
	n := newNetwork(b, must(newModel(b, c)), 0.3)
	_, err := n.measure(b, 0.3, 0, maxCycles, func(backlog) bool { cancel(); return true })
	if !errors.Is(err, context.Canceled) || n.now > 2*checkCycles {
		t.Errorf("got %v in cycle %d", err, n.now)
	}
}

func TestRunsCutShortFindNearlyTheSameSaturation(t *testing.T) {
	c := design("hypercube:dim=6", "dor", "uniform", 2)
	whole, short := must(Saturation(work.Alone(work.Exact), c)), must(Saturation(work.Alone(work.Quick), c))
	if !within(short.Load, whole.Load, 0.05) || short.FlitHops >= whole.FlitHops {
		t.Errorf("cut short: %+v; whole: %+v", short, whole)
	}
}

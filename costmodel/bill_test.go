package costmodel_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"toposweep/costmodel"
	"toposweep/internal/floorplan"
	"toposweep/internal/graph"
	"toposweep/topology"
)

func TestThePartsOfEveryBillAddUp(t *testing.T) {
	names := []string{"mesh:dims=1", "ring:n=2,directed=true", "torus:dims=5x3x2,p=120", "mesh:dims=9x9,fail=0.5,fail_routers=0.1", "clos:radix=8,levels=2,rails=2,planes=2"}
	for _, family := range topology.Families() {
		names = append(names, family.Example)
	}
	for _, name := range names {
		if strings.HasPrefix(name, "file:") {
			continue
		}
		network := build(name)
		counts := graph.Of(network).Count()
		for _, kind := range costmodel.Names() {
			t.Run(kind+"/"+name, func(t *testing.T) {
				tech := technology(kind)
				bill := priceOf(tech, network, 2, 16)
				if kind == "gpu" && strings.Contains(bill.Unbuildable, "has no bus") && graph.Of(network).Stages != nil {
					return
				}
				if bill.Cost == nil {
					t.Fatal(bill.Unbuildable)
				}
				if sum := *bill.CostRouters + *bill.CostLinks + *bill.CostBuffers; sum != *bill.Cost {
					t.Errorf("the parts are %v and the cost is %v", sum, *bill.Cost)
				}
				items, watts := 0.0, 0.0
				for _, item := range bill.Items {
					items += item.Quantity * item.UnitPrice
					watts += item.PowerW
				}
				near(t, "items", items, *bill.Cost)
				near(t, "watts", watts, *bill.PowerW)
				near(t, "cost of all endpoints", *bill.CostPerEndpoint*float64(counts.Endpoints), *bill.Cost)
				if kind != "gpu" { // whose switches come with their buffers
					rising(t, "costs with more VCs and flits", 0, *bill.Cost, *priceOf(tech, network, 3, 16).Cost, *priceOf(tech, network, 3, 17).Cost)
				}
				if hasCables := bill.CablesCopper != nil; hasCables != (kind == "datacenter" || kind == "gpu") {
					t.Errorf("has cables: %v", hasCables)
				} else if hasCables && *bill.CablesCopper+*bill.CablesOptical != graph.Of(network).Whole().Count().Links {
					t.Errorf("%d + %d cables for %d links", *bill.CablesCopper, *bill.CablesOptical, graph.Of(network).Whole().Links())
				}
			})
		}
	}
}

func TestAnUnbuildableDesignKeepsItsOtherFigures(t *testing.T) {
	for _, want := range []struct {
		technology, setting, topology, reason string
		routers, links                        bool
	}{
		{"datacenter", "layout=flat", "crossbar:n=600", "radix 600 is past the largest switch, of 512 ports", false, true},
		{"datacenter", "optical_reach_m=6", "hyperx:dims=8,p=48", "run of 6.2672 m within the optical reach of 6 m", true, false},
		{"datacenter", "buffer_flits=7", "ring:n=4", "hold a packet of 8 flits", true, true},
		{"chiplet", "layout=flat", "torus:dims=5x5", "a wire of 32 mm is past the reach of 25 mm", true, true},
		{"wafer", "layout=flat", "crossbar:n=900", "an endpoint's wire of 5.91 mm", true, true},
		{"wafer", "wafer_side_mm=1", "mesh:dims=10x10", "a side of 1.97 mm", true, true},
	} {
		bill := price(technology(want.technology, want.setting), want.topology, 1)
		if !strings.Contains(bill.Unbuildable, want.reason) {
			t.Errorf("%v: the reason is %q", want, bill.Unbuildable)
		}
		whole := want.routers && want.links
		got := []bool{bill.CostRouters != nil, bill.CostLinks != nil, bill.Cost != nil, bill.PowerW != nil, bill.CostBuffers != nil}
		if !slices.Equal(got, []bool{want.routers, want.links, whole, whole, true}) {
			t.Errorf("%v: routers, links, cost, power and buffers are known: %v", want, got)
		}
	}
}

func TestAWiderOrFasterLinkIsFasterAndCostsMore(t *testing.T) {
	for _, name := range costmodel.Names() {
		if name == "gpu" {
			continue // it buys from a list, and scales no price
		}
		for key, values := range map[string][]string{"link_bits": {"32", "128", "512", "1024"}, "link_gbps": {"16", "100", "200", "800"}} {
			var rates, routers, links, watts, speeds []float64
			for _, value := range values {
				tech := technology(name, "packet_bits=4096", key+"="+value)
				bill := price(tech, "torus:dims=4x4", 2)
				rates, watts = append(rates, tech.LinkGbps()), append(watts, *bill.PowerW)
				routers, links = append(routers, *bill.CostRouters), append(links, *bill.CostLinks)
				speeds = append(speeds, -carry(tech, "torus:dims=4x4", "uniform").LatencyNs())
			}
			for what, figures := range map[string][]float64{"rates": rates, "routers": routers, "links": links, "watts": watts, "speeds": speeds} {
				rising(t, name+": "+what+" with "+key, figures...)
			}
		}
	}
}

func TestCheaperOpticsChangeOnlyTheOptics(t *testing.T) {
	base := price(technology("datacenter"), "hyperx:dims=8,p=48", 1)
	cheap := price(technology("datacenter", "optical_price_scale=0.6"), "hyperx:dims=8,p=48", 1)
	near(t, "saving", *base.Cost-*cheap.Cost, 0.4*6*500)
	if short := price(technology("datacenter", "copper_reach_m=3"), "hyperx:dims=8,p=48", 1); *short.CablesCopper != 7 || *short.CablesOptical != 21 {
		t.Errorf("with 3 m of copper: %d copper and %d optical cables", *short.CablesCopper, *short.CablesOptical)
	}
}

func TestPricesShareAPlacement(t *testing.T) {
	network := build("torus:dims=8x8")
	plan := func(setting string) *floorplan.Plan {
		return place(technology("datacenter", setting), network).Plan
	}
	if plan("link_gbps=400") != plan("optical_price_scale=0.5") || plan("layout=flat") == plan("layout=folded") {
		t.Error("a placement should be shared exactly when the floor is the same")
	}
}

func TestPlacingCanBeInterruptedAndTriedAgain(t *testing.T) {
	network, tech := build("mesh:dims=8x8,fail_routers=0.1"), technology("unit")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := tech.Price(ctx, network, 1, 8); !errors.Is(err, context.Canceled) {
		t.Errorf("interrupted: %v", err)
	}
	if _, err := tech.Price(t.Context(), network, 1, 8); err != nil {
		t.Errorf("tried again: %v", err)
	}
}

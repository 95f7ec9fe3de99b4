package costmodel_test

import (
	"context"
	"maps"
	"strings"
	"testing"

	"toposweep/costmodel"
	"toposweep/internal/graph"
)

// countsOf sums a bill's quantities by the names' words before any comma.
func countsOf(bill costmodel.Bill) map[string]float64 {
	counts := map[string]float64{}
	for _, item := range bill.Items {
		kind, _, _ := strings.Cut(item.Name, ",")
		counts[kind] += item.Quantity
	}
	return counts
}

func TestAHallIsPricedByCages(t *testing.T) {
	// With no copper, each cage in use has a transceiver. 8,192 GPUs need 192 switches as one network or as four planes.
	onFibre := technology("gpu", "copper_reach_m=0", "optical_cables=[[500, 100]]")
	want := map[string]float64{
		"switch of 64 x 800G cages": 192, "switch transceiver": 192 * 64, "400G NIC": 8192, "NIC transceiver": 8192,
		"fibre trunk": 8192, "endpoint fibre trunk": 8192,
	}
	for _, name := range []string{
		"clos:radix=128,levels=2", "clos:radix=128,levels=2,rails=8", "clos:radix=512,levels=2,leaves=32,planes=4",
		"clos:radix=128,levels=2,leaves=16,rail_networks=8",
	} {
		bill := price(onFibre, name, 1)
		if got := countsOf(bill); !maps.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
		near(t, name, *bill.Cost, 192*37000+192*64*699+8192*(1499+450+2*100))
		near(t, name+", watts", *bill.PowerW, 192*940+192*64*17+8192*(25+9))
	}
	high := price(must(onFibre.With("prices", "high")), "clos:radix=128,levels=2", 1)
	near(t, "high prices", *high.Cost, 192*87000+192*64*1429+8192*(1499+749+2*100))
}

func TestRailsAndHungryGPUsLengthenTheCables(t *testing.T) {
	const leaves = "clos:radix=128,levels=2,leaves=16"
	plain, railed := price(technology("gpu"), leaves, 1), price(technology("gpu"), leaves+",rails=8", 1)
	if counts := countsOf(plain); counts["endpoint copper cable"] != 512 || counts["NIC transceiver"] != 0 {
		t.Errorf("1,024 GPUs beside their leaves should share 512 copper cables: %v", counts)
	}
	rising(t, "transceivers in NICs", 512, countsOf(railed)["NIC transceiver"], 1024)
	rising(t, "wire", price(technology("gpu", "rack_w=200000"), leaves, 1).WireLengthM-1, plain.WireLengthM, price(technology("gpu", "rack_w=15000"), leaves, 1).WireLengthM)
}

func TestWhatAHallCannotHaveIsNamed(t *testing.T) {
	for _, want := range []struct{ setting, topology, reason string }{
		{"link_gbps=400", "clos:radix=512,levels=2,leaves=2", "256 cages, past the largest switch, of 64"},
		{"link_gbps=1600", "ring:n=4", "a link of 1600 Gb/s is past a cage"},
		{"link_gbps=1600", "ring:n=4,planes=2", "no NIC has 1600 Gb/s"},
		{"transceivers=[[800, 1, 5, 5]]", "clos:radix=128,levels=2", "no transceiver carries"},
		{"domain=1", "ring:n=4,rail_networks=2", "this technology has none"},
		{"domain=8", "ring:n=4,rail_networks=3", "must divide the domain"},
	} {
		if bill := price(technology("gpu", want.setting), want.topology, 1); bill.Cost != nil || !strings.Contains(bill.Unbuildable, want.reason) {
			t.Errorf("%v: the reason is %q", want, bill.Unbuildable)
		}
	}
}

func TestRatesAndCopiesScaleThePrices(t *testing.T) {
	unit := technology("unit", "buffer_bit_cost=0")
	// There are 6 switches of 4 ports, 8 links and 8 endpoints. Prices are quoted for 64 Gb/s.
	for keys, want := range map[string]float64{"": 40, ",planes=2": 40, ",down_gbps=128,up_gbps=128": 80, ",down_gbps=64,up_gbps=128": 48 + 16 + 8} {
		near(t, keys, *price(unit, "clos:radix=4,levels=2"+keys, 1).Cost, want)
	}
	room := technology("datacenter")
	near(t, "four times the rate", *price(room, "clos:radix=8,levels=2,down_gbps=400,up_gbps=400", 1).Cost,
		*price(technology("datacenter", "link_gbps=400"), "clos:radix=8,levels=2", 1).Cost)
}

func TestTheCablesAreThoseOfTheBill(t *testing.T) {
	for _, name := range []string{
		"clos:radix=64,levels=2,leaves=8,rails=4,planes=2", "clos:radix=16,levels=2,rail_networks=4,down_gbps=200,up_gbps=400",
		"torus:dims=4x4,fail=0.2,fail_routers=0.1", "omega:n=8",
	} {
		network := build(name)
		g := graph.Of(network).Whole()
		for _, kind := range costmodel.Names() {
			tech := technology(kind)
			var links, drops, copper int64
			var metres float64
			ports := map[string]int{}
			for cable := range must(tech.Cables(context.Background(), network)) {
				ports[cable.From]++
				ports[cable.To]++
				if cable.Endpoint {
					drops++
					continue
				}
				links, metres = links+1, metres+cable.LengthM
				if cable.Medium == "copper" {
					copper++
				}
			}
			bill, wantDrops := priceOf(tech, network, 1, 64), int64(g.Endpoints()*g.PlaneCount())
			if g.Stages != nil {
				wantDrops *= 2
			}
			near(t, kind+" "+name, metres, bill.WireLengthM)
			if links != g.Count().Links || drops != wantDrops || bill.CablesCopper != nil && copper != *bill.CablesCopper {
				t.Errorf("%s %s: %d links, %d of copper, and %d to endpoints", kind, name, links, copper, drops)
			}
			if last := g.NameIn(g.Copies()-1, 0); !g.OneWay && int64(ports[last]) != g.Count().Radix {
				t.Errorf("%s %s: router %s has %d cables", kind, name, last, ports[last])
			}
		}
	}
}

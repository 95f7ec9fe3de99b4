package costmodel_test

import (
	"context"
	"maps"
	"math"
	"slices"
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
		bill, want := price(onFibre, name, 1), maps.Clone(want)
		if strings.Contains(name, "planes") {
			want["fibre shuffle"] = 8192 // each NIC's trunk ends at four switches
		}
		if got := countsOf(bill); !maps.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
		near(t, name, *bill.Cost, 192*37000+192*64*699+8192*(1499+450+2*100)+85*want["fibre shuffle"])
		near(t, name+", watts", *bill.PowerW, 192*940+192*64*17+8192*(25+9))
	}
	high := price(must(onFibre.With("prices", "high")), "clos:radix=128,levels=2", 1)
	near(t, "high prices", *high.Cost, 192*87000+192*64*1429+8192*(1499+749+2*100))
}

// The cable list says which links could share a cable: only those between the same two switches.
func TestNoCableServesTwoPairsOfSwitches(t *testing.T) {
	tech := technology("gpu")
	for _, name := range []string{
		"torus:dims=4x4,p=8", "clos:radix=32,levels=2", "clos:radix=12,levels=2,leaves=4", "hyperx:dims=4x4,p=8,rail_networks=2", "ring:n=5,p=8,planes=2",
	} {
		links := map[costmodel.Cable]float64{}
		for cable := range must(tech.Cables(context.Background(), build(name))) {
			if !cable.Endpoint && cable.Medium == "copper" {
				links[cable]++
			}
		}
		want := 0.0
		for cable, count := range links {
			want += math.Ceil(count * cable.RateGbps / 800)
		}
		if got := countsOf(price(tech, name, 1))["copper cable"]; got != want {
			t.Errorf("%s has %g copper cables, and needs %g", name, got, want)
		}
	}
}

func TestAHalfUsedCopperCableTakesAWholeCage(t *testing.T) {
	// Each of three switches in one rack has two single links, and 8 endpoints in 4 cages.
	const ring = "ring:n=3,p=8"
	if got := countsOf(price(technology("gpu", "switches=[[6, 1, 1]]"), ring, 1)); got["copper cable"] != 3 || got["switch transceiver"] != 0 {
		t.Errorf("with cages to spare: %v", got)
	}
	if got := countsOf(price(technology("gpu", "switches=[[5, 1, 1]]"), ring, 1)); got["copper cable"] != 0 || got["switch transceiver"] != 3 || got["fibre trunk"] != 3 {
		t.Errorf("with one cage for both links: %v", got)
	}
}

func TestAllThatPlugsIntoAFullSwitchFits(t *testing.T) {
	// Each switch has an odd number of NICs, and of links. Its six cages have twelve ports.
	tech := technology("gpu", "switches=[[6, 1, 1]]", "domain=1")
	for _, name := range []string{"complete:n=6,p=7", "complete:n=4,p=9", "clos:radix=12,levels=2,down=7,leaves=12"} {
		got, copper := countsOf(price(tech, name, 1)), 0.0
		if plugs := got["switch transceiver"] + 2*got["copper cable"] + got["endpoint copper cable"]; plugs > 6*got["switch of 6 x 800G cages"] || plugs == 0 {
			t.Errorf("%s has %g plugs: %v", name, plugs, got)
		}
		for cable := range must(tech.Cables(context.Background(), build(name))) {
			if cable.Endpoint && cable.Medium == "copper" {
				copper++
			}
		}
		if copper > 2*got["endpoint copper cable"] || copper+got["NIC transceiver"] != got["400G NIC"] {
			t.Errorf("%s lists %g NICs on copper: %v", name, copper, got)
		}
	}
}

func TestSlowLinksShareATrunkOnlyBetweenTheSamePlaces(t *testing.T) {
	// A trunk holds four links of 100 Gb/s. The ring has 3 pairs of switches, and 24 NICs.
	for _, want := range []struct {
		setting, keys    string
		trunks, shuffles float64
	}{
		{"link_gbps=400", ",planes=4", 3, 2*3 + 24},
		{"link_gbps=100", "", 3, 8}, // 6 ends and 24 NICs, four to a shuffle
		{"link_gbps=800", ",planes=2", 6, 0},
	} {
		got := countsOf(price(technology("gpu", "copper_reach_m=0", want.setting), "ring:n=3,p=8"+want.keys, 1))
		if got["fibre trunk"] != want.trunks || got["fibre shuffle"] != want.shuffles || got["endpoint fibre trunk"] < 24 {
			t.Errorf("%v: got %v", want, got)
		}
	}
	if bill := price(technology("gpu"), "ring:n=3,planes=16", 1); !strings.Contains(bill.Unbuildable, "at most 8 ports") {
		t.Errorf("16 planes: %q", bill.Unbuildable)
	}
}

func TestAServerStandsInOneRack(t *testing.T) {
	// The stock has every length that a rack's width adds, and a rack holds four servers.
	tech := technology("gpu", "copper_reach_m=0", "optical_cables=[[2, 1], [2.7, 1], [3.3, 1], [3.9, 1], [4.5, 1], [500, 1]]")
	for _, name := range []string{"clos:radix=128,levels=2,leaves=2,rail_networks=8", "clos:radix=128,levels=2,down=103,leaves=2,rail_networks=8"} {
		var lengths []float64
		for cable := range must(tech.Cables(context.Background(), build(name))) {
			if cable.Endpoint {
				lengths = append(lengths, cable.LengthM)
			}
		}
		for server := range slices.Chunk(lengths, 8) {
			if slices.Min(server) != slices.Max(server) {
				t.Fatalf("%s: one server's cables are %v m long", name, server)
			}
		}
		if beside := len(slices.DeleteFunc(lengths, func(metres float64) bool { return metres > 2 })); beside == 0 || beside > 2*32 {
			t.Errorf("%s: the two racks with leaves hold %d GPUs", name, beside)
		}
	}
	if bill := price(technology("gpu", "rack_w=5000"), "ring:n=3,p=8", 1); len(bill.Caveats) != 1 {
		t.Errorf("a server past its rack's power has the caveats %q", bill.Caveats)
	}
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

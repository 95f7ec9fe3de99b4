package costmodel_test

import (
	"testing"
)

// TestWorkedExamples prices the manual's examples by hand, with one virtual
// channel and uniform traffic.
func TestWorkedExamples(t *testing.T) {
	for _, want := range []struct {
		technology, topology           string
		wire, longest                  float64
		routers, links, buffers, watts float64
		bits                           int64
		latency, throughput            float64
	}{
		{
			technology: "unit", topology: "mesh:dims=8x8",
			wire: 112, longest: 1,
			routers: 2*112 + 64, links: 112 + 64, bits: 288 * 8 * 64, buffers: 288 * 8 / 64, watts: 288 + 36,
			latency: 5*5.25 + 4 + 6, throughput: 0.5,
		},
		{
			// Eight racks in a row: 7 pairs are neighbours, 15 are 2 to 4 apart, and 6 are further.
			technology: "datacenter", topology: "hyperx:dims=8,p=48",
			wire: 7*3 + 15*5 + 6*7, longest: 7,
			routers: 8 * 5000, links: 7*110 + 15*200 + 6*500 + 384*90,
			bits: 8 * 55 * 1024 * 512, buffers: 230_686_720 * 2e-6, watts: 8*300 + 6*7 + 230_686_720*2e-8,
			latency: ((1+7.0/8)*20 + 2*(7*3+15*5+6*7)/64.0 + 2*2 + 8) * 5.12, throughput: 384.0 / (48 * 48),
		},
		{
			technology: "onchip", topology: "mesh:dims=4x4",
			wire: 24e-3, longest: 1e-3,
			routers: (4*9 + 8*16 + 4*25) * (25.6*25.6 + 5) * 1e-6, links: (48*1 + 32*0.5) * 128 * 0.05e-3,
			bits: 64 * 8 * 128, buffers: 65_536e-6, watts: (64*0.01875+64*0.1)*0.128 + 65_536e-7,
			latency: 3.5*4 + 2.5 + 2 + 4, throughput: 1,
		},
		{
			// 19.7 mm of tiles are two dies wide and one high, so 100 links cross a gap.
			technology: "wafer", topology: "mesh:dims=100x100",
			wire: (19_800*0.197 + 100*0.5) / 1000, longest: 0.697e-3,
			routers: (4*9 + 392*16 + 9604*25) * (6.4*6.4 + 5) * 1e-6, links: (2*3950.6 + 20_000*0.0985) * 32 * 0.05e-3,
			bits: 49_600 * 8 * 32, buffers: 12.6976, watts: (49_600*0.01875+9871.2*0.1)*0.032 + 1.26976,
			latency: 67.66*4 + 66.66 + 2 + 1, throughput: 1.0 / 25,
		},
		{
			technology: "chiplet", topology: "mesh:dims=2x2",
			wire: 32e-3, longest: 8e-3,
			routers: 4 * 9 * (51.2*51.2 + 5) * 1e-6, links: 8*0.85 + (8*8+8*4)*256*0.05e-3,
			bits: 12 * 64 * 256, buffers: 196_608 * 0.3e-6, watts: (12*0.01875+8*0.5)*0.256 + 196_608*3e-8,
			latency: 2*4 + (12 + 2 + 12) + 2 + 2, throughput: 1,
		},
	} {
		t.Run(want.technology, func(t *testing.T) {
			tech := technology(want.technology)
			bill, flow := price(tech, want.topology, 1), carry(tech, want.topology, "uniform")
			if bill.Unbuildable != "" || *bill.BufferBits != want.bits {
				t.Fatalf("unbuildable %q with %d bits, want %d", bill.Unbuildable, *bill.BufferBits, want.bits)
			}
			near(t, "wire", bill.WireLengthM, want.wire)
			near(t, "longest wire", bill.MaxWireM, want.longest)
			near(t, "routers", *bill.CostRouters, want.routers)
			near(t, "links", *bill.CostLinks, want.links)
			near(t, "buffers", *bill.CostBuffers, want.buffers)
			near(t, "cost", *bill.Cost, want.routers+want.links+want.buffers)
			near(t, "power", *bill.PowerW, want.watts)
			near(t, "latency", flow.LatencyNs(), want.latency)
			near(t, "throughput", flow.Throughput(1, tech.BufferFlits()), want.throughput)
		})
	}
}

func TestWireLengthsUnderUnit(t *testing.T) {
	for _, want := range []struct {
		topology, layout string
		wire, longest    float64
	}{
		{"mesh:dims=8x8", "folded", 112, 1},
		{"torus:dims=8x8", "folded", 224, 2},
		{"torus:dims=8x8", "flat", 224, 7},
		{"ring:n=9", "folded", 16, 2},
		{"ring:n=9,directed=true", "flat", 16, 8},
		{"mesh:dims=4x3x2", "folded", 18*1 + 16*1 + 12*4, 4},
		{"mesh:dims=1x8x8", "folded", 112, 1},
		{"hypercube:dim=5", "folded", 16 * (1 + 1 + 2 + 2 + 4), 4},
		{"mesh:dims=1", "folded", 0, 0},
	} {
		bill := price(technology("unit", "layout="+want.layout), want.topology, 1)
		if bill.WireLengthM != want.wire || bill.MaxWireM != want.longest {
			t.Errorf("%v: got %g m, the longest %g m", want, bill.WireLengthM, bill.MaxWireM)
		}
	}
}

func TestLatencyOfEachSwitching(t *testing.T) {
	// A head flit passes 6.25 routers and 7.25 links, and a packet has 4 flits.
	const head = 6.25*4 + 7.25
	for switching, want := range map[string]float64{
		"wormhole": head + 4, "cut-through": head + 4, "store-and-forward": head + 6.25*3 + 4, "circuit": 3*head + 4,
	} {
		near(t, switching, carry(technology("unit", "switching="+switching), "mesh:dims=8x8", "uniform").LatencyNs(), want)
	}
}

func TestBuffersLimitThroughput(t *testing.T) {
	unit := technology("unit")
	mesh := carry(unit, "mesh:dims=8x8", "uniform")
	near(t, "half a round trip of buffer", mesh.Throughput(1, 3), 0.25)
	near(t, "a round trip in two VCs", mesh.Throughput(2, 3), 0.5)
	near(t, "an endpoint's own link", carry(unit, "mesh:dims=1,p=4", "uniform").Throughput(1, 2), 2.0/6)

	// The flat ring of 5 has four links of 1 m and one of 4 m, with round trips of 24 and 84 cycles.
	floor := place(technology("unit", "layout=flat", "link_ns=0", "wire_ns_per_m=10"), build("ring:n=5"))
	load := make([]float64, 10)
	for channel, cycles := range floor.LinkCycles() {
		load[channel] = map[int32]float64{10: 3, 40: 2}[cycles]
	}
	flow := floor.Carry(load, 1, 5)
	near(t, "the long link", flow.Throughput(1, 21), 21.0/84/2)
	near(t, "the busy links", flow.Throughput(1, 84), 1.0/3)
	near(t, "latency", flow.LatencyNs(), (28.0/5+1)*4+(8*3*10+2*2*40)/5+2+4)
}

func TestLongWiresArePipelined(t *testing.T) {
	// The 16 wrap links are 7 mm: four cycles, so three registers in each channel.
	tech := technology("onchip", "layout=flat")
	near(t, "links", *price(tech, "torus:dims=8x8", 2).CostLinks, (2*224+128*0.5)*128*0.05e-3+32*3*128*1e-6)
	near(t, "routers with two VCs", *price(tech, "torus:dims=8x8", 2).CostRouters, 64*25*(25.6*25.6+4*5)*1e-6)
}

func TestSwitchedNetworksByHand(t *testing.T) {
	for _, want := range []struct {
		technology, topology string
		routers, links       float64
	}{
		{"unit", "bus:n=16", 16, 16},
		{"unit", "crossbar:n=16", 16 * 16, 16},
		{"unit", "omega:n=16", 4 * 16, 3*16 + 2*16},
		{"unit", "ring:n=16,directed=true", 2 * 16, 16 + 16},
		{"datacenter", "bus:n=16", 16 * 40, 16 * 90},
		{"datacenter", "crossbar:n=16", 1600, 16 * 90},
		{"datacenter", "omega:n=8", 12 * 1000, (2*8 + 2*8) * 90},
		{"onchip", "bus:n=16", 16 * (25.6*25.6 + 5) * 1e-6, 16 * 6.4e-3},
		{"onchip", "crossbar:n=16", 256 * (25.6*25.6 + 5) * 1e-6, 32 * 2 * 6.4e-3},
		{"chiplet", "crossbar:n=4", 16 * (51.2*51.2 + 5) * 1e-6, 6*0.85 + 8*8*12.8e-3},
	} {
		bill := price(technology(want.technology), want.topology, 1)
		near(t, want.technology+" "+want.topology+" routers", *bill.CostRouters, want.routers)
		near(t, want.technology+" "+want.topology+" links", *bill.CostLinks, want.links)
	}
}

package costmodel_test

import (
	"fmt"
	"strings"
	"testing"
)

// These tests hold the model to what the field knows.

func TestOnAWaferTheTorusPaysForASecondVCAndLongerWires(t *testing.T) {
	wafer, torus := technology("wafer"), build("torus:dims=949x949")
	mesh := price(wafer, "mesh:dims=949x949", 1)
	folded := priceOf(wafer, torus, 2, wafer.BufferFlits())
	flat := priceOf(technology("wafer", "layout=flat"), torus, 2, wafer.BufferFlits())
	if mesh.Unbuildable != "" || folded.Unbuildable != "" || !strings.Contains(flat.Unbuildable, "past the reach of 5 mm") {
		t.Errorf("only the flat torus should be past the reach: %q, %q, %q", mesh.Unbuildable, folded.Unbuildable, flat.Unbuildable)
	}
	rising(t, "longest wires", mesh.MaxWireM, folded.MaxWireM, flat.MaxWireM)
	rising(t, "wire", 1.99*mesh.WireLengthM, folded.WireLengthM, 2.01*mesh.WireLengthM)
	rising(t, "buffers", 2**mesh.CostBuffers, *folded.CostBuffers)
	rising(t, "links", *mesh.CostLinks, *folded.CostLinks, *flat.CostLinks)
	rising(t, "costs", *mesh.Cost, *folded.Cost, *flat.Cost)
}

func TestARingIsCheapestWhenSmallAndLosesWhenLarge(t *testing.T) {
	for _, name := range []string{"unit", "onchip", "chiplet"} {
		tech := technology(name)
		// A ring needs two VCs, and a mesh one.
		figures := func(topology string, vcs int) (cost, costOfThroughput, latency float64) {
			cost, flow := *price(tech, topology, vcs).Cost, carry(tech, topology, "uniform")
			return cost, cost / flow.Throughput(vcs, tech.BufferFlits()), flow.LatencyNs()
		}
		for _, side := range [][2]int{{4, 2}, {4, 4}, {8, 8}, {16, 16}, {32, 32}} {
			n := side[0] * side[1]
			ring, ringRate, ringLatency := figures(fmt.Sprintf("ring:n=%d", n), 2)
			mesh, meshRate, meshLatency := figures(fmt.Sprintf("mesh:dims=%dx%d", side[0], side[1]), 1)
			t.Logf("%s, %d: ring %.4g, %.4g, %.4g; mesh %.4g, %.4g, %.4g", name, n, ring, ringRate, ringLatency, mesh, meshRate, meshLatency)
			if n <= 16 {
				rising(t, fmt.Sprint(name, ": costs of ring and mesh at ", n), ring, mesh)
			} else {
				rising(t, fmt.Sprint(name, ": costs of throughput of mesh and ring at ", n), meshRate, ringRate)
				rising(t, fmt.Sprint(name, ": latencies of mesh and ring at ", n), meshLatency, ringLatency)
			}
		}
	}
}

func TestOmegaLiesBetweenBusAndCrossbar(t *testing.T) {
	for _, name := range []string{"unit", "onchip"} {
		tech := technology(name)
		var costs, worst []float64
		for _, topology := range []string{"bus:n=1024", "omega:n=1024", "crossbar:n=1024"} {
			costs = append(costs, *price(tech, topology, 1).Cost)
			worst = append(worst, carry(tech, topology, "permutation").Throughput(1, 64))
		}
		t.Log(name, costs, worst)
		rising(t, name+": costs", costs...)
		rising(t, name+": throughputs", worst...)
	}
}

func TestADragonflyCostsLessThanAClos(t *testing.T) {
	room := technology("datacenter")
	for dragonfly, clos := range map[string]string{
		"dragonfly:a=32,h=16,p=16,groups=128": "clos:radix=64,levels=3",
		"dragonfly:a=16,h=8,p=8,groups=64":    "clos:radix=32,levels=3",
		"dragonfly:a=16,h=8,p=8":              "clos:radix=40,levels=3",
	} {
		// A dragonfly needs three VCs for Valiant's routing, and a Clos one.
		costs := []float64{*price(room, dragonfly, 3).CostPerEndpoint, *price(room, clos, 1).CostPerEndpoint}
		t.Log(dragonfly, clos, costs)
		rising(t, "costs for an endpoint of "+dragonfly+" and "+clos, costs...)
	}
}

func TestAMachineRoomHoldsAMillionEndpoints(t *testing.T) {
	room := technology("datacenter")
	for _, name := range []string{
		"dragonfly:a=44,h=22,p=24", "clos:radix=64,levels=4,leaves=32768", "megafly:s=32,h=32,p=32",
		"hyperx:dims=16x16x16x16,p=16", "torus:dims=100x100x100",
	} {
		network := build(name)
		floor := place(room, network)
		bill := priceOf(room, network, 1, room.BufferFlits())
		t.Log(name, bill.MaxWireM, *bill.CostPerEndpoint, *bill.CablesCopper, *bill.CablesOptical)
		if network.Endpoints() < 1e6 || bill.Unbuildable != "" {
			t.Errorf("%s has %d endpoints: %s", name, network.Endpoints(), bill.Unbuildable)
		}
		// One VC of the usual depth keeps even the longest cable full.
		load := make([]float64, len(floor.LinkCycles()))
		for channel := range load {
			load[channel] = 1
		}
		near(t, name+" throughput", floor.Carry(load, 1, 1).Throughput(1, room.BufferFlits()), 1)
	}
}

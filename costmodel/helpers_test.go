package costmodel_test

import (
	"context"
	"math"
	"strings"
	"testing"

	"toposweep/costmodel"
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/timing"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
	"toposweep/topology"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// technology loads one with settings, each KEY=VALUE.
func technology(name string, settings ...string) costmodel.Technology {
	tech := must(costmodel.Load("", name))
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		tech = must(tech.With(key, value))
	}
	return tech
}

func build(name string) topology.Network { return must(must(topology.Parse(name)).Build()) }

// price is the bill with the technology's own buffers.
func price(tech costmodel.Technology, name string, vcs int) costmodel.Bill {
	return priceOf(tech, build(name), vcs, tech.BufferFlits())
}

func priceOf(tech costmodel.Technology, network topology.Network, vcs, bufferFlits int) costmodel.Bill {
	return must(tech.Price(context.Background(), network, vcs, bufferFlits))
}

func place(tech costmodel.Technology, network topology.Network) *timing.Wires {
	return must(timing.Of(tech).Place(work.Alone(work.Normal), graph.Of(network)))
}

// carry sends a pattern by the network's usual routing.
func carry(tech costmodel.Technology, name, pattern string) timing.Flow {
	shape := must(topology.Parse(name))
	network := must(shape.Build())
	b, g := work.Alone(work.Normal), graph.Of(network)
	route := must(routing.Usual(graph.BlueprintOf(shape)).New(b, g))
	load := must(traffic.Measure(b, g, route, must(demand.Parse("", pattern))))
	return place(tech, network).Carry(load.Channel, load.Endpoint, load.Offered)
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9*math.Abs(want)) {
		t.Errorf("%s = %.12g, want %.12g", what, got, want)
	}
}

func rising(t *testing.T, what string, values ...float64) {
	t.Helper()
	for i := 1; i < len(values); i++ {
		if !(values[i-1] < values[i]) {
			t.Errorf("%s should rise, and are %v", what, values)
			return
		}
	}
}

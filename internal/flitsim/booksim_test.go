package flitsim

import (
	"math"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/reference"
	"toposweep/internal/routing"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
	"toposweep/topology"
)

var alone = work.Alone(work.Normal)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// design has the router of the unit technology: 4 cycles, packets of 4 flits and buffers of 8.
func design(name, routingName, pattern string, vcs int) Config {
	g := graph.Of(must(must(topology.Parse(name)).Build()))
	return designOn(g, routingName, pattern, vcs)
}

func designOn(g *graph.Graph, routingName, pattern string, vcs int) Config {
	return Config{
		Graph: g, Routing: must(must(routing.Parse("", routingName)).New(alone, g)), Pattern: must(traffic.Parse("", pattern)),
		VCs: vcs, BufferFlits: 8, PacketFlits: 4, Switching: Wormhole, RouterCycles: 4, EndpointCycles: 1,
	}
}

func TestAgreesWithBookSim(t *testing.T) {
	rows := reference.Rows(t, "booksim")
	var meanError, worstError, worstLatency float64
	for _, row := range rows {
		c := design(row["topology"], row["routing"], row["traffic"], int(row.Number(t, "vcs")))
		c.BufferFlits, c.PacketFlits = int(row.Number(t, "buffer_flits")), int(row.Number(t, "packet_flits"))
		limit := must(Saturation(alone, c))
		latency := math.Abs(limit.Latency/row.Number(t, "low_load_latency") - 1)
		load := math.Abs(limit.Load/row.Number(t, "saturation") - 1)
		if latency > 0.03 || load > 0.10 {
			t.Errorf("%v: latency %.1f, saturation %.3f", row, limit.Latency, limit.Load)
		}
		meanError += load / float64(len(rows))
		worstError, worstLatency = max(worstError, load), max(worstLatency, latency)
	}
	t.Logf("saturation is off by %.1f%% on average and %.1f%% at most, latency by %.1f%% at most", 100*meanError, 100*worstError, 100*worstLatency)
	if meanError > 0.05 {
		t.Error("saturation is off by more than 5% on average")
	}
}

package flitsim

import (
	"math"
	"testing"

	"toposweep/internal/reference"
)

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

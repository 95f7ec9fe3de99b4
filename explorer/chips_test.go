package explorer

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"toposweep/topology"
)

func rowOnChip(t *testing.T, name string, d Design) Result {
	t.Helper()
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	d.Shape, d.Technology, d.Stress = shape, "onchip", []string{}
	evaluation, err := Evaluate(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	return evaluation.Result
}

func hasFigure(got *float64, want, share float64) bool {
	return got != nil && math.Abs(*got/want-1) <= share
}

func TestMemoryTrafficFollowsFormulas(t *testing.T) {
	// All 8 endpoints of a line send to one end, and as much comes back: 7 flows on the last link, and 9 on the controller's own.
	line := rowOnChip(t, "line:n=8", Design{Traffic: "memory:at=corners,count=1,share=1"})
	if !hasFigure(line.MaxChannelLoad, 7, 1e-9) || !hasFigure(line.Throughput, 1.0/9, 1e-9) || !hasFigure(line.MeanHops, 4, 1e-9) {
		t.Errorf("got %s", asJSON(line))
	}
	// Each of 4 controllers sends 16/4 replies of 4 flits, and one request, for every 5 flits that an endpoint causes.
	replied := rowOnChip(t, "crossbar:n=16", Design{Traffic: "memory:at=corners,share=1", Protocol: "request-reply", BufferFlits: 16})
	if !hasFigure(replied.Throughput, 5.0/17, 1e-9) || !hasFigure(replied.TransactionsPerUs, 1000.0/17, 1e-9) {
		t.Errorf("got %s", asJSON(replied))
	}
}

func TestASweepPlacesControllersOnEachVariantsFloor(t *testing.T) {
	const traffic = "memory:at=corners"
	rows := rowsOf(t, `topologies = "torus:dims=6x6"
technologies = "onchip"
routings = "dor"
vcs = 2
stress = []
traffic = "`+traffic+`"
vary.layout = ["folded", "flat"]
simulate.margin = 1`, nil, Options{})
	if len(rows) != 2 || *rows[0].MaxChannelLoad == *rows[1].MaxChannelLoad {
		t.Fatalf("the layouts should differ in load: %v", rows)
	}
	for _, row := range rows {
		alone := rowOnChip(t, row.Topology, Design{Traffic: traffic, Settings: map[string]string{"layout": strings.TrimPrefix(*row.Settings, "layout=")}})
		if *row.MaxChannelLoad != *alone.MaxChannelLoad || !hasFigure(row.SimLatencyNs, *row.LatencyNs, 0.03) {
			t.Errorf("got %s\nalone %s", asJSON(row), asJSON(alone))
		}
	}
}

func TestAMatrixWithAUnitSaysWhetherItFits(t *testing.T) {
	// Links carry 128 Gb/s, and with one flit of buffer a sixth of that.
	for _, c := range []struct {
		flows       string
		bufferFlits int
		headroom    float64
		link        string
	}{
		{"gbps\n0,3,40\n1,2,24\n", 0, 2, "1 -> 2"},
		{"gbps\n0,3,100\n1,2,60\n", 0, 0.8, "1 -> 2"},
		{"GB/s\n0,3,8\n1,2,8\n", 0, 1, "1 -> 2"},
		{"gbps\n0,3,40\n1,2,24\n", 1, 1.0 / 3, "1 -> 2"},
		{"gbps\n1,0,128\n1,2,128\n", 0, 0.5, "endpoint 1 -> 1"},
		{"Mb/s\n0,1,16000\n2,1,16000\n", 0, 4, "1 -> endpoint 1"},
	} {
		path := filepath.Join(t.TempDir(), "flows.csv")
		if err := os.WriteFile(path, []byte("source,destination,"+c.flows), 0o600); err != nil {
			t.Fatal(err)
		}
		row := rowOnChip(t, "mesh:dims=4x4", Design{Traffic: "matrix:" + path, BufferFlits: c.bufferFlits})
		if !hasFigure(row.Headroom, c.headroom, 1e-9) || *row.Fits != (c.headroom >= 1) || *row.TightestLink != c.link {
			t.Errorf("%+v: got %s", c, asJSON(row))
		}
	}
}

func TestOnlyARoutingWithAChoiceIsAdaptive(t *testing.T) {
	for design, want := range map[[2]string]bool{
		{"mesh:dims=4x4", "dor"}: false, {"mesh:dims=4x4", "o1turn"}: false, {"mesh:dims=4x4", "valiant"}: false,
		{"mesh:dims=4x4", "duato"}: true, {"mesh:dims=4x4", "ugal"}: true, {"benes:n=8", "minimal"}: true,
		{"omega:n=8", "minimal"}: false, {"tree:levels=3", "minimal"}: false, {"ring:n=4,directed=true", "minimal"}: false,
	} {
		row := rowOnChip(t, design[0], Design{Routing: design[1], Only: []string{"load"}})
		if *row.Adaptive != want || strings.Contains(orZero(row.Notes), "no ceiling") != want {
			t.Errorf("%v: got %s", design, asJSON(row))
		}
	}
}

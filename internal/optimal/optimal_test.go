package optimal

import (
	"math"
	"strings"
	"testing"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/reference"
	"toposweep/internal/work"
	"toposweep/topology"
)

func network(t *testing.T, name string) *graph.Graph {
	t.Helper()
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	built, err := shape.Build()
	if err != nil {
		t.Fatal(err)
	}
	return graph.Of(built)
}

func measure(t *testing.T, b work.Budget, g *graph.Graph, pattern string) (Bounds, error) {
	t.Helper()
	parsed, err := demand.Parse("", pattern)
	if err != nil {
		t.Fatal(err)
	}
	traffic, err := parsed.On(b, g)
	if err != nil {
		t.Fatal(err)
	}
	return Measure(b, g, traffic)
}

func expectAround(t *testing.T, g *graph.Graph, name, pattern string, want, slack float64) {
	t.Helper()
	got, err := measure(t, work.Alone(work.Normal), g, pattern)
	if err != nil || got.Lower > want+slack || got.Upper < want-slack || got.Gap() > 1.001*tolerance {
		t.Errorf("%s under %s: got %+v, %v; want close bounds around %g", name, pattern, got, err, want)
	}
}

func TestBoundsEncloseTheLinearProgram(t *testing.T) {
	const printed = 5e-7
	for _, row := range reference.Rows(t, "optimal") {
		name := row["topology"]
		expectAround(t, network(t, name), name, row["traffic"], row.Number(t, "max_channel_load"), printed)
	}
}

func TestBoundsEncloseFormulas(t *testing.T) {
	for _, c := range []struct {
		name, pattern string
		want          float64
	}{
		{"mesh:dims=20x20", "uniform", 20.0 / 4},
		{"torus:dims=60x60", "uniform", 60.0 / 8},
		{"complete:n=9", "shift", 2.0 / 9}, // 2/9 goes direct, and 1/9 on each of 7 detours
		{"complete:n=16", "shift", 2.0 / 16},
		// A leaf's endpoints all send over its uplinks, of which one is dead in the last case.
		{"clos:radix=16,levels=2", "shift", 1},
		{"clos:radix=32,levels=2", "shift", 1},
		{"clos:radix=16,levels=2,fail=0.01", "shift", 8.0 / 7},
		{"omega:n=16", "uniform", 1},
		{"crossbar:n=8", "uniform", 0},
	} {
		expectAround(t, network(t, c.name), c.name, c.pattern, c.want, 0)
	}
}

func TestSymmetryChangesNothingButTheWork(t *testing.T) {
	for _, name := range []string{"mesh:dims=5x4", "dragonfly:a=3,h=2,p=2", "hyperx:dims=3x4", "clos:radix=4,levels=3", "torus:dims=5x3"} {
		for _, pattern := range []string{"uniform", "local:share=0.5"} {
			plain := network(t, name)
			plain.Symmetries = nil
			want, err := measure(t, work.Alone(work.Normal), plain, pattern)
			if err != nil {
				t.Fatal(err)
			}
			expectAround(t, network(t, name), name, pattern, (want.Lower+want.Upper)/2, (want.Upper-want.Lower)/2)
		}
	}
}

func TestAFalseSymmetryIsNotUsed(t *testing.T) {
	line := network(t, "line:n=8")
	line.Symmetries = []graph.Symmetry{{Map: func(r int32) int32 { return (r + 1) % 8 }}, {Map: func(int32) int32 { return 0 }}}
	expectAround(t, line, "line:n=8", "uniform", 2, 0)
}

func TestBundlesAgreeWithTheCut(t *testing.T) {
	// Without symmetry, 324 x 324 pairs are too many to be commodities. Half of them cross 18 links each way.
	mesh := network(t, "mesh:dims=18x18")
	mesh.Symmetries = nil
	expectAround(t, mesh, "mesh:dims=18x18", "uniform", 18.0/4, 0)
}

func TestWorkersChangeNothing(t *testing.T) {
	g := network(t, "jellyfish:n=40,degree=4")
	alone, _ := measure(t, work.Alone(work.Quick), g, "permutation")
	shared := work.Alone(work.Quick)
	shared.Cores = work.NewCores(3)
	if got, err := measure(t, shared, g, "permutation"); err != nil || got != alone || math.IsInf(got.Upper, 0) {
		t.Errorf("got %+v, %v with four cores, and %+v with one", got, err, alone)
	}
}

func TestDeclines(t *testing.T) {
	apart := graph.New(4, graph.Traits{}, graph.Links([][2]int32{{0, 1}, {2, 3}})).Attach(func(int32) int { return 1 })
	for want, g := range map[string]*graph.Graph{"no path from router 2 to router 0": apart, "the effort allows": network(t, "jellyfish:n=2000,degree=4")} {
		if _, err := measure(t, work.Alone(work.Quick), g, "uniform"); !work.IsDeclined(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
}

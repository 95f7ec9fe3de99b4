package structure

import (
	"strconv"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/reference"
	"toposweep/topology"
)

func build(t *testing.T, name string) *graph.Graph {
	t.Helper()
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	g, err := graph.BlueprintOf(shape).Build()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestReferenceSymmetryWithAndWithoutTraits(t *testing.T) {
	for _, row := range reference.Rows(t, "networks") {
		t.Run(row["topology"], func(t *testing.T) {
			family := build(t, row["topology"])
			for _, g := range []*graph.Graph{family, graphtest.Bare(family)} {
				got := measure(t, g)
				if !got.Connected || got.Symmetric == nil || strconv.FormatBool(*got.Symmetric) != row["symmetric"] {
					t.Errorf("with %d symmetries: not connected, or symmetric is not %s %v", len(g.Symmetries), row["symmetric"], got.Notes)
				}
			}
		})
	}
}

func TestFamiliesWeakPointsAgainstRemoval(t *testing.T) {
	for _, name := range []string{
		"bus:n=4", "crossbar:n=4", "omega:n=4", "omega:n=16", "omega:n=27,k=3", "multicube:n=16", "benes:n=4", "benes:n=16",
		"omega:n=16,fail=0.1", "benes:n=16,fail=0.2", "benes:n=16,fail_routers=0.1", "ring:n=2,directed=true", "ring:n=9,directed=true,fail=0.2",
		"fattree:levels=4", "multiring:rings=3,n=4", "star:n=2", "line:n=1,p=3", "clos:radix=4,levels=3,down=3", "mesh:dims=5x5,fail=0.4",
	} {
		checkWeakPoints(t, name, build(t, name))
	}
}

func TestLargeMultistageNetworks(t *testing.T) {
	// Omega has one path for each pair, so every link and every inner switch is a weak point. Benes has none.
	const n, stages = 1 << 15, 15
	for name, want := range map[string]weakPoints{
		"omega:n=32768": {true, n * (stages - 1), n / 2 * (stages - 2)},
		"benes:n=32768": {true, 0, 0},
	} {
		got := measure(t, build(t, name))
		if got.Bridges == nil || (weakPoints{got.Connected, *got.Bridges, *got.CutRouters}) != want {
			t.Errorf("%s: not %+v %v", name, want, got.Notes)
		}
	}
}

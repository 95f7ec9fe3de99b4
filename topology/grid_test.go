package topology

import (
	"slices"
	"testing"

	"toposweep/internal/graph"
)

func TestAGridsProductHasTheRowsOfItsLinks(t *testing.T) {
	for _, name := range []string{
		"mesh:dims=1", "mesh:dims=4x1x3", "torus:dims=5x2x3", "ring:n=5,directed=true", "ring:n=7", "hypercube:dim=6", "hyperx:dims=3x5x2,trunk=2x1x3",
	} {
		bp, got := build(t, name)
		want := graph.New(got.Routers(), bp.Traits, grid(bp.Grid.Axes).wire)
		if !slices.Equal(got.Offsets, want.Offsets) || !slices.Equal(got.Targets, want.Targets) {
			t.Errorf("%s: the rows are %v, not %v", name, got.Targets, want.Targets)
		}
	}
}

package routing

import (
	"slices"
	"testing"

	"toposweep/internal/graph"
)

func TestDealSharesOutVCs(t *testing.T) {
	g := graph.New(4, graph.Traits{Grid: &graph.Grid{Axes: []graph.Axis{{Size: 4, Kind: graph.Ring, Trunk: 1}}}},
		graph.Links([][2]int32{{0, 1}, {1, 2}, {2, 3}, {3, 0}})).Attach(func(int32) int { return 1 })
	for _, c := range []struct {
		spec        Spec
		minVCs, vcs int
		want        [][2]int32
	}{
		{dorSpec, 2, 1, [][2]int32{{0, 1}, {0, 1}}},
		{dorSpec, 2, 5, [][2]int32{{0, 3}, {3, 5}}},
		{dorSpec, 1, 4, [][2]int32{{0, 4}, {0, 4}}},
		{dorSpec, 0, 4, [][2]int32{{0, 2}, {2, 4}}},
		{minimalSpec, 4, 2, [][2]int32{{0, 1}, {1, 2}, {1, 2}, {1, 2}}},
		{minimalSpec, 3, 8, [][2]int32{{0, 3}, {3, 6}, {6, 8}, {6, 8}}},
		{duatoSpec, 3, 1, [][2]int32{{0, 1}, {0, 1}, {0, 1}}},
		{duatoSpec, 3, 2, [][2]int32{{0, 1}, {0, 1}, {1, 2}}},
		{duatoSpec, 3, 6, [][2]int32{{0, 1}, {1, 2}, {2, 6}}},
	} {
		r, err := c.spec.build(g, site{})
		if err != nil {
			t.Fatal(err)
		}
		var got [][2]int32
		for class := range c.want {
			first, end := Deal(r, c.minVCs, c.vcs).VCs(int32(class))
			got = append(got, [2]int32{first, end})
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s with %d VCs where %d are needed: %v, want %v", c.spec.name, c.vcs, c.minVCs, got, c.want)
		}
	}
}

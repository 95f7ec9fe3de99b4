package bisection

import (
	"cmp"
	"slices"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/work"
)

// halveCells sorts cells into the order of a floor that is halved along x and y in turn.
func halveCells(cells [][2]int, axis int) {
	if len(cells) > 1 {
		slices.SortFunc(cells, func(a, b [2]int) int { return cmp.Or(a[axis]-b[axis], a[1-axis]-b[1-axis]) })
		halveCells(cells[:len(cells)/2], 1-axis)
		halveCells(cells[len(cells)/2:], 1-axis)
	}
}

// meanWire lays g out on a square floor in its Order.
func meanWire(t *testing.T, g *graph.Graph) float64 {
	t.Helper()
	order, err := Order(work.Alone(work.Normal), g)
	if err != nil {
		t.Fatal(err)
	}
	side := 1
	for side*side < len(order) {
		side++
	}
	cells, at := make([][2]int, len(order)), make([][2]int, len(order))
	for i := range cells {
		cells[i] = [2]int{i % side, i / side}
	}
	halveCells(cells, 0)
	for i, r := range order {
		at[r] = cells[i]
	}
	length, links := 0, 0
	g.EachLink(func(_, a, b int32) {
		dx, dy := at[a][0]-at[b][0], at[a][1]-at[b][1]
		length, links = length+max(dx, -dx)+max(dy, -dy), links+1
	})
	return float64(length) / float64(links)
}

func TestOrderIsAPermutationThatNoSeedChanges(t *testing.T) {
	for seed := range uint64(150) {
		g, b := awkward(seed, 300), work.Alone(work.Normal)
		order, err := Order(b, g)
		b.Seed, b.Cores = 7, work.NewCores(3)
		if again, _ := Order(b, graphtest.Bare(g)); err != nil || !slices.Equal(order, again) || len(order) != g.Routers() {
			t.Fatalf("seed %d: two orders differ (%v)", seed, err)
		}
		slices.Sort(order)
		for i, r := range order {
			if int(r) != i {
				t.Fatalf("seed %d: router %d is missing", seed, i)
			}
		}
	}
}

func TestOrderKeepsAMeshsWiresShort(t *testing.T) {
	// The best possible mean is 1, and a random order gives two thirds of the side.
	for name, limit := range map[string]float64{
		"mesh:dims=8x8": 1.2, "mesh:dims=32x32": 1.3, "mesh:dims=64x64": 1.4, "mesh:dims=31x31": 1.9, "line:n=256": 1.4,
	} {
		if mean := meanWire(t, graphtest.Anonymous(build(t, name))); mean > limit {
			t.Errorf("%s: the mean wire is %.2f cells long", name, mean)
		}
	}
}

package topology

import (
	"math/bits"
	"slices"
	"testing"

	"toposweep/internal/graph"
)

// cutWidth counts the links between two sides, one-way links in the weaker direction.
func cutWidth(g *graph.Graph, side []bool) int64 {
	var out, in int64
	for a := range int32(g.Routers()) {
		for _, b := range g.Neighbours(a) {
			if side[a] && !side[b] {
				out++
			} else if side[b] && !side[a] {
				in++
			}
		}
	}
	return min(out, in)
}

// naturalWidth is the narrowest of the declared cuts.
func naturalWidth(g *graph.Graph) int64 {
	narrowest, fullest := int64(g.Channels()), int(slices.Max(g.Senders))
	for _, rank := range g.Cuts {
		// Ranks and router numbers both fit their share of one sorting key.
		order := make([]int64, g.Routers())
		for r := range order {
			order[r] = rank(int32(r))<<24 + int64(r)
		}
		slices.Sort(order)
		side := make([]bool, g.Routers())
		for taken := 0; g.Endpoints()-2*taken > fullest; order = order[1:] {
			r := order[0] & (1<<24 - 1)
			side[r], taken = true, taken+int(g.Senders[r])
		}
		narrowest = min(narrowest, cutWidth(g, side))
	}
	return narrowest
}

// exhaustiveWidth tries every split, in Gray code order.
func exhaustiveWidth(g *graph.Graph) int64 {
	side, taken, narrowest := make([]bool, g.Routers()), 0, int64(g.Channels())
	fullest := int(slices.Max(g.Senders))
	for step := uint(1); ; step++ {
		if gap := 2*taken - g.Endpoints(); max(gap, -gap) <= fullest {
			narrowest = min(narrowest, cutWidth(g, side))
		}
		r := bits.TrailingZeros(step)
		if r == g.Routers()-1 {
			return narrowest
		}
		if side[r] = !side[r]; side[r] {
			taken += int(g.Senders[r])
		} else {
			taken -= int(g.Senders[r])
		}
	}
}

func checkBisection(t *testing.T, g *graph.Graph) {
	natural := naturalWidth(g)
	if g.Bisection == nil || g.Bisection.Convention {
		return
	}
	if natural != g.Bisection.Links {
		t.Errorf("the bisection is declared as %d, but the natural cuts have %d links", g.Bisection.Links, natural)
	}
	if g.Routers() <= 16 {
		if want := exhaustiveWidth(g); want != g.Bisection.Links {
			t.Errorf("the bisection is declared as %d, but is %d", g.Bisection.Links, want)
		}
	}
}

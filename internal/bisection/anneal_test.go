package bisection

import (
	"math"
	"math/rand/v2"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/work"
)

func TestAnnealingCutsAnExpanderBetterThanCoarseningDoes(t *testing.T) {
	for _, name := range []string{"jellyfish:n=4096,degree=16", "jellyfish:n=1201,degree=56", "xpander:degree=24,lift=120"} {
		g := build(t, name)
		found, err := Measure(work.Alone(work.Normal), g, nil)
		if err != nil {
			t.Fatal(err)
		}
		side, count := make([]uint8, g.Routers()), 0
		for r, own := range found.Side {
			if own {
				side[r] = 1
				count++
			}
		}
		if excess := 2*count - g.Routers(); excess < -1 || excess > 1 || width(g, side) != found.Upper {
			t.Errorf("%s: a cut of %d links with %d routers on one side is given as %d", name, width(g, side), count, found.Upper)
		}
		p := partitioner{ctx: t.Context()}
		coarsened, _ := p.split(*finestLevel(g), balanced(g.Senders), careful, rand.New(rand.NewPCG(1, 1)))
		if found.Upper > width(g, coarsened) {
			t.Errorf("%s: annealing cuts %d links, and coarsening %d", name, found.Upper, width(g, coarsened))
		}
	}
}

func TestANetworkWithClustersDoesNotSeemRandom(t *testing.T) {
	for name, want := range map[string]bool{
		"jellyfish:n=4096,degree=16": true, "jellyfish:n=8192,degree=6": true,
		"hypercube:dim=12": false, "torus:dims=20x20x20": false, "dragonfly:a=16,h=8,p=8": false, "slimfly:q=31": false,
	} {
		g, p := graphtest.Anonymous(build(t, name)), partitioner{ctx: t.Context()}
		l := finestLevel(g)
		if got := seemsRandom(l, p.anneal(l, balanced(g.Senders), careful, rand.New(rand.NewPCG(1, 1)))); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

// A random order gives two thirds of the side.
func TestOrderShortensAnExpandersWires(t *testing.T) {
	g := build(t, "jellyfish:n=4096,degree=16")
	if share := meanWire(t, g) / (2 * math.Sqrt(float64(g.Routers())) / 3); share > 0.72 {
		t.Errorf("the mean wire is %.3f of that in a random order", share)
	}
}

// The plain way compares the centres of both ends of every link.
func TestARoutersPullCountsAllItsNeighbours(t *testing.T) {
	for seed := range uint64(20) {
		g, random := undirected(awkward(seed, 200)), rand.New(rand.NewPCG(seed, 1))
		n := g.Routers()
		p := placer{g: g, order: graph.NewPartition(n), at: graph.NewPartition(n), along: [2]bearings{newBearings(g)}}
		centre := p.along[0].centre
		for step := int32(1 << 6); step > 0; step /= 2 {
			p.extract(p.order, 0, 0, 4*step)
			for r, own := range centre {
				var want int32
				for _, next := range g.Neighbours(int32(r)) {
					want += linkCost * min(max(centre[next]-own, -1), 1)
				}
				if p.level.bias[r] != want {
					t.Fatalf("seed %d: router %d is drawn by %d, not %d", seed, r, p.level.bias[r], want)
				}
			}
			for r := range centre {
				centre[r] += step * (2*random.Int32N(2) - 1)
			}
		}
	}
}

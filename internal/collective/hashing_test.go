package collective

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"toposweep/internal/routing"
)

// Flows fall at random on the 32 uplinks of a leaf. The table is the mean of many such draws.
func TestTheFullestOfHashedUplinks(t *testing.T) {
	for flows, want := range map[float64][2]float64{1: {3.5, 5.4}, 4: {2.2, 2.9}, 16: {1.55, 1.9}} {
		for i, links := range []float64{32, 1024} {
			var c collisions
			c.addChannels(Link{}, links, 1, 1.0/32, 1)
			if got, _ := c.fullest(1, int(flows)); !within(0.03, got, want[i]) {
				t.Errorf("%g flows a link, %g links: got %.3f, want %g", flows, links, got, want[i])
			}
		}
		// Sixteen leaves have 1,024 channels, and every hop of a spread ring leaves its leaf.
		const clos = "clos:radix=64,levels=2,leaves=16"
		sprayed := run(fabricOf(clos, "gpu domain=1"), AllGather, large, "ring", "spread")
		hashed := run(fabricOf(clos, fmt.Sprint("gpu domain=1 balancing=ecmp flows=", flows)), AllGather, large, "ring", "spread")
		if got := hashed.Seconds / sprayed.Seconds; !within(0.03, got, want[1]) || hashed.Limit.Kind != BetweenRouters {
			t.Errorf("%g flows: hashing takes %.3f times as long, on %+v; want %g", flows, got, hashed.Limit, want[1])
		}
	}
}

func TestHashingCostsNothingWhereFlowsCannotMeet(t *testing.T) {
	for _, c := range []struct{ design, placement string }{
		{"clos:radix=64,levels=2,leaves=16", "linear"}, // one flow leaves each leaf
		{"torus:dims=5x5,p=2", "random"},               // each flow has one route
	} {
		sprayed := run(fabricOf(c.design, "gpu domain=1"), AllReduce, large, "ring", c.placement)
		if hashed := run(fabricOf(c.design, "gpu domain=1 balancing=ecmp"), AllReduce, large, "ring", c.placement); hashed.Seconds != sprayed.Seconds {
			t.Errorf("%s: got %g s, and %g with spraying", c.design, hashed.Seconds, sprayed.Seconds)
		}
	}
}

// drawFullest walks every flow of a ring along one random route, and returns the mean of the most flows on a link, for each of an endpoint's.
func drawFullest(f *Fabric, endpoints []int32) float64 {
	const trials = 60
	random, g := rand.New(rand.NewPCG(1, 2)), f.g
	counts := make([][]int, trials)
	for trial := range counts {
		counts[trial] = make([]int, g.Channels())
	}
	var goal routing.Goal
	var hops []routing.Hop
	for rank, e := range endpoints {
		destination := g.ReceiveAt[endpoints[(rank+1)%len(endpoints)]]
		f.routing.Aim(&goal, destination)
		for flow := range trials * f.Flows {
			for at := routing.Launch(f.routing, g.SendAt[e], destination, random); !at.Arrived(destination); {
				hops = f.routing.Next(hops[:0], at, &goal)
				weight := 0
				for _, hop := range hops {
					weight += int(hop.Weight)
				}
				chosen := 0
				for draw := random.IntN(weight); draw >= int(hops[chosen].Weight); chosen++ {
					draw -= int(hops[chosen].Weight)
				}
				counts[flow%trials][hops[chosen].Channel]++
				at = hops[chosen].Packet
			}
		}
	}
	sum := 0
	for _, count := range counts {
		sum += max(f.Flows, slices.Max(count))
	}
	return float64(sum) / trials / float64(f.Flows)
}

func TestTheExpectedFullestLinkIsNearThatOfDrawnRoutes(t *testing.T) {
	for _, design := range []string{
		"clos:radix=16,levels=2", "clos:radix=8,levels=3,down=6", "clos:radix=16,levels=3,leaves=48", "dragonfly:p=4,a=8,h=2,groups=5,trunk=4",
		"torus:dims=6x6,p=2 minimal", "jellyfish:n=64,degree=6,p=3", "jellyfish:n=200,degree=12,p=4", "hyperx:dims=4x4,p=4,trunk=2",
	} {
		for _, placement := range []string{"spread", "random"} {
			f := fabricOf(design, "gpu domain=1 balancing=ecmp flows=2")
			outcome := run(f, AllGather, large, "ring", placement)
			got := outcome.Seconds / (large * AllGather.BusFactor(f.g.Endpoints()) / f.endpointRate[0])
			want := drawFullest(f, outcome.Order.Endpoints)
			t.Logf("%s, %s: %.2f against %.2f, %+.0f%%", design, placement, got, want, 100*(got/want-1))
			if !within(0.12, got, want) {
				t.Errorf("%s, %s: got %.2f, and drawn routes give %.2f", design, placement, got, want)
			}
		}
	}
}

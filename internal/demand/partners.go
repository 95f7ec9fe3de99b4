package demand

// These are the patterns in which each endpoint sends to one partner.

import (
	"math/bits"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/perm"
	"toposweep/internal/work"
)

func byPartner(partner func(g *graph.Graph, e int) int) func(work.Budget, *graph.Graph) (*offer, error) {
	return func(_ work.Budget, g *graph.Graph) (*offer, error) {
		partners := make([]int32, g.Endpoints())
		for e := range partners {
			partners[e] = int32(partner(g, e))
		}
		return &offer{partners: partners}, nil
	}
}

func transposed(g *graph.Graph, e int) int {
	half := bits.TrailingZeros(uint(g.Endpoints())) / 2
	return e>>half | e&(1<<half-1)<<half
}

// tornado keeps an endpoint's place on its router.
func tornado(g *graph.Graph, e int) int {
	perRouter := g.Endpoints() / g.Routers()
	rails, networks := max(1, g.Rails), g.RailCount()
	// Rails deal a set's endpoints to its routers in turn, those of all rail networks together.
	rail, inCopy, perCopy := e%networks, e/networks, perRouter/networks
	place, from := inCopy/rails%perCopy, int(g.SendAt[e])
	to, stride := 0, 1
	for _, axis := range g.Grid.Axes {
		to += (from/stride + (axis.Size+1)/2 - 1) % axis.Size * stride
		stride *= axis.Size
	}
	return ((to/rails*perCopy+place)*rails+to%rails)*networks + rail
}

// layPermutation draws one cycle through all endpoints (Sattolo's shuffle), so that none is its own partner.
func layPermutation(b work.Budget, g *graph.Graph) (*offer, error) {
	random := b.Random("permutation", 0)
	partners := make([]int32, g.Endpoints())
	for e := 1; e < len(partners); e++ {
		other := random.IntN(e)
		partners[e], partners[other] = partners[other], int32(e)
	}
	return &offer{partners: partners, shuffled: true}, nil
}

func function(text string) Pattern {
	name := strings.ToLower(strings.Join(strings.Fields(text), " "))
	return Pattern{
		name: name, byPlace: true,
		needs: func(_ graph.Traits, endpoints int) error {
			_, err := perm.Compile(name, endpoints)
			return err
		},
		lay: func(_ work.Budget, g *graph.Graph) (*offer, error) {
			partners, err := perm.Parse(name, g.Endpoints())
			return &offer{partners: partners}, err
		},
	}
}

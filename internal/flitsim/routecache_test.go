package flitsim

import (
	"math/rand/v2"
	"slices"
	"testing"

	"toposweep/internal/routing"
)

// walk takes a packet to its destination by random steps from the cache, and reports whether those were the routing's hops.
func walk(n *network, source, destination int32, random *rand.Rand) bool {
	router := n.Graph.ReceiveAt[destination]
	p := packet{route: routing.Launch(n.Routing, n.Graph.SendAt[source], router, random), destination: destination, target: n.targetOf(destination)}
	p.place = n.routes.place(p.route)
	for !p.route.Arrived(router) {
		var goal routing.Goal
		n.traits.Address(&goal, destination)
		n.Routing.Aim(&goal, p.route.Target(router))
		steps := n.stepsOf(&p)
		if !slices.EqualFunc(steps, n.Routing.Next(nil, p.route, &goal), func(s step, hop routing.Hop) bool { return s.Hop == hop }) {
			return false
		}
		p.take(&steps[random.IntN(len(steps))], none, &n.kinds[0])
	}
	steps := n.stepsOf(&p)
	return len(steps) == 1 && steps[0].Channel == toExit
}

func TestKeptRoutesAreTheRoutings(t *testing.T) {
	designs := []Config{
		design("torus:dims=3x1x4x2,wrap=1x0x1x0", "dor-balanced", "uniform", 2),
		design("torus:dims=6x5", "dor-cut", "uniform", 2),
		design("ring:n=7,directed=true", "dor", "uniform", 2),
		design("mesh:dims=3x2x5", "o1turn", "uniform", 2),
		design("hyperx:dims=3x4,trunk=2x1", "dor", "uniform", 2),
		design("ring:n=150", "minimal", "uniform", 2), // more classes than pages
		asTable(t, design("mesh:dims=3x3,p=2", "duato", "uniform", 2), []int{0, 1}),
	}
	for seed := range uint64(60) {
		c, _ := randomDesign(seed)
		designs = append(designs, c)
	}
	random := rand.New(rand.NewPCG(5, 5))
	for i, c := range designs {
		n := newNetwork(alone, must(newModel(alone, c)), 0.1)
		if i%4 == 3 { // a cache that soon is full
			n.routes.steps = make([]step, maxSteps-200)
		}
		for range 1000 {
			source, destination := random.Int32N(int32(c.Graph.Endpoints())), random.Int32N(int32(c.Graph.Endpoints()))
			if !walk(n, source, destination, random) {
				t.Fatalf("design %d, %s: the steps from %d to %d differ", i, c.Routing.Traits().Name, source, destination)
			}
		}
	}
}

package flitsim

import (
	"fmt"
	"math/rand/v2"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/routing"
	"toposweep/internal/work"
	"toposweep/topology"
)

var alone = work.Alone(work.Normal)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func build(name string) *graph.Graph { return graph.Of(must(must(topology.Parse(name)).Build())) }

// design has the router of the unit technology: 4 cycles, packets of 4 flits and buffers of 8.
func design(name, routingName, pattern string, vcs int) Config {
	return designOn(build(name), routingName, pattern, vcs)
}

func designOn(g *graph.Graph, routingName, pattern string, vcs int) Config {
	return Config{
		Graph: g, Routing: must(must(routing.Parse("", routingName)).New(alone, g)), Pattern: must(demand.Parse("", pattern)),
		VCs: vcs, BufferFlits: 8, PacketFlits: 4, Switching: Wormhole, RouterCycles: 4, EndpointCycles: 1,
	}
}

func pointAt(c Config, load float64) Point { return must(Curve(alone, c, []float64{load}))[0] }

func pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

func randomDelays(g *graph.Graph, random *rand.Rand) []int32 {
	delays := make([]int32, g.Channels())
	for c := range delays {
		delays[c] = 1 + random.Int32N(4)
	}
	return delays
}

// randomDesign draws a small network, a routing that applies to it, and every setting of the router.
func randomDesign(seed uint64) (Config, string) {
	random := rand.New(rand.NewPCG(seed, 2))
	name := pick(random, "random", "random", "mesh:dims=4x4", "mesh:dims=3x2,p=2", "torus:dims=4x5", "torus:dims=7",
		"torus:dims=8", "hypercube:dim=3", "hyperx:dims=3x3", "dragonfly:p=1,a=3,h=1")
	var g *graph.Graph
	if name == "random" {
		g = graphtest.Random(seed, 5+random.IntN(10), random.IntN(8), graphtest.Options{OneWay: random.IntN(2) == 0, Connected: true, Uneven: true})
	} else {
		g = build(name)
	}
	spec := pick(random, routing.All()...)
	for spec.Check(&graph.Blueprint{Traits: g.Traits}) != nil {
		spec = pick(random, routing.All()...)
	}
	c := designOn(g, spec.Name(), pick(random, "uniform", "uniform", "shift", "permutation"), pick(random, 1, 1, 2, 2, 3, 5))
	c.BufferFlits, c.PacketFlits = 1+random.IntN(9), 1+random.IntN(9)
	c.RouterCycles, c.EndpointCycles, c.LinkCycles = 1+random.IntN(6), 1+random.IntN(2), randomDelays(g, random)
	if c.BufferFlits >= c.PacketFlits {
		c.Switching = pick(random, Wormhole, CutThrough, StoreAndForward)
	}
	return c, fmt.Sprintf("seed %d: %s, %s, %d VCs of %d flits, packets of %d, %s",
		seed, name, spec.Name(), c.VCs, c.BufferFlits, c.PacketFlits, c.Switching)
}

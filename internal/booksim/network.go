package booksim

import (
	"math"
	"slices"

	"toposweep/internal/graph"
)

// network is a topology of BookSim's.
type network struct {
	name string
	// size has its further settings, such as k and n.
	size []setting
	// routings has the nearest function for each of our routings. The others get the first.
	routings []function
	// linkCycles is the delay of all of its links between routers, or 0 where they differ. An endpoint's always takes one cycle.
	linkCycles int
	// node gives an endpoint's number there. It is nil where that is the same.
	node func(endpoint int) int
}

type setting struct {
	key   string
	value any
}

// function is one of BookSim's routing functions.
type function struct {
	ours, name string
	// classes is the number of equal parts into which it cuts the VCs, and least the fewest VCs that it takes, if that is more.
	classes, least int
	// ignoresKinds says that it cannot keep requests and replies to their own VCs.
	ignoresKinds bool
	// hasEscape says that a VC may hold only one packet at a time.
	hasEscape bool
	// differs says how it departs from ours, if it does.
	differs string
}

// topologies lists BookSim's own. Each returns nil unless it is this network.
var topologies = []func(*exporter) *network{asMesh, asTorus, asConcentratedMesh, asFlatFly, asFatTree, asButterfly, asDragonfly}

func (x *exporter) setNetwork() error {
	g := x.Simulation.Graph
	var own *network
	for _, as := range topologies {
		if own == nil && g.Mask == nil {
			own = as(x)
		}
	}
	if own == nil {
		var err error
		if own, err = x.asAnynet(); err != nil {
			return err
		}
	}
	x.network = *own
	x.section("The network")
	x.set("topology", own.name)
	for _, s := range own.size {
		x.set(s.key, s.value)
	}
	return nil
}

// cubeOf returns the side and the dimensions of a grid whose axes are all alike, and of one kind. Otherwise they are 0.
func cubeOf(g *graph.Graph, kind graph.AxisKind) (k, n int) {
	if g.Grid == nil || g.Grid.Twisted {
		return 0, 0
	}
	axes := slices.DeleteFunc(slices.Clone(g.Grid.Axes), func(a graph.Axis) bool { return a.Size == 1 })
	if len(axes) == 0 || len(slices.Compact(slices.Clone(axes))) > 1 || axes[0].Kind != kind || axes[0].Trunk > 1 {
		return 0, 0
	}
	return axes[0].Size, len(axes)
}

func concentration(g *graph.Graph) int { return int(slices.Max(g.Receivers)) }

func asMesh(x *exporter) *network {
	k, n := cubeOf(x.Simulation.Graph, graph.Line)
	if n == 0 || concentration(x.Simulation.Graph) != 1 {
		return nil
	}
	return &network{name: "mesh", size: []setting{{"k", k}, {"n", n}}, linkCycles: 1, routings: []function{
		{ours: "dor", name: "dor"},
		{ours: "o1turn", name: "xy_yx", classes: 2},
		{ours: "valiant", name: "valiant", classes: 2},
		{ours: "duato", name: "min_adapt", least: 2, ignoresKinds: true, hasEscape: true, differs: "keeps a packet in the escape VC once it is there, and does not choose by credits, so it may saturate much earlier"},
	}}
}

func asTorus(x *exporter) *network {
	k, n := cubeOf(x.Simulation.Graph, graph.Ring)
	if n == 0 || concentration(x.Simulation.Graph) != 1 {
		return nil
	}
	// BookSim's links take one cycle, or with use_noc_latency two.
	cycles := min(2, int(math.Round(x.meanLinkCycles())))
	return &network{name: "torus", size: []setting{{"k", k}, {"n", n}, {"use_noc_latency", cycles - 1}}, linkCycles: cycles, routings: []function{
		{ours: "dor-balanced", name: "dim_order", classes: 2},
		{ours: "dor", name: "dim_order", classes: 2, differs: "has the same routes, but deals the VCs as dor-balanced does, and so may saturate a sixth later; to compare like with like, export and simulate with --routing dor-balanced"},
	}}
}

func asConcentratedMesh(x *exporter) *network {
	const side = 2
	k, n := cubeOf(x.Simulation.Graph, graph.Line)
	// Its express links, which this routing leaves idle, need an even side.
	if n != 2 || k%2 != 0 || concentration(x.Simulation.Graph) != side*side {
		return nil
	}
	return concentrated("cmesh", k, n, side, function{ours: "dor", name: "dor_no_express"})
}

func asFlatFly(x *exporter) *network {
	k, n := cubeOf(x.Simulation.Graph, graph.Clique)
	perRouter := concentration(x.Simulation.Graph)
	side := int(math.Sqrt(float64(perRouter)))
	if n == 0 || n > 2 || side*side != perRouter {
		return nil
	}
	return concentrated("flatfly", k, n, side, function{ours: "dor", name: "ran_min"})
}

// concentrated is a grid whose routers each serve a square of tiles. BookSim numbers those row by row across the whole die.
func concentrated(name string, k, n, side int, routing function) *network {
	own := &network{name: name, linkCycles: 1, routings: []function{routing}, size: []setting{
		{"k", k}, {"n", n}, {"c", side * side}, {"x", k}, {"y", k}, {"xr", side}, {"yr", side}, {"use_noc_latency", 0},
	}}
	if side > 1 {
		own.node = func(endpoint int) int {
			router, place := endpoint/(side*side), endpoint%(side*side)
			return (router/k*side+place/side)*k*side + router%k*side + place%side
		}
	}
	return own
}

// levelsOf returns n for a network of k^n endpoints and n levels of k^(n-1) routers, and otherwise 0.
func levelsOf(g *graph.Graph) (k, n int) {
	k = concentration(g)
	if k < 2 {
		return 0, 0
	}
	endpoints := 1
	for ; endpoints < g.Endpoints(); endpoints *= k {
		n++
	}
	if endpoints != g.Endpoints() || g.Routers() != n*endpoints/k {
		return 0, 0
	}
	return k, n
}

func asFatTree(x *exporter) *network {
	k, n := levelsOf(x.Simulation.Graph)
	if x.Family != "karytree" || n < 2 {
		return nil
	}
	const differs = "climbs by the less busy of two random ports, and not by the least busy of all"
	return &network{name: "fattree", size: []setting{{"k", k}, {"n", n}}, linkCycles: 1, routings: []function{
		{ours: "minimal", name: "anca", differs: differs},
		{ours: "updown", name: "anca", differs: differs},
	}}
}

// asButterfly stands for the networks with one route for each pair, which differ only in how their endpoints are numbered.
func asButterfly(x *exporter) *network {
	g := x.Simulation.Graph
	k, n := levelsOf(g)
	if g.Stages == nil || n < 2 {
		return nil
	}
	if x.Simulation.Pattern.IsPermutation() {
		x.warn("BookSim's butterfly wires its stages in its own order, so a permutation may meet other conflicts there")
	}
	return &network{name: "fly", size: []setting{{"k", k}, {"n", n}}, linkCycles: 1, routings: []function{{ours: "minimal", name: "dest_tag"}}}
}

func asDragonfly(x *exporter) *network {
	g := x.Simulation.Graph
	p := concentration(g)
	if g.Groups == nil || *g.Groups != (graph.Groups{Count: 2*p*p + 1, Size: 2 * p, Trunk: 1}) || x.hasReplies() {
		return nil
	}
	const globalRoundTrip = 205 // with less buffer, its long links would carry far less than the design's
	if x.Simulation.BufferFlits < globalRoundTrip {
		return nil
	}
	x.warn("BookSim's dragonfly has its own order of global links, and fixed delays: 10 cycles within a group, 100 between groups and 1 to an endpoint")
	return &network{name: "dragonflynew", size: []setting{{"k", p}, {"n", 1}}, routings: []function{
		{ours: "lgl", name: "min", least: 2, differs: "uses only two VCs"},
	}}
}

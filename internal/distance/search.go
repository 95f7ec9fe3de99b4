package distance

import (
	"cmp"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// network is a graph with what one search from an endpoint has shown of it.
type network struct {
	g     *graph.Graph
	probe *survey
	// widths counts the routers at each level of the probe.
	widths []int32
	// bipartite says that every link joins an even level of the probe to an odd one.
	bipartite bool
	// ownReceivers lists, for each router, where the endpoints that send on it
	// receive. It is nil unless the network has sides: some endpoint's two routers differ.
	ownReceivers map[int32][]int32
}

func newNetwork(g *graph.Graph) *network {
	n := &network{g: g, probe: newSurvey(g).from(g, g.SendAt[0])}
	if !slices.Equal(g.SendAt, g.ReceiveAt) {
		n.ownReceivers = map[int32][]int32{}
		for e, r := range g.SendAt {
			n.ownReceivers[r] = append(n.ownReceivers[r], g.ReceiveAt[e])
		}
	}
	return n
}

// study fills in what only a search from many sources needs.
func (n *network) study() *network {
	n.widths = n.probe.widths()
	n.bipartite = n.isReversible() && !n.hasOddCycle()
	return n
}

// isReversible reports whether every pair's distance is the same both ways.
func (n *network) isReversible() bool { return !n.g.OneWay && n.ownReceivers == nil }

func (n *network) hasOddCycle() bool {
	levels := n.probe.distances
	for r, level := range levels {
		if level >= 0 && slices.ContainsFunc(n.g.Neighbours(int32(r)), func(next int32) bool { return levels[next] == level }) {
			return true
		}
	}
	return false
}

// isParted reports whether a few searches find two endpoints without a path.
// That settles the matter, unless the network has sides.
func (n *network) isParted() bool {
	g := n.g
	misses := func(s *survey, endpoint int, others []int32) bool {
		if len(s.reached) == g.Routers() {
			return false
		}
		unreached := func(r int32) bool { return s.distances[r] < 0 }
		return slices.ContainsFunc(others[:endpoint], unreached) || slices.ContainsFunc(others[endpoint+1:], unreached)
	}
	if misses(n.probe, 0, g.ReceiveAt) {
		return true
	}
	if n.isReversible() {
		return false
	}
	s := newSurvey(g)
	if misses(s.from(g.Backward(), g.ReceiveAt[0]), 0, g.SendAt) {
		return true
	}
	const furtherProbes = 6
	for i := 1; i <= furtherProbes && n.ownReceivers != nil; i++ {
		if e := i * (g.Endpoints() - 1) / furtherProbes; misses(s.from(g, g.SendAt[e]), e, g.ReceiveAt) {
			return true
		}
	}
	return false
}

// source is a router to search from, and the endpoints that it stands for.
type source struct {
	router int32
	weight uint32
}

// sources returns the routers whose searches cover all pairs, and whether
// symmetry has spared any. A symmetry need not keep an endpoint's two sides together.
func (n *network) sources() (sources []source, symmetric bool) {
	g := n.g
	if len(g.Symmetries) == 0 || n.ownReceivers != nil {
		sources = make([]source, 0, min(g.Routers(), g.Endpoints()))
		for r, senders := range g.Senders {
			if senders > 0 {
				sources = append(sources, source{int32(r), uint32(senders)})
			}
		}
		return sources, false
	}
	orbits := g.Orbits()
	for i, r := range orbits.First {
		if g.Senders[r] > 0 {
			sources = append(sources, source{r, uint32(g.Senders[r] * orbits.Size[i])})
			symmetric = symmetric || orbits.Size[i] > 1
		}
	}
	return sources, symmetric
}

// batch is up to batchSize sources of one weight and, in a bipartite network, one colour.
type batch struct {
	sources []int32
	weight  uint64
}

// classes parts the sources into those that may share a batch, and keeps their order.
func (n *network) classes(sources []source) []batch {
	class := func(s source) uint32 {
		if n.bipartite {
			return 2*s.weight + uint32(n.probe.distances[s.router]&1)
		}
		return 2 * s.weight
	}
	var classes []batch
	places := map[uint32]int{}
	last, place := uint32(0), 0
	for _, s := range sources {
		if key := class(s); key != last {
			var known bool
			if place, known = places[key]; !known {
				place = len(classes)
				places[key], classes = place, append(classes, batch{weight: uint64(s.weight)})
			}
			last = key
		}
		classes[place].sources = append(classes[place].sources, s.router)
	}
	// The largest come first, which leaves the fewest targets to the rest.
	slices.SortStableFunc(classes, func(a, b batch) int { return cmp.Compare(len(b.sources), len(a.sources)) })
	return classes
}

// split cuts each class into batches of a size.
func split(classes []batch, size int) (batches []batch) {
	for _, class := range classes {
		for sources := range slices.Chunk(class.sources, size) {
			batches = append(batches, batch{sources, class.weight})
		}
	}
	return batches
}

func search(b work.Budget, g *graph.Graph) (Result, error) {
	endpoints := int64(g.Endpoints())
	if endpoints < 2 {
		return histogram{}.exact(endpoints, "bfs"), nil
	}
	n := newNetwork(g)
	if n.isParted() {
		return Result{Method: "bfs"}, nil
	}
	sources, symmetric := n.sources()
	method := "bfs"
	if symmetric {
		method = "symmetry"
	}
	if len(sources) == 1 && n.ownReceivers == nil {
		// Every endpoint sees what the probe saw.
		h := histogram{-uint64(endpoints)}
		n.probe.tally(g, uint64(endpoints), &h)
		return h.exact(endpoints, method), nil
	}
	p := n.study().cheapestPlan(b, sources, symmetric)
	if !b.Allows(p.operations) {
		return n.sample(b)
	}
	h, err := p.run(b, nil)
	if err != nil {
		return Result{}, err
	}
	return h.exact(endpoints, method), nil
}

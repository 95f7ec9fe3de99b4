package distance

import (
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// network is a graph with what one search from an endpoint has shown of it.
type network struct {
	scale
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
	n := &network{scale: scale{float64(g.Routers()), float64(g.Channels())}, g: g, probe: newSurvey(g).from(g, g.SendAt[0])}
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

// colour is the same for all routers unless the network is bipartite.
func (n *network) colour(r int32) uint8 {
	if n.bipartite {
		return uint8(n.probe.distances[r] & 1)
	}
	return 0
}

// sources says which routers' searches cover all pairs.
type sources struct {
	// weights gives the endpoints that each router stands for, or 0.
	weights []int32
	count   int
	// symmetric says that orbits have spared some routers.
	symmetric bool
}

// sources uses no symmetry where there are sides, as it need not keep an endpoint's two together.
func (n *network) sources() sources {
	g := n.g
	s := sources{weights: g.Senders}
	if len(g.Symmetries) > 0 && n.ownReceivers == nil {
		orbits := g.Orbits()
		s.weights = make([]int32, g.Routers())
		for i, r := range orbits.First {
			s.weights[r] = g.Senders[r] * orbits.Size[i]
			s.symmetric = s.symmetric || s.weights[r] > g.Senders[r]
		}
	}
	for _, weight := range s.weights {
		s.count += int(min(weight, 1))
	}
	return s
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
	sources := n.sources()
	method := "bfs"
	if sources.symmetric {
		method = "symmetry"
	}
	if sources.count == 1 && n.ownReceivers == nil {
		// Every endpoint sees what the probe saw.
		h := histogram{-uint64(endpoints)}
		n.probe.tally(g, uint64(endpoints), &h)
		return h.exact(endpoints, method), nil
	}
	p := n.study().cheapestPlan(b, sources)
	if !b.Allows(p.operations) {
		return n.sample(b)
	}
	h, err := p.run(b, nil)
	if err != nil {
		return Result{}, err
	}
	return h.exact(endpoints, method), nil
}

package optimal

import (
	"math/bits"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// problem is the traffic on a network, reduced by symmetry.
//
// If a symmetry keeps the traffic, the mean of a flow and its image is a flow too,
// and no worse. So some best flow loads all channels of an orbit alike, and one
// destination can stand for its whole orbit. A resource is an orbit of channels,
// which includes parallel ones. Its load is the flow on them all, over their number.
type problem struct {
	g *graph.Graph
	// back has the channels turned round, and resource is indexed by its channels.
	back     *graph.Graph
	resource []int32
	capacity []float64
	parts    []*demand.Demand
	targets  []target
	// offered is all flow, and pairs the pairs of routers that it runs between.
	offered, pairs float64
}

// target is one destination of one part of the traffic. Its flows count scale times.
type target struct {
	part        int
	destination int32
	scale       float64
}

func newProblem(b work.Budget, g *graph.Graph, traffic demand.Traffic) (*problem, error) {
	p := &problem{g: g, back: g.Backward(), offered: traffic.Offered}
	var shares []float64
	if traffic.Aimed != nil {
		p.parts = append(p.parts, traffic.Aimed)
		shares = append(shares, 1)
	}
	if traffic.Even > 0 {
		p.parts = append(p.parts, demand.AllToAll(g))
		shares = append(shares, traffic.Even)
	}
	for _, part := range p.parts {
		p.pairs += part.Pairs
	}
	var symmetries []graph.Symmetry
	if traffic.Aimed == nil || traffic.Aimed.Invariant {
		symmetries = g.Symmetries
	}
	const perImage = 20
	setUp := perImage * float64(len(symmetries)) * float64(g.Channels())
	p.findTargets(shares, symmetries)
	if err := affordable(b, setUp, p.roundWork()); err != nil {
		return nil, err
	}
	if proved := p.findResources(symmetries); len(proved) < len(symmetries) {
		p.findTargets(shares, proved)
	}
	return p, affordable(b, setUp, p.roundWork())
}

// findTargets takes one destination from each orbit. shares are the parts' shares of the traffic.
func (p *problem) findTargets(shares []float64, symmetries []graph.Symmetry) {
	orbits := graph.OrbitsOf(p.g.Routers(), symmetries)
	p.targets = nil
	for i, part := range p.parts {
		for _, destination := range part.Destinations {
			if orbit := orbits.Of[destination]; orbits.First[orbit] == destination {
				p.targets = append(p.targets, target{i, destination, shares[i] * part.Scale * float64(orbits.Size[orbit])})
			}
		}
	}
}

// findResources parts the channels into orbits, under those of the symmetries that
// prove to be automorphisms. It returns these.
func (p *problem) findResources(symmetries []graph.Symmetry) (used []graph.Symmetry) {
	back := p.back
	root := make([]int32, back.Channels())
	for c := range root {
		root[c] = int32(c)
	}
	find := func(c int32) int32 {
		for root[c] != c {
			root[c] = root[root[c]]
			c = root[c]
		}
		return c
	}
	join := func(a, b int32) {
		a, b = find(a), find(b)
		root[max(a, b)] = min(a, b)
	}
	sources := back.Sources()
	for c := 1; c < len(root); c++ {
		if sources[c] == sources[c-1] && back.Targets[c] == back.Targets[c-1] {
			join(int32(c), int32(c-1))
		}
	}
	for _, symmetry := range symmetries {
		images, ok := channelImages(back, symmetry)
		if !ok {
			continue
		}
		used = append(used, symmetry)
		for c, image := range images {
			join(int32(c), image)
		}
	}
	p.resource = make([]int32, len(root))
	for c := range int32(len(root)) {
		if first := find(c); first < c {
			p.resource[c] = p.resource[first]
		} else {
			p.resource[c] = int32(len(p.capacity))
			p.capacity = append(p.capacity, 0)
		}
		p.capacity[p.resource[c]]++
	}
	return used
}

// channelImages returns where a symmetry takes each channel, or false if it does
// not permute the routers and keep their links and endpoints.
func channelImages(g *graph.Graph, symmetry graph.Symmetry) ([]int32, bool) {
	routers, taken := make([]int32, g.Routers()), make([]bool, g.Routers())
	for r := range routers {
		image := symmetry.Map(int32(r))
		if taken[image] || g.Senders[image] != g.Senders[r] || g.Receivers[image] != g.Receivers[r] {
			return nil, false
		}
		routers[r], taken[image] = image, true
	}
	images := make([]int32, g.Channels())
	for from, fromImage := range routers {
		for c := g.Offsets[from]; c < g.Offsets[from+1]; {
			to := g.Targets[c]
			image, end := g.Between(fromImage, routers[to])
			for ; c < g.Offsets[from+1] && g.Targets[c] == to; c++ {
				images[c] = image
				image++
			}
			if image != end {
				return nil, false
			}
		}
	}
	return images, true
}

// roundWork returns the most operations that a search from every target takes.
func (p *problem) roundWork() float64 {
	return float64(len(p.targets)) * searchWork(p.g.Routers(), p.g.Routers(), p.g.Channels())
}

// searchWork returns the operations of a search that settles some of the routers and scans so many channels.
func searchWork(routers, settled, channels int) float64 {
	const perHeapLevel, perChannel = 12, 3
	return float64(routers + perHeapLevel*bits.Len(uint(routers))*settled + perChannel*channels)
}

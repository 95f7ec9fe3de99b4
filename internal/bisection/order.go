package bisection

import (
	"math/rand/v2"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// Placement by recursive bisection with terminal propagation (Dunlop and
// Kernighan): when a part of the floor is halved, each link to a router outside
// it draws its own end to the nearer half. So neighbouring parts agree on which
// way round they lie. Parts are halved breadth first, and in turn, since each
// must see the choices made before it.

const (
	// linkCost is what a cut link costs. A link that leaves the part to one side draws by as much.
	linkCost = 2
	// Straight cuts are worth several tries in a network that might be a lattice, and has up to so many channels.
	latticeDegree = 8
	mostForCare   = 100_000
)

// part is a run of the order, and the rectangle of the floor that it fills.
type part struct {
	from, to  int
	low, high [2]int32
}

// floorSide can be halved more often than any network.
const floorSide = 1 << 30

func (p part) centre() [2]int32 {
	return [2]int32{p.low[0]/2 + p.high[0]/2, p.low[1]/2 + p.high[1]/2}
}

// bearings are the routers' places along one axis.
type bearings struct {
	// centre is the middle of each router's part.
	centre []int32
	// A router's row of targets starts with so many neighbours that were abreast of its part at the last split.
	targets, abreast []int32
	// pull counts its other neighbours that lie beyond it, less those before it.
	pull []int32
}

func newBearings(g *graph.Graph) bearings {
	n := g.Routers()
	b := bearings{centre: make([]int32, n), targets: slices.Clone(g.Targets), abreast: make([]int32, n), pull: make([]int32, n)}
	for r := range int32(n) {
		b.abreast[r] = int32(len(g.Neighbours(r)))
	}
	return b
}

type placer struct {
	g     *graph.Graph
	order []int32
	// at is each router's index in order.
	at          []int32
	along       [2]bearings
	level       level
	partitioner partitioner
	random      *rand.Rand
	second      []int32
	side        []uint8
	// Each part is split up to runs times.
	runs int
	how  thoroughness
	// wellMixed says that annealing found the whole network to be like a random one, and so splits every part.
	wellMixed bool
}

// Order returns the routers in the order of a quick recursive bisection: the
// first n/2 of any run of n are one half. The halves are turned so that links
// are short when they are laid on a floor that is halved along x and y in turn.
func Order(b work.Budget, g *graph.Graph) ([]int32, error) {
	n, both := g.Routers(), undirected(g)
	p := placer{
		g: both, order: make([]int32, n), at: make([]int32, n), along: [2]bearings{newBearings(both), newBearings(both)},
		partitioner: partitioner{ctx: b.Context}, random: rand.New(rand.NewPCG(1, 1)),
		runs: 1, how: thoroughness{coarsest: 24, seeds: 1, passes: 2, patience: 25, sweeps: 12},
	}
	if p.g.Channels() <= min(mostForCare, latticeDegree*n) {
		p.runs, p.how.passes, p.how.patience = 3, 4, 200
	}
	for r := range int32(n) {
		p.order[r], p.at[r] = r, r
	}
	parts := []part{{to: n, high: [2]int32{floorSide, floorSide}}}
	p.settle(parts[0])
	for axis := 0; len(parts) > 0; axis ^= 1 {
		var next []part
		for _, whole := range parts {
			if whole.to-whole.from < 2 {
				continue
			}
			first, second := whole, whole
			first.to, first.high[axis] = (whole.from+whole.to)/2, whole.centre()[axis]
			second.from, second.low[axis] = first.to, first.high[axis]
			p.halve(first, second, axis)
			if err := b.Context.Err(); err != nil {
				return nil, err
			}
			next = append(next, first, second)
		}
		parts = next
	}
	return p.order, nil
}

// halve shares the routers of two adjacent runs between them.
func (p *placer) halve(first, second part, axis int) {
	routers := p.order[first.from:second.to]
	p.extract(routers, first.from, axis, second.high[axis]-first.low[axis])
	side := p.bestSplit(int64(first.to - first.from))
	kept := routers[:0]
	p.second = p.second[:0]
	for i, r := range routers {
		if side[i] == 0 {
			kept = append(kept, r)
		} else {
			p.second = append(p.second, r)
		}
	}
	copy(routers[len(kept):], p.second)
	p.settle(first)
	p.settle(second)
}

// settle notes where the routers of a part now lie.
func (p *placer) settle(own part) {
	centre := own.centre()
	for at := own.from; at < own.to; at++ {
		r := p.order[at]
		p.at[r], p.along[0].centre[r], p.along[1].centre[r] = int32(at), centre[0], centre[1]
	}
}

// bestSplit returns the cheapest of a few splits of p.level with so many routers on side 0.
func (p *placer) bestSplit(wanted int64) []uint8 {
	balance := window{wanted, wanted}
	if p.wellMixed {
		return p.partitioner.anneal(&p.level, balance, p.how, p.random)
	}
	if p.level.nodes() == len(p.order) && worthAnnealing(&p.level) {
		side := p.partitioner.anneal(&p.level, balance, p.how, rand.New(rand.NewPCG(2, 2)))
		p.wellMixed = seemsRandom(&p.level, side)
		if p.wellMixed {
			return side
		}
	}
	var best score
	for run := range min(p.runs, 1+p.level.nodes()/8) {
		side, now := p.partitioner.split(p.level, balance, p.how, p.random)
		if run == 0 || now.beats(best) {
			best, p.side = now, append(p.side[:0], side...)
		}
	}
	return p.side
}

// extract makes p.level of the routers of a part, which is so wide along the axis on which it is to be halved.
// A neighbour that is not abreast of the part stays to one side for good, and so leaves the router's row.
func (p *placer) extract(routers []int32, from, axis int, width int32) {
	l, along := &p.level, &p.along[axis]
	l.reset(len(routers))
	at, centre, count := p.at, along.centre, 0
	for v, r := range routers {
		row := along.targets[p.g.Offsets[r]:][:along.abreast[r]]
		targets := slices.Grow(l.targets, len(row))[:count+len(row)]
		own := centre[r]
		var pull, keptPull, kept int32
		// Every link is written, and kept without a branch, since near the top half of them leave the part.
		for _, next := range row {
			u := at[next] - int32(from)
			targets[count] = u
			count += int(isBelow(u, int32(len(routers))))
			offset := centre[next] - own
			drawn, abreast := min(max(offset, -1), 1), isBelow(offset+width/2-1, width-1)
			pull += drawn
			keptPull += drawn * abreast
			row[kept] = next
			kept += abreast
		}
		l.targets, l.offsets[v+1] = targets[:count], int32(count)
		l.weight[v], l.size[v], l.degree[v] = 1, 1, linkCost*(l.offsets[v+1]-l.offsets[v])
		l.bias[v] = linkCost * (along.pull[r] + pull)
		along.pull[r] += pull - keptPull
		along.abreast[r] = kept
	}
	l.cost = filled(l.cost, count, linkCost)
}

// isBelow is 1 if a value is at least 0 and below a limit, and otherwise 0.
func isBelow(value, limit int32) int32 { return int32((uint64(uint32(value)) - uint64(limit)) >> 63) }

package bisection

import (
	"math"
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
	// linkCost is what a cut link costs. A link that leaves the part draws by up to as much.
	linkCost = 2
	// Straight cuts are worth several tries in a network that might be a lattice, and has up to so many channels.
	latticeDegree = 8
	mostForCare   = 100_000
)

// part is a run of the order, and the rectangle of the floor that it fills.
type part struct {
	from, to  int
	low, high [2]float32
}

func (p part) centre() [2]float32 {
	return [2]float32{(p.low[0] + p.high[0]) / 2, (p.low[1] + p.high[1]) / 2}
}

type placer struct {
	g     *graph.Graph
	order []int32
	// at is each router's index in order, and centre the middle of its part along each axis.
	// That is kept as the bits of a float32, which have the same order and are quicker to compare.
	at          []int32
	centre      [2][]uint32
	level       level
	partitioner partitioner
	random      *rand.Rand
	second      []int32
	side        []uint8
	// Each part is split up to runs times.
	runs int
	how  thoroughness
}

// Order returns the routers in the order of a quick recursive bisection: the
// first n/2 of any run of n are one half. The halves are turned so that links
// are short when they are laid on a floor that is halved along x and y in turn.
func Order(b work.Budget, g *graph.Graph) ([]int32, error) {
	n := g.Routers()
	p := placer{
		g: undirected(g), order: make([]int32, n), at: make([]int32, n), centre: [2][]uint32{make([]uint32, n), make([]uint32, n)},
		partitioner: partitioner{ctx: b.Context}, random: rand.New(rand.NewPCG(1, 1)),
		runs: 1, how: thoroughness{coarsest: 24, seeds: 1, passes: 2, patience: 25},
	}
	if p.g.Channels() <= min(mostForCare, latticeDegree*n) {
		p.runs, p.how.passes, p.how.patience = 3, 4, 200
	}
	for r := range int32(n) {
		p.order[r], p.at[r] = r, r
	}
	parts := []part{{to: n, high: [2]float32{1, 1}}}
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
	p.extract(routers, first.from, axis, first.centre()[axis], second.centre()[axis])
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
		p.at[r], p.centre[0][r], p.centre[1][r] = int32(at), math.Float32bits(centre[0]), math.Float32bits(centre[1])
	}
}

// bestSplit returns the cheapest of a few splits of p.level with so many routers on side 0.
func (p *placer) bestSplit(wanted int64) []uint8 {
	var best score
	for run := range min(p.runs, 1+p.level.nodes()/8) {
		side, now := p.partitioner.split(p.level, window{wanted, wanted}, p.how, p.random)
		if run == 0 || now.beats(best) {
			best, p.side = now, append(p.side[:0], side...)
		}
	}
	return p.side
}

// extract makes p.level of the routers, whose halves will have their centres at near and far along an axis.
func (p *placer) extract(routers []int32, from, axis int, near, far float32) {
	l := &p.level
	l.reset(len(routers))
	nearBits, farBits := math.Float32bits(near), math.Float32bits(far)
	at, centre, count := p.at, p.centre[axis], 0
	for v, r := range routers {
		row := p.g.Neighbours(r)
		targets, pull := slices.Grow(l.targets, len(row))[:count+len(row)], float32(0)
		// Every link is written, and kept without a branch, since near the top half of them leave the part.
		for _, next := range row {
			u := at[next] - int32(from)
			inside := uint32((uint64(uint32(u)) - uint64(len(routers))) >> 63)
			targets[count] = u
			count += int(inside)
			there := math.Float32frombits(min(max(centre[next], nearBits), farBits))
			pull += math.Float32frombits(math.Float32bits((there-near)-(far-there)) & (inside - 1))
		}
		l.targets, l.offsets[v+1] = targets[:count], int32(count)
		l.weight[v], l.size[v], l.degree[v] = 1, 1, linkCost*(l.offsets[v+1]-l.offsets[v])
		l.bias[v] = int32(linkCost * pull / (far - near))
	}
	l.cost = filled(l.cost, count, linkCost)
}

package bisection

import (
	"context"
	"math/rand/v2"
	"slices"
)

// The multilevel scheme of Hendrickson and Leland: shrink the graph, split the
// smallest level by growing one side from a few seeds, and refine that split on
// each level on the way back.

// thoroughness says how hard one run tries.
type thoroughness struct {
	// coarsest is the number of nodes at which shrinking stops, and seeds how often that level is split.
	coarsest, seeds int
	// passes and patience are refine's.
	passes, patience int
	// sweeps are those of annealing.
	sweeps int
}

// partitioner splits levels, and reuses its memory from one to the next.
type partitioner struct {
	ctx       context.Context
	coarsener coarsener
	refiner   refiner
	coarse    []*level
	side      []uint8
	spare     []uint8
	leaning   []int8
}

// split returns a balanced split of finest, unless the context ends. It is valid until the next call.
func (p *partitioner) split(finest level, w window, how thoroughness, random *rand.Rand) ([]uint8, score) {
	levels := p.shrink(&finest, how.coarsest, random)
	windowAt := func(depth int) window {
		if depth == 0 {
			return w
		}
		slack := int64(slices.Max(levels[depth].weight))
		return window{w.low - slack, w.high + slack}
	}
	depth := len(levels) - 1
	best := p.grow(levels[depth], windowAt(depth), how, random)
	for depth--; depth >= 0; depth-- {
		p.spare = resized(p.spare, levels[depth].nodes())
		for v, parent := range levels[depth].parent {
			p.spare[v] = p.side[parent]
		}
		p.improve(levels[depth], windowAt(depth), how, p.spare)
		best = p.refiner.score()
	}
	return p.side, best
}

// improve refines a split. The result is valid until the next call.
func (p *partitioner) improve(l *level, w window, how thoroughness, side []uint8) []uint8 {
	p.refiner.load(l, w, side)
	p.refiner.refine(p.ctx, how.passes, how.patience)
	p.side = p.refiner.sides(p.side)
	return p.side
}

// shrink returns the levels, from the finest to the coarsest.
func (p *partitioner) shrink(finest *level, coarsest int, random *rand.Rand) []*level {
	levels := []*level{finest}
	for fine := finest; fine.nodes() > coarsest && p.ctx.Err() == nil; fine = levels[len(levels)-1] {
		clusters := p.coarsener.cluster(fine, finest.nodes(), random)
		if clusters > fine.nodes()*9/10 {
			break
		}
		if len(p.coarse) < len(levels) {
			p.coarse = append(p.coarse, new(level))
		}
		coarse := p.coarse[len(levels)-1]
		p.coarsener.contract(fine, coarse, clusters)
		levels = append(levels, coarse)
	}
	return levels
}

// grow leaves in p.side the best of the splits that refinement makes of one random node against all others.
func (p *partitioner) grow(l *level, w window, how thoroughness, random *rand.Rand) (best score) {
	for try := range how.seeds {
		seedSide := uint8(random.IntN(2))
		p.spare = resized(p.spare, l.nodes())
		for v := range p.spare {
			p.spare[v] = seedSide ^ 1
		}
		p.spare[random.IntN(l.nodes())] = seedSide
		p.refiner.load(l, w, p.spare)
		p.refiner.refine(p.ctx, how.passes, how.patience)
		if now := p.refiner.score(); try == 0 || now.beats(best) {
			best, p.side = now, p.refiner.sides(p.side)
		}
	}
	return best
}

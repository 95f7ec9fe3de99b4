package bisection

import (
	"math"
	"sync/atomic"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// width counts the links of a cut, in its weaker direction.
func width(g *graph.Graph, side []uint8) int64 {
	var leaving [2]int64
	for r, own := range side {
		crossing := 0
		for _, next := range g.Neighbours(int32(r)) {
			crossing += int(side[next] ^ own)
		}
		leaving[own] += int64(crossing)
	}
	return min(leaving[0], leaving[1])
}

// cutNaturally tries the family's own cuts, and then the routers in the order of their numbers.
func (in *interval) cutNaturally() {
	side, ranks := make([]uint8, in.g.Routers()), make([]int64, in.g.Routers())
	byNumber := func(int32) int64 { return 0 }
	for _, rank := range append(in.g.Cuts[:len(in.g.Cuts):len(in.g.Cuts)], byNumber) {
		if in.closed() || in.b.Context.Err() != nil {
			return
		}
		for r := range ranks {
			ranks[r] = rank(int32(r))
		}
		cutByRank(ranks, in.g.Senders, in.window.low, side)
		in.offer(side, width(in.g, side))
	}
}

// cutByRank puts routers on side 0, by rank and then by number, until it has the wanted weight.
func cutByRank(ranks []int64, weights []int32, wanted int64, side []uint8) {
	last, below := rankAt(ranks, weights, wanted)
	for r, rank := range ranks {
		side[r] = 1
		if rank < last {
			side[r] = 0
		} else if rank == last && below < wanted {
			side[r] = 0
			below += int64(weights[r])
		}
	}
}

// rankAt returns the rank at which the wanted weight is reached, and the weight
// of the lower ranks. It selects by radix, from the highest digit down.
func rankAt(ranks []int64, weights []int32, wanted int64) (rank, below int64) {
	const digits = 256
	low, high := int64(math.MaxInt64), int64(math.MinInt64)
	for _, rank := range ranks {
		low, high = min(low, rank), max(high, rank)
	}
	shift := 0
	for uint64(high-low)>>shift >= digits {
		shift += 8
	}
	for ; shift >= 0; shift -= 8 {
		var sums [digits]int64
		for r, rank := range ranks {
			if digit := uint64(rank-low) >> shift; rank >= low && digit < digits {
				sums[digit] += int64(weights[r])
			}
		}
		for digit := 0; below+sums[digit] < wanted; digit++ {
			below += sums[digit]
			low += 1 << shift
		}
	}
	return low, below
}

// startCost is the operations of one multilevel run, in sweeps.
const startCost = 100

var careful = thoroughness{coarsest: 48, seeds: 4, passes: 10, patience: 25, sweeps: 40}

// refineBestCut lets the partitioner polish the best natural cut.
func (in *interval) refineBestCut() {
	if !in.b.Allows(startCost * in.sweep() / 4) {
		return
	}
	in.finest = finestLevel(in.g)
	// A cut that is no better than chance is no better a start than the partitioner's own.
	if byChance := in.g.Channels() / 4; !in.g.OneWay && in.Upper > int64(byChance)*49/50 && in.b.Allows(startCost*in.sweep()) {
		return
	}
	side := make([]uint8, len(in.Side))
	for r, s := range in.Side {
		if s {
			side[r] = 1
		}
	}
	p := partitioner{ctx: in.b.Context}
	side = p.improve(in.finest, in.window, careful, side)
	in.offer(side, width(in.g, side))
}

// cutByAnnealing is for a large network that has no layout to follow.
func (in *interval) cutByAnnealing() {
	if !in.g.Layout.IsNone() || in.g.OneWay || !in.b.Allows(startCost*in.sweep()/2) || !worthAnnealing(in.finest) {
		return
	}
	p := partitioner{ctx: in.b.Context}
	side := p.anneal(in.finest, in.window, careful, in.b.Random("annealing", 0))
	if in.b.Context.Err() == nil {
		in.offer(side, width(in.g, side))
		in.wellMixed = mayBeDrawn(&in.g.Traits) && seemsRandom(in.finest, side)
	}
}

// mayBeDrawn reports whether a network may have been wired at random, whole or as the lift of a small one.
func mayBeDrawn(t *graph.Traits) bool { return t.Random || len(t.Symmetries) > 0 && t.Layout.IsNone() }

// worthOfStarts is the operations that runs of so many each are worth. The cuts of a large network that was drawn are all much alike.
func worthOfStarts(t *graph.Traits, channels int64, one float64) float64 {
	const most, operations, manyChannels = 8, 6e8, 1 << 14
	if channels >= manyChannels && mayBeDrawn(t) {
		return one
	}
	return min(most*one, max(one, operations))
}

// cutByPartitioner makes several multilevel runs. The narrowest cut wins, and
// among equals the earliest run's, so runs after one that meets the lower end are moot.
func (in *interval) cutByPartitioner() {
	one := startCost * in.sweep()
	if !in.b.Allows(one) || in.wellMixed && in.b.Effort <= work.Normal {
		return
	}
	starts := max(int(in.allowance(worthOfStarts(&in.g.Traits, int64(in.g.Channels()), one), 0.5)/one), 1)
	sides, widths := make([][]uint8, starts), make([]int64, starts)
	var met atomic.Int64
	met.Store(int64(starts))
	newPartitioner := func() *partitioner { return &partitioner{ctx: in.b.Context} }
	_, err := work.Each(in.b, starts, newPartitioner, func(p *partitioner, start int) {
		if int64(start) > met.Load() {
			return
		}
		side, _ := p.split(*in.finest, in.window, careful, in.b.Random("bisection", start))
		sides[start], widths[start] = append([]uint8(nil), side...), width(in.g, side)
		if widths[start] <= in.Lower {
			met.Store(int64(start))
		}
	})
	for start := 0; err == nil && start < starts && !in.closed(); start++ {
		in.offer(sides[start], widths[start])
	}
}

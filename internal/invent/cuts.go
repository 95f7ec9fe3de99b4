// The narrowest balanced cut is too dear to find at every step. So an annealer keeps the narrow
// cuts that it has met, counts its moves against those alone, and looks for others only in a
// graph that would be its best. This is the cutting-plane method.

package invent

import (
	"math"
	"slices"
)

// cut parts the routers into two halves.
type cut struct {
	inside []bool
	// leaving and entering count the channels that cross it.
	leaving, entering int
}

// width is that of the weaker direction.
func (c *cut) width() int { return min(c.leaving, c.entering) }

func (c *cut) count(from, to int32, channels int) {
	switch {
	case c.inside[from] == c.inside[to]:
	case c.inside[from]:
		c.leaving += channels
	default:
		c.entering += channels
	}
}

// cutPool holds the known cuts of a wiring, whose widths follow its edits.
type cutPool struct {
	w    *wiring
	cuts []cut
	// spent counts operations, of which searching went into looking for cuts.
	spent, searching int64
}

// newCutPool starts with the cuts across the rows and across the columns.
func newCutPool(w *wiring) *cutPool {
	pool := &cutPool{w: w}
	n := w.routers()
	for _, rank := range []func(r int) int{
		func(r int) int { return r },
		func(r int) int { return r%w.Width*w.Height + r/w.Width },
	} {
		inside := make([]bool, n)
		for r := range inside {
			inside[r] = rank(r) < n/2
		}
		pool.add(inside)
	}
	return pool
}

// add takes a cut in place of the widest, once the pool is full.
func (p *cutPool) add(inside []bool) {
	const mostCuts = 96
	c := cut{inside: slices.Clone(inside)}
	p.w.eachChannel(func(from, to int32) { c.count(from, to, 1) })
	if len(p.cuts) < mostCuts {
		p.cuts = append(p.cuts, c)
		return
	}
	widest := 0
	for i := range p.cuts {
		if p.cuts[i].width() > p.cuts[widest].width() {
			widest = i
		}
	}
	p.cuts[widest] = c
}

// follow counts the wiring's edits in, or with a sign of -1 out again.
func (p *cutPool) follow(sign int) {
	for _, e := range p.w.edits {
		from, to, channels := p.w.routerOf(e.a), p.w.routerOf(e.b), sign
		if !e.added {
			channels = -sign
		}
		for i := range p.cuts {
			p.cuts[i].count(from, to, channels)
			if !p.w.OneWay {
				p.cuts[i].count(to, from, channels)
			}
		}
	}
	p.spent += int64(2 * len(p.w.edits) * len(p.cuts))
}

// survey returns the least width, and the links that all cuts together lack for a wanted one.
func (p *cutPool) survey(wanted int) (least, lack int) {
	least = math.MaxInt
	for i := range p.cuts {
		width := p.cuts[i].width()
		least = min(least, width)
		lack += max(0, wanted-width)
	}
	return least, lack
}

// search refines the narrowest known cut and random ones, with a thoroughness from 1 up, and adds any that is narrower.
func (p *cutPool) search(thoroughness int, random *stream) {
	const mostRefined, pairsForStarts, mostStarts = 4096, 20_000, 16
	n := p.w.routers()
	if n > mostRefined {
		return
	}
	r := newRefiner(p.w)
	narrowest := slices.MinFunc(p.cuts, func(a, b cut) int { return a.width() - b.width() })
	least := narrowest.width()
	for start := range 2 + thoroughness*min(mostStarts, pairsForStarts/(n*n)) {
		for i, router := range random.shuffled(n) {
			if start < 2 {
				r.inside[router] = narrowest.inside[router] == (start == 0)
			} else {
				r.inside[router] = i < (n+start%2)/2
			}
		}
		if width := r.refine(); width < least {
			least = width
			p.add(r.inside)
		}
	}
	p.spent += r.spent
	p.searching += r.spent
}

// refiner lessens the channels that leave a set of routers, by the passes of Kernighan and Lin.
type refiner struct {
	// around lists the far ends of each router's channels, both in and out.
	around [][]int32
	// excess is a router's channels out, less those in.
	excess []int
	inside []bool
	// rise is twice the change in the leaving channels if a router changed sides.
	rise  []int
	spent int64
}

func newRefiner(w *wiring) *refiner {
	n := w.routers()
	r := &refiner{around: make([][]int32, n), excess: make([]int, n), inside: make([]bool, n), rise: make([]int, n)}
	w.eachChannel(func(from, to int32) {
		r.around[from] = append(r.around[from], to)
		r.around[to] = append(r.around[to], from)
		r.excess[from]++
		r.excess[to]--
	})
	return r
}

func (r *refiner) flip(router int32) (rise int) {
	rise = r.rise[router]
	r.inside[router], r.rise[router] = !r.inside[router], -rise
	for _, other := range r.around[router] {
		if r.inside[other] == r.inside[router] {
			r.rise[other] += 2
		} else {
			r.rise[other] -= 2
		}
	}
	return rise
}

// refine keeps the set's size, and returns the channels that leave it in the end.
func (r *refiner) refine() int {
	wanted := slices.Clone(r.inside)
	clear(r.inside)
	for router := range r.rise {
		r.rise[router] = len(r.around[router]) + r.excess[router]
	}
	doubled := 0
	for router, inside := range wanted {
		if inside {
			doubled += r.flip(int32(router))
		}
	}
	for {
		rise := r.pass()
		if rise == 0 {
			return doubled / 2
		}
		doubled += rise
	}
}

// pass swaps the best pair of routers that have not moved, again and again, and keeps the best of the sets on its way.
func (r *refiner) pass() (least int) {
	const mostMoves = 64
	n := len(r.inside)
	moved := make([]bool, n)
	moves, kept, total := make([]int32, 0, mostMoves), 0, 0
	for len(moves) < min(n-n%2, mostMoves) {
		best, side := none, len(moves)%2 == 0
		for router, rise := range r.rise {
			if !moved[router] && r.inside[router] == side && (best == none || rise < r.rise[best]) {
				best = router
			}
		}
		moved[best], moves = true, append(moves, int32(best))
		total += r.flip(int32(best))
		if !side && total < least {
			least, kept = total, len(moves)
		}
	}
	for _, router := range moves[kept:] {
		r.flip(router)
	}
	r.spent += int64(len(moves) * (2*n + 40))
	return least
}

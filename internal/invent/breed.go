// The best graphs are rare lifts by rare groups, and there are 56,092 groups of order 256 alone. Annealing keeps
// its group. Breeding changes the group and the voltages together: it halves a good lift a few times, and doubles
// it again by the best covers (cover.go). The offspring keep what was good in the half.

package invent

import (
	"context"
	"slices"
)

// breeder evolves the lifts on one base.
type breeder struct {
	Problem
	base    int
	goal    goal
	weights []int16
	random  *stream
	herd    herd
	// tried has the fingerprints of the cousins.
	tried map[uint64]bool
	// coolest has the least energy of its offspring, and best the least diameter and then sum.
	coolest, best      bred
	spent, evaluations int64
}

// mayBreed reports whether the group is small enough for a table and may be halved twice, and a choice has room for the links.
func (p Problem) mayBreed(base int) bool {
	const mostBredBase, mostDarts = 16, 56
	return base <= mostBredBase && base*p.Degree <= mostDarts && p.Routers%(4*base) == 0 && p.Routers/base <= mostTabled
}

func newBreeder(p Problem, base int, g goal, random *stream) *breeder {
	return &breeder{Problem: p, base: base, goal: g, weights: p.pathWeights(), random: random, tried: map[uint64]bool{}}
}

const (
	// litter is how many drafts go on from one doubling to the next.
	litter       = 14
	mostHalvings = 4
)

// run doubles lifts for a quarter of the effort, and tries other groups for another. Then it anneals in the best groups,
// since one that has a good lift mostly has better ones, whose halves are not the best.
func (b *breeder) run(ctx context.Context, effort int64) {
	const leastHerd, strangersOneIn = 8, 4
	// These are in levels of a flood, for each pair of base vertices.
	const trial, usual = 2500, 10_000
	for b.spent < effort && ctx.Err() == nil {
		switch {
		case len(b.herd) < leastHerd, b.spent < effort/4 && b.random.below(strangersOneIn) == 0:
			b.raise(ctx, b.strangers())
		case b.spent < effort/4:
			b.raise(ctx, b.halves())
		case b.spent < effort/2:
			if t := b.cousin(); t != nil {
				b.anneal(ctx, t, trial, effort)
			}
		default:
			b.anneal(ctx, b.drawParent().group, usual, effort)
		}
	}
}

// raise doubles drafts of one size until they have all the routers.
func (b *breeder) raise(ctx context.Context, drafts []draft) {
	for len(drafts) > 0 && 2*drafts[0].routers() < b.Routers {
		if ctx.Err() != nil {
			return
		}
		drafts = b.doubled(drafts)
	}
	for _, d := range drafts {
		b.finish(d)
	}
}

// strangers are random drafts by one random group, a few doublings short of all the routers.
func (b *breeder) strangers() (drafts []draft) {
	const perProduct = 200
	order := b.Routers / b.base
	order /= gcd(order, 8<<b.random.below(2))
	b.spent += int64(perProduct * order * order)
	if t := anyTower(order, b.random); t != nil {
		for range litter {
			drafts = append(drafts, randomDraft(t, b.base, b.Degree, b.random))
		}
	}
	return drafts
}

// drawParent favours the first in the herd, and counts the use.
func (b *breeder) drawParent() draft {
	parent := b.herd[b.random.rank(len(b.herd))]
	parent.uses++
	b.herd = b.herd.with(parent, b.goal)
	b.spent += int64(len(parent.group.products))
	return parent.draft
}

// cousin halves a group of the herd a few times, and doubles it at random. The best covers would mostly need more
// generators, but some of the best groups have few. It is nil if the group has been tried.
func (b *breeder) cousin() *table {
	t := b.herd[b.random.below(len(b.herd))].group
	order := t.order
	for range 1 + b.random.below(mostHalvings) {
		if half, _ := t.halved(b.random); half != nil {
			t = half
		}
	}
	for t.order < order {
		c := newCayley(t, b.random).cocycles(nil, 64)
		b.spent += c.cost()
		t = c.extension(b.random.next())
	}
	b.spent += 4 * int64(len(t.products))
	kind, _ := t.fingerprint()
	if b.tried[kind] || slices.ContainsFunc(b.herd, func(known bred) bool { return known.kind == kind }) {
		return nil
	}
	b.tried[kind] = true
	return t
}

// anneal makes a run from a random lift by a group, which ends once the breeder has spent its effort.
func (b *breeder) anneal(ctx context.Context, t *table, levels int, effort int64) {
	g, _ := t.asGroup()
	frame := form{b.base, g}.frame(b.Degree)
	c := course{climate: mild.varied(b.random), effort: int64(levels*b.base*b.base) * frame.levelCost(frame.lanes())}
	c.effort = max(0, min(c.effort, effort-b.spent))
	c.goal = b.goal.varied(b.random)
	b.spent += c.effort
	first := randomLift(form{b.base, g}, b.Degree, b.random)
	if first == nil {
		return
	}
	w := newAnnealer(first, bestKernel, b.random)
	coolest, best := w.run(ctx, c)
	b.evaluations += w.steps
	for _, s := range []specimen{coolest, best} {
		if s.lift != nil {
			b.keep(s.profile, func() draft { return draftOf(s.lift) })
		}
	}
}

// halves draws a parent and halves it a few times. It returns that draft, or several that differ from it in one voltage, or none.
func (b *breeder) halves() (drafts []draft) {
	half := b.drawParent()
	for range 1 + b.random.below(mostHalvings) {
		half = half.halved(b.random)
	}
	switch {
	case half.routers() == b.Routers:
		return nil
	case b.random.below(2) == 0:
		return []draft{half}
	}
	for range litter {
		drafts = append(drafts, half.varied(b.random))
	}
	return drafts
}

// rank puts the covers of a draft on a podium, and returns the draft's hops.
func (b *breeder) rank(d draft, best *podium) []path {
	c := newCovers(d, b.random)
	hops := c.hops()
	b.spent += c.cocycles.cost() + c.search(c.meetings(hops, b.weights), best, b.random)
	return hops
}

// doubled returns the best covers of some drafts.
func (b *breeder) doubled(drafts []draft) (doubled []draft) {
	best := podium{places: litter}
	for _, d := range drafts {
		b.rank(d, &best)
	}
	for _, c := range best.covers {
		doubled = append(doubled, c.draft())
	}
	return doubled
}

// finish searches the distances in the best covers of a draft of half the routers.
func (b *breeder) finish(d draft) {
	best := podium{places: 3}
	hops := b.rank(d, &best)
	for _, c := range best.covers {
		p := c.of.profile(hops, c.choice)
		b.evaluations++
		b.spent += int64(len(hops) * (1 + len(p)))
		// A loop or a parallel link leaves a router with too few neighbours.
		if len(p) > 1 && p[0]-p[1] == int64(b.Routers*b.Degree) {
			b.keep(p, c.draft)
		}
	}
}

// keep builds a draft only if it has a use, since its table takes longer than its distances.
func (b *breeder) keep(p profile, build func() draft) {
	isBest := b.best.profile == nil || p.compare(b.best.profile) < 0
	if !isBest && !b.herd.wants(p, b.goal) {
		return
	}
	child := newBred(build(), p)
	b.spent += 4 * int64(len(child.group.products))
	b.herd = b.herd.with(child, b.goal)
	if isBest {
		b.best = child
	}
	if b.coolest.profile == nil || child.standing(b.goal) < b.coolest.standing(b.goal) {
		b.coolest = child
	}
}

// breedable leaves of a ranking the lifts that may be bred, on the bases where an effort is about enough to raise one litter.
func (r *liftRace) breedable(ranking []*entrant, effort int64) []*entrant {
	const perPair = 1800
	return slices.DeleteFunc(slices.Clone(ranking), func(e *entrant) bool {
		return e.class < 1 || !r.mayBreed(e.class) || int64(perPair*e.class*r.Routers) > effort
	})
}

// planBreeding makes a run on the base of a promising entrant. Most runs go on from that base's herd and best records.
func (r *liftRace) planBreeding(candidates []*entrant, l league, effort int64) run {
	const mostRecords, afreshOneIn = 4, 4
	random := r.random.fork()
	chosen := candidates[random.rank(len(candidates))]
	if random.below(4) == 0 {
		chosen = r.pickByClass(candidates)
	}
	b := newBreeder(r.Problem, chosen.class, r.goal(l), random)
	var known herd
	var records []specimen
	if random.below(afreshOneIn) > 0 {
		known = r.herds[b.base]
		for _, e := range candidates {
			if s := e.records[l].specimen; e.class == b.base && s.lift != nil && len(records) < mostRecords && !known.has(s.profile) {
				records = append(records, s)
			}
		}
	}
	return run{effort, func(ctx context.Context) (int64, func()) {
		b.herd = merged(b.goal, known)
		for _, s := range records {
			b.herd = b.herd.with(newBred(draftOf(s.lift), s.profile), b.goal)
		}
		b.run(ctx, effort)
		var found []specimen
		if b.best.profile != nil {
			found = []specimen{{b.best.lift(), b.best.profile}, {b.coolest.lift(), b.coolest.profile}}
		}
		return b.evaluations, func() {
			r.herds[b.base] = merged(r.goal(forMean), r.herds[b.base], b.herd)
			for _, s := range found {
				r.enterBred(s)
			}
		}
	}}
}

// enterBred gives the group of a new graph to the annealers, if the graph is among the best on its base in either league.
func (r *liftRace) enterBred(s specimen) {
	const mostAhead = 16
	var ahead [leagues]int
	for _, e := range r.entrants {
		for l := range leagues {
			if slices.Equal(e.records[l].profile, s.profile) {
				return
			}
			if g := r.goal(l); e.class == s.lift.base && e.records[l].energy(g) < s.energy(g) {
				ahead[l]++
			}
		}
	}
	if s.beats(r.best) || slices.Min(ahead[:]) < mostAhead {
		e := &entrant{form: s.lift.form, class: s.lift.base}
		r.entrants = append(r.entrants, e)
		r.learn(e, record{specimen: s, origin: s.lift, climate: mild})
	}
}

package invent

import (
	"cmp"
	"context"
	"slices"

	"toposweep/internal/graph"
)

// The most routers for which a graph without symmetry is annealed from scratch, is polished, and is measured at all.
const (
	mostUnaided  = 256
	mostPolished = 2048
	mostMeasured = 1 << 14
)

// A league is one of the two things that runs try for: a lower mean at the best diameter so far, or a diameter of one less.
type league int

const (
	forMean league = iota
	forDiameter
	leagues
)

// liftRace gives most runs to the entrants that have done best.
type liftRace struct {
	// Problem has fewer routers than are wanted where graphs of the full size are too large to measure, and have no sound form.
	Problem
	wanted   int
	random   *stream
	growth   stream
	entrants []*entrant
	best     specimen
	rounds   int
	// towers holds the fingerprints of the tables that have entered, by their order.
	towers map[int]map[uint64]bool
	// herds has what breeding has made so far, by the base.
	herds map[int]herd
	// polisher anneals the best graph without its symmetry.
	polisher *entrant
}

func newLiftRace(p Problem, random *stream) *liftRace {
	r := &liftRace{Problem: p, wanted: p.Routers, random: random, growth: *random.fork(), towers: map[int]map[uint64]bool{}, herds: map[int]herd{}}
	if p.isTrivial() {
		r.best = specimen{circulant(p), p.moore()}
		return r
	}
	core := p.coreForm(mostSoundBase)
	if p.Routers > mostMeasured {
		r.Routers = core.routers()
	}
	for r.best.lift == nil {
		r.best = r.completed(annealAnew(core, p.Degree, 0, random), random)
	}
	r.enter()
	return r
}

// annealAnew returns the best lift of one run for the least sum, or none.
func annealAnew(f form, degree int, effort int64, random *stream) (best specimen) {
	if l := randomLift(f, degree, random); l != nil {
		_, best = newAnnealer(l, bestKernel, random).run(context.Background(), course{leastSum, effort, mild})
	}
	return best
}

// completed grows a lift to all the routers. It may be none.
func (r *liftRace) completed(s specimen, random *stream) specimen {
	if s.lift == nil || s.lift.routers() == r.Routers {
		return s
	}
	if l := s.lift.grown(r.Routers, random); l != nil {
		return measured(l)
	}
	return specimen{}
}

// goal is what a league's records are compared by.
func (r *liftRace) goal(l league) goal {
	return goal{r.best.profile.diameter() - int(l), [leagues]int64{forMean: 3, forDiameter: 64}[l]}
}

// ranking lists the entrants, the most promising first. For the diameter, that is the one with
// the fewest orbits of pairs that are too far apart, since a move mends a whole orbit.
func (r *liftRace) ranking(l league) []*entrant {
	const exhausted = 3
	g := r.goal(l)
	farOrbits := func(e *entrant) int64 {
		switch p := e.records[l].profile; {
		case p == nil:
			return unlimited
		case l == forMean || len(p) <= g.diameter:
			return 0
		default:
			return p[g.diameter] / int64(e.records[l].lift.order())
		}
	}
	ranking := slices.SortedStableFunc(slices.Values(r.entrants), func(a, b *entrant) int {
		x, y := &a.records[l], &b.records[l]
		return cmp.Or(
			cmp.Compare(min(x.repeats/exhausted, 1), min(y.repeats/exhausted, 1)),
			cmp.Compare(farOrbits(a), farOrbits(b)),
			cmp.Compare(x.energy(g), y.energy(g)))
	})
	// One very symmetric graph is a lift by many groups, which would otherwise take all the first places.
	var distinct, echoes []*entrant
	for i, e := range ranking {
		if i > 0 && slices.Equal(e.records[l].profile, ranking[i-1].records[l].profile) {
			echoes = append(echoes, e)
		} else {
			distinct = append(distinct, e)
		}
	}
	return append(distinct, echoes...)
}

// mayShrink reports whether so few pairs are at the diameter, in some graph, that one less may be within reach.
func (r *liftRace) mayShrink() bool {
	const fewOf = 25
	diameter := r.best.profile.diameter()
	return diameter > r.moore().diameter() && slices.ContainsFunc(r.entrants, func(e *entrant) bool {
		p := e.records[forDiameter].profile
		return len(p) >= diameter && p[diameter-1] < p[0]/fewOf
	})
}

func (r *liftRace) round(count int, effort int64) (runs []run) {
	if r.isTrivial() || r.best.profile.compare(r.moore().times(r.Routers)) == 0 {
		return nil
	}
	if r.rounds++; r.rounds == 1 {
		for _, e := range r.entrants {
			runs = append(runs, r.plan(e, forMean, effort))
		}
		return runs
	}
	rankings, mayShrink := [leagues][]*entrant{r.ranking(forMean), r.ranking(forDiameter)}, r.mayShrink()
	breedingEffort := 6 * effort
	breeding := [leagues][]*entrant{r.breedable(rankings[forMean], breedingEffort), r.breedable(rankings[forDiameter], breedingEffort)}
	for i := range count {
		l := forMean
		if mayShrink && r.random.below(3) == 0 {
			l = forDiameter
		}
		switch ranking := rankings[l]; {
		case i%4 == 1 && len(breeding[l]) > 0:
			runs = append(runs, r.planBreeding(breeding[l], l, breedingEffort))
		case i%16 == 15 && r.polisher != nil:
			runs = append(runs, r.planPolish(l, effort))
		case i%2 == 0:
			runs = append(runs, r.plan(ranking[r.random.rank(len(ranking))], l, effort))
		default:
			runs = append(runs, r.plan(r.pickByClass(ranking), l, effort))
		}
	}
	return append(runs, r.planNewcomers(rankings[forMean], int64(count)*effort/2)...)
}

// planNewcomers gives one short run each to new groups, since a good one soon shows. Half are on the bases that have done best.
func (r *liftRace) planNewcomers(ranking []*entrant, effort int64) (runs []run) {
	const each, mostNewcomers, patience = 16_000_000, 256, 12
	bases := r.towerBases()
	for misses := 0; len(bases) > 0 && misses < patience && len(runs) < int(min(effort/each, mostNewcomers)); {
		base := ranking[r.random.rank(len(ranking))].form.base
		if !slices.Contains(bases, base) || r.random.below(2) == 0 {
			base = bases[r.random.below(len(bases))]
		}
		misses++
		if e := r.enterTower(base); e != nil {
			runs, misses = append(runs, r.plan(e, forMean, each)), 0
		}
	}
	return runs
}

// pickByClass draws a class and then one of its entrants, which keeps in the race those that short runs do no justice.
func (r *liftRace) pickByClass(ranking []*entrant) *entrant {
	var classes []int
	members := map[int][]*entrant{}
	for _, e := range ranking {
		if members[e.class] == nil {
			classes = append(classes, e.class)
		}
		members[e.class] = append(members[e.class], e)
	}
	class := members[classes[r.random.below(1+r.random.below(len(classes)))]]
	return class[r.random.rank(len(class))]
}

func (r *liftRace) planPolish(l league, effort int64) run {
	best := r.best.lift
	r.polisher.start = func(*stream) *lift { return best.plain(best.routers()) }
	r.polisher.records = [leagues]record{{climate: climate{heat: 1.0 / 32, gain: mild.gain}}}
	return r.plan(r.polisher, l, effort)
}

// plan makes a run that starts afresh, or as often from the entrant's record, in about the climate that set it.
func (r *liftRace) plan(e *entrant, l league, effort int64) run {
	const leastSteps, usualLevels = 50, 5
	random, known, start := r.random.fork(), e.records[l], e.start
	c := course{climate: cmp.Or(known.climate, e.records[forMean].climate, mild).varied(random)}
	c.goal = r.goal(l).varied(random)
	resumes := known.origin != nil && random.below(2) == 0
	if resumes {
		start = func(*stream) *lift { return known.origin.clone() }
	} else if start == nil {
		start = func(random *stream) *lift { return randomLift(e.form, r.Degree, random) }
	}
	cost := func(f form) int64 {
		frame := f.frame(r.Degree)
		return usualLevels * frame.levelCost(frame.lanes())
	}
	c.effort = effort
	if e.form.group != trivial {
		c.effort = max(effort, leastSteps*cost(e.form))
	}
	overhead := int64(0)
	if e.class < 0 {
		overhead = 3 * cost(form{r.Routers, trivial})
	}
	return run{c.effort + overhead, func(ctx context.Context) (int64, func()) {
		first := start(random)
		if first == nil {
			return 0, func() {}
		}
		w := newAnnealer(first, bestKernel, random)
		coolest, best := w.run(ctx, c)
		found := [...]record{{specimen: coolest, origin: coolest.lift}, {specimen: best, origin: best.lift}}
		if first.routers() < r.Routers {
			found[0].specimen, found[1] = r.completed(coolest, random), record{}
		}
		return w.steps, func() {
			for _, f := range found {
				f.climate = c.climate
				r.learn(e, f)
			}
			if own := &e.records[l]; !resumes && own.origin == known.origin && slices.Equal(coolest.profile, own.profile) {
				own.repeats++
			}
		}
	}}
}

func (r *liftRace) learn(e *entrant, found record) {
	if found.beats(r.best) {
		r.best = found.specimen
	}
	for l := range leagues {
		if g := r.goal(l); found.energy(g) < e.records[l].energy(g) {
			e.records[l] = found
		}
	}
}

func (r *liftRace) leader() Status {
	return Status{Routers: r.Routers, Diameter: r.best.profile.diameter(), Mean: r.best.profile.mean()}
}

func (r *liftRace) build() *graph.Graph {
	return buildGrown(r.best.lift, r.wanted, (*lift).grown, &r.growth)
}

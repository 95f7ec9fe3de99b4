package invent

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// profile gives, for each number of hops from 0 on, the ordered pairs of routers that are further apart.
type profile []int64

func (p profile) diameter() int { return len(p) }

func (p profile) energy(g goal) (energy int64) {
	for hops, pairs := range p {
		energy += pairs * g.weight(hops)
	}
	return energy
}

func (p profile) sum() int64 { return p.energy(leastSum) }

// mean uses that every pair is more than 0 hops apart.
func (p profile) mean() float64 { return float64(p.sum()) / float64(p[0]) }

// compare puts the lesser diameter first, and then the lesser sum of distances.
func (p profile) compare(other profile) int {
	if len(p) != len(other) {
		return cmp.Compare(len(p), len(other))
	}
	return cmp.Compare(p.sum(), other.sum())
}

func (p profile) times(factor int) profile {
	scaled := slices.Clone(p)
	for i := range scaled {
		scaled[i] *= int64(factor)
	}
	return scaled
}

// specimen is a connected lift with its distances. The zero value is none.
type specimen struct {
	lift    *lift
	profile profile
}

func (s specimen) beats(other specimen) bool {
	return s.lift != nil && (other.lift == nil || s.profile.compare(other.profile) < 0)
}

func (s specimen) energy(g goal) int64 {
	if s.lift == nil {
		return unlimited
	}
	return s.profile.energy(g)
}

// annealer walks among the lifts of one form.
type annealer struct {
	*lift
	flood  *flood
	random *stream
	steps  int64
}

func newAnnealer(l *lift, k kernel, random *stream) *annealer {
	w := &annealer{lift: l, random: random}
	w.flood = newFlood(l.frame(l.degree), k, func(v int) int { return v * l.k })
	// A lift by a poor group can be as long as a ring, and take as long to search.
	w.flood.mostHops = 4*Problem{Routers: l.routers(), Degree: l.degree}.moore().diameter() + 8
	for d := range l.darts {
		w.aim(int32(d))
	}
	return w
}

// aim tells the flood where a dart leads.
func (w *annealer) aim(d int32) {
	v, own := int(w.vertexOf(d)), w.darts[d]
	port, k := int(d)-v*w.degree, w.k
	for j := range k {
		far := w.times(j, own.voltage)
		w.flood.aim(v*k+j, port, int(own.to)*k+int(far.j), int(far.i))
	}
	w.flood.spent += 2 * int64(k)
}

func (w *annealer) aimAll(c *change) {
	for _, d := range c.darts[:c.count] {
		w.aim(d)
	}
}

// propose makes a random move, which is mostly a new voltage.
func (w *annealer) propose(c *change) bool {
	const perMove = 40
	w.flood.spent += perMove + int64(w.degree)
	a := int32(w.random.below(len(w.darts)))
	b := w.darts[a].mate
	// Where the base is large beside the group, its wiring has more choices than its voltages.
	if w.random.below(3*w.order()) < w.order()+2*w.base {
		b = int32(w.random.below(len(w.darts)))
	}
	return w.rewire(a, b, w.random, c)
}

// course is the settings of one run.
type course struct {
	goal   goal
	effort int64
	climate
}

// run anneals, and returns the lift of the least energy, and the best by diameter and then by sum. Both are none if it met no connected one.
func (w *annealer) run(ctx context.Context, c course) (coolest, best specimen) {
	current := w.flood.energy(c.goal, unlimited)
	least := int64(unlimited)
	keep := func(s *specimen) {
		if s.lift == nil {
			s.lift = w.clone()
		}
		copy(s.lift.darts, w.darts)
		s.profile = append(s.profile[:0], w.flood.unreached...)
	}
	var held profile
	note := func() {
		if current < unlimited {
			held = append(held[:0], w.flood.unreached...)
		}
		if current < least {
			least = current
			keep(&coolest)
		}
		if current < unlimited && (specimen{w.lift, w.flood.unreached}).beats(best) {
			keep(&best)
		}
	}
	note()
	heater := c.thermostat(w.firstTemperature(), len(w.darts)/2, c.effort/w.flood.spent, c.effort)
	var move change
	for watch := (watch{ctx: ctx}); w.flood.spent < c.effort && !watch.ended(w.flood.spent); {
		if !w.propose(&move) {
			continue
		}
		w.aimAll(&move)
		w.steps++
		limit := heater.limit(current, w.random, w.flood.spent)
		w.setCeiling(held, limit-current)
		energy := w.flood.energy(c.goal, limit)
		if energy > limit {
			w.undo(&move)
			w.aimAll(&move)
			continue
		}
		if energy > current {
			heater.wentUphill()
		}
		current = energy
		note()
	}
	coolest.profile, best.profile = coolest.profile.times(w.order()), best.profile.times(w.order())
	return coolest, best
}

// setCeiling has the flood give up on a move that loses more than the slack allows while the search still
// doubles at each level. Such a loss is passed on to the next levels, and is seldom made good.
func (w *annealer) setCeiling(held profile, slack int64) {
	w.flood.ceiling = w.flood.ceiling[:0]
	for _, unreached := range held {
		if unreached < held[0]/2 {
			break
		}
		w.flood.ceiling = append(w.flood.ceiling, unreached+slack/2+held[0]/256)
	}
}

// firstTemperature is a low guess, by how much a move changes the sum of distances by chance.
func (w *annealer) firstTemperature() float64 { return max(0.5, math.Sqrt(float64(w.routers()))/10) }

// measured gives a lift its distances, or is none if it is in pieces.
func measured(l *lift) specimen {
	f := newAnnealer(l, bestKernel, nil).flood
	if f.energy(leastSum, unlimited) == unlimited {
		return specimen{}
	}
	return specimen{l, profile(f.unreached).times(l.order())}
}

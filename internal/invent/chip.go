package invent

import (
	"context"
	"math"
)

// mostSources is one vector's worth. A larger grid is judged by the distances to so many of its routers.
const mostSources = 8 * vectorBytes

// chip is a connected wiring with its figures.
type chip struct {
	wiring  *wiring
	profile profile
	cut     int
}

// cutRoot is the root of the cut by which the sum of hops is divided: a tenth more cut is worth 0.3% more hops.
const cutRoot = 32

func chipScore(hops int64, cut int) float64 {
	root := float64(cut)
	for taken := 1; taken < cutRoot; taken *= 2 {
		root = math.Sqrt(root)
	}
	return float64(hops) / root
}

// score is lower for a better chip.
func (c chip) score() float64 {
	if c.wiring == nil {
		return math.Inf(1)
	}
	return chipScore(c.profile.sum(), c.cut)
}

// chipAnnealer walks among the wirings of a grid.
type chipAnnealer struct {
	*wiring
	flood  *flood
	pool   *cutPool
	random *stream
	steps  int64
}

func chipFrame(p Problem) frame {
	return frame{rows: p.Routers, m: 1, degree: p.Degree, sources: min(p.Routers, mostSources)}
}

func newChipAnnealer(p Problem, w *wiring, random *stream) *chipAnnealer {
	// The sources are the same in every run, so that their sums compare.
	sources := new(stream).shuffled(p.Routers)
	a := &chipAnnealer{wiring: w, pool: newCutPool(w), random: random}
	a.flood = newFlood(chipFrame(p), bestKernel, func(source int) int { return int(sources[source]) })
	for port := range w.outputs() {
		a.aim(port)
	}
	return a
}

func (a *chipAnnealer) aim(port int32) {
	if port >= a.outputs() {
		return
	}
	router := a.routerOf(port)
	far := router
	if a.mate[port] != none {
		far = a.routerOf(a.mate[port])
	}
	a.flood.aim(int(router), int(port-router*a.degree), int(far), 0)
}

func (a *chipAnnealer) aimEdited() {
	for _, e := range a.edits {
		a.aim(e.a)
		a.aim(e.b)
	}
}

func (a *chipAnnealer) spent() int64 { return a.flood.spent + a.pool.spent }

// chipCourse is the settings of one run.
type chipCourse struct {
	effort int64
	climate
	// Each link by which a known cut falls short of wantedCut costs as much as penalty hops.
	wantedCut int
	penalty   int64
}

// run anneals a connected wiring, and returns the best chip that it meets, or none.
func (a *chipAnnealer) run(ctx context.Context, c chipCourse) (best chip) {
	const perMove = 100
	penalty := func() int64 {
		_, lack := a.pool.survey(c.wantedCut)
		return int64(lack) * c.penalty
	}
	current := a.flood.energy(leastSum, unlimited)
	best = a.better(best, current)
	current += penalty()
	heater := c.thermostat(1, int(a.outputs())/2, c.effort/a.flood.spent, c.effort)
	for watch := (watch{ctx: ctx}); a.spent() < c.effort && !watch.ended(a.spent()); {
		a.flood.spent += perMove
		if !a.rewire(a.random) {
			continue
		}
		a.aimEdited()
		a.steps++
		limit := heater.limit(current, a.random, a.spent())
		hops := a.flood.energy(leastSum, limit)
		energy := a.keepWithin(limit, hops, penalty)
		if energy > limit {
			continue
		}
		if energy > current {
			heater.wentUphill()
		}
		// Early on, nearly every step is the best so far.
		if a.pool.searching < a.spent()/4 {
			best = a.better(best, hops)
		}
		current = hops + penalty()
	}
	if a.steps > 0 {
		best = a.better(best, a.flood.energy(leastSum, unlimited))
	}
	return a.checked(best)
}

// keepWithin returns the energy after a move, and undoes the move if that is past the limit.
func (a *chipAnnealer) keepWithin(limit, hops int64, penalty func() int64) (energy int64) {
	if energy = hops; energy <= limit {
		a.pool.follow(1)
		if energy += penalty(); energy <= limit {
			return energy
		}
		a.pool.follow(-1)
	}
	a.undo()
	a.aimEdited()
	return energy
}

// better returns the wiring that the flood has just searched, if it beats the best.
func (a *chipAnnealer) better(best chip, hops int64) chip {
	cut, _ := a.pool.survey(0)
	if chipScore(hops, cut) >= best.score() {
		return best
	}
	a.pool.search(1, a.random)
	if cut, _ = a.pool.survey(0); chipScore(hops, cut) >= best.score() {
		return best
	}
	return chip{a.clone(), profile(a.flood.unreached).times(1), cut}
}

// checked looks harder for a narrow cut. Where the sources are a sample, it also drops a chip that leaves a router out of reach.
func (a *chipAnnealer) checked(c chip) chip {
	const thoroughness = 12
	if c.wiring == nil || a.routers() > mostSources && a.OneWay && !reachesAll(c.wiring.build()) {
		return chip{}
	}
	pool := newCutPool(c.wiring)
	pool.search(thoroughness, a.random)
	cut, _ := pool.survey(0)
	c.cut = min(c.cut, cut)
	return c
}

package invent

import (
	"context"

	"toposweep/internal/graph"
)

// chipRace tries for cuts about as wide as the best chip's, and wider.
type chipRace struct {
	Problem
	random *stream
	// best has no figures where the grid is not annealed.
	best    chip
	climate climate
}

func newChipRace(p Problem, random *stream) *chipRace {
	// On a grid whose one search takes this long, annealing would get nowhere.
	const longestSearch = 2e9
	r := &chipRace{Problem: p, random: random, climate: mild, best: chip{wiring: firstWiring(p, random)}}
	frame, hops := chipFrame(p), float64(p.Grid.Width+p.Grid.Height)/p.Grid.Reach
	// At the least degree, the backbone is a ring, or a line where there is no ring, and nothing is better.
	if p.Degree > p.leastDegree() && hops*float64(frame.levelCost(frame.lanes())) < longestSearch {
		r.best = newChipAnnealer(p, r.best.wiring, random).run(context.Background(), chipCourse{climate: mild})
	}
	return r
}

func (r *chipRace) round(count int, effort int64) (runs []run) {
	if r.best.profile == nil || r.best.wiring.hasEveryLink() {
		return nil
	}
	for range count {
		runs = append(runs, r.plan(effort))
	}
	return runs
}

func (r *chipRace) plan(effort int64) run {
	const leastSteps, stepsPerPort = 8, 200
	random, best := r.random.fork(), r.best
	frame := chipFrame(r.Problem)
	step := frame.levelCost(frame.lanes()) * int64(best.profile.diameter())
	c := chipCourse{
		effort:    max(effort, leastSteps*step),
		climate:   r.climate.varied(random),
		wantedCut: best.cut + (random.below(4)-1)*max(1, best.cut/16),
		penalty:   1 + best.profile.sum()/int64(cutRoot*best.cut*(1+random.below(2))),
	}
	// A run that is short for its grid gets nowhere from scratch.
	resumes := c.effort/step < stepsPerPort*int64(r.Routers*r.Degree) || random.below(4) == 0
	return run{c.effort, func(ctx context.Context) (int64, func()) {
		w := best.wiring.clone()
		if !resumes {
			w = firstWiring(r.Problem, random)
		}
		a := newChipAnnealer(r.Problem, w, random)
		found := a.run(ctx, c)
		return a.steps, func() {
			if found.score() < r.best.score() {
				r.best, r.climate = found, c.climate
			}
		}
	}}
}

func (r *chipRace) leader() Status {
	if r.best.profile == nil {
		return Status{Routers: r.Routers}
	}
	return Status{Routers: r.Routers, Diameter: r.best.profile.diameter(), Mean: r.best.profile.mean(), Cut: r.best.cut}
}

func (r *chipRace) build() *graph.Graph { return r.best.wiring.build() }

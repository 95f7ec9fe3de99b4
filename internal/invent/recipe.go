package invent

import (
	"context"
	"errors"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// Recipe makes a good graph in one short run, with every port in use that has a partner. Its traits are known beforehand.
type Recipe struct {
	graph.Traits
	problem Problem
	core    form
}

// NewRecipe takes a problem that has passed Check. On a grid, its ports must pair up.
func NewRecipe(p Problem) Recipe {
	r := Recipe{problem: p}
	switch {
	case p.Grid != nil:
		r.Traits = p.Grid.traits()
		return r
	case p.isTrivial():
		r.core = circulantForm(p)
	default:
		r.core = p.coreForm(p.largestEvenedBase())
		if r.core.group == trivial {
			r.core = p.coreForm(mostSoundBase)
		}
	}
	if r.core.routers() == p.Routers {
		r.Symmetries = r.core.symmetries()
	}
	return r
}

// ErrIrregular says that no graph on the grid was found that has every port in use.
var ErrIrregular = errors.New("no wiring within the reach was found that uses every port")

// usualEffort is the operations of a recipe's run, but for small graphs. Evening the loads takes up to mostFactor times as many.
const usualEffort, mostFactor = 40_000_000, 8

// Build returns a connected graph without endpoints, or ErrIrregular.
func (r Recipe) Build(seed uint64) (*graph.Graph, error) {
	p, random := r.problem, &stream{work.Mix(seed, "invented")}
	switch {
	case p.Grid != nil:
		return r.buildChip(random)
	case p.isTrivial():
		return circulant(p).build(), nil
	}
	best, least := r.buildCore(random)
	// Splicing unsettles the loads, so a core that needs it is the evenest of a few.
	const mostBaseInAll = 12
	if r.core.routers() < p.Routers && p.Routers <= mostEvened {
		for range mostBaseInAll/(r.core.base+1) - 1 {
			if other, busiest := r.buildCore(random); busiest < least {
				best, least = other, busiest
			}
		}
	}
	return buildGrown(best, p.Routers, (*lift).nestled, random), nil
}

// buildCore also returns the greatest load, or 0 where the loads take too long to even out.
func (r Recipe) buildCore(random *stream) (core *lift, busiest float64) {
	p := r.problem
	effort := p.recipeEffort(r.core.base)
	var best specimen
	for best.lift == nil {
		best = annealAnew(r.core, p.Degree, effort/4, random)
	}
	const voltages, leastTries, mostTriesPerDart = 96, 4, 40
	frame := r.core.frame(p.Degree)
	perTry := p.meterCost(r.core.base) + voltages*frame.levelCost(frame.lanes())*int64(best.profile.diameter())
	if tries := min(int(effort/perTry), mostTriesPerDart*len(best.lift.darts)); tries >= leastTries {
		busiest = newAnnealer(best.lift, bestKernel, random).evenLoads(tries, voltages, best.profile.diameter())
	}
	return best.lift, busiest
}

// mostEvened is the most routers whose loads a recipe takes care to even out.
const mostEvened = 8192

// largestEvenedBase leaves each dart a few tries at evening its load. A smaller base, with some routers spliced in, does better than a larger.
func (p Problem) largestEvenedBase() int {
	const triesPerDart = 10
	base := mostSoundBase
	for p.Routers <= mostEvened && base > smallBase && int64(triesPerDart*base*p.Degree)*p.meterCost(base) > mostFactor*usualEffort {
		base--
	}
	return base
}

// recipeEffort grows with the base as long as the loads are evened out, since each dart has its own.
func (p Problem) recipeEffort(base int) int64 {
	n := int64(p.Routers)
	if n > mostEvened {
		return usualEffort
	}
	return min(2*n*n*int64(p.Degree), usualEffort*int64(min(base+1, mostFactor)))
}

func (r Recipe) buildChip(random *stream) (*graph.Graph, error) {
	const perPair, mostAnnealed = 8000, 512
	p := r.problem
	w := regularWiring(p, random)
	if w == nil {
		return nil, ErrIrregular
	}
	if p.Routers > mostAnnealed {
		return w.build(), nil // the run would not reach each link once
	}
	c := chipCourse{effort: min(int64(perPair*p.Routers*p.Routers), 2*usualEffort), climate: climate{heat: 1.0 / 16, gain: mild.gain}}
	return newChipAnnealer(p, w, random).run(context.Background(), c).wiring.build(), nil
}

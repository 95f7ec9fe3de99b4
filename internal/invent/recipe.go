package invent

import (
	"context"
	"errors"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// Recipe makes a good graph in one short run, with every port in use. Its traits are known beforehand.
type Recipe struct {
	graph.Traits
	problem Problem
	core    form
}

// NewRecipe takes a problem that has passed Check, and whose ports pair up.
func NewRecipe(p Problem) Recipe {
	r := Recipe{problem: p}
	switch {
	case p.Grid != nil:
		r.Traits = p.Grid.traits()
		return r
	case p.isTrivial():
		r.core = form{1, cyclic(p.Routers)}
	default:
		r.core = p.coreForm()
	}
	if r.core.routers() == p.Routers {
		r.Symmetries = r.core.symmetries()
	}
	return r
}

// ErrIrregular says that no graph on the grid was found that has every port in use.
var ErrIrregular = errors.New("no wiring within the reach was found that uses every port")

// recipeEffort is the operations of a recipe's run, but for small graphs.
const recipeEffort = 40_000_000

// Build returns a connected graph without endpoints, or ErrIrregular.
func (r Recipe) Build(seed uint64) (*graph.Graph, error) {
	p, random := r.problem, &stream{work.Mix(seed, "invented")}
	switch {
	case p.Grid != nil:
		return r.buildChip(random)
	case p.isTrivial():
		return circulant(p).build(), nil
	}
	effort := r.effort()
	var best specimen
	for best.lift == nil {
		best = annealAnew(r.core, p.Degree, effort/4, random)
	}
	const voltages, leastTries, mostTriesPerDart = 24, 4, 40
	frame := r.core.frame(p.Degree)
	perTry := meterCost(r.core, p.Degree) + voltages*frame.levelCost(frame.lanes())*int64(best.profile.diameter())
	if tries := min(int(effort/perTry), mostTriesPerDart*len(best.lift.darts)); tries >= leastTries {
		newAnnealer(best.lift, bestKernel, random).evenLoads(tries, voltages, best.profile.diameter())
	}
	return buildGrown(best.lift, p.Routers, (*lift).nestled, random), nil
}

// effort grows with the base as long as the loads can be evened out, since each dart has its own.
func (r Recipe) effort() int64 {
	const mostEvened, mostFactor = 8192, 8
	n := int64(r.problem.Routers)
	if n > mostEvened {
		return recipeEffort
	}
	return min(2*n*n*int64(r.problem.Degree), recipeEffort*int64(min(r.core.base+1, mostFactor)))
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
	c := chipCourse{effort: min(int64(perPair*p.Routers*p.Routers), 2*recipeEffort), climate: climate{heat: 1.0 / 16, gain: mild.gain}}
	return newChipAnnealer(p, w, random).run(context.Background(), c).wiring.build(), nil
}

package explorer

import (
	"slices"
	"sync/atomic"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/routing"
	"toposweep/internal/search"
	"toposweep/internal/work"
)

// openContests lists the spaces. Together they may take half of the memory that is left for shapes.
func (r *run) openContests() error {
	room := r.options.memoryForShapes(r.Plan) / 2 / search.BytesPerShape
	possible, err := r.compilePossible()
	if err != nil {
		return err
	}
	for _, s := range r.sizings {
		spaces, listed, err := r.listSpaces(s, room)
		if err != nil {
			return err
		}
		if listed > room {
			if r.holdsSearchedRows(s.entry) {
				return input.Errorf("the stored search for %d endpoints does not fit the memory budget, and its rows would be lost; raise --memory", s.target)
			}
			r.unsearched = append(r.unsearched, s.target)
			continue
		}
		room -= listed
		r.searchBytes += listed * search.BytesPerShape
		question, err := r.question(s.entry)
		if err != nil {
			return err
		}
		c := &contest{
			sizing: s, Search: search.New(question), allowance: r.allowance(r.spreadOperations(s.entry)),
			possible: possible, learnt: map[*job]bool{},
		}
		for i := range spaces {
			c.Add(&spaces[i])
		}
		r.contests = append(r.contests, c)
	}
	return nil
}

func (r *run) holdsSearchedRows(contest entry) bool {
	for _, row := range r.ledger.rows {
		if orZero(row.TargetEndpoints) == contest.target && row.Routing != nil && r.jobNamed[row.Topology] == nil {
			return true
		}
	}
	return false
}

// listSpaces outlines the shapes of each form, side by side. It stops once there are more than it has room for.
func (r *run) listSpaces(s sizing, room int64) (spaces []search.Shapes, listed int64, err error) {
	spaces = make([]search.Shapes, len(s.forms))
	var count atomic.Int64
	err = work.For(r.budget(), len(spaces), func(i int) {
		for shape := range r.spaceOf(s.forms[i]) {
			if !r.isRoutable(graph.BlueprintOf(shape)) {
				continue
			}
			if count.Add(1) > room || r.ctx.Err() != nil {
				return
			}
			spaces[i].Append(shape)
		}
	})
	return spaces, count.Load(), err
}

func (p *Plan) isRoutable(bp *graph.Blueprint) bool {
	return p.usualRouting || slices.ContainsFunc(p.routings, func(spec routing.Spec) bool { return spec.Fits(bp) })
}

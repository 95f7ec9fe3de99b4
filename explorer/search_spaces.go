package explorer

import (
	"iter"
	"slices"
	"sync/atomic"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/routing"
	"toposweep/internal/search"
	"toposweep/internal/work"
	"toposweep/topology"
)

// openContests lists the spaces. Together they may take half of the memory that is left for shapes.
func (r *run) openContests() error {
	room := r.options.memoryForShapes(r.Plan) / 2 / search.BytesPerShape
	possible, err := r.compilePossible()
	if err != nil {
		return err
	}
	for i, s := range r.sizings {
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
		c := &contest{
			sizing: s, Search: r.searches[i], allowance: r.allowance(r.spreadOperations(s.entry)),
			possible: possible, learnt: map[*job]bool{},
		}
		for _, parts := range spaces {
			c.Add(parts...)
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

// listSpaces outlines the shapes of each form, in parts and side by side. It stops once there are more than it has room for.
func (r *run) listSpaces(s sizing, room int64) (spaces [][]search.Shapes, listed int64, err error) {
	const partsAtOnce = 512
	spaces = make([][]search.Shapes, len(s.forms))
	budget := r.budget()
	var count atomic.Int64
	err = work.For(budget, len(spaces), func(i int) {
		var waiting []iter.Seq[topology.Shape]
		outlineWaiting := func() {
			outlined := make([]search.Shapes, len(waiting))
			_ = work.For(budget, len(waiting), func(part int) { // the outer loop reports an interruption
				if count.Load() <= room {
					shapes := r.considered(s.forms[i], waiting[part])
					outlined[part] = search.Outline(shapes)
					count.Add(int64(len(shapes)))
				}
			})
			spaces[i], waiting = append(spaces[i], outlined...), nil
		}
		for part := range s.forms[i].spaceParts() {
			if waiting = append(waiting, part); len(waiting) == partsAtOnce {
				outlineWaiting()
			}
			if count.Load() > room || r.ctx.Err() != nil {
				return
			}
		}
		outlineWaiting()
	})
	return spaces, count.Load(), err
}

// considered lists those of a form's shapes that the search considers.
func (p *Plan) considered(f form, shapes iter.Seq[topology.Shape]) (list []topology.Shape) {
	for shape := range shapes {
		if f.considers(shape) && p.isRoutable(graph.BlueprintOf(shape)) {
			list = append(list, shape)
		}
	}
	return list
}

func (p *Plan) isRoutable(bp *graph.Blueprint) bool {
	return p.usualRouting || slices.ContainsFunc(p.routings, func(spec routing.Spec) bool { return spec.Fits(bp) })
}

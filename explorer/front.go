package explorer

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"toposweep/internal/pareto"
)

const baseScenario = "base"

// Front is a set of rows that compete with each other, and its winners.
type Front struct {
	// TargetEndpoints is 0 for the topologies that fit no size.
	TargetEndpoints      int64
	Technology, Scenario string
	// Group gives the values of Criteria.By, as "family=torus".
	Group      string
	Objectives []Objective
	// Tolerance is the share that Criteria.Tolerance gives.
	Tolerance float64
	// Rows are all of the front's rows, and Best those that no candidate
	// dominates, in the order of the objectives. Of rows that are equal in
	// those, the cheapest comes first, and then the one with the plainest name.
	Rows, Best []*Result
	// Shortlist is a small part of Best, in the same order. For each row of Best,
	// it has one that is no more than Tolerance worse in any objective. None of
	// its rows could be dropped.
	Shortlist []*Result
}

// Rank sets Pareto, Shortlist and ExcludedBy in every row, and returns one front for
// each target size, technology and scenario. Rows with equal objectives all stay on it.
func Rank(rows []Result, criteria Criteria) ([]*Front, error) {
	tolerance, err := criteria.tolerance()
	if err != nil {
		return nil, err
	}
	where, err := compileWhere(criteria.Where)
	if err != nil {
		return nil, fmt.Errorf("where: %w", err)
	}
	fronts, err := splitIntoFronts(rows, criteria.By)
	if err != nil {
		return nil, err
	}
	for _, front := range fronts {
		if front.Objectives, err = criteria.withDefaultObjectives(front.TargetEndpoints > 0).objectives(); err != nil {
			return nil, err
		}
		front.Tolerance = tolerance
		front.rank(where.holds)
		if where.err != nil {
			return nil, where.err
		}
		front.markShortlist()
	}
	return fronts, nil
}

func splitIntoFronts(rows []Result, by []string) ([]*Front, error) {
	var groupBy []Column
	for _, name := range by {
		column, err := ColumnNamed(name)
		if err != nil {
			return nil, err
		}
		groupBy = append(groupBy, column)
	}
	type key struct {
		target                      int64
		technology, scenario, group string
	}
	var fronts []*Front
	index := map[key]*Front{}
	for i := range rows {
		r := &rows[i]
		k := key{orZero(r.TargetEndpoints), r.Technology, r.Scenario, groupOf(r, groupBy)}
		if index[k] == nil {
			index[k] = &Front{TargetEndpoints: k.target, Technology: k.technology, Scenario: k.scenario, Group: k.group}
			fronts = append(fronts, index[k])
		}
		index[k].Rows = append(index[k].Rows, r)
	}
	// Stable, so that technologies, scenarios and groups keep the sweep's order.
	slices.SortStableFunc(fronts, func(a, b *Front) int {
		return cmp.Compare(cmp.Or(a.TargetEndpoints, math.MaxInt64), cmp.Or(b.TargetEndpoints, math.MaxInt64))
	})
	return fronts, nil
}

func groupOf(r *Result, by []Column) string {
	group := ""
	for i, column := range by {
		if i > 0 {
			group += ", "
		}
		group += fmt.Sprintf("%s=%v", column.Name, cmp.Or[any](column.Value(r), "null"))
	}
	return group
}

func (f *Front) rank(where func(*Result) bool) {
	var candidates []*Result
	var points [][]float64
	for _, r := range f.Rows {
		r.ExcludedBy = orNull(exclusion(r, where, f.Objectives))
		r.Pareto, r.Shortlist = false, false
		if r.ExcludedBy == nil {
			candidates = append(candidates, r)
			points = append(points, f.point(r))
		}
	}
	set := pareto.NewSet(points)
	var best []int
	for i, point := range points {
		if !set.Dominates(point) {
			best = append(best, i)
		}
	}
	slices.SortStableFunc(best, func(i, j int) int {
		if order := slices.Compare(points[i], points[j]); order != 0 {
			return order
		}
		a, b := candidates[i], candidates[j]
		return cmp.Or(cmp.Compare(orZero(a.Cost), orZero(b.Cost)), comparePlainness(a, b))
	})
	for _, i := range best {
		candidates[i].Pareto = true
		f.Best = append(f.Best, candidates[i])
	}
}

// point gives a candidate's objectives, turned so that lower is better.
func (f *Front) point(r *Result) []float64 {
	point := make([]float64, len(f.Objectives))
	for i, objective := range f.Objectives {
		if point[i], _ = objective.Number(r); objective.Maximize {
			point[i] = -point[i]
		}
	}
	return point
}

// Dominators returns the rows of Best that dominate r. There are none for a row
// that is on the front, or that is not a candidate.
func (f *Front) Dominators(r *Result) []*Result {
	if r.ExcludedBy != nil {
		return nil
	}
	point := f.point(r)
	return slices.DeleteFunc(slices.Clone(f.Best), func(best *Result) bool { return !pareto.Dominates(f.point(best), point) })
}

// nearBest returns the candidates that would be on the front if each of their
// objectives were better by the given share.
func (f *Front) nearBest(share float64) []*Result {
	var points [][]float64
	for _, r := range f.Best {
		points = append(points, f.point(r))
	}
	set := pareto.NewSet(points)
	return slices.DeleteFunc(slices.Clone(f.Rows), func(r *Result) bool {
		if r.ExcludedBy != nil {
			return true
		}
		point := f.point(r)
		for i, value := range point {
			point[i] = value - float64(share*math.Abs(value))
		}
		return set.Dominates(point)
	})
}

package explorer

import (
	"math"
	"slices"
	"strings"

	"toposweep/internal/demand"
	"toposweep/internal/filter"
	"toposweep/internal/graph"
	"toposweep/internal/search"
	"toposweep/sweeps"
	"toposweep/topology"
)

// This file puts a sweep's criteria and rows in the terms of package search.

// searchColumns returns the objectives of a sized front, and after them the other figures that the condition reads and the search predicts.
func (p *Plan) searchColumns() (all []Objective, objectives int, err error) {
	all, err = CriteriaOf(&p.sweep).withDefaultObjectives(true).objectives()
	objectives = len(all)
	read := filter.Names(p.sweep.Where)
	for _, column := range columns() {
		listed := slices.ContainsFunc(all, func(o Objective) bool { return o.Name == column.Name })
		if column.isNumber() && !listed && slices.Contains(read, column.Name) && search.Predicts(column.Name) {
			all = append(all, Objective{column, column.Better == "higher"})
		}
	}
	return all, objectives, err
}

func (p *Plan) question(contest entry) (search.Question, error) {
	columns, objectives, err := p.searchColumns()
	q := search.Question{
		Source: p.source(), Objectives: objectives, Tolerance: p.sweep.Tolerance,
		Traffic: trafficOf(p.conditions.patterns[0]),
		Operations: func(shape topology.Shape) float64 {
			return p.operationsOf(&job{shape: shape, entries: []entry{contest}, routings: p.routingsOf(graph.BlueprintOf(shape))})
		},
	}
	for _, column := range columns {
		q.Figures = append(q.Figures, search.Figure{Column: column.Name, Maximize: column.Maximize, Whole: column.Type == "int64"})
	}
	for _, v := range contest.variants {
		q.Variants = append(q.Variants, v.technology)
	}
	return q, err
}

func trafficOf(pattern demand.Pattern) search.Traffic {
	switch {
	case pattern.IsAdversary():
		return search.Adversary
	case pattern.Name() == demand.Uniform.Name():
		return search.Uniform
	}
	return search.OtherTraffic
}

// compilePossible returns the sweep's condition for rows that are predicted, or nil if it has none.
func (p *Plan) compilePossible() (filter.Possible, error) {
	if strings.TrimSpace(p.sweep.Where) == "" {
		return nil, nil
	}
	return filter.CompilePossible(p.sweep.Where, func(name string) bool {
		column, _ := ColumnNamed(name) // the plan has checked the names
		if name == "vcs" && slices.Contains(p.sweep.VCs, sweeps.MinVCs) {
			return false
		}
		return column.Group == "design" || search.Predicts(name)
	})
}

// teach gives a search the rows of the shapes that have been evaluated for it since its last round.
func (r *run) teach(c *contest) error {
	columns, objectives, err := r.searchColumns()
	if err != nil {
		return err
	}
	where, err := compileWhere(r.sweep.Where)
	if err != nil {
		return err
	}
	for _, j := range r.jobs {
		if c.learnt[j] || !j.isIn(c.entry) {
			continue
		}
		c.learnt[j] = true
		var rows []search.Row
		for d, stored := range r.ledger.rowsOf(j) {
			if stored == nil || d.target != c.target || !slices.Contains(c.variants, d.variant) {
				continue
			}
			row := r.withStandIns(*stored)
			if exclusion(&row, anyRow, columns[:objectives]) == "" {
				rows = append(rows, c.searchRow(j, d, &row, columns, where))
			}
		}
		c.Learn(j.shape, rows)
	}
	return where.err
}

func anyRow(*Result) bool { return true }

func (c *contest) searchRow(j *job, d design, row *Result, columns []Objective, where *condition) search.Row {
	outline := d.routing.Outline(graph.BlueprintOf(j.shape))
	found := search.Row{
		Design: search.Design{
			Variant: slices.Index(c.variants, d.variant),
			Front:   slices.IndexFunc(c.variants, func(v *variant) bool { return v.scenario == d.variant.scenario }),
			Routing: d.routing.Name(), VCs: int(*row.VCs), BufferFlits: d.bufferFlits,
		},
		Detours: outline.Detours, Direct: outline.Direct, Competes: where.holds(row),
		Throughput: orZero(row.Throughput), WorstThroughput: orZero(row.WorstThroughput),
		CostRouters: orZero(row.CostRouters), CostLinks: orZero(row.CostLinks), CostBuffers: orZero(row.CostBuffers),
		Step: searchStep(row, d),
	}
	for _, column := range columns {
		value, ok := column.Number(row)
		if !ok {
			value = math.NaN()
		}
		found.Figures = append(found.Figures, value)
	}
	if c.possible == nil {
		return found
	}
	found.MayCompete = func(shape string, counts graph.Counts, guesses ...[]float64) bool {
		var rows []filter.Row
		for _, figures := range guesses {
			predicted := *row
			predicted.Topology = shape
			for i, column := range columns {
				column.setNumber(&predicted, figures[i])
			}
			predicted.setCounts(counts)
			rows = append(rows, where.cellsOf(&predicted))
		}
		return c.possible(rows)
	}
	return found
}

package explorer

import (
	"math"
	"regexp"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/search"
	"toposweep/topology"
)

// This file puts a sweep's criteria and rows in the terms of package search.

// searchColumns returns the objectives of a sized front, and after them the other numbers that the condition reads.
func (p *Plan) searchColumns() (all []Objective, objectives int, err error) {
	all, err = CriteriaOf(&p.sweep).withDefaultObjectives(true).objectives()
	objectives = len(all)
	words := regexp.MustCompile(`\w+`).FindAllString(p.sweep.Where, -1)
	for _, column := range columns() {
		listed := slices.ContainsFunc(all, func(o Objective) bool { return o.Name == column.Name })
		if column.isNumber() && !listed && slices.Contains(words, column.Name) {
			all = append(all, Objective{column, column.Better == "higher"})
		}
	}
	return all, objectives, err
}

func (p *Plan) question(contest entry) (search.Question, error) {
	columns, objectives, err := p.searchColumns()
	q := search.Question{
		Source: p.source(), Objectives: objectives, Tolerance: p.sweep.Tolerance,
		Adversary: p.conditions.patterns[0].Name() == "adversary",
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
				rows = append(rows, c.searchRow(j, d, &row, columns, where.holds))
			}
		}
		c.Learn(j.shape, rows)
	}
	return nil
}

func anyRow(*Result) bool { return true }

func (c *contest) searchRow(j *job, d design, row *Result, columns []Objective, where func(*Result) bool) search.Row {
	outline := d.routing.Outline(graph.BlueprintOf(j.shape))
	found := search.Row{
		Design: search.Design{
			Variant: slices.Index(c.variants, d.variant),
			Front:   slices.IndexFunc(c.variants, func(v *variant) bool { return v.scenario == d.variant.scenario }),
			Routing: d.routing.Name(), VCs: int(*row.VCs), BufferFlits: d.bufferFlits,
		},
		Detours: outline.Detours, Direct: outline.Direct, Competes: where(row),
		Throughput: orZero(row.Throughput), WorstThroughput: orZero(row.WorstThroughput),
		CostRouters: orZero(row.CostRouters), CostLinks: orZero(row.CostLinks), CostBuffers: orZero(row.CostBuffers),
	}
	for _, column := range columns {
		value, ok := column.Number(row)
		if !ok {
			value = math.NaN()
		}
		found.Figures = append(found.Figures, value)
	}
	if !c.conditional {
		return found
	}
	found.WouldCompete = func(shape string, counts graph.Counts, figures []float64) bool {
		predicted := *row
		predicted.Topology = shape
		for i, column := range columns {
			column.setNumber(&predicted, figures[i])
		}
		predicted.setCounts(counts)
		return where(&predicted)
	}
	return found
}

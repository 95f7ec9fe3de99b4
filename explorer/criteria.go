package explorer

import (
	"cmp"
	"fmt"
	"slices"

	"toposweep/internal/filter"
	"toposweep/internal/input"
	"toposweep/sweeps"
)

// Criteria say which rows are candidates, and how they are compared.
type Criteria struct {
	// Minimize and Maximize name numeric columns. With neither, cost (or
	// cost_per_endpoint, where there is no target size) and latency_ns are
	// minimized, and throughput_gbps and worst_throughput_gbps maximized.
	Minimize, Maximize []string
	// Where is a condition on columns, such as "diameter <= 6 and max_wire_m < 100".
	Where string
	// By names columns that split each front further, such as "family".
	By []string
	// Tolerance is the share by which a row of the shortlist may be worse than
	// one that it stands for, from 0 to below 1. Nil is a sweep's default, 0.03.
	Tolerance *float64
}

// Objective is a column that a front minimizes or maximizes.
type Objective struct {
	Column
	Maximize bool
}

func (c Criteria) withDefaultObjectives(hasTarget bool) Criteria {
	if len(c.Minimize)+len(c.Maximize) == 0 {
		c.Minimize = []string{"cost", "latency_ns"}
		c.Maximize = []string{"throughput_gbps", "worst_throughput_gbps"}
		if !hasTarget {
			c.Minimize[0] = "cost_per_endpoint"
		}
	}
	return c
}

func (c Criteria) objectives() ([]Objective, error) {
	var objectives []Objective
	for i, name := range slices.Concat(c.Minimize, c.Maximize) {
		column, err := ColumnNamed(name)
		switch {
		case err != nil:
			return nil, err
		case !column.isNumber():
			return nil, input.Errorf("%s is not a number, so it cannot be an objective; use it in a where condition", column.Name)
		case slices.Contains(objectives, Objective{column, i < len(c.Minimize)}):
			return nil, input.Errorf("%s cannot be both minimized and maximized", column.Name)
		}
		if objective := (Objective{column, i >= len(c.Minimize)}); !slices.Contains(objectives, objective) {
			objectives = append(objectives, objective)
		}
	}
	return objectives, nil
}

func (c Criteria) tolerance() (float64, error) {
	if c.Tolerance == nil {
		return sweeps.New("").Tolerance, nil
	}
	if share := *c.Tolerance; share >= 0 && share < 1 {
		return share, nil
	}
	return 0, input.Errorf("tolerance: expected a share from 0 to below 1, such as 0.03 for 3%%, got %v", *c.Tolerance)
}

// condition is a compiled where. A row on which it fails does not pass, and err keeps the first such failure.
type condition struct {
	passes filter.Filter
	byName map[string]Column
	err    error
}

func compileWhere(text string) (*condition, error) {
	// Whole numbers are ints, the only kind that the language's ranges and remainders take.
	zeros := map[string]any{"int64": 0, "float64": 0.0, "string": "", "bool": false}
	types, byName := map[string]any{}, map[string]Column{}
	for _, column := range columns() {
		types[column.Name], byName[column.Name] = zeros[column.Type], column
	}
	passes, err := filter.Compile(text, types)
	return &condition{passes: passes, byName: byName}, err
}

func (c *condition) holds(r *Result) bool {
	passes, err := c.passes(c.cellsOf(r))
	if err != nil && c.err == nil {
		c.err = fmt.Errorf("where: the condition fails on %s: %w", r.Topology, err)
	}
	return passes
}

func (c *condition) cellsOf(r *Result) filter.Row {
	return func(name string) any { return filter.Cell(c.byName[name].Value(r)) }
}

// exclusion names the first rule that keeps a row from being a candidate, or is empty.
func exclusion(r *Result, where func(*Result) bool, objectives []Objective) string {
	switch verdict := orZero(r.Deadlock); {
	case r.Status != StatusOK:
		return r.Status
	case verdict == "deadlock":
		return verdict
	case verdict != "free":
		return "unproved"
	case !where(r):
		return "where"
	}
	// A row that lacks a calculated figure is never refined, so that figure is the cause.
	missing := ""
	for _, objective := range objectives {
		if _, ok := objective.Number(r); ok {
			continue
		}
		if refinementOf(objective.Column) == nil {
			return "null:" + objective.Name
		}
		missing = cmp.Or(missing, "null:"+objective.Name)
	}
	return missing
}

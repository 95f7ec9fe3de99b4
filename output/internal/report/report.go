// Package report writes the review page of a sweep, and its plots as SVG figures.
//
// All that takes judgement is done here in Go, once, for both: the fronts come
// from explorer.Rank and their wording from package review. The page's script,
// in web/, only filters, sorts and draws the table of designs that it is given.
package report

import (
	"slices"

	"toposweep/explorer"
	"toposweep/internal/review"
	"toposweep/sweeps"
)

// Source is a sweep's results.
type Source struct {
	Rows  []explorer.Result
	Sweep *sweeps.Sweep
	// Technologies holds the text of each technology, by name.
	Technologies map[string]string
	Version      string
	Coverage     explorer.Coverage
	// Inputs holds the digest that each file had when the sweep ran.
	Inputs map[string]string
	// Inspections holds those of the recommended rows, by id. Older folders have none.
	Inspections map[string]explorer.Inspection
}

// Report is what the page and the figures show.
type Report struct {
	source   Source
	answers  []review.Answer
	changes  []change
	growth   []growth
	families map[string]marker
	commands *commands
}

// New ranks the rows by the sweep's criteria, and works out what is to be said of them.
func New(source Source) (*Report, error) {
	fronts, err := explorer.Rank(source.Rows, explorer.CriteriaOf(source.Sweep))
	if err != nil {
		return nil, err
	}
	fronts = review.AsSought(fronts, source.Sweep.Stress)
	answers := review.Answers(fronts, source.Sweep.Where)
	addInspectedWorst(answers, source)
	families := markersOf(source.Rows)
	return &Report{source, answers, changesAmong(answers), growthAmong(fronts, families), families, newCommands(source.Sweep)}, nil
}

// addInspectedWorst gives each recommendation the worst case that was sought for it alone. It comes after the
// picks, which must not go by a figure that the other rows lack.
func addInspectedWorst(answers []review.Answer, source Source) {
	for _, a := range answers {
		if len(a.Best) == 0 {
			continue
		}
		r := a.Picks[0].Row
		if gbps := source.Inspections[r.ID].WorstGbps; gbps != nil && r.WorstThroughputGbps == nil {
			r.WorstThroughputGbps, r.WorstExact = gbps, new(true)
		}
	}
}

// lacksSoughtWorst reports whether a figure is the worst case of a row for which none was sought.
func (r *Report) lacksSoughtWorst(column explorer.Column, row *explorer.Result) bool {
	return column.Name == "worst_throughput_gbps" && column.Value(row) == nil && !review.SoughtWorst(row, r.source.Sweep.Stress)
}

// axesOf returns the axes that show a front best: its yardsticks. Where cost is the only objective, it is set against throughput.
func axesOf(front *explorer.Front) (x, y explorer.Column) {
	yardsticks := review.YardsticksOf(front)
	if yardsticks.Goal == yardsticks.Price {
		return yardsticks.Price.Column, review.Column("throughput_gbps")
	}
	return yardsticks.Price.Column, yardsticks.Goal.Column
}

// costUnitOf returns the unit in which rows of one technology count their cost.
func costUnitOf(rows []*explorer.Result) string {
	for _, r := range rows {
		if r.CostUnit != nil {
			return *r.CostUnit
		}
	}
	return ""
}

// unitOf returns a column's unit among rows of one technology.
func unitOf(column explorer.Column, rows []*explorer.Result) string {
	return review.Unit(column, &explorer.Result{CostUnit: new(costUnitOf(rows))})
}

func columnsNamed(names ...string) []explorer.Column {
	columns := make([]explorer.Column, len(names))
	for i, name := range names {
		columns[i] = review.Column(name)
	}
	return columns
}

// openingFront returns the place of the front that the page opens on: the size that the baseline
// has, or else the largest that has an answer, in the first technology and the base scenario.
func (r *Report) openingFront() int {
	merit := func(a review.Answer) []int64 {
		holds := func(truth bool) int64 { return map[bool]int64{true: 1}[truth] }
		hasBaseline := a.TargetEndpoints > 0 && slices.Contains(a.Rows, a.Baseline)
		return []int64{holds(a.Scenario == review.BaseScenario), holds(len(a.Best) > 0), holds(hasBaseline), a.TargetEndpoints}
	}
	opening := 0
	for i, a := range r.answers {
		if slices.Compare(merit(a), merit(r.answers[opening])) > 0 {
			opening = i
		}
	}
	return opening
}

// The standings of a row, in the order in which the page lists them.
const (
	onFront = iota
	dominated
	unsafe
	leftOut
)

func standingOf(r *explorer.Result) int {
	switch {
	case r.Pareto:
		return onFront
	case r.ExcludedBy == nil:
		return dominated
	case *r.ExcludedBy == "deadlock" || *r.ExcludedBy == "unproved":
		return unsafe
	}
	return leftOut
}

// tag is a few words beside a design's point in a plot.
type tag struct {
	row  *explorer.Result
	text string
}

// tagsOf labels a front's choices, and its baseline.
func tagsOf(a review.Answer) []tag {
	var tags []tag
	for _, choice := range a.Choices() {
		if !slices.Contains(a.Rows, choice.Row) {
			continue // a baseline of another size
		}
		text := choice.Picks[0].Tag
		if choice.Row == a.Baseline && len(choice.Picks) > 1 {
			text += ", baseline"
		}
		tags = append(tags, tag{choice.Row, text})
	}
	return tags
}

func orZero[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

package report

import (
	"fmt"
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// summaryView has a row for each size and technology, with its recommendation in the base scenario.
type summaryView struct {
	Headings []string
	Sizes    []sizeView
}

type sizeView struct {
	Front  int
	Size   string
	Chosen bool
	// Design is nil where the front is empty.
	Design *link
	Cells  []cell
}

// question is the sweep's description, or else one that is made of its sizes.
func (v *viewer) question() string {
	s := v.source.Sweep
	switch {
	case s.Description != "":
		return s.Description
	case len(s.Endpoints) == 0:
		return "Which of these networks should we buy?"
	}
	sizes := review.Count(slices.Max(s.Endpoints), "endpoint")
	if len(s.Endpoints) > 1 {
		sizes = review.Text(int64(slices.Min(s.Endpoints))) + " to " + sizes
	}
	return "Which network should join " + sizes + "?"
}

func (v *viewer) summaryView() summaryView {
	var view summaryView
	if len(v.answers) == 0 {
		return view
	}
	opening := v.openingFront()
	columns := headlineFigures(&v.answers[opening])
	for i := range v.answers {
		a := &v.answers[i]
		if a.Scenario != review.BaseScenario {
			continue
		}
		size := sizeView{Front: i, Size: v.sizeOf(a), Chosen: i == opening}
		if len(a.Best) > 0 {
			r := a.Picks[0].Row
			size.Design, size.Cells = new(v.link(r)), v.summaryCells(a, columns)
		}
		if i == opening {
			for _, c := range size.Cells {
				view.Headings = append(view.Headings, c.Heading)
			}
		}
		view.Sizes = append(view.Sizes, size)
	}
	return view
}

func (v *viewer) summaryCells(a *review.Answer, columns []explorer.Column) (cells []cell) {
	r := a.Picks[0].Row
	for _, column := range columns {
		c := cellOf(column, r)
		c.Heading = review.ShortHeading(column)
		if v.lacksSoughtWorst(column, r) {
			c.Text = "not sought"
		}
		cells = append(cells, c)
	}
	if v.source.Sweep.Baseline != "" {
		cells = append(cells, againstBaseline(a, r, columns))
	}
	if len(v.changes) > 0 {
		verdict := "holds"
		if _, changes := a.HoldsIn(v.scenariosOf(a)); len(changes) > 0 {
			verdict = fmt.Sprintf("changes in %d of %d", len(changes), len(v.scenariosOf(a)))
		}
		cells = append(cells, cell{Heading: "Scenarios", Text: verdict})
	}
	return cells
}

// againstBaseline gives a recommendation's cost against the baseline's, over those of the other columns in which it is much worse.
// The throughput stands in for a worst case that the baseline lacks.
func againstBaseline(a *review.Answer, r *explorer.Result, columns []explorer.Column) cell {
	c := cell{Heading: "Against baseline", Text: costAgainstBaseline(a, r)}
	var worse []string
	if a.Baseline != nil && a.Baseline.WorstThroughputGbps == nil && !slices.Contains(columns, review.Column("throughput_gbps")) {
		columns = append(slices.Clip(columns), review.Column("throughput_gbps"))
	}
	for _, column := range columns {
		if a.Baseline != nil && !strings.HasPrefix(column.Name, "cost") && a.FarBehindBaseline(column, r) {
			worse = append(worse, review.ShortName(column)+" "+review.Relative(column, r, a.Baseline))
		}
	}
	c.Note, c.NoteWarns = review.List(worse), true
	return c
}

func costAgainstBaseline(a *review.Answer, r *explorer.Result) string {
	if a.Baseline == r {
		return "it is the baseline"
	}
	if a.Baseline == nil || a.BaselineCost().Value(a.Baseline) == nil || r.Cost == nil {
		return "–"
	}
	words := "costs " + review.Relative(a.BaselineCost(), r, a.Baseline)
	if a.BaselineCost().Name != "cost" {
		words += " per endpoint"
	}
	return words
}

// headlineFigures are those by which a recommendation is known: its cost, its yardsticks, any training step and its worst case.
// A step's cost means little by itself, so its time stands for it.
func headlineFigures(a *review.Answer) (columns []explorer.Column) {
	step := review.Column("step_seconds")
	for _, column := range []explorer.Column{review.CostOf(a.Front), a.Price.Column, step, a.Goal.Column, review.Column("worst_throughput_gbps")} {
		isWanted := column.Name != "step_cost" && (column != step || anyHas(a.Best, step))
		if isWanted && !slices.Contains(columns, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

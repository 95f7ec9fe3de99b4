package report

import (
	"fmt"
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// mostOpen is how many answers can all show their tables at first, and not bury the rest of the page.
const mostOpen = 3

type answerView struct {
	// Front is its place among the fronts.
	Front                    int
	Size, Technology         string
	Tally, LeftOut           string
	Open, Empty              bool
	Verdict, AgainstBaseline []link
	Headings                 []heading
	Choices                  []choiceView
	Barred, Beaten           []absenceView
}

type heading struct{ Text, Unit, Meaning string }

type choiceView struct {
	Purposes []string
	Design   link
	Cells    []cell
	NextBest *link
	// NextCost sets the next best design's cost against this one's.
	NextCost string
}

// cell is a figure, and how it stands against the baseline's.
type cell struct{ Heading, Mark, Text, Unit, Relative string }

type absenceView struct {
	Family string
	Reason []link
}

func familiesOf(absences []absenceView) string {
	families := make([]string, len(absences))
	for i, absence := range absences {
		families[i] = absence.Family
	}
	return strings.Join(families, ", ")
}

// answerViews words the fronts of the base scenario. The others come with their scenario.
func (v *viewer) answerViews() []answerView {
	var views []answerView
	for i := range v.answers {
		if v.answers[i].Scenario == baseScenario {
			views = append(views, v.answerView(&v.answers[i]))
		}
	}
	for i := range views {
		views[i].Open = i == 0 || len(views) <= mostOpen
	}
	return views
}

func (v *viewer) answerView(a *review.Answer) answerView {
	view := answerView{
		Front: slices.IndexFunc(v.answers, func(other review.Answer) bool { return other.Front == a.Front }),
		Size:  "No target size", Technology: a.Technology, Empty: len(a.Best) == 0,
		Tally:   fmt.Sprintf("%s of %s on the front", review.Text(int64(len(a.Best))), review.Count(len(a.Rows), "design")),
		Verdict: v.links(a.Verdict), AgainstBaseline: v.links(a.AgainstBaseline),
	}
	if a.TargetEndpoints > 0 {
		view.Size = review.Count(a.TargetEndpoints, "endpoint")
	}
	var causes []string
	for _, cause := range review.LeftOut(a.Rows) {
		causes = append(causes, review.Text(int64(cause.Rows))+" "+review.Rule(cause.Rule))
	}
	view.LeftOut = strings.Join(causes, ", ")
	for _, absence := range a.Absent {
		list := &view.Barred
		if absence.Competed {
			list = &view.Beaten
		}
		*list = append(*list, absenceView{absence.Family, v.links(absence.Reason)})
	}

	columns := figuresOf(a)
	for _, column := range columns {
		view.Headings = append(view.Headings, heading{review.Heading(column), unitOf(column, a.Rows), column.Meaning})
	}
	for _, choice := range a.Choices {
		view.Choices = append(view.Choices, v.choiceView(a, choice, columns))
	}
	if a.Baseline != nil && !slices.ContainsFunc(a.Choices, func(c review.Choice) bool { return c.Row == a.Baseline }) {
		view.Choices = append(view.Choices, v.choiceView(a, review.Choice{Row: a.Baseline}, columns))
	}
	return view
}

// figuresOf returns the columns of an answer's table, with each simulated figure beside the calculated one.
func figuresOf(a *review.Answer) []explorer.Column {
	cost, _ := review.Yardsticks(a.Front)
	columns := []explorer.Column{cost}
	if a.Baseline != nil && a.BaselineCost() != cost {
		columns = append(columns, a.BaselineCost())
	}
	columns = append(columns, columnsNamed("throughput_gbps", "sim_throughput_gbps", "worst_throughput_gbps", "latency_ns", "sim_latency_ns")...)
	for _, objective := range a.Objectives {
		if !slices.Contains(columns, objective.Column) {
			columns = append(columns, objective.Column)
		}
	}
	return slices.DeleteFunc(columns, func(column explorer.Column) bool { return !anyHas(a.Rows, column) })
}

func (v *viewer) choiceView(a *review.Answer, choice review.Choice, columns []explorer.Column) choiceView {
	r := choice.Row
	view := choiceView{Design: v.link(r)}
	if len(choice.Percents) > 0 {
		var shares []string
		for _, share := range choice.Percents {
			shares = append(shares, percent(share))
		}
		view.Purposes = append(view.Purposes, "Cheapest at "+review.List(shares))
	}
	if choice.Fastest {
		view.Purposes = append(view.Purposes, "Fastest")
	}
	if r == a.Baseline {
		view.Purposes = append(view.Purposes, "Baseline")
	}
	for _, column := range columns {
		c := cell{Heading: review.Heading(column), Mark: review.Mark(column, r), Text: review.Text(column.Value(r)), Unit: review.Unit(column, r)}
		if a.Baseline != nil && a.Baseline != r && (column.Name != "cost" || column == a.BaselineCost()) {
			c.Relative = review.Relative(column, r, a.Baseline)
		}
		view.Cells = append(view.Cells, c)
	}
	if choice.NextBest != nil {
		view.NextBest, view.NextCost = new(v.link(choice.NextBest)), review.Relative(columns[0], choice.NextBest, r)
	}
	return view
}

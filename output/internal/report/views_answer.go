package report

import (
	"cmp"
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// mostOpen is how many answers can all show their tables at first, and not bury the rest of the page.
const mostOpen = 3

// mostListed is the longest shortlist that an answer shows whole.
const mostListed = 100

type answerView struct {
	// Front is its place among the fronts.
	Front                     int
	Size, Technology          string
	Tally, LeftOut, HowPicked string
	Open, Empty               bool
	Verdict, AgainstBaseline  [][]link
	Headings                  []heading
	Choices, Shortlist        []choiceView
	Shortlisted, Tolerance    string
	// Unlisted counts the designs of the shortlist that only Explore has.
	Unlisted       int
	Barred, Beaten []absenceView
}

type heading struct{ Text, Unit, Meaning string }

type choiceView struct {
	Purposes []string
	Design   link
	Cells    []cell
	NextBest *link
	// NextCost sets the next best design's price against this one's.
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
		Tally: review.Tally(a.Front), LeftOut: review.Omissions(a.Rows), HowPicked: a.HowPicked(),
		Verdict: v.paragraphs(a.Verdict), AgainstBaseline: v.paragraphs(a.AgainstBaseline),
		Shortlisted: review.Count(len(a.Shortlist), "design"),
		Tolerance:   review.Percent(a.Tolerance), Unlisted: max(0, len(a.Shortlist)-mostListed),
	}
	if a.TargetEndpoints > 0 {
		view.Size = review.Count(a.TargetEndpoints, "endpoint")
	}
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
	for _, choice := range a.Choices() {
		view.Choices = append(view.Choices, v.choiceView(a, choice, columns))
	}
	for _, r := range a.Shortlist[:min(len(a.Shortlist), mostListed)] {
		view.Shortlist = append(view.Shortlist, v.figuresView(a, r, columns))
	}
	return view
}

// figuresOf returns the columns of an answer's tables. The page has room for both latencies.
func figuresOf(a *review.Answer) []explorer.Column {
	columns := a.Figures()
	for _, column := range columnsNamed("latency_ns", "sim_latency_ns") {
		if !slices.Contains(columns, column) && anyHas(a.Rows, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

func (v *viewer) choiceView(a *review.Answer, choice review.Choice, columns []explorer.Column) choiceView {
	view := v.figuresView(a, choice.Row, columns)
	view.Purposes = choice.Purposes
	if next := choice.Picks[0].NextBest; next != nil {
		view.NextBest = new(v.link(next))
		view.NextCost = review.LowerHeading(a.Price.Column) + " " + cmp.Or(review.Relative(a.Price.Column, next, choice.Row), review.Marked(a.Price.Column, next))
	}
	return view
}

// figuresView is a design with its figures, and no purpose.
func (v *viewer) figuresView(a *review.Answer, r *explorer.Result, columns []explorer.Column) choiceView {
	view := choiceView{Design: v.link(r)}
	for _, column := range columns {
		c := cell{Heading: review.Heading(column), Mark: review.Mark(column, r), Text: review.Text(column.Value(r)), Unit: review.Unit(column, r)}
		if a.Baseline != nil && a.Baseline != r && (column.Name != "cost" || column == a.BaselineCost()) {
			c.Relative = review.Relative(column, r, a.Baseline)
		}
		view.Cells = append(view.Cells, c)
	}
	return view
}

package report

import (
	"cmp"
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/review"
)

const (
	// mostListed is the longest shortlist that an answer shows whole.
	mostListed = 100
	// mostPrinted is how many figures fit side by side on paper.
	mostPrinted = 7
)

// answerView is all that the page says of one front.
type answerView struct {
	// Front is its place among the fronts.
	Front          int
	Title          string
	Chosen, IsBase bool
	Tally, LeftOut string
	// Recommendation is nil where the front is empty, and Verdict then says why. Otherwise that tells of the other leading picks.
	Recommendation           *recommendationView
	Verdict, AgainstBaseline [][]link
	HowPicked                string
	Headings                 []heading
	HasNextBest              bool
	Wide                     bool
	Choices, Shortlist       []choiceView
	Shortlisted, Tolerance   string
	// Unlisted counts the designs of the shortlist that only Explore has.
	Unlisted       int
	Evidence       []evidence
	Barred, Beaten []absenceView
}

type choiceView struct {
	Purposes []string
	Design   link
	Cells    []cell
	NextBest *link
	// NextCost sets the next best design's price against this one's.
	NextCost string
}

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

func (v *viewer) answerViews() []answerView {
	views := make([]answerView, len(v.answers))
	opening := v.openingFront()
	for i := range views {
		views[i] = v.answerView(&v.answers[i])
		views[i].Front, views[i].Chosen = i, i == opening
	}
	return views
}

func (v *viewer) answerView(a *review.Answer) answerView {
	view := answerView{
		Title: review.Title(a.Front), IsBase: a.Scenario == review.BaseScenario,
		Tally: review.Tally(a.Front), LeftOut: review.Omissions(a.Rows), HowPicked: a.HowPicked() + " " + strings.Join(a.Caveats(), " "),
		Verdict: v.paragraphs(a.Verdict), AgainstBaseline: v.paragraphs(a.AgainstBaseline),
		Shortlisted: review.Count(len(a.Shortlist), "design"),
		Tolerance:   review.Percent(a.Tolerance), Unlisted: max(0, len(a.Shortlist)-mostListed),
	}
	if len(a.Best) > 0 {
		view.Recommendation, view.Verdict, view.Evidence = v.recommendationView(a), view.Verdict[1:], v.evidenceOf(a)
	}
	for _, absence := range a.Absent {
		list := &view.Barred
		if absence.Competed {
			list = &view.Beaten
		}
		*list = append(*list, absenceView{absence.Family, v.links(absence.Reason)})
	}

	columns := figuresOf(a)
	view.Wide = len(columns) > mostPrinted
	for _, column := range columns {
		view.Headings = append(view.Headings, heading{review.ShortHeading(column), unitOf(column, a.Rows), column.Meaning})
	}
	for _, choice := range a.Choices() {
		view.Choices = append(view.Choices, v.choiceView(a, choice, columns))
		view.HasNextBest = view.HasNextBest || choice.Picks[0].NextBest != nil
	}
	for _, r := range a.Shortlist[:min(len(a.Shortlist), mostListed)] {
		view.Shortlist = append(view.Shortlist, v.figuresView(a, r, columns))
	}
	return view
}

// figuresOf returns the columns of an answer's tables. The page has room for both latencies, and for the fault trials and a step.
func figuresOf(a *review.Answer) []explorer.Column {
	columns := a.Figures()
	for _, column := range columnsNamed("latency_ns", "sim_latency_ns", "fault_throughput_gbps", "step_seconds", "step_exposed_seconds") {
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

// figuresView is a design with its figures, each against the baseline's, and no purpose.
func (v *viewer) figuresView(a *review.Answer, r *explorer.Result, columns []explorer.Column) choiceView {
	view := choiceView{Design: v.link(r)}
	for _, column := range columns {
		c := cellOf(column, r)
		if a.Baseline != nil && a.Baseline != r && (column.Name != "cost" || column == a.BaselineCost()) {
			c.Note, c.Behind = review.Relative(column, r, a.Baseline), a.FarBehindBaseline(column, r)
		}
		if column.Name == "fault_throughput_gbps" && review.LosesProof(r) {
			c.Note, c.Behind = "may deadlock", true
		}
		view.Cells = append(view.Cells, c)
	}
	return view
}

package report

import (
	"fmt"
	"slices"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// phasesOf parts a row's training step into its computing and its phases. The baseline, which
// may be nil, stands beside it if it runs the same job.
func phasesOf(r, baseline *explorer.Result) evidence {
	phases := r.Phases()
	if r.StepSeconds == nil || r.StepExposedSeconds == nil || phases == nil {
		return evidence{}
	}
	step, computing := *r.StepSeconds, *r.StepSeconds-*r.StepExposedSeconds
	mark := review.Mark(review.Column("step_seconds"), r)
	seconds := func(value float64) string { return mark + review.Text(value) }
	e := evidence{
		Kind: "phases", Title: "A step's time by phase",
		Gist:     fmt.Sprintf("%s s, of which %s s is communication that no computing hides", seconds(step), seconds(*r.StepExposedSeconds)),
		Note:     "A phase is all the collectives of one kind in a step. Only its exposed time makes the step longer, and a better network helps only where the limit is a link between routers.",
		Headings: []string{"Phase", "Limited by", "Hidden (s)", "Exposed (s)"},
		Rows:     []evidenceRow{{Cells: []string{"Computing", "", "", review.Text(computing)}, Percent: 100 * computing / step}},
		Total:    []string{"Step", "", "", seconds(step)},
	}
	for _, p := range phases {
		name := fmt.Sprintf("%s: %s among %s, %s", p.Name, p.Collective, review.Text(int64(p.Ranks)), p.Algorithm)
		cells := []string{name, p.LimitingLink, seconds(p.Seconds - p.ExposedSeconds), seconds(p.ExposedSeconds)}
		e.Rows = append(e.Rows, evidenceRow{Cells: cells, Percent: 100 * p.ExposedSeconds / step})
	}
	if baseline != nil && baseline != r && orZero(baseline.StepGPUs) == orZero(r.StepGPUs) &&
		slices.EqualFunc(phases, baseline.Phases(), func(a, b explorer.Phase) bool { return a.Name == b.Name }) {
		e.addStepOf(baseline)
	}
	return e
}

// addStepOf adds a column with the baseline's exposed times.
func (e *evidence) addStepOf(baseline *explorer.Result) {
	mark := review.Mark(review.Column("step_seconds"), baseline)
	e.Headings = append(e.Headings, "In the baseline (s)")
	e.Total = append(e.Total, mark+review.Text(*baseline.StepSeconds))
	e.Rows[0].Cells = append(e.Rows[0].Cells, review.Text(*baseline.StepSeconds-*baseline.StepExposedSeconds))
	for i, p := range baseline.Phases() {
		e.Rows[i+1].Cells = append(e.Rows[i+1].Cells, mark+review.Text(p.ExposedSeconds))
	}
}

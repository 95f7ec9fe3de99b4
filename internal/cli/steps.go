package cli

import (
	"fmt"
	"io"

	"toposweep/explorer"
	"toposweep/internal/review"
	"toposweep/internal/workload"
)

// printSteps prints where each design's step goes, and how several compare.
func printSteps(w io.Writer, evaluations []explorer.Evaluation) {
	var rows []*explorer.Result
	for i := range evaluations {
		r := &evaluations[i].Result
		if r.StepSeconds == nil {
			continue
		}
		rows = append(rows, r)
		fmt.Fprintf(w, "\nA step of %s on %s\n", *r.Workload, r.Topology)
		phases := newTable(w, "phase", "collective", "ranks", "algorithm", "seconds", "exposed", "limiting link")
		alignRight(phases, 3, 5, 6)
		computing := review.Text(*r.StepSeconds - *r.StepExposedSeconds)
		phases.AppendRow([]any{"computing", "", "", "", computing, "", ""})
		mark := review.Mark(review.Column("step_seconds"), r)
		for _, p := range r.Phases() {
			phases.AppendRow([]any{p.Name, p.Collective, review.Text(int64(p.Ranks)), p.Algorithm, mark + review.Text(p.Seconds), mark + review.Text(p.ExposedSeconds), p.LimitingLink})
		}
		phases.Render()
	}
	if sentences := review.CompareSteps(rows); sentences != nil {
		fmt.Fprintln(w)
		for _, sentence := range sentences {
			fmt.Fprintln(w, sentence)
		}
	}
}

// printRobustness says, for each size at which fronts are judged by a step, whether one design wins in every scenario.
func printRobustness(w io.Writer, fronts []*explorer.Front) {
	for _, answer := range review.Robustnesses(fronts) {
		fmt.Fprintf(w, "== %s ==\n", answer.Title)
		if len(answer.Kinds) > 1 {
			kinds := newTable(w, "best evaluated", "network's cost", "step time", "behind", "at worst", "design")
			alignRight(kinds, 2, 3, 4, 5)
			for _, k := range answer.Kinds {
				kinds.AppendRow([]any{k.Name, review.Marked(review.Column("cost"), k.Row), review.Marked(review.Column("step_seconds"), k.Row), k.Behind, k.AtWorst, review.Label(k.Row)})
			}
			kinds.Render()
			if answer.Base.TargetEndpoints > 0 {
				fmt.Fprintln(w, "A search looks only for each scenario's best, so a kind that is behind may have better shapes than these.")
			}
			fmt.Fprintln(w)
		}
		if len(answer.Scenarios) > 1 {
			scenarios := newTable(w, "scenario", "changes", "the winner is", "lowest "+review.LowerHeading(answer.By))
			for _, s := range answer.Scenarios {
				scenarios.AppendRow([]any{s.Name, review.List(s.Changes), s.Standing(), s.BestLabel()})
			}
			scenarios.Render()
		}
		for _, sentence := range answer.Verdict {
			fmt.Fprintln(w, sentence)
		}
		fmt.Fprintln(w)
	}
}

func listWorkloads() ([]item, error) {
	var items []item
	for _, name := range workload.Names() {
		w, err := workload.Load("", name)
		if err != nil {
			return nil, err
		}
		items = append(items, item{name, w.Description, w.Text})
	}
	return items, nil
}

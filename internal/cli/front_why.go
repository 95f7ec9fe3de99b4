package cli

import (
	"fmt"
	"io"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/input"
	"toposweep/internal/review"
	"toposweep/topology"
)

// explanation is the JSON of --why.
type explanation struct {
	ID          string   `json:"id"`
	Design      string   `json:"design"`
	Front       string   `json:"front"`
	Pareto      bool     `json:"pareto"`
	Shortlist   bool     `json:"shortlist"`
	ExcludedBy  *string  `json:"excluded_by"`
	Why         string   `json:"why"`
	DominatedBy []string `json:"dominated_by"`
	// StandIn is the id of the shortlisted design that stands for one on the front.
	StandIn *string `json:"stand_in"`
}

func (f *frontFlags) explain(w io.Writer, fronts []*explorer.Front, where string) error {
	name, found := f.why, false
	if shape, err := topology.Parse(name); err == nil {
		name = shape.String()
	}
	for _, front := range fronts {
		for _, r := range front.Rows {
			if r.ID != f.why && r.Topology != name && r.Topology != f.why && !strings.EqualFold(r.Family, f.why) {
				continue
			}
			found = true
			if !f.json {
				printExplanation(w, front, r, where)
			} else if err := printJSON(w, explanationOf(front, r, where)); err != nil {
				return err
			}
		}
	}
	if !found {
		return input.Errorf("--why: no design has the id, topology or family %q; a shape that the search passed over has no row, and 'toposweep eval' gives its figures", f.why)
	}
	return nil
}

func explanationOf(front *explorer.Front, r *explorer.Result, where string) explanation {
	e := explanation{
		ID: r.ID, Design: review.Label(r), Front: review.Title(front), Pareto: r.Pareto, Shortlist: r.Shortlist,
		ExcludedBy: r.ExcludedBy, Why: review.Why(r, where), DominatedBy: []string{},
	}
	for _, dominator := range front.Dominators(r) {
		e.DominatedBy = append(e.DominatedBy, dominator.ID)
	}
	if standIn := front.StandIn(r); standIn != nil {
		e.StandIn = &standIn.ID
	}
	return e
}

func printExplanation(w io.Writer, front *explorer.Front, r *explorer.Result, where string) {
	const mostShown = 3
	fmt.Fprintf(w, "%s (%s; id %s)\n  It is %s.\n", review.Label(r), review.Title(front), r.ID, review.Why(r, where))
	others := front.Dominators(r)
	switch {
	case len(others) == 1:
		fmt.Fprintf(w, "  One design on the front beats it: %s.\n", review.Advantage(front, others[0], r))
	case len(others) > 1:
		fmt.Fprintf(w, "  %s on the front beat it. One is %s.\n", review.Count(len(others), "design"), review.Advantage(front, others[0], r))
	case r.Pareto && !r.Shortlist:
		others = []*explorer.Result{front.StandIn(r)}
		fmt.Fprintf(w, "  It is not on the shortlist, because %s is, and is at most %s worse in any objective.\n", review.Label(others[0]), review.Percent(front.Tolerance))
	}
	if len(others) > 0 {
		fmt.Fprintln(w)
		printDesigns(w, front, append([]*explorer.Result{r}, others[:min(mostShown, len(others))]...))
	}
	fmt.Fprintln(w)
}

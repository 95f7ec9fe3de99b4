package cli

import (
	"io"
	"slices"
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
		rows := slices.DeleteFunc(slices.Clone(front.Rows), func(r *explorer.Result) bool {
			return r.ID != f.why && r.Topology != name && r.Topology != f.why && !strings.EqualFold(r.Family, f.why)
		})
		if len(rows) == 0 {
			continue
		}
		found = true
		if !f.json {
			printExplanations(w, front, rows, where)
			continue
		}
		for _, r := range rows {
			if err := printJSON(w, explanationOf(front, r, where)); err != nil {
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

package report

import (
	"fmt"
	"math"
	"slices"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// evidence is a table of what lies behind the recommendation's figures. It is shown only if it agrees with the
// design's row. Without rows it has just the command that gives it.
type evidence struct {
	// Kind tells the page's script and style what the table holds.
	Kind, Title, Gist, Note, Command string
	Headings                         []string
	Rows                             []evidenceRow
	Total                            []string
}

type evidenceRow struct {
	Cells []string
	// Percent is the length of the row's bar.
	Percent float64
	// Plot holds the row's point in a curve.
	Plot *curvePoint
}

func (v *viewer) evidenceOf(a *review.Answer) []evidence {
	r := a.Picks[0].Row
	inspection := v.source.Inspections[r.ID]
	all := []evidence{phasesOf(r, a.Baseline), v.billOf(r, inspection), v.busiestOf(r, inspection), v.failuresOf(r, inspection)}
	return slices.DeleteFunc(all, func(e evidence) bool { return e.Title == "" || e.Rows == nil && e.Command == "" })
}

// agrees reports whether a figure is the stored one, but for its rounding.
func agrees(figure float64, stored *float64) bool {
	return stored != nil && math.Abs(figure-*stored) <= 1e-9*math.Abs(*stored)
}

func (v *viewer) billOf(r *explorer.Result, inspection explorer.Inspection) evidence {
	e := evidence{Kind: "bill", Title: "The bill", Command: v.commands.line("bill", r)}
	total := 0.0
	for _, item := range inspection.Bill {
		total += item.Cost
	}
	if total == 0 || !agrees(total, r.Cost) {
		return e
	}
	unit := orZero(r.CostUnit)
	e.Gist = fmt.Sprintf("%s, for %s", review.Count(len(inspection.Bill), "item"), review.Figure(review.Column("cost"), r))
	e.Headings = []string{"Item", "Count", "Unit price (" + unit + ")", "Power (W)", "Cost (" + unit + ")"}
	for _, item := range inspection.Bill {
		cells := []string{item.Name, review.Text(item.Quantity), review.Text(item.UnitPrice), review.Text(item.PowerW), review.Text(item.Cost)}
		e.Rows = append(e.Rows, evidenceRow{Cells: cells, Percent: 100 * item.Cost / total})
	}
	e.Total = []string{"Total", "", "", review.Text(review.Column("power_w").Value(r)), review.Text(*r.Cost)}
	return e
}

func (v *viewer) busiestOf(r *explorer.Result, inspection explorer.Inspection) evidence {
	if orZero(r.Links) == 0 || r.MaxChannelLoad == nil {
		return evidence{}
	}
	e := evidence{Kind: "busiest", Title: "The busiest links", Command: v.commands.line("eval", r, "--only", "load", "--links", "links.csv")}
	if len(inspection.Busiest) == 0 || !agrees(inspection.Busiest[0].Load, r.MaxChannelLoad) {
		return e
	}
	top, mark := inspection.Busiest[0], review.Mark(review.Column("max_channel_load"), r)
	e.Gist = fmt.Sprintf("%s of %s at the highest load, %s%s", review.Text(int64(top.Channels)), review.Count(inspection.Channels, "channel"), mark, review.Text(top.Load))
	e.Note = "A channel is one direction of a link, named by its two routers. Its load is what it carries under " + r.Traffic +
		" traffic when each endpoint offers one link's worth. Above 1, it limits the throughput."
	e.Headings = []string{"Channel", "Others with this load", "Load"}
	for _, level := range inspection.Busiest {
		cells := []string{level.First, review.Text(int64(level.Channels - 1)), mark + review.Text(level.Load)}
		e.Rows = append(e.Rows, evidenceRow{Cells: cells, Percent: 100 * level.Load / top.Load})
	}
	return e
}

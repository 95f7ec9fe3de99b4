package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// ranged are the figures whose range along a line is shown, so that a drift cannot hide.
var ranged = columnsNamed("worst_throughput_gbps", "throughput_gbps")

type growthView struct {
	Title, Rule     string
	Open            bool
	Plotted, Ranged []explorer.Column
	Series          []seriesView
}

type seriesView struct {
	Family, Common, Span string
	// Colour is empty for a series that is not drawn.
	Colour      string
	First, Last link
	Fits        []fitView
	Ranges      []string
}

type fitView struct{ Exponent, RSquared string }

func (v *viewer) growthViews() []growthView {
	var views []growthView
	for i, g := range v.growth {
		view := growthView{Title: g.title(), Plotted: plotted, Ranged: ranged, Open: i == 0}
		if len(v.source.Technologies) > 1 {
			view.Title += ": " + g.technology
		}
		view.Rule = "Each line keeps one form, routing and buffer depth, and takes at each size the design with the most throughput for its cost. Throughput differs along a line and between lines, so a low line is no verdict."
		if g.level > 0 {
			view.Rule = fmt.Sprintf("Each line keeps one form, routing and buffer depth, and takes at each size the cheapest safe design with a %s from %s to %s %s. "+
				"Few shapes are evaluated far behind a front, so a high point may have a cheaper one that is not here.",
				review.ShortName(g.held), review.Text(heldLow*g.level), review.Text(heldHigh*g.level), g.held.Unit)
		}
		for j, s := range g.series {
			view.Series = append(view.Series, v.seriesView(s))
			if j < mostLines {
				view.Series[j].Colour = hexColour(s.colour)
			}
		}
		views = append(views, view)
	}
	return views
}

func (v *viewer) seriesView(s series) seriesView {
	for _, r := range s.rows {
		v.named[r] = true
	}
	first, last := s.rows[0], s.rows[len(s.rows)-1]
	common := []string{s.routing}
	if s.perRouter > 0 {
		common = append(common, review.Count(s.perRouter, "endpoint")+" on a router")
	}
	if s.settings != "" {
		common = append(common, s.settings)
	}
	view := seriesView{
		Family: s.family, Common: strings.Join(common, ", "), First: v.link(first), Last: v.link(last),
		Span: fmt.Sprintf("%d sizes, %s to %s", len(s.rows), review.Text(*first.Endpoints), review.Count(*last.Endpoints, "endpoint")),
	}
	for _, column := range plotted {
		var cell fitView
		if f, ok := s.fit(column); ok {
			cell.Exponent = f.String()
			if !math.IsNaN(f.rSquared) {
				cell.RSquared = fmt.Sprintf("%.2f", f.rSquared)
			}
		}
		view.Fits = append(view.Fits, cell)
	}
	for _, column := range ranged {
		view.Ranges = append(view.Ranges, s.span(column))
	}
	return view
}

// span words the lowest and the highest of a figure along a series.
func (s series) span(column explorer.Column) string {
	rows := s.having(column)
	if len(rows) == 0 {
		return "–"
	}
	slices.SortStableFunc(rows, func(a, b *explorer.Result) int { return cmp.Compare(valueOf(column, a), valueOf(column, b)) })
	text := func(r *explorer.Result) string { return review.Mark(column, r) + review.Text(column.Value(r)) }
	return strings.Join(slices.Compact([]string{text(rows[0]), text(rows[len(rows)-1])}), " to ")
}

package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// viewer turns a report into the text of the page's sections. It notes each
// design that it names, which thinning must then keep.
type viewer struct {
	*Report
	named map[*explorer.Result]bool
}

// link names a design. Without an ID it is plain text.
type link struct{ ID, Text, Family, Detail string }

func (v *viewer) link(r *explorer.Result) link {
	v.named[r] = true
	return link{r.ID, r.Topology, r.Family, review.Detail(r)}
}

func (v *viewer) paragraphs(sentences []review.Sentence) [][]link {
	var paragraphs [][]link
	for _, sentence := range sentences {
		paragraphs = append(paragraphs, v.links(sentence))
	}
	return paragraphs
}

func (v *viewer) links(sentence review.Sentence) []link {
	var links []link
	for _, phrase := range sentence {
		if phrase.Row != nil {
			links = append(links, v.link(phrase.Row))
		} else {
			links = append(links, link{Text: phrase.Text})
		}
	}
	return links
}

type growthView struct {
	Technology string
	Plotted    []string
	Headings   []string
	Series     []seriesView
}

type seriesView struct {
	Family, Common, Span string
	First, Last          link
	Fits                 []fitView
}

type fitView struct{ Exponent, RSquared string }

func (v *viewer) growthViews() []growthView {
	var views []growthView
	for _, g := range v.growth {
		view := growthView{Technology: g.technology}
		for _, column := range plotted {
			view.Plotted = append(view.Plotted, column.Name)
		}
		for _, column := range fitted {
			view.Headings = append(view.Headings, review.Heading(column))
		}
		for _, s := range g.series {
			view.Series = append(view.Series, v.seriesView(s))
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
	common := []string{s.routing, "endpoints on a router vary"}
	if s.perRouter > 0 {
		common[1] = review.Count(s.perRouter, "endpoint") + " on a router"
	}
	if s.settings != "" {
		common = append(common, s.settings)
	}
	view := seriesView{
		Family: s.family, Common: strings.Join(common, ", "), First: v.link(first), Last: v.link(last),
		Span: fmt.Sprintf("%d sizes, %s to %s", len(s.rows), review.Text(*first.Endpoints), review.Count(*last.Endpoints, "endpoint")),
	}
	for _, column := range fitted {
		var cell fitView
		if f, ok := s.fit(column); ok {
			cell.Exponent = f.String()
			if !math.IsNaN(f.rSquared) {
				cell.RSquared = fmt.Sprintf("%.2f", f.rSquared)
			}
		}
		view.Fits = append(view.Fits, cell)
	}
	return view
}

// mostMoves is the longest list of designs that enter or leave a front.
const mostMoves = 8

type scenarioView struct {
	Name, WhatIfs string
	Changes       []changeView
}

type changeView struct {
	Answer        answerView
	Stayed        int
	Entered, Left moves
}

type moves struct {
	Count, More int
	Designs     []link
}

func (v *viewer) scenarioViews() []scenarioView {
	var views []scenarioView
	for _, c := range v.changes {
		name := c.scenario.Scenario
		at := slices.IndexFunc(views, func(s scenarioView) bool { return s.Name == name })
		if at < 0 {
			at, views = len(views), append(views, scenarioView{Name: name, WhatIfs: strings.Join(whatIfs(v.source.Sweep, name), ", ")})
		}
		answer := v.answerView(c.scenario)
		if changes := c.scenario.ChangesFrom(c.base); len(changes) > 0 {
			answer.Verdict = v.paragraphs(changes)
		}
		views[at].Changes = append(views[at].Changes, changeView{
			Answer: answer, Stayed: len(c.scenario.Best) - len(c.entered),
			Entered: v.moves(c.entered), Left: v.moves(c.left),
		})
	}
	return views
}

func (v *viewer) moves(rows []*explorer.Result) moves {
	m := moves{Count: len(rows), More: max(0, len(rows)-mostMoves)}
	for i, r := range rows {
		if named := v.link(r); i < mostMoves {
			m.Designs = append(m.Designs, named)
		}
	}
	return m
}

package report

import (
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// mostMembers is the longest list of designs that enter or leave a front.
const mostMembers = 8

type scenarioView struct {
	Name, WhatIfs string
	Changes       []changeView
}

// changeView is what a scenario does at one size.
type changeView struct {
	Front         int
	Size          string
	Open          bool
	Sentences     [][]link
	Moves         []moveView
	Stayed        int
	Entered, Left members
}

// moveView is a pick before and after. Old is nil where the design stays.
type moveView struct {
	Purposes []string
	Old      *link
	New      link
	Cells    []cell
}

type members struct {
	Count, More int
	Designs     []link
}

func (v *viewer) scenarioViews() []scenarioView {
	var views []scenarioView
	opening := v.openingFront()
	for _, c := range v.changes {
		name := c.scenario.Scenario
		at := slices.IndexFunc(views, func(s scenarioView) bool { return s.Name == name })
		if at < 0 {
			at = len(views)
			views = append(views, scenarioView{Name: name, WhatIfs: strings.Join(whatIfs(v.source.Sweep, name), ", ")})
		}
		view := v.changeView(c)
		view.Open = v.placeOf(c.base) == opening
		views[at].Changes = append(views[at].Changes, view)
	}
	return views
}

func (v *viewer) changeView(c change) changeView {
	sentences := c.scenario.ChangesFrom(c.base)
	if len(sentences) == 0 {
		sentences = c.scenario.Verdict // one of the fronts is empty
	}
	view := changeView{
		Front: v.placeOf(c.scenario), Size: v.sizeOf(c.scenario), Sentences: v.paragraphs(sentences),
		Stayed: len(c.scenario.Best) - len(c.entered), Entered: v.members(c.entered), Left: v.members(c.left),
	}
	cost := review.CostOf(c.scenario.Front)
	for _, move := range c.scenario.MovesFrom(c.base) {
		before, after := cellOf(cost, move.Old), cellOf(cost, move.Row)
		before.Heading, after.Heading = "Old "+review.LowerHeading(cost), "New "+review.LowerHeading(cost)
		row := moveView{Purposes: move.Purposes, New: v.link(move.Row), Cells: []cell{before, after, {Heading: "Change", Text: review.Relative(cost, move.Row, move.Old)}}}
		if !move.Holds() {
			row.Old = new(v.link(move.Old))
		}
		view.Moves = append(view.Moves, row)
	}
	return view
}

func (v *viewer) members(rows []*explorer.Result) members {
	m := members{Count: len(rows), More: max(0, len(rows)-mostMembers)}
	for i, r := range rows {
		if named := v.link(r); i < mostMembers {
			m.Designs = append(m.Designs, named)
		}
	}
	return m
}

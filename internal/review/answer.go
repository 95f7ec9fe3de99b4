package review

import (
	"slices"
	"strings"

	"toposweep/explorer"
)

// Answer is what a front comes to, in plain words.
type Answer struct {
	*explorer.Front
	Yardsticks
	// Picks are by the objectives, the recommendation first, and then against the baseline.
	Picks []Pick
	// Verdict tells of the leading picks, or of the rule that emptied the front.
	Verdict []Sentence
	// Baseline is nil where the sweep has none. It is a row of another front
	// where it does not fit this one's size.
	Baseline        *explorer.Result
	AgainstBaseline []Sentence
	Absent          []Absence
	// Training is set for a base scenario that is judged by a training step.
	Training *Robustness
}

// Answers words each front. The condition `where` is the one that they were ranked with.
func Answers(fronts []*explorer.Front, where string) []Answer {
	type setting struct{ technology, scenario string }
	baselines := map[setting]*explorer.Result{}
	answers := make([]Answer, len(fronts))
	for i, front := range fronts {
		answers[i] = Answer{Front: front, Yardsticks: YardsticksOf(front), Baseline: baselineOf(front), Absent: absentFrom(front, where)}
		if answers[i].Baseline != nil {
			baselines[setting{front.Technology, front.Scenario}] = answers[i].Baseline
		}
	}
	trainings := Robustnesses(fronts)
	for i := range answers {
		a := &answers[i]
		if at := slices.IndexFunc(trainings, func(r Robustness) bool { return r.Base == a.Front }); at >= 0 {
			a.Training = &trainings[at]
		}
		if a.Baseline == nil {
			a.Baseline = baselines[setting{a.Technology, a.Scenario}]
		}
		if len(a.Best) == 0 {
			a.Verdict = []Sentence{emptied(a.Front, where)}
		} else {
			a.Picks = picksOn(a.Front)
			a.Verdict = a.verdict()
		}
		if a.Baseline != nil {
			a.weighBaseline(where)
		}
	}
	return answers
}

// Choice is a design with all the picks that fall on it.
type Choice struct {
	Row   *explorer.Result
	Picks []Pick
	// Purposes are those of the picks, and "Baseline" if it is that.
	Purposes []string
}

// Choices lists each picked design once, in the order of the picks, and then the baseline.
func (a *Answer) Choices() []Choice {
	picks := a.Picks
	if a.Baseline != nil {
		picks = append(slices.Clip(picks), Pick{Purpose: "Baseline", Tag: "baseline", Row: a.Baseline})
	}
	return choicesAmong(picks)
}

func choicesAmong(picks []Pick) []Choice {
	var choices []Choice
	for _, pick := range picks {
		at := slices.IndexFunc(choices, func(c Choice) bool { return c.Row == pick.Row })
		if at < 0 {
			at = len(choices)
			choices = append(choices, Choice{Row: pick.Row})
		}
		choices[at].Picks = append(choices[at].Picks, pick)
		choices[at].Purposes = append(choices[at].Purposes, pick.Purpose)
	}
	return choices
}

// purpose joins a choice's purposes, to start a sentence.
func (c Choice) purpose() string {
	purposes := []string{c.Purposes[0]}
	for _, purpose := range c.Purposes[1:] {
		purposes = append(purposes, lowerFirst(purpose))
	}
	return List(purposes)
}

// leadingChoices are those that the verdict tells of.
func (a *Answer) leadingChoices() []Choice {
	return choicesAmong(slices.DeleteFunc(slices.Clone(a.Picks), func(pick Pick) bool { return !pick.leads }))
}

// HowPicked is a footnote to the picks and the shortlist.
func (a *Answer) HowPicked() string {
	note := "Picks go by the lowest " + LowerHeading(a.Price.Column)
	if tolerance := Percent(a.Tolerance); a.Tolerance > 0 {
		note += ", but may fall " + tolerance + " short to save more than that, or pay " + tolerance + " extra for much more throughput"
	}
	if _, trains := stepObjective(a.Front); trains {
		note = "The first pick has the very lowest " + LowerHeading(a.Goal.Column) + ". Other " + lowerFirst(note)
	}
	shown := a.shown()
	if slices.ContainsFunc(shown, func(r *explorer.Result) bool { return strings.HasPrefix(Mark(worstCase.Column, r), AtMost) }) {
		note += ". A worst case marked " + AtMost + " is the worst that was found: some traffic that was not tried may get less"
	}
	if slices.ContainsFunc(shown, func(r *explorer.Result) bool {
		return r.Throughput != nil && strings.HasPrefix(*r.Routing, "ugal")
	}) {
		note += ". The figures of ugal are those of the best fixed mix of direct routes and detours, which real routers only approach"
	}
	return note + "."
}

// Caveats says how far the throughputs of the picks and the shortlist can be trusted, a sentence for each doubt.
func (a *Answer) Caveats() []string {
	caveats := []string{SamplingCaveat(a.shown()...), adaptiveCaveat(a.shown()...)}
	return slices.DeleteFunc(caveats, func(caveat string) bool { return caveat == "" })
}

// shown returns the shortlist, the picks and the baseline.
func (a *Answer) shown() []*explorer.Result {
	shown := slices.Clone(a.Shortlist)
	for _, choice := range a.Choices() {
		shown = append(shown, choice.Row)
	}
	return shown
}

// Figures returns the columns that are shown for each pick: what it costs, its
// throughputs, and the other objectives. None is null in every row.
func (a *Answer) Figures() []explorer.Column {
	wanted := []explorer.Column{a.Price.Column}
	if a.Baseline != nil {
		wanted = append(wanted, a.BaselineCost())
	}
	wanted = append(wanted, worstCase.Column, ownThroughput.Column, Column("sim_throughput_gbps"))
	for _, objective := range a.Objectives {
		wanted = append(wanted, objective.Column)
	}
	var columns []explorer.Column
	for _, column := range wanted {
		known := slices.ContainsFunc(a.Rows, func(r *explorer.Result) bool { return column.Value(r) != nil })
		if known && !slices.Contains(columns, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

func (a *Answer) verdict() []Sentence {
	var verdict []Sentence
	for _, choice := range a.leadingChoices() {
		r := choice.Row
		shown := []explorer.Objective{a.Price}
		for _, pick := range choice.Picks {
			shown = append(shown, pick.By)
		}
		figures := a.figuresOf(r, append(shown, a.Goal, worstCase)...)
		verdict = append(verdict, say(choice.purpose(), ": ", r, ". It has ", figures, ".", a.againstBaseline(r), a.takenOver(choice.Picks[0])))
	}
	return verdict
}

// takenOver tells of the cheaper design that a pick passes over, if there is one. It starts with a space.
func (a *Answer) takenOver(pick Pick) Sentence {
	passed := pick.PassedOver
	if passed == nil {
		return nil
	}
	return say(" It is taken over ", passed, ", which has ", a.figuresOf(passed, a.Price), " but ", List(a.shortfalls(much, a.leadingFigures(), passed, pick.Row)), ".")
}

package review

import (
	"cmp"
	"slices"

	"toposweep/explorer"
)

// baselineOf returns the row that stands for the baseline topology in a front, or
// nil. It is the baseline at its best, by the goal and then by the price, candidates first.
func baselineOf(front *explorer.Front) *explorer.Result {
	isBaseline := func(r *explorer.Result) bool { return r.Baseline }
	rows := those(front.Rows, isBaseline)
	safe := those(rows, func(r *explorer.Result) bool { return r.Deadlock != nil && *r.Deadlock == "free" })
	y := YardsticksOf(front)
	order := slices.Concat([]explorer.Objective{y.Goal, y.Price, worstCase, ownThroughput}, front.Objectives)
	return cmp.Or(best(those(candidatesOf(front), isBaseline), order...), best(safe, order...), best(rows, order...))
}

// baselineFits reports whether the baseline has the front's size.
func (a *Answer) baselineFits() bool {
	target := a.Baseline.TargetEndpoints
	return target != nil && *target == a.TargetEndpoints
}

// BaselineCost returns the column in which costs are set against the baseline's: by endpoint, unless it has the front's size.
func (a *Answer) BaselineCost() explorer.Column {
	if a.baselineFits() {
		return Column("cost")
	}
	return Column("cost_per_endpoint")
}

// The figures beside the leading ones that are told where they are much worse than the baseline's.
// The totals can be compared only at one size.
var (
	furtherFigures = []string{
		"sim_throughput_gbps", "sim_transactions_per_us", "sim_latency_ns", "survival", "fault_throughput_gbps", "step_seconds", "step_exposed_seconds", "step_cost",
		"diameter", "vcs", "radix", "max_wire_m", "tile_edge_wires",
	}
	furtherTotals = []string{"bisection_gbps", "routers", "links"}
)

// behindBaseline words the leading figures in which a row is worse than the baseline by more
// than the tolerance, and the further ones in which it is known to be much worse.
func (a *Answer) behindBaseline(r *explorer.Result) []string {
	leading, names := a.leadingFigures(), furtherFigures
	if a.baselineFits() {
		leading = distinct(append(leading, lowest(Column("power_w"))))
		names = slices.Concat(furtherFigures, furtherTotals)
	}
	var further []explorer.Objective
	for _, name := range names {
		column := Column(name)
		// A lower bound that is low does not show that the figure is.
		unknown := column.Value(r) == nil || column.Better == "higher" && Mark(column, r) == AtLeast && !cutIsMuchSmaller(r, a.Baseline)
		if !unknown {
			further = append(further, explorer.Objective{Column: column, Maximize: column.Better == "higher"})
		}
	}
	further = distinct(slices.Concat(leading, further))[len(leading):]
	return append(a.shortfalls(a.Tolerance, leading, r, a.Baseline), a.shortfalls(much, further, r, a.Baseline)...)
}

// cutIsMuchSmaller reports whether a row has a bisection with far fewer links than any of another's.
func cutIsMuchSmaller(r, other *explorer.Result) bool {
	return other.BisectionLower != nil && float64(*r.BisectionUpper) < (1-much)*float64(*other.BisectionLower)
}

// FarBehindBaseline reports whether a row's figure is much worse than the baseline's.
func (a *Answer) FarBehindBaseline(column explorer.Column, r *explorer.Result) bool {
	figure := explorer.Objective{Column: column, Maximize: column.Better == "higher"}
	return column.Better != "" && column.Value(r) != nil && !within(much, figure, r, a.Baseline)
}

// againstBaseline sets a design against the baseline, if there is one: what it gives up, and
// the leading figures in which it is ahead by more than the tolerance. It starts with a space.
func (a *Answer) againstBaseline(r *explorer.Result) Sentence {
	if a.Baseline == nil || r == a.Baseline {
		return nil
	}
	var gains, hopes []string
	for _, figure := range a.leadingFigures() {
		relative := Relative(figure.Column, r, a.Baseline)
		words := figureName(a.Front, figure.Column) + " (" + relative + ")"
		switch {
		case relative == "" || within(a.leastGain(figure), figure, a.Baseline, r):
		case mayDoWorse(figure, r, a.Baseline):
			hopes = append(hopes, words)
		default:
			gains = append(gains, words)
		}
	}
	sentence := a.givenUp(r)
	if LosesProof(r) {
		sentence = say(sentence, " ", lostProof(r))
	}
	if gains != nil {
		sentence = say(sentence, " It beats the baseline in ", List(gains), ".")
	}
	if hopes != nil {
		sentence = say(sentence, " It may beat the baseline in ", List(hopes), ".")
	}
	return sentence
}

// leastGain is the share by which a design must be ahead in a figure to be said to win. The model of a step cannot tell less than a tie.
func (a *Answer) leastGain(figure explorer.Objective) float64 {
	if isOfStep(figure.Column) {
		return max(a.Tolerance, Tie)
	}
	return a.Tolerance
}

// givenUp words a design's cost against the baseline's, and the figures in which it is behind.
func (a *Answer) givenUp(r *explorer.Result) Sentence {
	cost := Relative(a.BaselineCost(), r, a.Baseline)
	if cost != "" && !a.baselineFits() {
		cost += " for each endpoint"
	}
	worse := List(a.behindBaseline(r))
	switch {
	case cost != "" && worse != "" && compare(r, a.Baseline, lowest(a.BaselineCost())) < 0:
		return say(" Against the baseline it costs ", cost, ", but has ", worse, ".")
	case cost != "" && worse != "":
		return say(" Against the baseline it costs ", cost, ", and has ", worse, ".")
	case cost != "":
		return say(" Against the baseline it costs ", cost, ".")
	case worse != "":
		return say(" Against the baseline it has ", worse, ".")
	}
	return nil
}

// weighBaseline adds the sentences and the picks that answer "why not the baseline?".
func (a *Answer) weighBaseline(where string) {
	baseline, cost := a.Baseline, lowest(a.BaselineCost())
	competes := slices.Contains(a.Rows, baseline)
	sameJob := runOneJob(append(candidatesOf(a.Front), baseline)...)
	standing := Why(baseline, where)
	switch {
	case !competes && a.baselineFits():
		standing = "in another group"
	case !competes && !sameJob:
		standing = "of another size, so costs are compared by endpoint, and steps not at all"
	case !competes:
		standing = "of another size, so costs are compared by endpoint"
	case baseline.Pareto:
		standing = "on the front"
	}
	opening := say("The baseline, ", baseline, ", is ", standing, ".")
	// Its worst case and its throughput are what a design must match, and so is the goal.
	duties := slices.DeleteFunc([]explorer.Objective{a.Goal, worstCase, ownThroughput}, func(duty explorer.Objective) bool {
		return slices.Contains(costs, duty.Name) || duty.Value(baseline) == nil || isOfStep(duty.Column) && !sameJob
	})
	if cost.Value(baseline) == nil || len(duties) == 0 || len(a.Best) == 0 {
		a.AgainstBaseline = []Sentence{opening}
		return
	}
	opening = say(opening, " It has ", a.figuresOf(baseline, append([]explorer.Objective{cost}, duties...)...), ".")

	candidates := those(candidatesOf(a.Front), func(r *explorer.Result) bool { return cost.Value(r) != nil })
	if competes && baseline.ExcludedBy == nil {
		candidates = slices.Insert(candidates, 0, baseline) // so that it wins ties, as with its other names
	}
	noWorse := those(candidates, func(r *explorer.Result) bool {
		return !slices.ContainsFunc(duties, func(duty explorer.Objective) bool { return !within(0, duty, r, baseline) })
	})
	noDearer := those(candidates, func(r *explorer.Result) bool { return within(0, cost, r, baseline) })
	match := best(noWorse, slices.Concat([]explorer.Objective{cost}, duties, a.Objectives)...)
	sameMoney := best(noDearer, slices.Concat(duties, []explorer.Objective{cost}, a.Objectives)...)

	a.AgainstBaseline = append([]Sentence{opening}, a.alternatives(match, sameMoney, duties)...)
	if match != nil && match != baseline && worstCase.Value(baseline) != nil && mayDoWorse(worstCase, match, baseline) {
		a.AgainstBaseline = append(a.AgainstBaseline, say("The worst case of ", match.Topology, " is only the worst that was found, so it may yet fall short of the baseline's."))
	}
	for _, pick := range []Pick{
		{Purpose: "Cheapest that matches the baseline", Tag: "matches the baseline", Row: match, By: cost},
		{Purpose: "Best for the baseline's money", Tag: "same money", Row: sameMoney, By: duties[0]},
	} {
		if pick.Row != nil && pick.Row != baseline {
			a.Picks = append(a.Picks, pick)
		}
	}
}

// alternatives words the cheapest design that is no worse than the baseline in
// its duties, and the best that is no dearer. Either may be the baseline, or nil.
func (a *Answer) alternatives(match, sameMoney *explorer.Result, duties []explorer.Objective) []Sentence {
	goal := figureName(a.Front, duties[0].Column)
	var names []string
	if duties[0] != worstCase && duties[0] != ownThroughput {
		names = append(names, goal)
	}
	for _, duty := range []explorer.Objective{ownThroughput, worstCase} {
		if slices.Contains(duties, duty) {
			names = append(names, ShortName(duty.Column))
		}
	}
	figures := listWith("or", names)
	if match == a.Baseline && sameMoney == a.Baseline {
		standing := "Nothing improves on the baseline in every way"
		if a.Baseline == a.Picks[0].Row {
			standing = "The baseline is already the choice"
		}
		return []Sentence{say(standing, ": every cheaper design that was evaluated is worse in ", figures, ", and none for the same money has a better ", goal, ".")}
	}
	tell := func(r *explorer.Result) Sentence {
		if r == a.Picks[0].Row {
			return say(r, ", the recommendation.") // of which the verdict has told
		}
		return say(r, ". It has ", a.figuresOf(r, append([]explorer.Objective{lowest(a.BaselineCost())}, duties...)...), ".", a.againstBaseline(r))
	}
	var sentences []Sentence
	switch match {
	case nil:
		sentences = append(sentences, say("Every design here is worse than the baseline in ", figures, "."))
	case a.Baseline:
		sentences = append(sentences, say("Every evaluated design that is cheaper than the baseline is worse in ", figures, "."))
	case sameMoney:
		return []Sentence{say("The cheapest design that is no worse in ", figures, ", and the best for the same money, is ", tell(match))}
	default:
		sentences = append(sentences, say("The cheapest design that is no worse in ", figures, " is ", tell(match)))
	}
	switch sameMoney {
	case nil:
		return append(sentences, say("Every design here costs more than the baseline."))
	case a.Baseline:
		return append(sentences, say("Nothing for the same money has a better ", goal, "."))
	}
	return append(sentences, say("The best for the same money is ", tell(sameMoney)))
}

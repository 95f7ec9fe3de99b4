package review

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"toposweep/explorer"
)

// gap writes a share to a tenth of a percent, rounded down so that a tie never reads as 3%.
func gap(share float64) string {
	const perMille = 1000
	if share*perMille < 1 {
		return "under 0.1%"
	}
	return Percent(math.Floor(share*perMille*(1+1e-9)) / perMille)
}

func (r *Robustness) verdict() []Sentence {
	w := r.Winner
	figures := fmt.Sprintf("A step of %s on %s takes %s, of which %s is communication that is not hidden",
		*w.Workload, Count(*w.StepGPUs, "GPU"), Figure(Column("step_seconds"), w), Figure(Column("step_exposed_seconds"), w))
	if w.Cost != nil {
		figures += ", and the network costs " + Figure(Column("cost"), w)
	}
	verdict := []Sentence{say("The winner, with the lowest ", LowerHeading(r.By), ", is ", w, ". ", figures, "."), r.ties()}
	if len(r.Scenarios) == 1 {
		return append(verdict, say("The sweep has no scenario, so it does not show whether that holds across prices, hashing and workloads."))
	}
	verdict = append(verdict, r.holding()...)
	switch regret := r.regret(r.Safest); {
	case r.Holds:
		return verdict
	case r.Safest == w || math.IsInf(regret, 0):
		return append(verdict, say("No other design does better in its worst scenario."))
	case regret < Tie:
		return append(verdict, say("The safer choice is ", r.Safest, ": it ties with the best in every scenario, at most ", gap(regret), " behind.", r.premium()))
	default:
		return append(verdict, say("No design ties with the best in every scenario. The nearest is ", r.Safest, ", at most ", gap(regret), " behind.", r.premium()))
	}
}

// premium words what the safest design's network costs, against the winner's. It starts with a space.
func (r *Robustness) premium() Sentence {
	cost := Column("cost")
	relative := Relative(cost, r.Safest, r.Winner)
	if relative == "" {
		return nil
	}
	return say(" Its network costs ", Figure(cost, r.Safest), " (", relative, ").")
}

// tiedCosts words how far the prices of a tie lie apart, which a step's cost hides among the GPUs'. It starts with a space.
func (r *Robustness) tiedCosts() Sentence {
	cost := lowest(Column("cost"))
	priced := those(append([]*explorer.Result{r.Winner}, r.Ties...), func(row *explorer.Result) bool { return row.Cost != nil })
	cheapest, dearest := best(priced, cost), best(priced, explorer.Objective{Column: cost.Column, Maximize: true})
	if cheapest == nil || behind(cost, dearest, cheapest) < Tie {
		return nil
	}
	return say(" Their networks cost from ", Figure(cost.Column, cheapest), " to ", Figure(cost.Column, dearest), ".")
}

func tieRule() string { return "A difference of less than " + Percent(Tie) + " is a tie" }

// tieCount is ties in short.
func (r *Robustness) tieCount() Sentence {
	if len(r.Ties) == 0 {
		return say(tieRule(), ", and no other evaluated fabric is that near.")
	}
	return say(tieRule(), ", so it ties with ", Count(len(r.Ties), "other evaluated fabric"), ".")
}

func (r *Robustness) ties() Sentence {
	rule := tieRule()
	var families []string
	for _, tie := range r.Ties {
		if !slices.Contains(families, tie.Family) {
			families = append(families, tie.Family)
		}
	}
	switch len(r.Ties) {
	case 0:
		return r.tieCount()
	case 1:
		return say(rule, ", so it ties with ", r.Ties[0], ".", r.tiedCosts())
	}
	return say(rule, ", so it ties with ", Text(int64(len(r.Ties))), " other evaluated fabrics (", strings.Join(families, ", "), ").", r.tiedCosts(), " The next is ", r.Ties[0], ".")
}

// holding says across which changes the winner holds, where it does not, and which were not tried. A scenario
// with several changes counts against them only if none of them fails alone.
func (r *Robustness) holding() []Sentence {
	var held, failed, untried []string
	var failures []Sentence
	for _, change := range []string{changesPrices, changesHashing, changesWorkloads, changesOther} {
		tried := slices.ContainsFunc(r.Scenarios, func(s Standing) bool { return slices.Contains(s.Changes, change) })
		switch {
		case !tried && change != changesOther:
			untried = append(untried, change)
		case !tried:
		case slices.ContainsFunc(r.Scenarios, func(s Standing) bool { return r.blames(s, change) }):
			failed = append(failed, change)
		default:
			held = append(held, change)
		}
	}
	for _, s := range r.Scenarios {
		switch {
		case s.Best == nil:
			failures = append(failures, say("Scenario ", s.Name, " has no candidate at all."))
		case s.Winner == nil:
			failures = append(failures, say("In scenario ", s.Name, " it is no candidate, and ", s.Best, " is the best."))
		case s.Behind >= Tie:
			failures = append(failures, say("In scenario ", s.Name, " it is ", gap(s.Behind), " behind ", s.Best, "."))
		}
	}
	var sentences []Sentence
	switch {
	case failed == nil && held != nil:
		sentences = append(sentences, say("The winner holds across ", List(held), ": in every scenario it is the best, or ties with it."))
	case held != nil:
		sentences = append(sentences, say("The winner holds across ", List(held), ", but not across ", List(failed), "."))
	case failed != nil:
		sentences = append(sentences, say("The winner does not hold across ", List(failed), "."))
	}
	sentences = append(sentences, failures...)
	if untried != nil {
		sentences = append(sentences, say("The scenarios leave ", List(untried), " untried."))
	}
	return sentences
}

func (r *Robustness) blames(s Standing, change string) bool {
	if s.Behind < Tie || !slices.Contains(s.Changes, change) {
		return false
	}
	explainedByAnother := slices.ContainsFunc(r.Scenarios, func(alone Standing) bool {
		return alone.Behind >= Tie && len(alone.Changes) == 1 && alone.Changes[0] != change && slices.Contains(s.Changes, alone.Changes[0])
	})
	return !explainedByAnother
}

// CompareSteps sets designs that each have a step against the quickest, and against the one with the lowest step cost.
func CompareSteps(rows []*explorer.Result) []Sentence {
	if len(rows) < 2 {
		return nil
	}
	if !runOneJob(rows...) {
		return []Sentence{say("These steps run on different numbers of GPUs; ", sameJobAdvice, ".")}
	}
	var sentences []Sentence
	for _, by := range []explorer.Objective{lowest(Column("step_seconds")), lowest(Column("step_cost"))} {
		known := those(rows, func(r *explorer.Result) bool { return by.Value(r) != nil })
		leader := best(known, by)
		for _, r := range known {
			switch share := behind(by, r, leader); {
			case r == leader:
			case share < Tie:
				sentences = append(sentences, say(Heading(by.Column), ": a tie between ", leader.Topology, " and ", r.Topology, ", which are ", gap(share), " apart."))
			default:
				sentences = append(sentences, say(Heading(by.Column), ": ", r.Topology, " is ", gap(share), " behind ", leader.Topology, "."))
			}
		}
	}
	return sentences
}

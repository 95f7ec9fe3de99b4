package review

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"toposweep/explorer"
)

// Tie is the share below which two steps, or their costs, count as equal: the model errs by at least that much.
const Tie = 0.03

// The ways in which a scenario may differ from the base.
const (
	changesPrices    = "prices"
	changesHashing   = "hashing"
	changesWorkloads = "workloads"
	changesOther     = "other constants"
)

// Robustness says which design trains best at one size, and whether that holds in the sweep's scenarios.
type Robustness struct {
	Title string
	// Base is the front of the scenario that changes nothing.
	Base *explorer.Front
	// By is step_cost where that is an objective, and else a step's time.
	By explorer.Column
	// Winner is the base scenario's best by that, and Ties are the other designs within Tie of it there, the best first.
	Winner *explorer.Result
	Ties   []*explorer.Result
	// Scenarios starts with the base.
	Scenarios []Standing
	// Holds says that the winner is the best, or ties with it, in every scenario that has a candidate.
	Holds bool
	// Safest is the design whose largest shortfall in any scenario is the least, as its row in the base.
	Safest  *explorer.Result
	Verdict []Sentence
}

// Standing is how the winner fares in one scenario.
type Standing struct {
	Name string
	// Changes lists what differs from the base: "prices", "hashing", "workloads" or "other constants".
	Changes []string
	// Best is the scenario's own best, and Winner the winner's row in it. Either is nil where there is no such candidate.
	Best, Winner *explorer.Result
	// Behind is the share by which Winner is worse than Best. It is infinite without Winner.
	Behind float64

	candidates map[string]*explorer.Result
}

// Standing words how the winner fares, as "the best", "in a tie, 1.2% behind" or "8% behind".
func (s Standing) Standing() string {
	switch {
	case s.Winner == nil:
		return "no candidate"
	case s.Behind == 0:
		return "the best"
	case s.Behind < Tie:
		return "in a tie, " + gap(s.Behind) + " behind"
	}
	return gap(s.Behind) + " behind"
}

// BestLabel names the scenario's own best.
func (s Standing) BestLabel() string {
	if s.Best == nil {
		return Text(nil)
	}
	return Label(s.Best)
}

// gap writes a share to a tenth of a percent, rounded down so that a tie never reads as 3%.
func gap(share float64) string {
	const perMille = 1000
	if share*perMille < 1 {
		return "under 0.1%"
	}
	return Percent(math.Floor(share*perMille*(1+1e-9)) / perMille)
}

// Robustnesses has an entry for each size, technology and group whose base front minimizes a step's cost or time, and is not empty.
func Robustnesses(fronts []*explorer.Front) []Robustness {
	var all []Robustness
	for _, base := range fronts {
		by, judged := stepObjective(base)
		if !judged || base.Scenario != "base" || len(base.Best) == 0 || !runOneJob(candidatesOf(base)) {
			continue
		}
		r := Robustness{Title: Title(base) + ": the best for training", Base: base, By: by.Column}
		candidates := slices.SortedStableFunc(slices.Values(candidatesOf(base)), func(a, b *explorer.Result) int {
			return compare(a, b, by, lowest(Column("cost")))
		})
		r.Winner = candidates[0]
		r.Ties = those(candidates[1:], func(other *explorer.Result) bool {
			return other.Topology != r.Winner.Topology && behind(by, other, r.Winner) < Tie
		})
		r.Scenarios = []Standing{r.standingOn(base)}
		for _, front := range fronts {
			if front != base && front.TargetEndpoints == base.TargetEndpoints && front.Technology == base.Technology && front.Group == base.Group {
				r.Scenarios = append(r.Scenarios, r.standingOn(front))
			}
		}
		r.Holds = r.regret(r.Winner) < Tie
		r.Safest = slices.MinFunc(candidates, func(a, b *explorer.Result) int { return cmp.Compare(r.regret(a), r.regret(b)) })
		r.Verdict = r.verdict()
		all = append(all, r)
	}
	return all
}

func stepObjective(front *explorer.Front) (explorer.Objective, bool) {
	for _, name := range []string{"step_cost", "step_seconds", "step_exposed_seconds"} {
		if objective := lowest(Column(name)); slices.Contains(front.Objectives, objective) {
			return objective, true
		}
	}
	return explorer.Objective{}, false
}

// runOneJob reports whether all rows have as many GPUs, without which their steps do different work.
func runOneJob(rows []*explorer.Result) bool {
	return !slices.ContainsFunc(rows, func(r *explorer.Result) bool { return *r.StepGPUs != *rows[0].StepGPUs })
}

// behind is the share by which a row is worse than another.
func behind(by explorer.Objective, r, other *explorer.Result) float64 {
	if r == nil {
		return math.Inf(1)
	}
	if loss(by, r) == loss(by, other) {
		return 0
	}
	return loss(by, r)/loss(by, other) - 1
}

func (r *Robustness) standingOn(front *explorer.Front) Standing {
	by, candidates := lowest(r.By), candidatesOf(front)
	s := Standing{Name: front.Scenario, Best: best(candidates, by, lowest(Column("cost"))), candidates: map[string]*explorer.Result{}}
	for _, row := range candidates {
		s.candidates[Label(row)] = row
	}
	s.Winner = s.candidates[Label(r.Winner)]
	s.Behind = behind(by, s.Winner, s.Best)
	if s.Behind == 0 {
		s.Best = s.Winner
	}
	if front != r.Base && s.Best != nil {
		row := cmp.Or(s.Winner, s.Best)
		s.Changes = changesBetween(cmp.Or(r.Scenarios[0].candidates[Label(row)], r.Winner), row)
	}
	return s
}

// changesBetween tells from a design's rows in two scenarios how those differ.
func changesBetween(base, other *explorer.Result) (changes []string) {
	differs := func(name string) bool { return Column(name).Value(base) != Column(name).Value(other) }
	sameDesign, sameStep := Label(base) == Label(other), !differs("step_seconds")
	if sameDesign && sameStep && (differs("cost") || differs("step_cost")) || sameDesign && differs("cost") && !differs("link_gbps") {
		changes = append(changes, changesPrices)
	}
	if differs("step_balancing") {
		changes = append(changes, changesHashing)
	}
	if differs("workload") {
		changes = append(changes, changesWorkloads)
	}
	if changes == nil {
		return []string{changesOther}
	}
	return changes
}

// regret is the most by which a design of the base is behind the best of any scenario.
func (r *Robustness) regret(design *explorer.Result) (most float64) {
	label := Label(design)
	for _, s := range r.Scenarios {
		if s.Best != nil {
			most = max(most, behind(lowest(r.By), s.candidates[label], s.Best))
		}
	}
	return most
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
	if regret := r.regret(r.Safest); !r.Holds && r.Safest != w && !math.IsInf(regret, 0) {
		if regret < Tie {
			return append(verdict, say("The safer choice is ", r.Safest, ": it ties with the best in every scenario, at most ", gap(regret), " behind."))
		}
		return append(verdict, say("No design ties with the best in every scenario. The nearest is ", r.Safest, ", at most ", gap(regret), " behind."))
	} else if !r.Holds {
		return append(verdict, say("No other design does better in its worst scenario."))
	}
	return verdict
}

func (r *Robustness) ties() Sentence {
	rule := "A difference of less than " + Percent(Tie) + " is a tie"
	topologies := map[string]bool{}
	var families []string
	for _, tie := range r.Ties {
		topologies[tie.Topology] = true
		if !slices.Contains(families, tie.Family) {
			families = append(families, tie.Family)
		}
	}
	switch len(topologies) {
	case 0:
		return say(rule, ", and no other topology is that near.")
	case 1:
		return say(rule, ", so it ties with ", r.Ties[0], ".")
	}
	return say(rule, ", so it ties with ", Text(int64(len(topologies))), " other topologies, among ", List(families), ". The next is ", r.Ties[0], ".")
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
	if !runOneJob(rows) {
		return []Sentence{say("These steps run on different numbers of GPUs. To compare them, name one, as in WORKLOAD:gpus=N.")}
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

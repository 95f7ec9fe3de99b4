package review

import (
	"cmp"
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
	// Winner is the base scenario's best by that, and Ties are the other fabrics within Tie of it there, the best first.
	Winner *explorer.Result
	Ties   []*explorer.Result
	// Scenarios starts with the base.
	Scenarios []Standing
	// Holds says that the winner is the best, or ties with it, in every scenario that has a candidate.
	Holds bool
	// Safest is the design whose largest shortfall in any scenario is the least, as its row in the base.
	Safest *explorer.Result
	// Kinds has the best design of each family, with and without rails, rail networks and planes, the best first.
	Kinds   []KindStanding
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

// Robustnesses has an entry for each size, technology and group whose base front minimizes a step's cost or time, and is not empty.
func Robustnesses(fronts []*explorer.Front) []Robustness {
	var all []Robustness
	for _, base := range fronts {
		by, judged := stepObjective(base)
		if !judged || base.Scenario != "base" || len(base.Best) == 0 || !runOneJob(candidatesOf(base)...) {
			continue
		}
		r := Robustness{Title: Title(base) + ": the best for training", Base: base, By: by.Column}
		candidates := slices.SortedStableFunc(slices.Values(candidatesOf(base)), func(a, b *explorer.Result) int {
			return compare(a, b, by, lowest(Column("cost")))
		})
		r.Winner = candidates[0]
		r.Ties = tiesAmong(candidates, by)
		r.Scenarios = []Standing{r.standingOn(base)}
		for _, front := range fronts {
			if front != base && front.TargetEndpoints == base.TargetEndpoints && front.Technology == base.Technology && front.Group == base.Group {
				r.Scenarios = append(r.Scenarios, r.standingOn(front))
			}
		}
		r.Holds = r.regret(r.Winner) < Tie
		r.Safest = slices.MinFunc(candidates, func(a, b *explorer.Result) int { return cmp.Compare(r.regret(a), r.regret(b)) })
		r.Kinds = r.kindsAmong(candidates)
		r.Verdict = r.verdict()
		all = append(all, r)
	}
	return all
}

// tiesAmong takes candidates with the best first. Of those that differ only in their routing or buffers, it keeps one.
func tiesAmong(candidates []*explorer.Result, by explorer.Objective) (ties []*explorer.Result) {
	seen := map[[2]any]bool{}
	for _, r := range candidates {
		fabric := [2]any{r.Topology, Column("settings").Value(r)}
		if !seen[fabric] && behind(by, r, candidates[0]) < Tie {
			ties = append(ties, r)
		}
		seen[fabric] = true
	}
	return ties[1:]
}

func stepObjective(front *explorer.Front) (explorer.Objective, bool) {
	for _, name := range []string{"step_cost", "step_seconds", "step_exposed_seconds"} {
		if objective := lowest(Column(name)); slices.Contains(front.Objectives, objective) {
			return objective, true
		}
	}
	return explorer.Objective{}, false
}

// behind is the share by which a row is worse than another. Exposed time, which may be 0, counts as a share of the whole step.
func behind(by explorer.Objective, r, other *explorer.Result) float64 {
	if r == nil {
		return math.Inf(1)
	}
	if by.Name == "step_exposed_seconds" {
		by.Column = Column("step_seconds")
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

// changesBetween tells from a design's rows in two scenarios how those differ. Prices alone leave the step as it is.
func changesBetween(base, other *explorer.Result) (changes []string) {
	differs := func(name string) bool { return Column(name).Value(base) != Column(name).Value(other) }
	hashing, workload := differs("step_balancing"), differs("workload")
	pricesAlone := !differs("step_seconds") && (differs("cost") || differs("step_cost"))
	if Label(base) == Label(other) && (pricesAlone || differs("cost") && (hashing || workload)) {
		changes = append(changes, changesPrices)
	}
	if hashing {
		changes = append(changes, changesHashing)
	}
	if workload {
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

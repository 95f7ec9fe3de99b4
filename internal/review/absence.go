package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"toposweep/explorer"
)

// Absence is a family that has no design on a front.
type Absence struct {
	Family string
	// Competed says that it had candidates, which are all dominated.
	Competed bool
	Reason   Sentence
}

// absentFrom lists the families that could not compete, and then those that lost.
func absentFrom(front *explorer.Front, where string) []Absence {
	families := map[string][]*explorer.Result{}
	for _, r := range front.Rows {
		families[r.Family] = append(families[r.Family], r)
	}
	for _, r := range front.Best {
		delete(families, r.Family)
	}
	var barred, beaten []Absence
	for _, family := range slices.Sorted(maps.Keys(families)) {
		rows := families[family]
		if candidates := slices.DeleteFunc(slices.Clone(rows), func(r *explorer.Result) bool { return r.ExcludedBy != nil }); len(candidates) > 0 {
			beaten = append(beaten, Absence{family, true, defeat(front, candidates)})
		} else {
			barred = append(barred, Absence{family, false, say(lastRule(rows, where))})
		}
	}
	return append(barred, beaten...)
}

// defeat sets the candidate with the most throughput against the cheapest design that dominates it.
func defeat(front *explorer.Front, candidates []*explorer.Result) Sentence {
	cost, throughput := Yardsticks(front)
	most := 0.0
	for _, r := range candidates {
		value, _ := throughput.Number(r)
		most = max(most, value)
	}
	loser := cmp.Or(Least(reaching(candidates, throughput, most), cost), candidates[0])
	dominators := front.Dominators(loser)
	winner := cmp.Or(Least(dominators, cost), dominators[0])
	var gains []string
	for _, objective := range front.Objectives {
		if objective.Value(winner) != objective.Value(loser) {
			gain := cmp.Or(Relative(objective.Column, winner, loser), Marked(objective.Column, winner))
			gains = append(gains, LowerHeading(objective.Column)+" "+gain)
		}
	}
	return say("Its strongest design, ", loser, ", loses to ", winner, ": ", strings.Join(gains, ", "), ".")
}

// Emptied says which rule emptied a front.
func Emptied(front *explorer.Front, where string) string {
	return "The front is empty. " + lastRule(front.Rows, where)
}

// rulesInOrder are the values of excluded_by as they are applied. A null objective comes after them.
var rulesInOrder = []string{explorer.StatusSkipped, explorer.StatusFailed, "deadlock", "unproved", "where"}

// lastRule says why none of the rows is a candidate: by the rule that took those which had come furthest.
func lastRule(rows []*explorer.Result, where string) string {
	turn := func(c Cause) int {
		if strings.HasPrefix(c.Rule, "null:") {
			return len(rulesInOrder)
		}
		return slices.Index(rulesInOrder, c.Rule)
	}
	cause := slices.MaxFunc(LeftOut(rows), func(a, b Cause) int { return turn(a) - turn(b) })
	first := rows[slices.IndexFunc(rows, func(r *explorer.Result) bool { return *r.ExcludedBy == cause.Rule })]
	note := ""
	if first.Notes != nil {
		note = ": " + *first.Notes
		if cause.Rows > 1 {
			note = "; for " + first.Topology + note
		}
	}
	none := "No design "
	if cause.Rows < len(rows) {
		none = "No design that passed the earlier rules "
	}
	switch cause.Rule {
	case explorer.StatusSkipped:
		return "No design can be built" + note + "."
	case explorer.StatusFailed:
		return "No design could be evaluated" + note + "."
	case "deadlock":
		if safest := Least(rows, Column("min_vcs")); safest != nil {
			return "Every design that can be built can deadlock; with " + Count(*safest.MinVCs, "VC") + ", one is proved free."
		}
		return "Every design that can be built can deadlock."
	case "unproved":
		return "No design is proved free of deadlock" + note + "."
	case "where":
		return none + "meets the where condition, " + where + "."
	}
	return none + "has a value for the objective " + strings.TrimPrefix(cause.Rule, "null:") + note + "."
}

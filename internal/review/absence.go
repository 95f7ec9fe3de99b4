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

// defeat sets a family's best candidate, by the front's goal, against the cheapest design that dominates it.
func defeat(front *explorer.Front, candidates []*explorer.Result) Sentence {
	y := YardsticksOf(front)
	loser := best(candidates, y.Goal, y.Price)
	winner := best(front.Dominators(loser), y.Price)
	return say("Its strongest design, ", loser, ", loses to ", Advantage(front, winner, loser), ".")
}

// Advantage names a design, and how it differs in each objective from one that it dominates.
func Advantage(front *explorer.Front, winner, loser *explorer.Result) Sentence {
	var gains []string
	for _, objective := range front.Objectives {
		if objective.Value(winner) != objective.Value(loser) {
			gain := cmp.Or(Relative(objective.Column, winner, loser), Marked(objective.Column, winner))
			gains = append(gains, ShortName(objective.Column)+" "+gain)
		}
	}
	return say(winner, ", with ", List(gains))
}

// emptied says which rule emptied a front.
func emptied(front *explorer.Front, where string) string {
	return "The front is empty. " + lastRule(front.Rows, where)
}

// rulesInOrder are the values of excluded_by as they are applied. A null objective comes after them.
var rulesInOrder = []string{explorer.StatusSkipped, explorer.StatusFailed, "deadlock", "unproved", "where"}

// lastRule says why none of the rows is a candidate: by the rule that took those which had come furthest.
func lastRule(rows []*explorer.Result, where string) string {
	turn := func(c cause) int {
		if strings.HasPrefix(c.Rule, "null:") {
			return len(rulesInOrder)
		}
		return slices.Index(rulesInOrder, c.Rule)
	}
	last := slices.MaxFunc(leftOut(rows), func(a, b cause) int { return turn(a) - turn(b) })
	first := rows[slices.IndexFunc(rows, func(r *explorer.Result) bool { return *r.ExcludedBy == last.Rule })]
	note := ""
	if first.Notes != nil {
		note = ": " + *first.Notes
		if last.Rows > 1 {
			note = "; for " + first.Topology + note
		}
	}
	none := "No design "
	if last.Rows < len(rows) {
		none = "No design that passed the earlier rules "
	}
	switch last.Rule {
	case explorer.StatusSkipped:
		return "No design can be built" + note + "."
	case explorer.StatusFailed:
		return "No design could be evaluated" + note + "."
	case "deadlock":
		if safest := best(rows, lowest(Column("min_vcs"))); safest.MinVCs != nil {
			return "Every design that can be built can deadlock; with " + Count(*safest.MinVCs, "VC") + ", one is proved free."
		}
		return "Every design that can be built can deadlock."
	case "unproved":
		return "No design is proved free of deadlock" + note + "."
	case "where":
		return none + "meets the where condition, " + where + "."
	}
	return none + "has a value for the objective " + strings.TrimPrefix(last.Rule, "null:") + note + "."
}

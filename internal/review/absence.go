package review

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/filter"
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
		if absence := AbsenceOf(front, families[family], where); absence.Competed {
			beaten = append(beaten, absence)
		} else {
			barred = append(barred, absence)
		}
	}
	return append(barred, beaten...)
}

// AbsenceOf sums up some rows of one family, none of which is on the front.
func AbsenceOf(front *explorer.Front, rows []*explorer.Result, where string) Absence {
	if candidates := those(rows, func(r *explorer.Result) bool { return r.ExcludedBy == nil }); len(candidates) > 0 {
		return Absence{rows[0].Family, true, defeat(front, candidates)}
	}
	return Absence{rows[0].Family, false, lastRule(rows, where)}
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
func emptied(front *explorer.Front, where string) Sentence {
	return say("The front is empty. ", lastRule(front.Rows, where))
}

// rulesInOrder are the values of excluded_by as they are applied. A null objective comes after them.
var rulesInOrder = []string{explorer.StatusSkipped, explorer.StatusFailed, "deadlock", "unproved", "where"}

// lastRule says why none of the rows is a candidate: by the rule that took those which had come furthest.
func lastRule(rows []*explorer.Result, where string) Sentence {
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
		return say("No design can be built", note, ".")
	case explorer.StatusFailed:
		return say("No design could be evaluated", note, ".")
	case "deadlock":
		if safest := best(rows, lowest(Column("min_vcs"))); safest.MinVCs != nil {
			return say("Every design that can be built can deadlock; with ", Count(*safest.MinVCs, "VC"), ", one is proved free.")
		}
		return say("Every design that can be built can deadlock.")
	case "unproved":
		return say("No design is proved free of deadlock", note, ".")
	case "where":
		return say(none, "meets the where condition, ", where, ".", nearestMiss(rows, where))
	}
	return say(none, "has a value for the objective ", strings.TrimPrefix(last.Rule, "null:"), note, ".")
}

// nearestMiss names the safe design that comes nearest to the condition, with the figures that this reads.
// It starts with a space, and is empty where no design fails by its numbers alone.
func nearestMiss(rows []*explorer.Result, where string) Sentence {
	miss, err := filter.CompileMiss(where)
	if err != nil {
		return nil
	}
	names, columns := filter.Names(where), map[string]explorer.Column{}
	for _, name := range names {
		columns[name] = Column(name)
	}
	var nearest *explorer.Result
	least, cost := math.Inf(1), lowest(Column("cost"))
	for _, r := range those(rows, func(r *explorer.Result) bool { return *r.ExcludedBy == "where" }) {
		gap := miss(func(name string) any { return filter.Cell(columns[name].Value(r)) })
		if gap < least || gap == least && nearest != nil && compare(r, nearest, cost) < 0 {
			nearest, least = r, gap
		}
	}
	if nearest == nil {
		return nil
	}
	var figures []string
	for _, name := range names {
		if figure := name + " = " + Marked(columns[name], nearest); !slices.Contains(figures, figure) {
			figures = append(figures, figure)
		}
	}
	return say(" The nearest miss is ", nearest, ", with ", List(figures), ".")
}

package review

import (
	"slices"

	"toposweep/explorer"
)

// BaseScenario is the name of the scenario that changes nothing.
const BaseScenario = "base"

// Move is what a scenario does to the picks that shared one design before it, and share one in it.
type Move struct {
	// Choice is that of the scenario, and Old the base scenario's design for the same purposes.
	Choice
	Old *explorer.Result
}

// Holds reports whether the design stays the same.
func (m Move) Holds() bool { return Label(m.Old) == Label(m.Row) }

// MovesFrom sets each pick against the base scenario's for the same purpose.
func (a *Answer) MovesFrom(base *Answer) []Move {
	var moves []Move
	for _, pick := range a.Picks {
		before := slices.IndexFunc(base.Picks, func(old Pick) bool { return old.Purpose == pick.Purpose })
		if before < 0 {
			continue
		}
		old := base.Picks[before].Row
		at := slices.IndexFunc(moves, func(m Move) bool { return m.Old == old && m.Row == pick.Row })
		if at < 0 {
			at = len(moves)
			moves = append(moves, Move{Choice{Row: pick.Row}, old})
		}
		moves[at].Picks = append(moves[at].Picks, pick)
		moves[at].Purposes = append(moves[at].Purposes, pick.Purpose)
	}
	return moves
}

// ChangesFrom says what a scenario does to each leading pick: whether the design changes, and its old and new cost.
func (a *Answer) ChangesFrom(base *Answer) []Sentence {
	var sentences []Sentence
	for _, move := range a.MovesFrom(base) {
		if at := slices.IndexFunc(move.Picks, func(pick Pick) bool { return pick.leads }); at >= 0 {
			sentences = append(sentences, a.change(move, move.Picks[at]))
		}
	}
	return sentences
}

func (a *Answer) change(move Move, pick Pick) Sentence {
	old, now, cost := move.Old, move.Row, CostOf(a.Front)
	sentence := say(pick.Purpose, ": still ", now, ".")
	if !move.Holds() {
		sentence = say(pick.Purpose, ": ", now, ", in place of ", old, ".")
	}
	for _, figure := range distinct([]explorer.Objective{lowest(cost), pick.By, worstCase}) {
		name, relative := figureName(a.Front, figure.Column), Relative(figure.Column, now, old)
		switch {
		case relative == "":
		case figure.Value(old) != figure.Value(now):
			sentence = say(sentence, " The ", name, " goes from ", Marked(figure.Column, old), " to ", Marked(figure.Column, now), ", ", relative, ".")
		default:
			sentence = say(sentence, " The ", name, " stays ", Marked(figure.Column, now), ".")
		}
	}
	at := slices.IndexFunc(a.Rows, func(r *explorer.Result) bool { return r.Topology == old.Topology && Label(r) == Label(old) })
	if !move.Holds() && at >= 0 && cost.Value(a.Rows[at]) != nil {
		sentence = say(sentence, " The old pick would now have ", a.figuresOf(a.Rows[at], lowest(cost), pick.By), ".")
	}
	return sentence
}

// HoldsIn names the scenarios in which the recommendation stays the same design, and those
// in which it does not. The winner for training holds as long as it ties with the best.
func (a *Answer) HoldsIn(scenarios []*Answer) (holds, changes []string) {
	for _, scenario := range scenarios {
		stays := len(scenario.Best) > 0 && Label(scenario.Picks[0].Row) == Label(a.Picks[0].Row)
		ties := a.Training != nil && slices.ContainsFunc(a.Training.Scenarios, func(s Standing) bool { return s.Name == scenario.Scenario && s.Behind < Tie })
		if stays || ties {
			holds = append(holds, scenario.Scenario)
		} else {
			changes = append(changes, scenario.Scenario)
		}
	}
	return holds, changes
}

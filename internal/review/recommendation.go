package review

import (
	"fmt"
	"slices"

	"toposweep/explorer"
)

// Point is a short answer under a heading.
type Point struct {
	Topic string
	// Grade is a word for how well it is known, such as "proved". Doubtful marks one that calls for care.
	Grade    string
	Doubtful bool
	Sentence Sentence
}

// Recommended returns the design to buy, or nil for an empty front.
func Recommended(front *explorer.Front) *explorer.Result {
	if len(front.Best) == 0 {
		return nil
	}
	return picksOn(front)[0].Row
}

// Reason says why the first pick is the recommendation, and how it stands against the baseline. The front must not be empty.
func (a *Answer) Reason() Sentence {
	pick := a.Picks[0]
	price := LowerHeading(a.Price.Column)
	rivals := "Of the evaluated designs with the " + lowerFirst(pick.Purpose)
	if top := best(a.Best, a.Goal); compare(pick.Row, top, a.Goal) != 0 {
		rivals = fmt.Sprintf("Of the evaluated designs within %s of the %s (%s)", Percent(a.Tolerance), lowerFirst(pick.Purpose), Marked(a.Goal.Column, top))
	}
	if !slices.Contains(a.Objectives, a.Price) {
		rivals += " that are on the front"
	}
	claim := rivals + ", it has the lowest " + price + "."
	if pick.PassedOver != nil {
		claim = rivals + ", it has nearly the lowest " + price + "."
	} else if _, trains := stepObjective(a.Front); trains || a.Goal == a.Price {
		claim = "Of the designs that compete, it has the " + lowerFirst(pick.Purpose) + ", " + Marked(a.Goal.Column, pick.Row) + "."
	}
	if a.Goal.Name == "step_cost" {
		claim += " That is a step's time, multiplied by the price of the GPUs and the network."
	}
	reason := say(claim, a.againstBaseline(pick.Row), a.takenOver(pick))
	if pick.Row == a.Baseline {
		return say(reason, " It is the baseline.")
	}
	return reason
}

// TradeOffs says what the recommendation gives up: for each objective and the worst case, if another
// pick is better by more than the tolerance, what that pick gains and loses. The front must not be empty.
func (a *Answer) TradeOffs() []Point {
	recommended := a.Picks[0].Row
	var points []Point
	var told []*explorer.Result
	var names []string
	for _, objective := range distinct(append(slices.Clone(a.Objectives), worstCase)) {
		if objective.Value(recommended) == nil {
			continue
		}
		name := figureName(a.Front, objective.Column)
		if !slices.ContainsFunc(a.Rows, func(r *explorer.Result) bool { return r.ExcludedBy == nil && objective.Value(r) == nil }) {
			names = append(names, name)
		}
		var better []*explorer.Result
		for _, pick := range a.Picks {
			if !within(a.Tolerance, objective, recommended, pick.Row) {
				better = append(better, pick.Row)
			}
		}
		if len(better) == 0 {
			continue
		}
		// The cheapest pick gives up the most, so for the price the nearest one is told.
		rival := best(better, objective)
		if objective == a.Price {
			rival = best(better, a.Goal, a.Price)
		}
		if at := slices.Index(told, rival); at >= 0 {
			points[at].Topic += ", and " + name
		} else {
			told = append(told, rival)
			points = append(points, Point{Topic: upperFirst(name), Sentence: a.tradeOff(rival, recommended)})
		}
	}
	if len(points) > 0 {
		return points
	}
	nothing := say("No other pick is more than ", Percent(a.Tolerance), " better in ", listWith("or", names), ".")
	if a.Baseline != nil && a.pickOf(a.Baseline) == nil {
		nothing = say(nothing, " The baseline is not among the picks.")
	}
	return []Point{{Topic: "Against the other picks", Sentence: nothing}}
}

// pickOf returns the first pick that falls on a row, or nil.
func (a *Answer) pickOf(r *explorer.Result) *Pick {
	if at := slices.IndexFunc(a.Picks, func(pick Pick) bool { return pick.Row == r }); at >= 0 {
		return &a.Picks[at]
	}
	return nil
}

func (a *Answer) tradeOff(rival, recommended *explorer.Result) Sentence {
	var gains, losses []string
	for _, figure := range distinct(slices.Concat([]explorer.Objective{a.Price, a.Goal}, a.Objectives, []explorer.Objective{worstCase})) {
		switch {
		case figure.Value(rival) == nil || figure.Value(recommended) == nil:
		case !within(a.Tolerance, figure, recommended, rival):
			gains = append(gains, a.figureAgainst(figure.Column, rival, recommended))
		case !within(a.Tolerance, figure, rival, recommended):
			losses = append(losses, a.figureAgainst(figure.Column, rival, recommended))
		}
	}
	sentence := say("“", upperFirst(a.pickOf(rival).Tag), "” (", Kind(rival), "): ", rival, " has ", List(gains))
	if len(losses) == 0 {
		return say(sentence, ".")
	}
	return say(sentence, ", but ", List(losses), ".")
}

// Holding says whether the winner for training has ties, and holds across prices, hashing and workloads. It is empty for any other answer.
func (a *Answer) Holding() []Sentence {
	if a.Training == nil {
		return nil
	}
	const winnerAndTies = 2
	return append([]Sentence{a.Training.tieCount()}, a.Training.Verdict[winnerAndTies:]...)
}

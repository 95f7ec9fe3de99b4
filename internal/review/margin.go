package review

import "toposweep/explorer"

// narrow is a lead in the goal that may not be worth a much higher price.
const narrow = 0.1

// marginPoint says by how much the recommendation wins: in price over the other networks that come within
// the tolerance of its goal, or failing those in the goal over the nearest other network.
func (a *Answer) marginPoint() Point {
	pick := a.Picks[0].Row
	others := those(candidatesOf(a.Front), func(r *explorer.Result) bool { return !sameNetwork(r, pick) })
	asGood := those(others, func(r *explorer.Result) bool { return within(a.Tolerance, a.Goal, r, pick) })
	next := best(asGood, a.Price, a.Goal)
	stranger := best(those(asGood, func(r *explorer.Result) bool { return r.Family != pick.Family }), a.Price, a.Goal)
	ties := func(r *explorer.Result) bool { return r != nil && within(a.Tolerance, a.Price, r, pick) }

	point := Point{Topic: "Margin", Grade: "clear"}
	switch {
	case a.Training != nil:
		point.Sentence, point.Doubtful = a.Training.ties(), len(a.Training.Ties) > 0
	case next != nil:
		point.Sentence, point.Doubtful = say("Of the networks evaluated, the next best is ", a.rival(next, pick)), ties(stranger)
		if stranger == nil {
			point.Sentence = say(point.Sentence, " No other family is as good.")
		} else if stranger != next {
			point.Sentence = say(point.Sentence, " The best of another family is ", a.rival(stranger, pick))
		}
		if ties(next) {
			point.Grade = "a tie in its family"
		}
	case len(others) > 0:
		nearest := best(others, a.Goal, a.Price)
		figures := []string{a.figureAgainst(a.Goal.Column, nearest, pick)}
		if a.Goal != a.Price {
			figures = append(figures, a.figureAgainst(a.Price.Column, nearest, pick))
		}
		point.Sentence = say("The nearest other network, ", nearest, ", has ", List(figures), ".")
		if within(narrow, a.Goal, nearest, pick) && !within(much, a.Price, pick, nearest) {
			point.Grade, point.Doubtful = "narrow, and dear", true
			return point
		}
	}
	if point.Doubtful {
		point.Grade = "a tie"
	}
	return point
}

// rival ends a sentence with a design and its price against the pick's, and its goal if that differs.
func (a *Answer) rival(r, pick *explorer.Result) Sentence {
	figures := []string{a.figureAgainst(a.Price.Column, r, pick)}
	if a.Goal != a.Price && compare(r, pick, a.Goal) != 0 {
		figures = append(figures, a.figureAgainst(a.Goal.Column, r, pick))
	}
	return say(r, ", with ", List(figures), ".")
}

package review

import (
	"slices"

	"toposweep/explorer"
)

// ChangesFrom says what a scenario does to each leading pick: whether the design
// changes, and its old and new cost. A pick is set against the one for the same purpose.
func (a *Answer) ChangesFrom(base *Answer) []Sentence {
	var sentences []Sentence
	told := map[[2]*explorer.Result]bool{}
	cost := costOf(a.Front)
	for _, pick := range a.Picks {
		at := slices.IndexFunc(base.Picks, func(old Pick) bool { return old.Purpose == pick.Purpose })
		if !pick.leads || at < 0 {
			continue
		}
		old, now := base.Picks[at].Row, pick.Row
		move := [2]*explorer.Result{old, now}
		if told[move] {
			continue
		}
		told[move] = true

		sentence := say(pick.Purpose, ": still ", now, ".")
		if Label(old) != Label(now) {
			sentence = say(pick.Purpose, ": ", now, ", in place of ", old, ".")
		}
		for _, figure := range slices.Compact([]explorer.Column{cost, pick.By.Column, worstCase.Column}) {
			name, relative := figureName(a.Front, figure), Relative(figure, now, old)
			switch {
			case relative == "":
			case figure.Value(old) != figure.Value(now):
				sentence = say(sentence, " The ", name, " goes from ", Marked(figure, old), " to ", Marked(figure, now), ", ", relative, ".")
			default:
				sentence = say(sentence, " The ", name, " stays ", Marked(figure, now), ".")
			}
		}
		sentences = append(sentences, sentence)
	}
	return sentences
}

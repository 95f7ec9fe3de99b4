package review

import (
	"fmt"
	"slices"

	"toposweep/explorer"
)

// Answer is what a front comes to, in plain words.
type Answer struct {
	*explorer.Front
	// Verdict names the designs to choose from, or the rule that emptied the front.
	Verdict Sentence
	Choices []Choice
	// Baseline is nil where the sweep has none. It is a row of another front
	// where it does not fit this one's size.
	Baseline        *explorer.Result
	AgainstBaseline Sentence
	Absent          []Absence
}

// Choice is a design on the front that is the best for some purpose.
type Choice struct {
	Row *explorer.Result
	// Percents are the shares of the best throughput for which it is the cheapest.
	Percents []int
	// Fastest says that it has the lowest latency.
	Fastest bool
	// NextBest is the cheapest candidate of another family, or failing that of
	// another topology, that reaches the highest of those shares. It may be nil.
	NextBest *explorer.Result
}

// Answers words each front. The condition `where` is the one that they were ranked with.
func Answers(fronts []*explorer.Front, where string) []Answer {
	type setting struct{ technology, scenario string }
	baselines := map[setting]*explorer.Result{}
	answers := make([]Answer, len(fronts))
	for i, front := range fronts {
		answers[i] = Answer{Front: front, Choices: choicesOn(front), Baseline: Baseline(front), Absent: absentFrom(front, where)}
		if answers[i].Baseline != nil {
			baselines[setting{front.Technology, front.Scenario}] = answers[i].Baseline
		}
	}
	for i := range answers {
		a := &answers[i]
		if a.Baseline == nil {
			a.Baseline = baselines[setting{a.Technology, a.Scenario}]
		}
		a.Verdict, a.AgainstBaseline = a.verdict(where), a.againstBaseline(where)
	}
	return answers
}

// Latency returns the column by which a front's fastest design is found, simulated where that is an objective.
func Latency(front *explorer.Front) explorer.Column {
	if slices.ContainsFunc(front.Objectives, func(o explorer.Objective) bool { return o.Name == "sim_latency_ns" }) {
		return Column("sim_latency_ns")
	}
	return Column("latency_ns")
}

// choicesOn lists the picks from the highest throughput down, and then the fastest design. None comes twice.
func choicesOn(front *explorer.Front) []Choice {
	var choices []Choice
	choiceOf := func(r *explorer.Result) *Choice {
		at := slices.IndexFunc(choices, func(c Choice) bool { return c.Row == r })
		if at < 0 {
			at, choices = len(choices), append(choices, Choice{Row: r})
		}
		return &choices[at]
	}
	cost, throughput := Yardsticks(front)
	for _, pick := range slices.Backward(Picks(front)) {
		choice := choiceOf(pick.Row)
		if len(choice.Percents) == 0 {
			best, _ := throughput.Number(choices[0].Row)
			choice.NextBest = nextBest(reaching(front.Rows, throughput, best*(float64(pick.Percent)/100)), pick.Row, cost)
		}
		choice.Percents = append(choice.Percents, pick.Percent)
	}
	if fastest := Least(front.Best, Latency(front)); fastest != nil {
		choiceOf(fastest).Fastest = true
	}
	return choices
}

// reaching returns the candidates that have at least a value in a column.
func reaching(rows []*explorer.Result, column explorer.Column, least float64) []*explorer.Result {
	return slices.DeleteFunc(slices.Clone(rows), func(r *explorer.Result) bool {
		value, ok := column.Number(r)
		return r.ExcludedBy != nil || !ok || value < least
	})
}

func nextBest(rivals []*explorer.Result, pick *explorer.Result, cost explorer.Column) *explorer.Result {
	rivals = slices.DeleteFunc(rivals, func(r *explorer.Result) bool { return r.Topology == pick.Topology })
	if other := Least(slices.DeleteFunc(slices.Clone(rivals), func(r *explorer.Result) bool { return r.Family == pick.Family }), cost); other != nil {
		return other
	}
	return Least(rivals, cost)
}

func (a *Answer) verdict(where string) Sentence {
	if len(a.Best) == 0 {
		return say(Emptied(a.Front, where))
	}
	if len(a.Choices) == 0 {
		return say("The front has ", Count(len(a.Best), "design"), ", but none with a cost, a throughput and a latency to choose by. By ", a.Objectives[0].Name, ", the first is ", a.Best[0], ".")
	}
	cost, throughput := Yardsticks(a.Front)
	var verdict Sentence
	for i, choice := range a.Choices {
		switch {
		case len(choice.Percents) == 0:
		case i == 0:
			verdict = say("The best ", throughputWords(throughput), " on the front, ", Marked(throughput, choice.Row), " for each endpoint, costs ", price(cost, choice.Row), " with ", choice.Row, ". ")
		default:
			share := map[int]string{50: "Half", 25: "A quarter"}[choice.Percents[0]]
			verdict = say(verdict, share, " of it or more costs ", Relative(cost, choice.Row, a.Choices[0].Row), " with ", choice.Row, ". ")
		}
	}
	if at := slices.IndexFunc(a.Choices, func(c Choice) bool { return c.Fastest }); at >= 0 {
		fastest := a.Choices[at].Row
		verdict = say(verdict, "The fastest is ", fastest, ", with a latency of ", Marked(Latency(a.Front), fastest), ".")
	}
	return verdict
}

func throughputWords(throughput explorer.Column) string {
	if throughput.Group == "simulated" {
		return "simulated throughput"
	}
	return "throughput"
}

func price(cost explorer.Column, r *explorer.Result) string {
	if cost.Name == "cost_per_endpoint" {
		return Figure(cost, r) + " an endpoint"
	}
	return Figure(cost, r)
}

// BaselineCost returns the column in which costs are set against the baseline's: by endpoint, unless it has the front's size.
func (a *Answer) BaselineCost() explorer.Column {
	if target := a.Baseline.TargetEndpoints; target != nil && *target == a.TargetEndpoints {
		return Column("cost")
	}
	return Column("cost_per_endpoint")
}

func (a *Answer) againstBaseline(where string) Sentence {
	baseline := a.Baseline
	if baseline == nil {
		return nil
	}
	sentence := say("The baseline, ", baseline, ", ")
	switch {
	case !slices.Contains(a.Rows, baseline):
		sentence = say(sentence, "is of another size, so costs are compared by endpoint.")
	case baseline.Pareto:
		sentence = say(sentence, "is on the front.")
	default:
		sentence = say(sentence, "is ", Why(baseline, where), ".")
	}
	_, throughput := Yardsticks(a.Front)
	cost := a.BaselineCost()
	rate, known := throughput.Number(baseline)
	if !known || cost.Value(baseline) == nil || len(a.Best) == 0 {
		return sentence
	}
	its := fmt.Sprintf("its %s of %s", throughputWords(throughput), Marked(throughput, baseline))
	switch match := Least(reaching(a.Best, throughput, rate), cost); match {
	case nil:
		return say(sentence, " No design on the front reaches ", its, ".")
	case baseline:
		return say(sentence, " Nothing on the front reaches ", its, " for less.")
	default:
		return say(sentence, " The cheapest on the front that reaches ", its, " is ", match, ", which costs ", Relative(cost, match, baseline), ".")
	}
}

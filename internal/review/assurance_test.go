package review

import (
	"testing"

	"toposweep/explorer"
	"toposweep/sweeps"
)

// bounded is a design whose worst case is only an upper bound.
func bounded(name string, cost, worst float64) explorer.Result {
	r := design(name, cost, 400, 100, worst)
	r.WorstExact = new(false)
	return r
}

func TestAShareOfABoundIsABound(t *testing.T) {
	exact, bound := design("exact", 1, 1, 1, 50), bounded("bound", 1, 50)
	for _, c := range []struct {
		r, other explorer.Result
		want     string
	}{
		{bounded("a", 1, 60), exact, "up to 20% better"},
		{bounded("a", 1, 40), exact, "at least 20% worse"},
		{design("a", 1, 1, 1, 60), bound, "at least 20% better"},
		{design("a", 1, 1, 1, 40), bound, "up to 20% worse"},
		{bound, exact, "the same, or worse"},
		{exact, bound, "the same, or better"},
		{bounded("a", 1, 60), bound, "20% better in the traffic that was tried"},
	} {
		if got := Relative(worstCase.Column, &c.r, &c.other); got != c.want {
			t.Errorf("%s against %s is %q, want %q", Marked(worstCase.Column, &c.r), Marked(worstCase.Column, &c.other), got, c.want)
		}
	}
}

func TestABoundDoesNotBeatTheBaseline(t *testing.T) {
	a := answersTo(t, explorer.Criteria{}, design("base", 1000, 400, 100, 50), bounded("random", 900, 60))[0]
	wantSaid(t, []Sentence{a.Reason()}, "It may beat the baseline in worst case (up to 20% better).")
	wantSaid(t, a.AgainstBaseline, "may yet fall short of the baseline's")
}

func TestTheMarginIsThatOverTheNearestRival(t *testing.T) {
	pick, far := design("pick", 1000, 400, 100, 100), design("far", 5000, 400, 100, 100)
	sibling := design("sibling", 1010, 400, 100, 100)
	sibling.Family = pick.Family
	points := answersTo(t, explorer.Criteria{}, pick, sibling, far)[0].Assurance(nil, nil)
	wantPoint(t, points, "Margin", "a tie in its family", "next best is sibling", "(1% more)", "another family is far", "5 times as much")

	points = answersTo(t, explorer.Criteria{}, pick, design("near", 980, 400, 99, 98), far)[0].Assurance(nil, nil)
	wantPoint(t, points, "Margin", "a tie", "next best is near", "980 USD (2% less) and a worst case of 98 Gb/s (2% worse)")
}

func TestFailuresAreToldWithTheirDamageAndTheirProof(t *testing.T) {
	trials := &sweeps.Faults{Links: 0.02, Trials: 3}
	pick := design("pick", 900, 400, 100, 100)
	pick.Survival, pick.SurvivalLow = new(1.0), new(0.438)
	pick.FaultRouting, pick.FaultVCs, pick.FaultThroughputGbps = new("updown"), new(int64(2)), new(91.0)
	points := answersTo(t, explorer.Criteria{}, pick)[0].Assurance(nil, trials)
	wantPoint(t, points, "Failures", "sampled", "Without 2% of the links", "100% of 3 trials", "at least 43%", "uniform traffic it keeps ≈91 Gb/s", "anew by updown")

	pick.FaultVCs, pick.FaultThroughputGbps = new(int64(6)), nil
	a := answersTo(t, explorer.Criteria{}, pick, design("base", 1000, 400, 100, 100))[0]
	const warning = "not proved free of deadlock with its 2 VCs, though it is with 6"
	wantPoint(t, a.Assurance(nil, trials), "Failures", "may deadlock", warning)
	wantSaid(t, []Sentence{a.Reason()}, warning)
}

func TestStepsOnOtherNumbersOfGPUsAreNotComparable(t *testing.T) {
	rows := trained("base", 100, 120)
	rows[1].StepGPUs = new(2 * *rows[0].StepGPUs)
	for i := range rows {
		rows[i].VCs = new(int64(1))
	}
	a := answersTo(t, explorer.Criteria{Minimize: []string{"step_cost"}}, rows...)[0]
	wantPoint(t, a.Assurance(nil, nil), "Step time", "not comparable", "other numbers of GPUs")
}

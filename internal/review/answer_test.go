package review

import (
	"strings"
	"testing"

	"toposweep/explorer"
)

// design is a safe row for 64 endpoints. Its name may end in "/ROUTING", and is the baseline's if it is "base".
func design(name string, cost, latency, throughput, worst float64) explorer.Result {
	topology, routing, routed := strings.Cut(name, "/")
	if !routed {
		routing = "minimal"
	}
	return explorer.Result{
		ID: name, Topology: topology, Family: topology, Routing: &routing, VCs: new(int64(2)), BufferFlits: new(int64(8)), Baseline: topology == "base",
		TargetEndpoints: new(int64(64)), Scenario: "base", Traffic: "uniform", Status: explorer.StatusOK, Deadlock: new("free"),
		Cost: &cost, CostPerEndpoint: new(cost / 64), CostUnit: new("USD"), LatencyNs: &latency,
		ThroughputGbps: &throughput, WorstThroughputGbps: &worst, WorstExact: new(true),
	}
}

func answersTo(t *testing.T, criteria explorer.Criteria, rows ...explorer.Result) []Answer {
	t.Helper()
	fronts, err := explorer.Rank(rows, criteria)
	if err != nil {
		t.Fatal(err)
	}
	return Answers(fronts, criteria.Where)
}

// wantPicks takes all of the picks, in order, as "purpose=id".
func wantPicks(t *testing.T, a Answer, want ...string) {
	t.Helper()
	var got []string
	for _, pick := range a.Picks {
		got = append(got, pick.Purpose+"="+pick.Row.ID)
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("picked %q, want %q", got, want)
	}
}

func wantSaid(t *testing.T, sentences []Sentence, parts ...string) {
	t.Helper()
	text := ""
	for _, sentence := range sentences {
		text += sentence.String() + "\n"
	}
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in\n%s", part, text)
		}
	}
}

func TestTheDefaultPicksGoByTheWorstCase(t *testing.T) {
	collapsing := design("collapsing", 500, 300, 100, 0.6)
	collapsing.WorstExact = new(false)
	a := answersTo(t, explorer.Criteria{}, collapsing,
		design("full", 1000, 400, 100, 100), design("half", 700, 400, 55, 50), design("quarter", 450, 400, 30, 26), design("starved", 300, 400, 3, 2),
	)[0]
	wantPicks(t, a, "Best worst case=full", "50% of the best worst case=half", "25% of the best worst case=quarter",
		"Lowest latency with 25% of the best worst case=quarter", "Best throughput under uniform traffic=collapsing")
	wantSaid(t, a.Verdict[:1], "full (minimal, 2 VCs of 8 flits)", "1,000 USD", "a worst case of 100 Gb/s")
	wantSaid(t, a.Verdict[1:], "collapsing", "a throughput of 100 Gb/s", "a worst case of ≤0.6 Gb/s")
}

func TestAPickDoesNotPayFarMoreForAGainWithinTheTolerance(t *testing.T) {
	rows := []explorer.Result{design("absurd", 20_000, 396, 100, 100), design("sensible", 1000, 400, 98, 98)}
	for _, pick := range answersTo(t, explorer.Criteria{}, rows...)[0].Picks {
		if pick.Row.ID != "sensible" {
			t.Errorf("%s is %s", pick.Purpose, pick.Row.ID)
		}
	}
	// Past the tolerance the dear design is the best, and the other stands beside it.
	a := answersTo(t, explorer.Criteria{Tolerance: new(0.01)}, rows...)[0]
	wantSaid(t, a.Verdict, "traffic: absurd", "Best worst case for its cost: sensible")

	// Where falling short saves little, the level is reached in full.
	a = answersTo(t, explorer.Criteria{}, design("full", 1010, 400, 100, 100), rows[1])[0]
	wantSaid(t, a.Verdict[:1], ": full")
}

func TestAPickPaysALittleMoreForAMuchBetterWorstCase(t *testing.T) {
	a := answersTo(t, explorer.Criteria{},
		design("base", 1000, 400, 100, 100), design("hyperx/dor", 940, 380, 100, 8), design("hyperx/ugal", 945, 380, 100, 50))[0]
	wantSaid(t, a.Verdict[1:], "uniform traffic: hyperx (ugal", "less, but has a worst case of 50 Gb/s (50% worse)", "taken over hyperx (dor")
	wantSaid(t, a.AgainstBaseline, "The baseline is already the choice")

	// A little less latency does not make up for half the worst case.
	a = answersTo(t, explorer.Criteria{}, design("clos", 1002, 430, 100, 100), design("hyperx", 1000, 400, 100, 50))[0]
	wantSaid(t, a.Verdict[:1], "best throughput under uniform traffic: clos")
}

func TestPicksFollowOtherObjectives(t *testing.T) {
	rows := []explorer.Result{
		design("collapsing", 940, 300, 100, 8), design("dear", 1500, 350, 100, 60), design("sturdy", 1000, 400, 60, 60), design("weak", 100, 900, 16, 16),
	}
	a := answersTo(t, explorer.Criteria{Maximize: []string{"worst_throughput_gbps"}}, rows...)[0]
	wantPicks(t, a, "Best worst case=sturdy")
	if next := a.Picks[0].NextBest; next.ID != "dear" {
		t.Errorf("the next best is %s", next.ID)
	}
	a = answersTo(t, explorer.Criteria{Minimize: []string{"latency_ns", "cost"}}, rows...)[0]
	wantPicks(t, a, "Lowest latency=collapsing", "Lowest cost=weak")
	wantSaid(t, a.Verdict[:1], "a worst case of 8 Gb/s")
}

func TestOfEqualPricesTheBetterIsPicked(t *testing.T) {
	simulated := func(name string, cost float64, vcs int64, share float64) explorer.Result {
		r := design(name, cost, 400, 64, 12)
		r.VCs, r.SimThroughput = &vcs, &share
		return r
	}
	a := answersTo(t, explorer.Criteria{Minimize: []string{"cost", "vcs"}, Maximize: []string{"sim_throughput"}},
		simulated("one", 572, 1, 0.26), simulated("two", 572, 2, 0.37), simulated("four", 572, 4, 0.39), simulated("torus", 632, 6, 0.55))[0]
	wantPicks(t, a, "Best simulated share=torus", "50% of the best simulated share=four", "25% of the best simulated share=four", "Lowest number of VCs with 25% of the best simulated share=one")
}

func TestWhatIsSaidOfTheBaseline(t *testing.T) {
	base, unsafe := design("base", 1000, 400, 80, 50), design("base", 1000, 400, 80, 50)
	unsafe.Deadlock = new("deadlock")
	otherSize := base
	otherSize.TargetEndpoints = nil
	collapsing, slow, better := design("collapsing", 500, 300, 100, 49), design("slow", 800, 600, 80, 50), design("better", 1000, 400, 70, 70)
	for _, c := range []struct {
		rows []explorer.Result
		want []string
	}{
		{[]explorer.Result{design("alias", 1000, 400, 80, 50), base, collapsing}, []string{"Nothing improves on the baseline"}},
		{[]explorer.Result{design("base/dor", 990, 400, 80, 5), base}, []string{"The baseline, base (minimal", "already the choice"}},
		{[]explorer.Result{base, collapsing, slow, better}, []string{
			"no worse in throughput or worst case is slow", "costs 20% less, but has a latency of 600 ns (50% more)",
			"the same money is better", "costs the same, and has a throughput of 70 Gb/s (12% less)",
		}},
		{[]explorer.Result{base, design("dear", 2000, 400, 100, 100)}, []string{"Nothing improves on the baseline"}},
		{[]explorer.Result{base, better}, []string{"Every evaluated design that is cheaper than the baseline is worse", "the same money is better"}},
		{[]explorer.Result{base, slow}, []string{"and the best for the same money, is slow"}},
		{[]explorer.Result{unsafe, design("dear", 2000, 400, 10, 10)}, []string{"can deadlock", "Every design here is worse", "Every design here costs more"}},
		{[]explorer.Result{otherSize, slow}, []string{"of another size", "costs 20% less for each endpoint"}},
	} {
		a := answersTo(t, explorer.Criteria{}, c.rows...)[0]
		wantSaid(t, append(a.Verdict, a.AgainstBaseline...), c.want...)
	}
}

func TestAScenarioIsSetAgainstThePickForTheSamePurpose(t *testing.T) {
	rows := []explorer.Result{design("full", 1000, 400, 100, 100), design("fast", 900, 400, 100, 10), design("rival", 950, 400, 100, 10)}
	for _, r := range []explorer.Result{design("full", 850, 400, 100, 100), design("fast", 800, 400, 100, 10), design("rival", 450, 400, 100, 10)} {
		r.Scenario = "cheap"
		rows = append(rows, r)
	}
	answers := answersTo(t, explorer.Criteria{}, rows...)
	changes := answers[1].ChangesFrom(&answers[0])
	wantSaid(t, changes[:1], "Best worst case: still full", "from 1,000 USD to 850 USD, 15% less")
	wantSaid(t, changes[1:], "uniform traffic: rival", "in place of fast", "from 900 USD to 450 USD, 50% less", "worst case stays 10 Gb/s")
}

func TestAnEmptyFrontNamesItsNearestMiss(t *testing.T) {
	unsafe := design("unsafe", 90, 300, 100, 100)
	unsafe.Deadlock = new("deadlock")
	a := answersTo(t, explorer.Criteria{Where: "cost <= 100 and worst_throughput_gbps >= 50"},
		design("dear", 400, 300, 100, 100), design("starved", 80, 300, 100, 5), design("near", 120, 300, 100, 45), unsafe)[0]
	wantSaid(t, a.Verdict, "The nearest miss is near (", "with cost = 120 USD and worst_throughput_gbps = 45 Gb/s.")
}

func TestASmallLeadAtAHighPriceIsNotClear(t *testing.T) {
	for cost, want := range map[float64]string{270: "narrow, and dear", 110: "clear"} {
		margin := answersTo(t, explorer.Criteria{}, design("top", cost, 300, 100, 100), design("near", 100, 300, 100, 95))[0].marginPoint()
		if margin.Grade != want {
			t.Errorf("at a cost of %v the margin is %q, want %q", cost, margin.Grade, want)
		}
		wantSaid(t, []Sentence{margin.Sentence}, "95 Gb/s (5% worse) and a cost of 100 USD")
	}
}

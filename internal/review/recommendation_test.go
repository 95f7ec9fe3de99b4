package review

import (
	"strings"
	"testing"

	"toposweep/explorer"
	"toposweep/topology"
)

func wantPoint(t *testing.T, points []Point, topic, grade string, parts ...string) {
	t.Helper()
	for _, point := range points {
		if point.Topic == topic && point.Grade == grade {
			wantSaid(t, []Sentence{point.Sentence}, parts...)
			return
		}
	}
	t.Errorf("no point on %s with the grade %q in %v", topic, grade, points)
}

func TestTheRecommendationSaysWhatItGivesUp(t *testing.T) {
	a := answersTo(t, explorer.Criteria{},
		design("full", 1000, 400, 100, 100), design("half", 700, 400, 100, 50), design("quarter", 450, 400, 30, 26), design("quick", 1500, 300, 100, 60))[0]
	wantSaid(t, []Sentence{a.Reason()}, "Of the evaluated designs with the best worst case, it has the lowest cost.")
	wantPoint(t, a.TradeOffs(), "Cost", "", "“50% of best” (Half network): half (minimal, 2 VCs of 8 flits) has a cost of 700 USD (30% less), but a worst case of 50 Gb/s (50% worse).")
	wantPoint(t, a.TradeOffs(), "Latency", "", "quick", "a latency of 300 ns (25% less), but a cost of 1,500 USD (50% more)")

	a = answersTo(t, explorer.Criteria{}, design("absurd", 20_000, 396, 100, 100), design("sensible", 1000, 400, 98, 98))[0]
	wantSaid(t, []Sentence{a.Reason()}, "within 3% of the best worst case (100 Gb/s)")
	wantPoint(t, a.TradeOffs(), "Against the other picks", "", "more than 3% better in cost, latency, throughput or worst case")
}

func TestEveryFigureThatIsMuchWorseThanTheBaselinesIsTold(t *testing.T) {
	base, rival := design("base", 1000, 400, 100, 100), design("rival", 800, 400, 100, 100)
	base.Diameter, base.SimThroughputGbps, base.MaxWireM, base.Survival = new(int64(2)), new(80.0), new(10.0), new(1.0)
	rival.Diameter, rival.SimThroughputGbps, rival.MaxWireM = new(int64(5)), new(40.0), new(12.0)
	base.BisectionLower, base.BisectionUpper, base.BisectionGbps = new(int64(32)), new(int64(32)), new(3200.0)
	rival.BisectionLower, rival.BisectionUpper, rival.BisectionGbps = new(int64(8)), new(int64(32)), new(800.0)
	a := answersTo(t, explorer.Criteria{}, base, rival)[0]
	// The wire is only a little longer, the survival is not known, and the bisection may be as wide.
	wantSaid(t, []Sentence{a.Reason()}, "costs 20% less, but has a simulated throughput of ≈40 Gb/s (50% less) and a diameter of 5 links (against 2).")

	rival.BisectionUpper, rival.LatencyNs = new(int64(16)), new(220.0)
	a = answersTo(t, explorer.Criteria{}, base, rival)[0]
	wantSaid(t, []Sentence{a.Reason()}, "a bisection bandwidth of ≥800 Gb/s (up to 75% less)", "It beats the baseline in latency (45% less).")
}

func TestTheAssuranceGradesEachClaim(t *testing.T) {
	pick := design("pick", 1000, 400, 100, 100)
	pick.WorstExact, pick.MinVCs, pick.DeadlockMethod = new(false), new(int64(1)), new("enumeration")
	rows := []explorer.Result{pick, design("rival", 1020, 400, 100, 100)}
	for _, r := range []explorer.Result{design("pick", 900, 400, 100, 100), design("rival", 600, 400, 100, 100)} {
		r.Scenario = "cheap"
		rows = append(rows, r)
	}
	answers := answersTo(t, explorer.Criteria{}, rows...)
	points := answers[0].Assurance([]*Answer{&answers[1]}, nil)
	wantPoint(t, points, "Deadlock", "proved", "with 2 VCs", "endpoints always take what arrives", "following every route", "1 VC would do")
	wantPoint(t, points, "Worst case", "upper bound", "Some other may get less", "exact is 100 Gb/s, in rival")
	wantPoint(t, points, "Margin", "a tie", "rival", "1,020 USD (2% more)")
	wantPoint(t, points, "Scenarios", "changes", "no longer the pick in cheap")
	wantPoint(t, answers[1].Assurance(nil, nil), "Margin", "clear", "pick", "50% more")
	wantSaid(t, answers[1].ChangesFrom(&answers[0]), "from 1,000 USD to 600 USD", "The old pick would now have a cost of 900 USD")
}

func TestTheRecommendationIsTheWinnerForTraining(t *testing.T) {
	rows := trained("base", 100, 100.5, 120)
	rows[1].Cost, rows[2].StepSeconds = new(5.0), new(1.0)
	for i := range rows {
		rows[i].VCs = new(int64(1))
	}
	a := answersTo(t, explorer.Criteria{Minimize: []string{"step_cost", "step_seconds"}}, rows...)[0]
	wantPicks(t, a, "Lowest step cost=abase", "Lowest step time=cbase")
	wantPoint(t, a.Assurance(nil, nil), "Margin", "a tie", "ties with b")
}

func TestEveryFamilyHasPlainWords(t *testing.T) {
	for _, family := range topology.Families() {
		if kind := Kind(&explorer.Result{Family: family.Name, Topology: family.Example}); strings.Contains(kind, "several") || strings.Contains(kind, "$") {
			t.Errorf("%s is a %q", family.Example, kind)
		}
	}
	for name, want := range map[string]string{
		"torus:dims=8x4,p=2,fail=0.1":    "Torus of 8 × 4 routers, with failed links",
		"clos:radix=64,levels=3,rails=8": "Folded Clos of 3 levels, with 8 rails",
	} {
		family, _, _ := strings.Cut(name, ":")
		if got := Kind(&explorer.Result{Family: family, Topology: name}); got != want {
			t.Errorf("%s is a %q, want %q", name, got, want)
		}
	}
	if got := Description(&explorer.Result{Family: "slimfly", Topology: "slimfly:q=5,fail=0.1"}); !strings.HasPrefix(got, "Before the damage, any two routers") {
		t.Errorf("a damaged Slim Fly is described as %q", got)
	}
}

func TestNoPickIsComparedInAFigureThatOthersLack(t *testing.T) {
	a := answersTo(t, explorer.Criteria{Minimize: []string{"cost"}}, design("pick", 1, 1, 1, 1), WithoutWorst(design("other", 2, 1, 1, 1)))[0]
	wantSaid(t, []Sentence{a.TradeOffs()[0].Sentence}, "better in cost.")
}

package review

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"toposweep/explorer"
)

// trained returns the designs a, b and c in one scenario, with these step costs. One of 0 is skipped.
func trained(scenario string, stepCosts ...float64) (rows []explorer.Result) {
	for i, stepCost := range stepCosts {
		name := string(rune('a' + i))
		r := explorer.Result{
			ID: name + scenario, Topology: name, Family: "clos", TargetEndpoints: new(int64(64)), Scenario: scenario,
			Status: explorer.StatusOK, Deadlock: new("free"), Cost: new(10 + 2*float64(i)), CostUnit: new("USD"),
			Workload: new("dense"), StepGPUs: new(int64(64)), StepBalancing: new("spray"),
			StepSeconds: new(2.0), StepExposedSeconds: new(0.5), StepCost: &stepCost,
		}
		if strings.Contains(scenario, "dear") {
			*r.Cost *= 2
		}
		if strings.Contains(scenario, "ecmp") {
			r.StepBalancing, r.StepSeconds = new("ecmp, flows=4"), new(3.0)
		}
		if strings.Contains(scenario, "moe") {
			r.Workload, r.StepSeconds = new("experts"), new(4.0)
		}
		if stepCost == 0 {
			r.Status = explorer.StatusSkipped
		}
		rows = append(rows, r)
	}
	return rows
}

func TestTheWinnerIsWeighedInEveryScenario(t *testing.T) {
	base := trained("base", 100, 102.9, 103.1)
	for _, c := range []struct {
		scenarios [][]explorer.Result
		holds     bool
		want      []string
	}{
		{nil, true, []string{"is a.", "so it ties with b. Their networks cost from 10 USD to 12 USD.", "has no scenario"}},
		{
			[][]explorer.Result{trained("dear", 102, 100, 110), trained("ecmp", 90, 95, 99), trained("moe", 50, 50, 50)},
			true, []string{"holds across prices, hashing and workloads:"},
		},
		{
			[][]explorer.Result{trained("dear", 100, 101, 110), trained("ecmp", 120, 101, 100)},
			false, []string{"holds across prices, but not across hashing.", "In scenario ecmp it is 20% behind c.", "leave workloads untried", "The safer choice is b: it ties", "costs 12 USD (20% more)"},
		},
		{
			[][]explorer.Result{trained("ecmp", 120, 110, 100), trained("moe", 100, 110, 120), trained("moe-ecmp", 130, 110, 100)},
			false, []string{"holds across workloads, but not across hashing.", "The nearest is b, at most 10% behind. Its network costs 12 USD (20% more)."},
		},
		{[][]explorer.Result{trained("moe", 0, 100, 100)}, false, []string{"does not hold across workloads.", "it is no candidate, and b is the best"}},
	} {
		rows := base
		for _, scenario := range c.scenarios {
			rows = append(rows[:len(rows):len(rows)], scenario...)
		}
		fronts, err := explorer.Rank(rows, explorer.Criteria{Minimize: []string{"step_cost", "step_seconds"}})
		if err != nil {
			t.Fatal(err)
		}
		got := Robustnesses(fronts)
		if len(got) != 1 || got[0].Holds != c.holds {
			t.Fatalf("got %+v, want one that holds: %t", got, c.holds)
		}
		for _, want := range c.want {
			if verdict := fmt.Sprint(got[0].Verdict); !strings.Contains(verdict, want) {
				t.Errorf("%s lacks %q", verdict, want)
			}
		}
	}
}

func TestEachKindHasItsBestDesign(t *testing.T) {
	rows := append(trained("base", 100, 101, 110), trained("ecmp", 120, 110, 100)...)
	rows[2].Topology, rows[5].Topology = "clos:radix=8,rails=8,planes=2", "clos:radix=8,rails=8,planes=2"
	fronts, err := explorer.Rank(rows, explorer.Criteria{Minimize: []string{"step_cost"}})
	if err != nil {
		t.Fatal(err)
	}
	want := []KindStanding{{"clos", &rows[0], "0%", "20%"}, {"clos with rails and planes", &rows[2], "10%", "10%"}}
	if got := Robustnesses(fronts)[0].Kinds; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestStepsUnderThreePercentApartAreATie(t *testing.T) {
	rows := trained("base", 100, 102.99, 103.01)
	got := fmt.Sprint(CompareSteps([]*explorer.Result{&rows[0], &rows[1], &rows[2]}))
	for _, want := range []string{"Step cost: a tie between a and b, which are 2.9% apart.", "Step cost: c is 3% behind a."} {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %q", got, want)
		}
	}
}

func TestADesignWithoutAStepIsLeftOutWithItsCause(t *testing.T) {
	rows := trained("base", 100, 100, 100)
	rows[1].StepCost, rows[1].Notes = nil, new("distances are sampled; no step time: too few endpoints")
	rows[2].StepCost, rows[2].Notes = nil, new("no step time: too few endpoints")
	fronts, err := explorer.Rank(rows, explorer.Criteria{Minimize: []string{"step_cost"}})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := Omissions(fronts[0].Rows), "2 without step_cost (c: no step time: too few endpoints)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExposedTimeCountsAsAShareOfTheStep(t *testing.T) {
	rows := trained("base", 100, 100, 100)
	for i, exposed := range []float64{0, 0.05, 0.07} {
		rows[i].StepSeconds, rows[i].StepExposedSeconds = new(2+exposed), &exposed
	}
	a := answersTo(t, explorer.Criteria{Minimize: []string{"step_exposed_seconds"}}, rows...)[0]
	wantSaid(t, a.Training.Verdict, "so it ties with b.")
}

package review

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"toposweep/explorer"
)

func TestAFrontOfSeveralJobsIsWarnedOf(t *testing.T) {
	for _, c := range []struct {
		objective string
		gpus      int64
		warns     bool
	}{{"step_cost", 64, false}, {"step_cost", 128, true}, {"step_seconds", 128, true}, {"cost", 128, false}} {
		rows := trained("base", 100, 120)
		rows[1].StepGPUs = &c.gpus
		fronts, err := explorer.Rank(rows, explorer.Criteria{Minimize: []string{c.objective}})
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(MixedJobs(fronts), "\n"); strings.Contains(got, c.objective+" ranks jobs of 64 to 128 GPUs") != c.warns {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestStepsAreNotSetAgainstABaselineOfAnotherJob(t *testing.T) {
	for _, baselineStepCost := range []float64{25, 400} {
		for gpus, compared := range map[int64]bool{64: true, 128: false} {
			rows := trained("base", 100, baselineStepCost)
			baseline := &rows[1]
			baseline.Baseline, baseline.TargetEndpoints, baseline.StepGPUs = true, nil, &gpus
			for i := range rows {
				rows[i].CostPerEndpoint = new(1.0)
			}
			a := answersTo(t, explorer.Criteria{Minimize: []string{"step_cost"}}, rows...)[0]
			said := fmt.Sprint(slices.Concat([]Sentence{a.againstBaseline(&rows[0])}, a.AgainstBaseline))
			if strings.Contains(said, "step cost") != compared || strings.Contains(said, "steps not at all") == compared {
				t.Errorf("a baseline on %d GPUs: %s", gpus, said)
			}
		}
	}
}

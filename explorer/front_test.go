package explorer

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestRankAgreesWithTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		small := rapid.Ptr(rapid.Int64Range(1, 4), true)
		rows := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Result {
			return Result{
				Status:          rapid.SampledFrom([]string{StatusOK, StatusOK, StatusOK, StatusSkipped}).Draw(t, "status"),
				Deadlock:        new(rapid.SampledFrom([]string{"free", "free", "free", "deadlock", "unknown"}).Draw(t, "verdict")),
				Scenario:        rapid.SampledFrom([]string{"base", "other"}).Draw(t, "scenario"),
				TargetEndpoints: rapid.Ptr(rapid.Just[int64](8), true).Draw(t, "size"),
				Links:           small.Draw(t, "links"), Endpoints: small.Draw(t, "endpoints"), Diameter: small.Draw(t, "diameter"),
			}
		}), 0, 100).Draw(t, "rows")
		fronts, err := Rank(rows, Criteria{Minimize: []string{"links"}, Maximize: []string{"endpoints"}, Where: "diameter != 2"})
		if err != nil {
			t.Fatal(err)
		}
		candidate := func(r Result) bool {
			return r.Status == StatusOK && *r.Deadlock == "free" && r.Links != nil && r.Endpoints != nil && r.Diameter != nil && *r.Diameter != 2
		}
		for _, front := range fronts {
			for _, r := range front.Rows {
				dominated := candidate(*r) && slices.ContainsFunc(rows, func(o Result) bool {
					return candidate(o) && o.Scenario == r.Scenario && orZero(o.TargetEndpoints) == orZero(r.TargetEndpoints) &&
						*o.Links <= *r.Links && *o.Endpoints >= *r.Endpoints && (*o.Links != *r.Links || *o.Endpoints != *r.Endpoints)
				})
				if r.Pareto != (candidate(*r) && !dominated) || (r.ExcludedBy == nil) != candidate(*r) ||
					r.Pareto != slices.Contains(front.Best, r) || dominated != (len(front.Dominators(r)) > 0) {
					t.Fatalf("wrong: %s", asJSON(*r))
				}
			}
		}
	})
}

func TestFiguresThatDifferOnlyByRoundingTie(t *testing.T) {
	tenth := 0.1
	if *figure(tenth + 0.2) != 0.3 || *figure(1.0 / 3) != 0.333333333333 || figure(tenth/(tenth-0.1)) != nil {
		t.Error("figures are not stored to 12 digits, with null for what is not finite")
	}
}

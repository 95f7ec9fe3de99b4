package topology

import (
	"math"
	"slices"
	"testing"
)

func TestEveryFamilyTakesFailures(t *testing.T) {
	eachFamily(t, func(t *testing.T, f *family) {
		whole, _ := build(t, f.example)
		links, routers := float64(whole.Counts.Links), float64(whole.Counts.Routers)
		for _, failure := range []string{",fail=0.2", ",fail_routers=0.2", ",fail=0.2,fail_routers=0.2"} {
			bp, g := build(t, f.example+failure)
			counts := g.Count()
			if failure == ",fail=0.2" && (float64(counts.Links) != links-math.Round(links/5) || counts.Endpoints != whole.Counts.Endpoints) ||
				failure != ",fail=0.2" && float64(counts.Routers) != routers-math.Round(routers/5) {
				t.Errorf("%s has %+v, of %+v", bp.Name, counts, whole.Counts)
			}
			keepsStructure := g.Grid != nil || g.Groups != nil || g.Stages != nil || g.Symmetries != nil || g.Histogram != nil || g.Bisection != nil
			if counts != whole.Counts && (keepsStructure || !bp.Provisional || bp.Grid != nil || bp.Histogram != nil || bp.Bisection != nil) {
				t.Errorf("%s keeps traits that no longer hold", bp.Name)
			}
			checkRows(t, g)
			checkLayout(t, g)
			checkBisection(t, g)
		}
	})
}

func TestMoreFailuresIncludeFewer(t *testing.T) {
	_, light := build(t, "hyperx:dims=5x5,trunk=2,fail=0.1")
	_, heavy := build(t, "hyperx:dims=5x5,trunk=2,fail=0.3")
	heavy.EachLink(func(_, a, b int32) {
		if parallel(heavy, a, b) > parallel(light, a, b) {
			t.Errorf("a link from %d to %d came back", a, b)
		}
	})
	if _, other := build(t, "hyperx:dims=5x5,trunk=2,fail=0.1,seed=2"); slices.Equal(other.Targets, light.Targets) {
		t.Error("two seeds remove the same links")
	}
}

func TestFailedRoutersTakeTheirLinksAndEndpoints(t *testing.T) {
	_, g := build(t, "complete:n=10,p=3,fail_routers=0.3")
	if want, _ := build(t, "complete:n=7,p=3"); g.Count() != want.Counts {
		t.Errorf("got %+v, want %+v", g.Count(), want.Counts)
	}
}

package review

import (
	"strings"
	"testing"

	"toposweep/explorer"
)

// sampledDesign has a uniform load that is sampled to within 2%, and a worst case that the adversary found.
func sampledDesign(name string, throughput, worst float64) explorer.Result {
	r := design(name, 1, 400, throughput, worst)
	r.LoadMethod, r.LoadError = new("sampled-destinations"), new(0.02)
	r.WorstTraffic, r.WorstExact = new("adversary"), new(false)
	return r
}

func TestAWorstCaseIsSampledWhereItsLoadIs(t *testing.T) {
	for _, c := range []struct{ routing, worst, notes, want string }{
		{"minimal", "adversary", "", AtMost},
		{"valiant", "adversary", "", AtMostSampled},
		{"ugal-router", "shift", "", AtMostSampled},
		{"minimal", "uniform", "", AtMostSampled},
		{"minimal", "permutation", "the load under permutation is sampled, to within 4.5%", AtMostSampled},
		{"minimal", "shift", "the load under permutation is sampled, to within 4.5%", AtMost},
	} {
		r := sampledDesign("a/"+c.routing, 90, 45)
		r.WorstTraffic, r.Notes = &c.worst, &c.notes
		if got := Mark(worstCase.Column, &r); got != c.want {
			t.Errorf("%+v is marked %q", c, got)
		}
		if wide := c.worst == "permutation"; strings.Contains(SamplingCaveat(&r), "4.5%") != wide {
			t.Errorf("%+v has the caveat %q", c, SamplingCaveat(&r))
		}
	}
}

func TestASampledFigureBoundsNothing(t *testing.T) {
	exact, a, b := design("exact", 1, 1, 100, 50), sampledDesign("a/ugal", 80, 40), sampledDesign("b/ugal", 82, 41)
	for _, c := range []struct{ got, want string }{
		{Relative(worstCase.Column, &exact, &a), "about 25% better in the traffic that was tried"},
		{Relative(ownThroughput.Column, &a, &exact), "about 20% less"},
		{Relative(ownThroughput.Column, &a, &b), "about the same"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestTheSamplingErrorStandsBesideTheDecision(t *testing.T) {
	a := answersTo(t, explorer.Criteria{}, sampledDesign("a/ugal", 80, 40))[0]
	wantPoint(t, a.Assurance(nil, nil), "Worst case", "sampled", "about 40 Gb/s", "off by 2% either way", "may get less")
	wantPoint(t, a.Assurance(nil, nil), "Throughput", "sampled", "off by 2%")
	if caveats := a.Caveats(); len(caveats) != 1 || !strings.Contains(caveats[0], "off by 2%") {
		t.Errorf("the caveats are %q", caveats)
	}
}

func TestNoRoutingBeatsTheEndpointsRate(t *testing.T) {
	for throughput, want := range map[float64]int{1: 0, 0.5: 1} {
		r := design("a", 1, 1, 100*throughput, 10)
		r.Adaptive, r.Throughput = new(true), &throughput
		if caveats := answersTo(t, explorer.Criteria{}, r)[0].Caveats(); len(caveats) != want {
			t.Errorf("at a throughput of %v, the caveats are %q", throughput, caveats)
		}
	}
}

package traffic

import (
	"math"
	"testing"
)

func TestTwistingGainsWhatWasPublished(t *testing.T) {
	for dims, want := range map[string]float64{"4x4x8": 1.745, "4x8x8": 1.391} {
		plain := must(measure(unlimited, build("torus:dims="+dims), "minimal", "uniform"))
		twisted := must(measure(unlimited, build("twisted:dims="+dims), "minimal", "uniform"))
		if gain := plain.Max / twisted.Max; math.Abs(gain-want) > 0.0005 {
			t.Errorf("%s gains %.4f, want %v", dims, gain, want)
		}
	}
}

// Under shift, a group's 128 endpoints send to two groups, half to each, and lgl has one link to either.
// A detour is left with the local link that all h = 8 global links of one router feed.
func TestADragonflyCollapsesUnderShiftAndRecoversWithUGAL(t *testing.T) {
	g := build("dragonfly:a=16,h=8,p=8")
	if direct := must(measure(unlimited, g, "lgl", "shift")); direct.Max != 64 {
		t.Errorf("lgl puts %v on a channel, want 64", direct.Max)
	}
	if mixed := must(measure(unlimited, g, "ugal", "shift")); mixed.Max > 8 {
		t.Errorf("ugal puts %v on a channel, want at most 8", mixed.Max)
	}
}

// UGAL's load is that of the best fixed mix, which a fine search over mixes must not beat.
func TestUGALIsTheBestMixOfDirectAndValiant(t *testing.T) {
	for _, c := range [][3]string{{"dragonfly:a=4,h=2,p=2", "lgl", "shift"}, {"torus:dims=8x8", "dor", "tornado"}, {"polarfly:q=4,p=2", "minimal", "permutation"}} {
		g := build(c[0])
		direct, detour := must(measure(unlimited, g, c[1], c[2])), must(measure(unlimited, g, "valiant", c[2]))
		best := math.Inf(1)
		for share := 0.0; share <= 1; share += 1.0 / 4096 {
			busiest := 0.0
			for i := range direct.Channel {
				busiest = max(busiest, share*direct.Channel[i]+(1-share)*detour.Channel[i])
			}
			best = min(best, busiest)
		}
		if got := must(measure(unlimited, g, "ugal", c[2])).Max; got > best+1e-9 || !near(got, best, 1e-3) {
			t.Errorf("%v: got %v, want %v", c, got, best)
		}
	}
}

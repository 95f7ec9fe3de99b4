//go:build external

package traffic

import (
	"fmt"
	"testing"

	"toposweep/internal/work"
)

// These are the limits that sweeps have. The exact figures take a minute.
func TestTheWorstFoundAsAStressIsWithinFivePercent(t *testing.T) {
	cases := [][2]string{{"mesh:dims=24x24", "odd-even"}, {"mesh:dims=26x20", "north-last"}, {"torus:dims=20x22", "updown"}}
	for seed, name := range []string{
		"jellyfish:n=1000,degree=10,p=5", "jellyfish:n=1200,degree=4", "jellyfish:n=2000,degree=24,p=8", "jellyfish:n=3500,degree=35,p=29",
		"xpander:degree=12,lift=50,p=4", "xpander:degree=40,lift=100,p=24",
	} {
		cases = append(cases, [2]string{fmt.Sprint(name, ",seed=", seed+1), "minimal"})
	}
	for _, c := range cases {
		g := build(c[0])
		r := routingOn(g, c[1])
		got, _ := congestionOf(must(NewAdversary(work.Alone(work.Normal), g, r, AsStress)))
		want, _ := congestionOf(must(NewAdversary(unlimited, g, r, AsStress)))
		t.Logf("%v: %.4f of the worst load", c, got/want)
		if got < 0.95*want || got > want*(1+rounding) {
			t.Errorf("%v: found %v, and the worst is %v", c, got, want)
		}
	}
}

package traffic

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/work"
)

var unevenClos = []string{
	"clos:radix=16,levels=2,down=2,leaves=5,tops=5", "clos:radix=16,levels=3,down=2,leaves=70,tops=70",
	"clos:radix=16,levels=3,leaves=70,tops=40", "clos:radix=12,levels=3,down=3,middle_down=8,leaves=37,tops=18",
}

func TestAQuotientHasTheLoadsOfEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for _, name := range unevenClos {
		g := build(name)
		r := routingOn(g, "minimal")
		for i, d := range demandsOn(t, random, g) {
			want := scaled(must(runEngine(g, d, enumeration(g, r, d))), d.Scale)
			sameLoads(t, fmt.Sprint(name, ", demand ", i), must(carryByQuotient(unlimited, g, r, d)).channel, want.channel)
		}
	}
}

// Enumeration knows no twins and no quotient, and is held against a plain matching on smaller networks.
func TestAQuotientHasTheWorstLoadsOfEnumeration(t *testing.T) {
	for _, name := range unevenClos {
		g := graphtest.Bare(build(name))
		s := subject{unlimited, g, routingOn(g, "minimal"), AsTraffic.limits(work.Exact)}
		folded, plain := must(attackQuotient(s)), must(attackByEnumeration(s))
		worstOn := func(found *targets, channel int32) float64 {
			return must(found.worst(unlimited, 0, func(class int32, load mixed) float64 {
				if class != found.classOf[channel] {
					return 0
				}
				return load.direct
			})).score
		}
		for _, channel := range work.Spaced(graph.NewPartition(g.Channels()), 25) {
			if got, want := worstOn(folded, channel), worstOn(plain, channel); !near(got, want, 1e-12) {
				t.Fatalf("%s: channel %d has the worst load %v, want %v", name, channel, got, want)
			}
		}
		want := must(plain.worst(unlimited, 0, func(_ int32, load mixed) float64 { return load.direct })).score
		if got := must(Measure(unlimited, g, s.r, demand.Adversary)).Max; !near(got, want, 1e-12) {
			t.Errorf("%s: the permutation has the load %v, want %v", name, got, want)
		}
	}
}

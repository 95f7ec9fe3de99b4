package traffic

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"toposweep/internal/demand"
)

func TestTranslationAgreesWithEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, name := range []string{
		"circulant:n=61,steps=1x9", "circulant:n=40,steps=3x8x20", "chordal:n=50,chord=7", "illiac:n=49", "barrel:n=64",
		"torus:dims=5x6,p=2", "twisted:dims=4x8", "twisted:dims=3x3x6", "twisted:dims=3x6x6",
	} {
		g := build(name)
		l := latticeOf(g)
		if l == nil {
			t.Errorf("%s is not taken for a lattice", name)
			continue
		}
		for i, d := range demandsOn(t, random, g) {
			want := must(runEngine(g, d, enumeration(g, routingOn(g, "minimal"), d)))
			sameLoads(t, fmt.Sprint(name, ", demand ", i), must(runEngine(g, d, l.engine(d))), want)
		}
	}
}

func TestSampledWalksAreWithinFivePercent(t *testing.T) {
	for _, name := range []string{
		"illiac:n=2500", "chordal:n=3000,chord=55", "chordal:n=1000,chord=5,p=4", "circulant:n=3000,steps=1x14x200",
		"twisted:dims=36x72", "twisted:dims=10x10x20,p=4", "twisted:dims=8x16x16,p=9", "torus:dims=200x7",
	} {
		g := build(name)
		for seed := range uint64(3) {
			b := unlimited
			b.Seed = seed
			d := must(must(demand.Parse("", "permutation")).On(b, g)).Aimed
			got, want := must(walkSample(b, g, d).run()).channel, must(runEngine(g, d, latticeOf(g).engine(d)))
			if ratio := slices.Max(got) / slices.Max(want); math.Abs(ratio-1) > 0.05 || !near(demand.Total(got), demand.Total(want), 1e-9) {
				t.Errorf("%s, seed %d: the busiest channel has %.3f of its load; all have %v, want %v", name, seed, ratio, demand.Total(got), demand.Total(want))
			}
		}
	}
}

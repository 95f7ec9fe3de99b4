package deadlock

import (
	"fmt"
	"testing"

	"toposweep/internal/graph/graphtest"
	"toposweep/internal/work"
)

// The method starts from the proof by hop count alone, so that all else is its own.
func TestOrbitsAgreeWithEnumeration(t *testing.T) {
	settle := func(t *testing.T, s *subject) {
		b := &bounds{}
		legs := s
		if s.traits.Detour != nil {
			legs = newSubject(s.Budget, s.g, s.traits.Detour.Leg)
		}
		legs.proveByHopCount(b)
		if s.traits.Detour != nil {
			b.proof = delayed(b.proof, b.longest)
		}
		s.settleByOrbits(b)
		all := s.enumerate(b.safe+1, 0, 1e12)
		if _, err := s.auditedRanks(b.proof, s.deal(b.safe), all); err != nil {
			t.Error(err)
		}
		if fewer := b.safe - 1; fewer > 0 && (s.traits.Detour == nil || fewer > b.longest) {
			if all.fold(s.deal(fewer)).dependencies().Acyclic(t.Context()) {
				t.Errorf("it takes %d VCs, but fewer have no cycle", b.safe)
			}
			want := highest(0, fewer, func(lanes int) bool { return all.fold(s.deal(lanes)).deadlocks() })
			// Witnesses that need first legs are left to other methods.
			if b.unsafe != want && (s.traits.Detour == nil || want > b.longest) {
				t.Errorf("a witness with %d VCs, want %d", b.unsafe, want)
			}
		}
		if b.unsafe > 0 {
			var witness Verdict
			witness.Cycle, witness.Others = s.witness(b.evidence().fold(s.deal(b.unsafe)))
			replay(t, s, s.deal(b.unsafe), witness)
		}
	}
	for _, name := range []string{
		"board=1x1,dims=5x4,radix=8", "board=2x2,dims=3x3", "board=2x1,dims=5x6,radix=8", "board=3x2,dims=3x4,radix=4",
		"board=2x2,dims=4x4,radix=6", "board=4x4,dims=2x2",
	} {
		g := build(t, "hammingmesh:"+name)
		for _, rule := range []string{"minimal", "ugal", "valiant"} {
			t.Run(name+" "+rule, func(t *testing.T) { settle(t, newSubject(work.Alone(work.Normal), g, route(t, g, rule))) })
		}
	}
	for seed := range uint64(40) {
		g := graphtest.Random(seed, 6+int(seed%11), int(seed%7)*2, graphtest.Options{OneWay: seed%3 == 0, Uneven: true, Connected: true})
		if s := newSubject(work.Alone(work.Normal), g, route(t, g, "minimal")); len(s.receivers()) < g.Routers() && !s.hasLoneRoundTrip() {
			t.Run(fmt.Sprint(seed), func(t *testing.T) { settle(t, s) })
		}
	}
}

func TestLargeHammingMeshesAndTreesAreSettled(t *testing.T) {
	for _, c := range [][2]string{
		{"hammingmesh:board=1x1,dims=40x40", "minimal"}, {"hammingmesh:board=2x2,dims=40x40", "ugal"},
		{"hammingmesh:board=4x2,dims=20x35", "minimal"}, {"tree:levels=9,arity=4", "ugal"},
	} {
		g := build(t, c[0])
		checker := check(g, route(t, g, c[1]))
		vcs, exact, err := checker.MinVCs()
		if !exact || err != nil {
			t.Fatalf("%v: %d VCs, exact %t, %v", c, vcs, exact, err)
		}
		known, _ := checker.settled()
		witness := Verdict{Lanes: checker.deal(vcs - 1)}
		witness.Cycle, witness.Others = checker.witness(known.evidence().fold(witness.Lanes))
		if err := checker.auditWitness(witness); err != nil {
			t.Errorf("%v: %v", c, err)
		}
	}
}

package deadlock

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// randomShape names a small network of one of the families.
func randomShape(random *rand.Rand) string {
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	list := func(count, low, high int) string {
		var numbers []string
		for range count {
			numbers = append(numbers, fmt.Sprint(between(low, high)))
		}
		return strings.Join(numbers, "x")
	}
	a, h := between(1, 4), between(1, 2)
	shapes := []string{
		"mesh:dims=" + list(2, 1, 7), "mesh:dims=" + list(3, 2, 3), "torus:dims=" + list(2, 2, 7), "torus:dims=" + list(3, 2, 4),
		"torus:dims=" + list(2, 3, 6) + ",wrap=1x0", "hyperx:dims=" + list(2, 2, 4) + ",trunk=" + list(2, 1, 2),
		fmt.Sprintf("line:n=%d", between(2, 9)), fmt.Sprintf("ring:n=%d", between(3, 17)), fmt.Sprintf("ring:n=%d,directed=true", between(2, 9)),
		fmt.Sprintf("hypercube:dim=%d", between(1, 4)), fmt.Sprintf("chordal:n=%d,chord=5", 2*between(6, 12)),
		fmt.Sprintf("multiring:rings=%d,n=%d", between(3, 5), between(3, 6)), fmt.Sprintf("barrel:n=%d", 4<<random.IntN(3)),
		fmt.Sprintf("tree:levels=%d", between(2, 4)), fmt.Sprintf("fattree:levels=%d", between(2, 4)), fmt.Sprintf("star:n=%d", between(3, 6)),
		fmt.Sprintf("karytree:k=2,levels=%d", between(2, 4)), fmt.Sprintf("clos:radix=6,levels=3,leaves=%d", between(4, 9)),
		fmt.Sprintf("clos:radix=6,levels=3,leaves=9,fail=0.15,seed=%d", between(1, 99)), "twisted:dims=3x6",
		fmt.Sprintf("karytree:k=2,levels=3,fail=0.15,seed=%d", between(1, 99)),
		fmt.Sprintf("dragonfly:a=%d,h=%d,groups=%d", a, h, between(2, a*h+1)), fmt.Sprintf("megafly:s=%d,h=%d,groups=%d", a, h, between(2, min(5, a*h+1))),
		fmt.Sprintf("jellyfish:n=%d,degree=%d,seed=%d", 2*between(4, 16), between(3, 4), between(1, 99)), "polarfly:q=3",
		fmt.Sprintf("mesh:dims=5x5,fail=0.2,seed=%d", between(1, 99)), "hammingmesh:board=2x2,dims=" + list(2, 2, 3),
		fmt.Sprintf("omega:n=%d", 4<<random.IntN(3)), "benes:n=8",
	}
	return shapes[random.IntN(len(shapes))]
}

// holdAgainstEnumeration checks both bounds of the fast ways, and reports whether they met.
func holdAgainstEnumeration(t *testing.T, g *graph.Graph, r routing.Routing) bool {
	t.Helper()
	s := newSubject(work.Alone(work.Normal), g, r)
	fast := s.settleAtScale()
	all := s.enumerate(max(fast.safe, fast.unsafe)+1, 0, 1e12)
	if !all.complete {
		t.Fatal("the enumeration stopped")
	}
	if fast.safe > 0 {
		if _, free := all.fold(s.deal(fast.safe)).free(t.Context()); !free {
			t.Errorf("proved free with %d VCs by %s, but not by enumeration %s", fast.safe, fast.method, all.fault)
		}
		if _, err := s.auditedRanks(fast.proof, s.deal(fast.safe), all); err != nil {
			t.Error(err)
		}
	} else if all.fault == "" {
		t.Error("no fast proof")
	}
	if against := fast.contradiction(); against != "" {
		t.Error(against)
	}
	if fast.fault != "" && all.fault == "" {
		t.Errorf("enumeration does not find that %s", fast.fault)
	}
	if fast.unsafe > 0 {
		lanes := s.deal(fast.unsafe)
		if !all.fold(lanes).deadlocks() {
			t.Errorf("a witness with %d VCs, but not by enumeration", fast.unsafe)
		}
		var witness Verdict
		witness.Cycle, witness.Others = s.witness(fast.evidence().fold(lanes))
		replay(t, s, lanes, witness)
	}
	return fast.met()
}

func eachRouting(g *graph.Graph, visit func(r routing.Routing)) {
	for _, spec := range routing.All() {
		if r, err := spec.New(work.Alone(work.Normal), g); err == nil {
			visit(r)
		}
	}
}

func TestFastWaysAgreeWithEnumerationOnFamilies(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 0))
	met, cases := 0, 0
	for range 150 {
		name := randomShape(random)
		g := build(t, name)
		eachRouting(g, func(r routing.Routing) {
			t.Run(name+" "+r.Traits().Name, func(t *testing.T) {
				if cases++; holdAgainstEnumeration(t, g, r) {
					met++
				}
			})
		})
	}
	if met < cases*9/10 {
		t.Errorf("the fast ways settle only %d of %d cases", met, cases)
	}
}

func TestFastWaysAgreeWithEnumerationOnRandomGraphs(t *testing.T) {
	for seed := range uint64(160) {
		options := graphtest.Options{OneWay: seed&1 != 0, Uneven: seed&2 != 0, Connected: seed&12 != 0}
		routers := 2 + int(seed%17)
		g := graphtest.Random(seed, routers, int(seed%5)*routers/2, options)
		eachRouting(g, func(r routing.Routing) {
			t.Run(fmt.Sprint(seed, " ", r.Traits().Name), func(t *testing.T) { holdAgainstEnumeration(t, g, r) })
		})
	}
}

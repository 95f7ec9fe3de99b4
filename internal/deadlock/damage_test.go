package deadlock

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"toposweep/internal/bypass"
	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

func routingNamed(t *testing.T, g *graph.Graph, name string) routing.Routing {
	t.Helper()
	spec, err := routing.Parse("", name)
	if err != nil {
		t.Fatal(err)
	}
	r, err := spec.New(work.Alone(work.Normal), g)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestBypassesAreFreeByEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 1))
	for range 300 {
		name := graphtest.DamagedGrid(random)
		t.Run(name, func(t *testing.T) {
			g := build(t, name)
			r := routingNamed(t, g, "dor-detour")
			holdAgainstEnumeration(t, g, r)
			isRing := func(a graph.Axis) bool { return a.Kind == graph.Ring }
			if classes := r.Traits().Classes; classes > 6 || classes > 3 && !slices.ContainsFunc(g.AsBuilt().Grid.Axes, isRing) {
				t.Errorf("%d classes", classes)
			}
		})
	}
}

func TestDamagedGroupsAndLevelsAreFreeByEnumeration(t *testing.T) {
	for seed := range 24 {
		damage := fmt.Sprintf(",fail=%g,fail_routers=%g,seed=%d", []float64{0.03, 0.1, 0.3}[seed%3], []float64{0, 0.1}[seed%2], seed)
		for _, c := range [][2]string{
			{"dragonfly:a=4,h=2", "lgl"}, {"dragonfly:a=5,h=2,groups=4", "lgl"}, {"dragonfly:a=3,h=1", "ugal"}, {"megafly:s=3,h=2", "lgl"},
			{"clos:radix=6,levels=3", "updown-detour"}, {"karytree:k=2,levels=4", "updown-detour"}, {"clos:radix=6,levels=2", "valiant"},
			{"torus:dims=4x5", "valiant"},
		} {
			t.Run(c[0]+damage+" "+c[1], func(t *testing.T) {
				g := build(t, c[0]+damage)
				holdAgainstEnumeration(t, g, routingNamed(t, g, c[1]))
			})
		}
	}
}

// The search for bypasses is not trusted: whatever is done to its table, a proof must agree with the packets.
func TestASpoiltPlanIsNotProved(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 2))
	refused := 0
	for range 400 {
		name := graphtest.DamagedGrid(random)
		g := build(t, name)
		part := routingNamed(t, g, "dor-detour").(*routing.Bypassing)
		if len(part.Plan.Gaps) == 0 {
			continue
		}
		for range 1 + random.IntN(8) {
			spoil(random, part.Plan)
		}
		s, found := newSubject(work.Alone(work.Normal), g, part), &bounds{}
		s.settleBypassing(found, part)
		if found.safe == 0 {
			refused++
			continue
		}
		all := s.enumerate(found.safe, 0, 1e12)
		if _, free := all.fold(s.deal(found.safe)).free(t.Context()); !free {
			t.Errorf("%s: proved free, but not by enumeration %s", name, all.fault)
		}
	}
	if refused < 50 {
		t.Errorf("only %d plans were refused", refused)
	}
}

func spoil(random *rand.Rand, plan *bypass.Plan) {
	gap := plan.Gaps[random.IntN(len(plan.Gaps))]
	if len(gap.Bypasses) == 0 {
		return
	}
	step := gap.Bypasses[0]
	for step.Next != nil && random.IntN(2) == 0 {
		step = step.Next
	}
	switch heading := bypass.Heading(random.IntN(int(plan.Headings()))); random.IntN(12) {
	case 0:
		gap.Bypasses = nil
	case 1:
		step.Along = heading
	case 2:
		step.Next = nil
	default:
		step.Serves = heading
	}
}

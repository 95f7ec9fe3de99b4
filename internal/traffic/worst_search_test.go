package traffic

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// A bound that is too low would let the search pass over the worst channel.
func TestNoBoundIsBelowAChannelsWorstLoad(t *testing.T) {
	graphs := []*graph.Graph{build("hyperx:dims=3x2x2,trunk=2x1x3"), build("mesh:dims=4x5"), build("megafly:s=2,h=2,groups=3,p=2")}
	for seed := range uint64(12) {
		graphs = append(graphs, graphtest.Random(seed, 8+int(seed), 4*int(seed), graphtest.Options{OneWay: seed%3 == 0, Connected: true, Uneven: true}))
	}
	for i, g := range graphs {
		for _, name := range []string{"minimal", "updown", "odd-even"} {
			r, err := must(routing.Parse("", name)).New(unlimited, g)
			if err != nil {
				continue
			}
			attack := map[string]func(subject) (*targets, error){"minimal": attackShortest, "updown": attackPhases, "odd-even": attackByEnumeration}[name]
			found := must(attack(subject{unlimited, g, r, AsTraffic.limits(work.Exact)}))
			// A search scores every class's bound before anything else.
			bounds := map[int32]float64{}
			must(found.worst(unlimited, 0, func(class int32, load mixed) float64 {
				if _, known := bounds[class]; !known {
					bounds[class] = load.direct
				}
				return load.direct
			}))
			shares := plainShares(g, r)
			for c, want := range plainWorst(shares, shares, 0) {
				if got := bounds[found.classOf[c]]; got < want-1e-9 || got >= float64(g.Endpoints()) && g.Endpoints() > 20 {
					t.Fatalf("graph %d under %s: channel %d has the bound %v and the worst load %v", i, name, c, got, want)
				}
			}
		}
	}
}

// The efforts are cut down with the networks, so that these searches stop as far short as those of 1,000 routers do.
func TestTheWorstFoundIsWithinFivePercent(t *testing.T) {
	for _, c := range [][2]string{
		{"mesh:dims=14x14", "minimal"}, {"mesh:dims=12x12", "odd-even"}, {"mesh:dims=15x11", "north-last"}, {"mesh:dims=13x13", "updown"},
		{"torus:dims=13x14", "updown"}, {"mesh:dims=14x14,fail=0.05", "minimal"}, {"xpander:degree=5,lift=35", "minimal"},
		{"jellyfish:n=200,degree=3", "minimal"}, {"jellyfish:n=200,degree=4,p=3", "minimal"}, {"jellyfish:n=220,degree=6", "minimal"},
	} {
		g, b := build(c[0]), work.Alone(5e6)
		r := routingOn(g, c[1])
		want, _ := congestionOf(must(NewAdversary(unlimited, g, r, AsTraffic)))
		a := must(NewAdversary(b, g, r, AsTraffic))
		got, exact := congestionOf(a)
		replayed := must(Measure(unlimited, g, r, must(a.Attack()).Pattern)).Max
		if exact || got < 0.95*want || got > want*(1+rounding) || replayed < got*(1-rounding) {
			t.Errorf("%v: found %v, and %v on replay; the worst is %v; exact: %v", c, got, replayed, want, exact)
		}
	}
}

func TestNearbyReceiversAloneStillGiveARealPermutation(t *testing.T) {
	for _, name := range []string{"twisted:dims=16x32", "circulant:n=600,steps=1x35", "hammingmesh:board=4x4,dims=6x6"} {
		g := build(name)
		r := routingOn(g, "minimal")
		want, _ := congestionOf(must(NewAdversary(unlimited, g, r, AsTraffic)))
		a := must(NewAdversary(work.Alone(2e6), g, r, AsStress))
		got, exact := congestionOf(a)
		if replayed := must(Measure(unlimited, g, r, must(a.Attack()).Pattern)).Max; exact || got < 0.95*want || replayed < got*(1-rounding) {
			t.Errorf("%s: found %v, and %v on replay; the worst is %v; exact: %v", name, got, replayed, want, exact)
		}
	}
}

func TestALatticeGivesTheDistancesThatASearchDoes(t *testing.T) {
	g := build("twisted:dims=36x72")
	s := subject{unlimited, g, routingOn(g, "minimal"), AsStress.limits(work.Quick)}
	loadBy := func(l *lattice) float64 {
		targets := newShortestTargets(s, shortestNetwork{g: g, copies: g})
		targets.lattice = l
		listed := &listing{}
		listed.start(g.Channels(), []int32{5}, 300)
		must(targets.fill(unlimited, listed, targets.nearest(targets.everyReceiver(nil), 200, 5), maxShares))
		return targets.newMatcher().solve(listed, 0, false).load
	}
	if got, want := loadBy(latticeOf(g)), loadBy(nil); got != want || want < 36 {
		t.Errorf("got %v, want %v, which is at least the 36 pairs of a straight line", got, want)
	}
}

func TestTheNearestReceiversAreTheFirstOfAll(t *testing.T) {
	for _, name := range []string{"barrel:n=256", "twisted:dims=8x16", "jellyfish:n=200,degree=5", "ring:n=40,directed=true"} {
		g := build(name)
		targets := newShortestTargets(subject{g: g, r: routingOn(g, "minimal")}, shortestNetwork{g: g, copies: g})
		all := targets.nearest(targets.everyReceiver(nil), g.Routers(), 3)
		for count := 1; count < len(all); count += 1 + count/4 {
			if got := targets.nearest(targets.everyReceiver(nil), count, 3); !slices.Equal(got, all[:count]) || got[0] != g.Targets[3] {
				t.Errorf("%s: the nearest %d are %v, and all %v", name, count, got, all)
			}
		}
	}
}

func TestConesHoldWhereTheLabelsGoRound(t *testing.T) {
	for _, name := range []string{"chordal:n=1200,chord=3", "ring:n=511,directed=true", "ring:n=256,directed=true"} {
		g := build(name)
		loadBy := func(cones bool) float64 {
			targets := newShortestTargets(subject{g: g, r: routingOn(g, "minimal")}, shortestNetwork{g: g, copies: g})
			targets.byCones = cones
			listed := &listing{}
			listed.start(g.Channels(), []int32{5}, math.MaxInt)
			must(targets.fill(unlimited, listed, targets.everyReceiver(nil), maxShares))
			total := 0.0
			for _, c := range listed.columns[0] {
				for _, from := range listed.shares[c.first:c.end] {
					total += c.factor * from.share
				}
			}
			return total
		}
		if got, want := loadBy(true), loadBy(false); !near(got, want, 1e-9) || want == 0 {
			t.Errorf("%s: the shares add up to %v, and in whole charts to %v", name, got, want)
		}
	}
}

func TestAnAnswerDoesNotDependOnEarlierQuestionsOrOnTheCores(t *testing.T) {
	answer := func(b work.Budget, earlier ...string) string {
		g := build("jellyfish:n=250,degree=4,p=2")
		for _, name := range earlier {
			must(must(NewAdversary(b, g, routingOn(g, name), AsStress)).Attack())
		}
		a := must(NewAdversary(b, g, routingOn(g, "minimal"), AsStress))
		worst, exact := congestionOf(a)
		return fmt.Sprint(worst, exact, partnersOf(t, g, must(a.Attack()).Pattern))
	}
	shared := work.Alone(2e7)
	shared.Cores = work.NewCores(3)
	if answer(work.Alone(2e7)) != answer(shared, "ugal", "updown") {
		t.Error("the worst case differs")
	}
}

// On replay ugal picks its mix for the permutation. That gains it nothing where there is room to attack both channels that decide the mix.
func TestUGALHasTheSameLoadOnReplayWhereBothStrikesFit(t *testing.T) {
	for _, name := range []string{"dragonfly:a=4,h=2,p=2", "megafly:s=4,h=4,p=4,groups=3", "mesh:dims=6x6", "slimfly:q=5,p=4"} {
		g := build(name)
		r := routingOn(g, "ugal")
		worst := must(Measure(unlimited, g, r, demand.Adversary))
		replayed := must(Measure(unlimited, g, r, must(must(NewAdversary(unlimited, g, r, AsTraffic)).Attack()).Pattern))
		if !near(replayed.Max, worst.Max, 1e-9) {
			t.Errorf("%s: %v on replay, and %v against the best fixed mix", name, replayed.Max, worst.Max)
		}
	}
}

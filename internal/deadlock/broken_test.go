package deadlock

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// mutant wraps a routing, and changes the hops that it offers.
type mutant struct {
	routing.Routing
	change func(at routing.Packet, target int32, hops []routing.Hop) []routing.Hop
}

func (m *mutant) Next(hops []routing.Hop, at routing.Packet, goal *routing.Goal) []routing.Hop {
	return append(hops, m.change(at, goal.Router, m.Routing.Next(nil, at, goal))...)
}

func reclassed(r routing.Routing, class func(at routing.Packet, hop routing.Hop) int32) *mutant {
	return &mutant{r, func(at routing.Packet, _ int32, hops []routing.Hop) []routing.Hop {
		for i := range hops {
			hops[i].Class = class(at, hops[i])
		}
		return hops
	}}
}

// heir embeds a part, and so has all of its methods, but takes the hops of another routing.
type heir struct {
	*routing.AxisOrder
	instead routing.Routing
}

func (h heir) Next(hops []routing.Hop, at routing.Packet, goal *routing.Goal) []routing.Hop {
	return h.instead.Next(hops, at, goal)
}

// nosy reads a packet's endpoint without being ByEndpoint, so that engines would try only one.
type nosy struct{ routing.Routing }

func (n nosy) Next(hops []routing.Hop, at routing.Packet, goal *routing.Goal) []routing.Hop {
	hops = n.Routing.Next(hops, at, goal)
	hops[len(hops)-1].Class *= 1 - goal.Endpoint()%2
	return hops
}

func shorter(t routing.Trip) routing.Ways { return t.Shorter }

func TestPlantedFaultsAreNeverFree(t *testing.T) {
	noDatelineOnRow := func(width int32) func(*graph.Graph) routing.Routing {
		return func(g *graph.Graph) routing.Routing {
			dor := route(t, g, "dor")
			return heir{dor.(*routing.AxisOrder), reclassed(dor, func(at routing.Packet, hop routing.Hop) int32 {
				if at.Router/width == 3 && hop.Router/width == 3 {
					return 0
				}
				return hop.Class
			})}
		}
	}
	byAxis := func(rules routing.AxisRules) func(*graph.Graph) routing.Routing {
		return func(g *graph.Graph) routing.Routing { return routing.NewAxisOrder(g, "planted", rules) }
	}
	for _, c := range []struct {
		fault, topology string
		plant           func(*graph.Graph) routing.Routing
	}{
		{"no dateline on one row", "torus:dims=8x8", noDatelineOnRow(8)},
		{"no dateline on one row of many", "torus:dims=1000x1000", noDatelineOnRow(1000)},
		{"no dateline", "torus:dims=300x300", byAxis(routing.AxisRules{Way: shorter, Classes: 2})},
		{"a dateline that is forgotten", "torus:dims=9x9", byAxis(routing.AxisRules{Way: shorter, Classes: 2, Class: func(s routing.Step) int32 {
			if s.Wraps {
				return 1
			}
			return 0
		}})},
		{"an escape without a dateline", "torus:dims=8x8", byAxis(routing.AxisRules{Way: shorter, Classes: 2, Escape: true})},
		{"a way off the edge", "mesh:dims=6x6", byAxis(routing.AxisRules{Way: func(routing.Trip) routing.Ways { return routing.Plus }})},
		{"a class that is not reset", "torus:dims=6x6", func(g *graph.Graph) routing.Routing {
			return reclassed(route(t, g, "dor"), func(at routing.Packet, hop routing.Hop) int32 { return max(at.Class, hop.Class) })
		}},
		{"shortest paths in class 0", "slimfly:q=5", func(g *graph.Graph) routing.Routing {
			return routing.NewShortest(g, "planted", func(int32) int32 { return 0 })
		}},
		{"shortest paths held in class 0", "slimfly:q=5", func(g *graph.Graph) routing.Routing {
			return reclassed(route(t, g, "minimal"), func(routing.Packet, routing.Hop) int32 { return 0 })
		}},
		{"groups in class 0", "dragonfly:a=4,h=2", func(g *graph.Graph) routing.Routing {
			return routing.NewLGL(g, "planted", func(int32) int32 { return 0 })
		}},
		{"every turn", "mesh:dims=40x40", func(g *graph.Graph) routing.Routing {
			return routing.NewPlane(g, "planted", routing.PlaneRule{Moves: func(routing.Quadrant) (bool, bool) { return true, true }})
		}},
		{"two tops", "line:n=3", func(g *graph.Graph) routing.Routing { return routing.NewUpDown(g, "planted", []int32{0, 1, 0}) }},
	} {
		g := build(t, c.topology)
		checker := check(g, c.plant(g))
		for vcs := 1; vcs <= 4; vcs++ {
			if verdict, err := checker.Verdict(vcs); verdict.Outcome == Free || err != nil {
				t.Errorf("%s, with %d VCs: %s by %s, %v", c.fault, vcs, verdict.Outcome, verdict.Method, err)
			}
		}
	}
}

func TestARoutingThatPanicsHasNoVerdict(t *testing.T) {
	g := build(t, "torus:dims=8x8")
	panics := func(routing.Packet, int32, []routing.Hop) []routing.Hop { panic("planted") }
	dor := route(t, g, "dor")
	for _, r := range []routing.Routing{
		heir{dor.(*routing.AxisOrder), &mutant{dor, panics}},
		nosy{dor},
		&mutant{route(t, g, "minimal"), panics},
		&mutant{route(t, g, "updown"), panics},
		&mutant{route(t, g, "valiant"), panics},
		routing.NewAxisOrder(g, "planted", routing.AxisRules{Way: func(routing.Trip) routing.Ways { panic("planted") }}),
	} {
		func() {
			defer func() { _ = recover() }()
			verdict, _ := check(g, r).Verdict(8)
			t.Errorf("%s is %s", r.Traits().Name, verdict.Outcome)
		}()
	}
}

func TestEvidenceAgainstAVerdictIsAnInternalError(t *testing.T) {
	flat := func() ranking { return ranking{func(int32, int32) int64 { return 0 }, 1} }
	for _, c := range []struct {
		what, topology string
		vcs            int
		forge          func(b *bounds)
	}{
		{"a proof with too few lanes", "torus:dims=6x6", 1, func(b *bounds) { b.safe, b.unsafe, b.ranks = 1, 0, flat }},
		{"ranks that do not rise", "torus:dims=6x6", 2, func(b *bounds) { b.ranks = flat }},
		{"ranks that do not rise, at scale", "torus:dims=200x200", 2, func(b *bounds) { b.ranks = flat }},
		{"a proof beside a witness", "torus:dims=6x6", 2, func(b *bounds) { b.unsafe = 2 }},
		{"a witness where there is none", "mesh:dims=6x6", 1, func(b *bounds) { b.proof, b.unsafe = proof{}, 1 }},
	} {
		g := build(t, c.topology)
		checker := check(g, route(t, g, "dor"))
		known, err := checker.settled()
		if err != nil {
			t.Fatal(err)
		}
		c.forge(known)
		if _, err := checker.Explain(c.vcs); err == nil || !strings.Contains(err.Error(), "internal error") {
			t.Errorf("%s: %v", c.what, err)
		}
	}
}

// mutate changes one hop, at one router and for one target: its class, or where it leads, or whether it exists.
func mutate(random *rand.Rand, g *graph.Graph, r routing.Routing) *mutant {
	router, target := random.Int32N(int32(g.Routers())), g.ReceiveAt[random.IntN(g.Endpoints())]
	kind, which, other := random.IntN(4), random.IntN(64), random.Int32N(64)
	return &mutant{r, func(at routing.Packet, goal int32, hops []routing.Hop) []routing.Hop {
		if at.Router != router || goal != target || len(hops) == 0 {
			return hops
		}
		i := which % len(hops)
		changed := hops[i]
		changed.Channel = g.Offsets[router] + other%int32(len(g.Neighbours(router)))
		changed.Router = g.Targets[changed.Channel]
		if changed.Via = at.Via; changed.Router == at.Via {
			changed.Via = routing.None
		}
		// A route that loops must come back to the same state.
		if r.Traits().Classes == 0 {
			changed.Class = min(changed.Class, 3)
		}
		changed.Note = min(changed.Note, at.Note)
		switch kind {
		case 0:
			hops[i].Class = other % int32(max(2, r.Traits().Classes)) % (hops[i].Class + 1)
		case 1:
			hops[i] = changed
		case 2:
			hops = append(hops, changed)
		default:
			hops = slices.Delete(hops, i, i+1)
		}
		return hops
	}}
}

// mutateRules makes a part whose rule errs at one coordinate.
func mutateRules(random *rand.Rand, g *graph.Graph) routing.Routing {
	where, kind := random.Int32N(5), random.IntN(3)
	if len(g.Grid.Axes) == 2 && !slices.ContainsFunc(g.Grid.Axes, func(a graph.Axis) bool { return a.Kind != graph.Line }) {
		changed := routing.Quadrant{Column: where, East: kind == 0, North: random.IntN(2) == 0}
		horizontal, vertical := random.IntN(4) > 0, random.IntN(4) > 0
		return routing.NewPlane(g, "mutant", routing.PlaneRule{Moves: func(q routing.Quadrant) (bool, bool) {
			if q == changed {
				return horizontal, vertical
			}
			return true, q.East
		}})
	}
	ways, above := routing.Ways(random.IntN(4)), random.IntN(2) == 0
	rules := routing.AxisRules{Classes: 2, BothOrders: random.IntN(4) == 0, Escape: random.IntN(3) == 0}
	rules.Way = func(t routing.Trip) routing.Ways {
		if kind == 0 && t.At == where && t.Above == above {
			return ways
		}
		return t.Shorter
	}
	rules.Class = func(s routing.Step) int32 {
		past := s.Wraps || s.Held == 1 || rules.Escape && (s.Way == routing.Plus) == s.Above
		if past != (kind == 1 && s.At == where && s.Above == above) {
			return 1
		}
		return 0
	}
	return routing.NewAxisOrder(g, "mutant", rules)
}

func TestMutantsAreFreeOnlyIfPlainEnumerationAgrees(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 0))
	outcomes, mutated := map[string]int{}, map[string]bool{}
	hold := func(name string, g *graph.Graph, r routing.Routing) {
		checker := check(g, r)
		vcs, _, err := checker.MinVCs()
		if err != nil {
			// A hop in a class that the routing does not have is an internal error, and so no verdict.
			outcomes["not free"]++
			return
		}
		outcomes[Free]++
		verdict := explain(t, checker, vcs)
		if why := plainlyUnsafe(checker.subject, verdict); why != "" {
			t.Errorf("a mutant of %s on %s is free with %d VCs by %s, but %s", r.Traits().Name, name, vcs, verdict.Method, why)
		}
	}
	for len(mutated) < len(routing.All()) || outcomes[Free] < 600 {
		name := randomShape(random)
		g := build(t, name)
		if g.Routers() > 20 || g.Channels() == 0 {
			continue
		}
		for _, spec := range routing.All() {
			if r, err := spec.New(work.Alone(work.Quick), g); err == nil {
				mutated[spec.Name()] = true
				hold(name, g, mutate(random, g, r))
				hold(name, g, mutate(random, g, r))
			}
		}
		for i := 0; i < 12 && g.Grid != nil && !g.Grid.Twisted; i++ {
			hold(name, g, mutateRules(random, g))
		}
	}
	if outcomes["not free"] < outcomes[Free]/5 {
		t.Errorf("too few mutants are caught to tell anything: %v", outcomes)
	}
}

func TestTablesWithAHoleOrALoopAreNeverFree(t *testing.T) {
	var sound strings.Builder
	for router := range 4 {
		for destination := range 4 {
			fmt.Fprintf(&sound, "%d,%d,%d\n", router, destination, min(max(destination, router-1), router+1))
		}
	}
	for _, c := range []struct{ row, instead, outcome, reason string }{
		{"", "", Free, ""},
		{"1,3,2\n", "", Unknown, "no route at router 1"},
		{"1,3,2\n", "1,3,0\n", "", ""},
		{"1,3,2\n", "1,3,2\n1,3,0\n", "", ""},
	} {
		path := filepath.Join(t.TempDir(), "routes.csv")
		if err := os.WriteFile(path, []byte(strings.Replace(sound.String(), c.row, c.instead, 1)), 0o600); err != nil {
			t.Fatal(err)
		}
		g := build(t, "line:n=4")
		verdict := explain(t, check(g, route(t, g, "table:"+path)), 2)
		if (verdict.Outcome == Free) != (c.outcome == Free) || !strings.Contains(verdict.Reason, c.reason) {
			t.Errorf("with %q for %q: %s (%s)", c.instead, c.row, verdict.Outcome, verdict.Reason)
		}
	}
}

package deadlock

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/protocol"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// plainChain lists a protocol's dependencies by sending each kind of message between every two endpoints.
type plainChain struct {
	*subject
	shares []routing.Share
	edges  map[Dependency]bool
}

// send adds the dependencies of one message, and returns its first lanes and its last.
func (p plainChain) send(kind, from, to int) (first, last []Lane) {
	source, destination := p.g.SendAt[from], p.g.ReceiveAt[to]
	seen := map[routing.Packet][]Lane{}
	var next func(at routing.Packet) []Lane
	next = func(at routing.Packet) []Lane {
		if lanes, known := seen[at]; known || at.Arrived(destination) {
			return lanes
		}
		var goal routing.Goal
		p.r.Aim(&goal, at.Target(destination))
		for _, hop := range p.r.Next(nil, at, &goal) {
			vc, _ := p.shares[kind].VCs(hop.Class)
			held := Lane{hop.Channel, vc}
			seen[at] = append(seen[at], held)
			for _, wanted := range next(hop.Packet) {
				p.edges[Dependency{held, wanted}] = true
			}
			if hop.Arrived(destination) {
				last = append(last, held)
			}
		}
		return seen[at]
	}
	for _, via := range launches(p.subject, source, destination) {
		for phase := range p.traits.Starts {
			first = append(first, next(routing.Packet{Router: source, Via: via, Class: routing.None, Phase: uint16(phase)})...)
		}
	}
	return first, last
}

func plainDependencies(s *subject, shares []routing.Share) map[Dependency]bool {
	p, n := plainChain{s, shares, map[Dependency]bool{}}, s.g.Endpoints()
	first, last := map[[3]int][]Lane{}, map[[3]int][]Lane{}
	for kind := range shares {
		for pair := range n * n {
			key := [3]int{kind, pair / n, pair % n}
			first[key], last[key] = p.send(kind, pair/n, pair%n)
		}
	}
	for message, lanes := range last {
		kind, from, to := message[0], message[1], message[2]
		for onward := 0; onward < n; onward++ {
			if len(shares) == 2 && onward != from {
				continue
			}
			for _, held := range lanes {
				for _, wanted := range first[[3]int{kind + 1, to, onward}] {
					p.edges[Dependency{held, wanted}] = true
				}
			}
		}
	}
	return p.edges
}

func hasCycle(edges map[Dependency]bool) bool {
	edges = maps.Clone(edges)
	for before := -1; before != len(edges); {
		before = len(edges)
		holds := map[Lane]bool{}
		for edge := range edges {
			holds[edge.Held] = true
		}
		maps.DeleteFunc(edges, func(edge Dependency, _ bool) bool { return !holds[edge.Wanted] })
	}
	return len(edges) > 0
}

func chainOf(t *testing.T, text string) protocol.Chain {
	t.Helper()
	chain, err := protocol.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return chain
}

func TestChainsAgreeWithBruteForce(t *testing.T) {
	names := []string{"", "", "mesh:dims=3x3", "torus:dims=5x2", "ring:n=5,directed=true", "hypercube:dim=3", "omega:n=8", "dragonfly:p=1,a=2,h=1", "mesh:dims=2,p=2"}
	outcomes := map[string]int{}
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 16))
		name := names[random.IntN(len(names))]
		g := graphtest.Random(seed, 4+random.IntN(3), random.IntN(4), graphtest.Options{OneWay: seed%2 == 0, Connected: true, Uneven: true})
		if name != "" {
			g = build(t, name)
		}
		specs := slices.DeleteFunc(routing.All(), func(spec routing.Spec) bool { return !spec.Fits(&graph.Blueprint{Traits: g.Traits}) })
		spec, chain := specs[random.IntN(len(specs))], chainOf(t, []string{"request-reply", "request-forward-reply"}[random.IntN(2)])
		c, vcs := check(g, route(t, g, spec.Name())).Under(chain), 1+random.IntN(7)
		design := fmt.Sprintf("seed %d: %s on %q with %d VCs under %s", seed, spec.Name(), name, vcs, chain.Name())
		verdict, err := c.Explain(vcs)
		if err != nil {
			t.Fatal(design, err)
		}
		want, got := plainDependencies(c.kind.subject, verdict.Shares), map[Dependency]bool{}
		for _, edge := range verdict.Graph {
			got[edge] = true
		}
		if len(verdict.Cycle) > 0 && verdict.Cycle[0].Channel == Injection {
			continue // all endpoints are on one router
		}
		if !maps.Equal(got, want) {
			t.Errorf("%s: %d dependencies, want %d", design, len(got), len(want))
		}
		if acyclic := verdict.Outcome == Free && verdict.EscapeVCs == nil; acyclic == hasCycle(want) {
			t.Errorf("%s: %s, but a cycle: %v", design, verdict.Outcome, hasCycle(want))
		}
		for i, p := range verdict.Cycle {
			if next := verdict.Cycle[(i+1)%len(verdict.Cycle)]; !want[Dependency{p.Lane, next.Lane}] {
				t.Errorf("%s: %+v does not wait for %+v", design, p, next)
			}
		}
		outcomes[fmt.Sprint(verdict.Outcome, verdict.Shared)]++
	}
	if min(outcomes["freefalse"], outcomes["deadlockfalse"], outcomes["deadlocktrue"]) < 10 {
		t.Errorf("too few of some outcome: %v", outcomes)
	}
}

func TestRepliesDoubleTheVCs(t *testing.T) {
	for name, want := range map[string]int{"mesh:dims=12x12": 2, "torus:dims=12x12": 4, "mesh:dims=300x300": 2, "crossbar:n=8": 2} {
		g := build(t, name)
		r, err := routing.Usual(&graph.Blueprint{Traits: g.Traits}).New(work.Alone(work.Quick), g)
		if err != nil {
			t.Fatal(err)
		}
		c := NewChecker(work.Alone(work.Quick), g, r).Under(chainOf(t, "request-reply"))
		if vcs, exact, err := c.MinVCs(); vcs != want || !exact || err != nil {
			t.Errorf("%s needs %d VCs (exact: %v, %v), want %d", name, vcs, exact, err, want)
		}
		for vcs := 1; vcs <= want; vcs++ {
			verdict, err := c.Explain(vcs)
			if err != nil || (verdict.Outcome == Free) != (vcs == want) || (len(verdict.Cycle) >= 2) != (vcs < want) {
				t.Errorf("%s with %d VCs: %s with the witness %v, %v", name, vcs, verdict.Outcome, verdict.Cycle, err)
			}
		}
	}
}

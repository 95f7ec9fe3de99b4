package deadlock

import (
	"slices"
	"testing"

	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
	"toposweep/topology"
)

func build(t testing.TB, name string) *graph.Graph {
	t.Helper()
	shape, err := topology.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	network, err := shape.Build()
	if err != nil {
		t.Fatal(err)
	}
	return graph.Of(network)
}

func route(t testing.TB, g *graph.Graph, name string) routing.Routing {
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

func check(g *graph.Graph, r routing.Routing) *Checker {
	return NewChecker(work.Alone(work.Normal), g, r)
}

// explain returns the verdict, after it has replayed any witness.
func explain(t testing.TB, c *Checker, vcs int) Verdict {
	t.Helper()
	verdict, err := c.Explain(vcs)
	if err != nil {
		t.Fatal(err)
	}
	if verdict.Outcome == Deadlock {
		replay(t, c.subject, verdict.Lanes, verdict)
	}
	return verdict
}

// replay sends each packet of a witness from its source. It must be able to get
// into its lane, and there want the next of the cycle and have nowhere else to go.
func replay(t testing.TB, s *subject, lanes routing.Lanes, verdict Verdict) {
	t.Helper()
	if len(verdict.Cycle) < 2 {
		t.Fatalf("the witness is %v", verdict.Cycle)
	}
	packets := slices.Concat(verdict.Cycle, verdict.Others)
	full := map[Lane]bool{}
	for _, p := range packets {
		if full[p.Lane] {
			t.Fatalf("two packets are in %v", p.Lane)
		}
		full[p.Lane] = true
	}
	for i, p := range packets {
		if !slices.Contains(launches(s, p.Source, p.Destination), p.Via) || s.g.Senders[p.Source] == 0 || s.g.Receivers[p.Destination] == 0 {
			t.Fatalf("no packet is launched as %+v", p)
		}
		stuck := false
		eachWait(s, lanes, journey{p.Source, p.Via, p.Destination, p.Endpoint}, func(held Lane, wanted []Lane) {
			next := i >= len(verdict.Cycle) || slices.Contains(wanted, verdict.Cycle[(i+1)%len(verdict.Cycle)].Lane)
			wayOut := s.traits.Adaptive && slices.ContainsFunc(wanted, func(l Lane) bool { return !full[l] })
			stuck = stuck || held == p.Lane && len(wanted) > 0 && next && !wayOut
		})
		if !stuck {
			t.Fatalf("packet %d of the witness, %+v, is not stuck there", i, p)
		}
	}
}

// launches lists the Vias that a new packet may get.
func launches(s *subject, source, destination int32) []int32 {
	detour := s.traits.Detour
	if detour == nil || detour.Choices(source, destination) == 0 {
		return []int32{routing.None}
	}
	var vias []int32
	for choice := range detour.Choices(source, destination) {
		vias = append(vias, detour.Via(source, destination, choice))
	}
	if detour.Optional {
		vias = append(vias, routing.None)
	}
	return vias
}

// eachWait follows one packet along every route that it can take.
func eachWait(s *subject, lanes routing.Lanes, j journey, visit func(held Lane, wanted []Lane)) {
	laneOf := func(hop routing.Hop) Lane {
		first, _ := lanes.VCs(hop.Class)
		return Lane{hop.Channel, first}
	}
	goals := map[int32]*routing.Goal{}
	seen := map[routing.Packet][]Lane{}
	var from func(at routing.Packet) []Lane
	from = func(at routing.Packet) []Lane {
		if wanted, ok := seen[at]; ok || at.Arrived(j.destination) {
			return wanted
		}
		target := at.Target(j.destination)
		if goals[target] == nil {
			goals[target] = new(routing.Goal)
			s.r.Aim(goals[target], target)
			s.traits.Address(goals[target], j.endpoint)
		}
		hops := s.r.Next(nil, at, goals[target])
		for _, hop := range hops {
			seen[at] = append(seen[at], laneOf(hop))
		}
		for _, hop := range hops {
			visit(laneOf(hop), from(hop.Packet))
		}
		return seen[at]
	}
	for phase := range s.traits.Starts {
		start := routing.Start(j.source, phase)
		start.Via = j.via
		from(start)
	}
}

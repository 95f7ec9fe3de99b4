package traffic

import (
	"math"
	"testing"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
	"toposweep/topology"
)

var unlimited = work.Alone(work.Exact)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func build(name string) *graph.Graph { return graph.Of(must(must(topology.Parse(name)).Build())) }

func routingOn(g *graph.Graph, name string) routing.Routing {
	return must(must(routing.Parse("", name)).New(unlimited, g))
}

func measure(b work.Budget, g *graph.Graph, rule, pattern string) (*Load, error) {
	return Measure(b, g, routingOn(g, rule), must(demand.Parse("", pattern)))
}

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance*max(1, want) }

func sameLoads(t *testing.T, label string, got, want []float64) {
	t.Helper()
	for c := range want {
		if !near(got[c], want[c], 1e-12) {
			t.Fatalf("%s: channel %d carries %v, want %v", label, c, got[c], want[c])
		}
	}
}

// flowsOf writes a pattern out for every pair of endpoints.
func flowsOf(g *graph.Graph, p demand.Pattern) [][]float64 {
	flows := make([][]float64, g.Endpoints())
	for e := range flows {
		flows[e] = make([]float64, g.Endpoints())
	}
	if err := p.EachFlow(unlimited, g, func(source, destination int32, amount float64) { flows[source][destination] += amount }); err != nil {
		panic(err)
	}
	return flows
}

// plainLoad moves whole packets, detours included, hop by hop through Next.
func plainLoad(g *graph.Graph, r routing.Routing, flows [][]float64) *Load {
	load := &Load{Channel: make([]float64, g.Channels())}
	goals := make([]routing.Goal, g.Routers())
	for router := range goals {
		r.Aim(&goals[router], int32(router))
	}
	apart := 0.0
	for e, destination := range g.ReceiveAt {
		packets := map[routing.Packet]parcel{}
		sent, received := 0.0, 0.0
		for sender, source := range g.SendAt {
			p := parcel{flows[sender][e], flows[sender][e]}
			if sender == e {
				p.apart = 0
			}
			sent, received, apart = sent+flows[e][sender], received+p.all, apart+p.apart
			launch(packets, r.Traits(), source, destination, p)
		}
		load.Offered += received
		load.Endpoint = max(load.Endpoint, sent, received)
		for len(packets) > 0 {
			packets = advance(r, goals, destination, packets, load)
		}
	}
	if apart > 0 {
		load.MeanHops /= apart
	}
	if g.Medium {
		load.Endpoint = load.Offered
	}
	return load
}

// parcel is some flow, and the part of it that is between different endpoints.
type parcel struct{ all, apart float64 }

func (p parcel) plus(share float64, q parcel) parcel {
	return parcel{p.all + share*q.all, p.apart + share*q.apart}
}

func launch(packets map[routing.Packet]parcel, traits routing.Traits, source, destination int32, p parcel) {
	choices := 0
	if traits.Detour != nil {
		choices = traits.Detour.Choices(source, destination)
	}
	starts := traits.Starts * max(choices, 1)
	for i := 0; i < starts && p.all > 0; i++ {
		packet := routing.Start(source, i%traits.Starts)
		if choices > 0 {
			packet.Via = traits.Detour.Via(source, destination, i/traits.Starts)
		}
		packets[packet] = packets[packet].plus(1/float64(starts), p)
	}
}

func advance(r routing.Routing, goals []routing.Goal, destination int32, packets map[routing.Packet]parcel, load *Load) map[routing.Packet]parcel {
	moved := map[routing.Packet]parcel{}
	var hops []routing.Hop
	for packet, p := range packets {
		if packet.Arrived(destination) {
			continue
		}
		hops = r.Next(hops[:0], packet, &goals[packet.Target(destination)])
		weight := 0.0
		for _, hop := range hops {
			weight += float64(hop.Weight)
		}
		for _, hop := range hops {
			share := float64(hop.Weight) / weight
			load.Channel[hop.Channel] += share * p.all
			moved[hop.Packet] = moved[hop.Packet].plus(share, p)
		}
		load.MeanHops += p.apart
	}
	return moved
}

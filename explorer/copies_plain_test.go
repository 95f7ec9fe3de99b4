package explorer

import (
	"fmt"
	"math"
	"slices"

	"toposweep/internal/graph"
)

// plainMachine works out loads flow by flow from the definitions, on every copy of a network.
type plainMachine struct {
	g          *graph.Graph
	domain     int
	domainRate float64
	// shares gives the part of a flow between two routers that each channel carries.
	shares [][][]float64
}

// newPlainMachine splits flows evenly over the shortest hops, by way of a random router with endpoints if they make detours.
func newPlainMachine(g *graph.Graph, domain int, domainRate float64, detours bool) *plainMachine {
	m := &plainMachine{g: g, domain: domain, domainRate: domainRate}
	var vias []int32
	for r, count := range g.Senders {
		if count > 0 {
			vias = append(vias, int32(r))
		}
	}
	for from := range int32(g.Routers()) {
		var row [][]float64
		for to := range int32(g.Routers()) {
			shares := make([]float64, g.Channels())
			if !detours {
				spreadShortest(g, shares, from, to, 1)
			}
			for i := 0; detours && i < len(vias); i++ {
				spreadShortest(g, shares, from, vias[i], 1/float64(len(vias)))
				spreadShortest(g, shares, vias[i], to, 1/float64(len(vias)))
			}
			row = append(row, shares)
		}
		m.shares = append(m.shares, row)
	}
	return m
}

func hopsBetween(g *graph.Graph, from, to int32) (hops int) {
	for !slices.Contains(graph.NewBall(g).Within(from, hops), to) {
		hops++
	}
	return hops
}

func spreadShortest(g *graph.Graph, shares []float64, from, to int32, amount float64) {
	var next []int32
	for c := g.Offsets[from]; c < g.Offsets[from+1]; c++ {
		if hopsBetween(g, g.Targets[c], to) < hopsBetween(g, from, to) {
			next = append(next, c)
		}
	}
	for _, c := range next {
		shares[c] += amount / float64(len(next))
		spreadShortest(g, shares, g.Targets[c], to, amount/float64(len(next)))
	}
}

// plainLoad has each link's flow over its rate. channels has those of each rail network in turn.
type plainLoad struct{ channels, sent, received, up, down []float64 }

func (m *plainMachine) newLoad() *plainLoad {
	each := func() []float64 { return make([]float64, m.g.Endpoints()) }
	return &plainLoad{make([]float64, m.g.RailCount()*m.g.Channels()), each(), each(), each(), each()}
}

func (m *plainMachine) send(load *plainLoad, source, destination int32, amount float64) {
	g, rails := m.g, int32(m.g.RailCount())
	inside := m.domain > 1 && g.DomainOf(source, m.domain) == g.DomainOf(destination, m.domain)
	next := source/rails*rails + destination%rails
	if inside {
		next = destination
	}
	if next != source {
		load.up[source] += amount / m.domainRate
		load.down[next] += amount / m.domainRate
	}
	if inside {
		return
	}
	load.sent[next] += amount / g.EndpointRate(next)
	load.received[destination] += amount / g.EndpointRate(destination)
	for c, share := range m.shares[g.SendAt[next]][g.ReceiveAt[destination]] {
		load.channels[int(destination%rails)*g.Channels()+c] += amount * share / g.ChannelRate(int32(c))
	}
}

func (l *plainLoad) throughput() float64 {
	return 1 / max(1, slices.Max(l.channels), slices.Max(l.sent), slices.Max(l.received), slices.Max(l.up), slices.Max(l.down))
}

// worst tries every permutation.
func (m *plainMachine) worst() float64 {
	load, taken, least := m.newLoad(), make([]bool, m.g.Endpoints()), math.Inf(1)
	var place func(source int32)
	place = func(source int32) {
		if int(source) == len(taken) {
			least = min(least, load.throughput())
		}
		for destination := range int32(len(taken)) {
			if !taken[destination] {
				taken[destination] = true
				m.send(load, source, destination, 1)
				place(source + 1)
				m.send(load, source, destination, -1)
				taken[destination] = false
			}
		}
	}
	place(0)
	return least
}

// byName gives the loads of every copy's channels, by the names that Channel.String gives them.
func (m *plainMachine) byName(load *plainLoad) map[string]float64 {
	g, loads := m.g, map[string]float64{}
	for copyNumber := range g.Copies() {
		for c, to := range g.Targets {
			from := g.Sources()[c]
			name := g.NameIn(copyNumber, from) + " -> " + g.NameIn(copyNumber, to)
			if first, _ := g.Between(from, to); int32(c) > first {
				name += fmt.Sprintf(" (link %d)", int32(c)-first)
			}
			loads[name] = load.channels[copyNumber/g.PlaneCount()*g.Channels()+c]
		}
	}
	return loads
}

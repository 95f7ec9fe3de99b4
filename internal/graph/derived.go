package graph

import "sync"

// Derived returns compute's value, which is worked out once for each graph and
// key, so that engines share work without knowing each other. Use an unexported
// key type, as with context values. Callers must not change the value.
func Derived[T any](g *Graph, key any, compute func() T) T {
	once, ok := g.derived.Load(key)
	if !ok {
		once, _ = g.derived.LoadOrStore(key, sync.OnceValue(compute))
	}
	return once.(func() T)()
}

type (
	sourcesKey  struct{}
	incomingKey struct{}
	orbitsKey   struct{}
)

// Sources returns the router that each channel leaves.
func (g *Graph) Sources() []int32 {
	return Derived(g, sourcesKey{}, func() []int32 {
		sources := make([]int32, g.Channels())
		for r := range int32(g.Routers()) {
			for c := g.Offsets[r]; c < g.Offsets[r+1]; c++ {
				sources[c] = r
			}
		}
		return sources
	})
}

// Backward returns the graph with every channel turned round, which for a
// two-way network is the graph itself.
func (g *Graph) Backward() *Graph {
	if !g.OneWay {
		return g
	}
	g.turning.Do(func() {
		back := New(g.Routers(), Traits{OneWay: true}, func(link func(a, b int32)) {
			g.EachLink(func(_, a, b int32) { link(b, a) })
		})
		back.SendAt, back.ReceiveAt = g.ReceiveAt, g.SendAt
		back.Senders, back.Receivers = g.Receivers, g.Senders
		g.backward = back
	})
	return g.backward
}

// Incoming maps each channel of Backward to the channel of g that it mirrors,
// so Incoming()[Backward().Offsets[r]:Backward().Offsets[r+1]] enter router r.
// In a two-way network, Incoming()[c] is the other half of c's link.
func (g *Graph) Incoming() []int32 {
	return Derived(g, incomingKey{}, func() []int32 {
		next := append([]int32(nil), g.Backward().Offsets...)
		incoming := make([]int32, g.Channels())
		for c, to := range g.Targets {
			incoming[next[to]] = int32(c)
			next[to]++
		}
		return incoming
	})
}

// Orbits returns the routers' orbits under all of the network's symmetries.
func (g *Graph) Orbits() Orbits {
	return Derived(g, orbitsKey{}, func() Orbits { return OrbitsOf(g.Routers(), g.Symmetries) })
}

package graph

import "slices"

// Wiring calls link once for each link, from a to b, and never with a == b.
// It must give the same links each time it runs.
type Wiring func(link func(a, b int32))

// New builds a graph with no endpoints yet. It runs wire twice, to count and to
// fill, so that no list of links is ever held.
func New(routers int, traits Traits, wire Wiring) *Graph {
	// Row r is counted at r+2 and filled through r+1, which leaves each offset in place.
	offsets := make([]int32, routers+2)
	twoWay := !traits.OneWay
	wire(func(a, b int32) {
		offsets[a+2]++
		if twoWay {
			offsets[b+2]++
		}
	})
	for r := 2; r < len(offsets); r++ {
		offsets[r] += offsets[r-1]
	}
	targets := make([]int32, offsets[routers+1])
	wire(func(a, b int32) {
		targets[offsets[a+1]] = b
		offsets[a+1]++
		if twoWay {
			targets[offsets[b+1]] = a
			offsets[b+1]++
		}
	})
	g := &Graph{Traits: traits, Offsets: offsets[:routers+1], Targets: targets}
	for r := range int32(routers) {
		slices.Sort(g.Neighbours(r))
	}
	return g
}

// Links is the Wiring of a list of links.
func Links(links [][2]int32) Wiring {
	return func(link func(a, b int32)) {
		for _, l := range links {
			link(l[0], l[1])
		}
	}
}

// Attach puts count(r) endpoints on each router, numbered in the routers'
// order. It is part of building, and returns g.
func (g *Graph) Attach(count func(r int32) int) *Graph {
	counts := make([]int32, g.Routers())
	total := 0
	for r := range counts {
		counts[r] = int32(count(int32(r)))
		total += int(counts[r])
	}
	at := make([]int32, total)
	rest := at
	for r, n := range counts {
		for e := range rest[:n] {
			rest[e] = int32(r)
		}
		rest = rest[n:]
	}
	g.SendAt, g.ReceiveAt, g.Senders, g.Receivers = at, at, counts, counts
	return g
}

// AttachSides is Attach for endpoints that send on one router and receive on another.
func (g *Graph) AttachSides(sendAt, receiveAt []int32) *Graph {
	tally := func(at []int32) []int32 {
		counts := make([]int32, g.Routers())
		for _, r := range at {
			counts[r]++
		}
		return counts
	}
	g.SendAt, g.ReceiveAt, g.Senders, g.Receivers = sendAt, receiveAt, tally(sendAt), tally(receiveAt)
	return g
}

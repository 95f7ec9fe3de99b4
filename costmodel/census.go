package costmodel

import (
	"slices"

	"toposweep/internal/graph"
)

// routerKind counts the routers, in all copies, that have so many inputs and outputs, endpoints' included.
type routerKind struct {
	inputs, outputs, count int64
	// rate is that of the fastest port, as a multiple of the reference rate.
	rate float64
}

func (k routerKind) ports() int64 { return max(k.inputs, k.outputs) }

// census lists the kinds of router, in the order in which they first appear.
func census(g *graph.Graph) []routerKind {
	type censusKey struct{}
	return graph.Derived(g, censusKey{}, func() []routerKind {
		var kinds []routerKind
		index, last, lastKind := map[routerKind]int{}, -1, routerKind{}
		fastest, copies := fastestPorts(g), int64(g.Copies())
		for r := range int32(g.Routers()) {
			inputs, outputs := g.Ports(r)
			kind := routerKind{inputs: int64(inputs), outputs: int64(outputs), rate: 1}
			if fastest != nil && fastest[r] > 0 {
				kind.rate = fastest[r]
			}
			if kind != lastKind {
				var known bool
				if last, known = index[kind]; !known {
					last, index[kind] = len(kinds), len(kinds)
					kinds = append(kinds, kind)
				}
				lastKind = kind
			}
			kinds[last].count += copies
		}
		return kinds
	})
}

// fastestPorts returns each router's highest rate, or nil if all links have the same.
func fastestPorts(g *graph.Graph) []float64 {
	if !g.MixedRates() {
		return nil
	}
	fastest := make([]float64, g.Routers())
	g.EachLink(func(channel, a, b int32) {
		fastest[a], fastest[b] = max(fastest[a], g.ChannelRate(channel)), max(fastest[b], g.ChannelRate(channel))
	})
	for _, routers := range [][]int32{g.SendAt, g.ReceiveAt} {
		for e, r := range routers {
			fastest[r] = max(fastest[r], g.EndpointRate(int32(e)))
		}
	}
	return fastest
}

// routerRates lists the rates in the census, ascending.
func routerRates(g *graph.Graph) []float64 {
	var rates []float64
	for _, kind := range census(g) {
		rates = append(rates, kind.rate)
	}
	slices.Sort(rates)
	return slices.Compact(rates)
}

// routerTotals sums over routers. A bus has one crosspoint, its tap, for each endpoint.
type routerTotals struct{ inputs, ports, crosspoints float64 }

func totals(g *graph.Graph) routerTotals { return totalsAt(g, anyRate) }

const anyRate = 0

// totalsAt sums over the routers of one rate.
func totalsAt(g *graph.Graph, rate float64) routerTotals {
	var inputs, ports, crosspoints int64
	for _, kind := range census(g) {
		if rate == anyRate || kind.rate == rate {
			inputs += kind.count * kind.inputs
			ports += kind.count * kind.ports()
			crosspoints += kind.count * kind.inputs * kind.outputs
		}
	}
	if g.Medium {
		crosspoints = ports
	}
	return routerTotals{float64(inputs), float64(ports), float64(crosspoints)}
}

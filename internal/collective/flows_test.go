package collective

import (
	"math"
	"slices"
	"testing"

	"toposweep/internal/timing"
	"toposweep/internal/traffic"
)

// loadsOf returns all that a pattern puts on the endpoints' links, and then on each rail network's channels.
func loadsOf(f *Fabric, p pattern, groups [][]int32) []float64 {
	flows := f.Team(groups).gather(p)
	loads := slices.Concat(flows.sent, flows.received, flows.sentInDomain, flows.receivedInDomain, []float64{flows.offered, flows.squares})
	for _, rail := range flows.rails {
		if d, terms := flows.demandOf(rail); d != nil {
			channels, _, err := new(traffic.Carrier).Carry(alone, f.g, f.routing, terms...)
			loads = append(loads, must(channels, err)...)
		}
	}
	return loads
}

func TestAnExchangeLoadsWhatItsPairsDo(t *testing.T) {
	pairs := pattern{name: "pairs", add: func(f *flows, group []int32) {
		for _, from := range group {
			for _, to := range group {
				f.send(from, to, 1)
			}
		}
	}}
	pairsByRail := pattern{name: "pairs by rail", add: func(f *flows, group []int32) {
		for _, from := range group {
			for _, to := range group {
				gateway := from
				if from/int32(f.Domain) != to/int32(f.Domain) {
					gateway = from - from%int32(f.Domain) + to%int32(f.Domain)
				}
				f.crossDomain(from, gateway, 1)
				f.send(gateway, to, 1)
			}
		}
	}}
	for _, design := range []string{
		"clos:radix=8,levels=2", "clos:radix=8,levels=2,rails=4", "clos:radix=4,levels=2,rail_networks=2", "torus:dims=4x4,p=2",
		"torus:dims=4x2,p=4 valiant", "torus:dims=4x4,p=2 balanced", "dragonfly:p=4,a=2,h=1,groups=3 valiant", "omega:n=16", "torus:dims=4x4 ugal", "jellyfish:n=16,degree=3,p=4",
	} {
		for _, technology := range []string{"gpu domain=4", "gpu domain=2"} {
			f := fabricOf(design, technology)
			n := f.g.Endpoints()
			shuffled := make([]int32, n)
			for i, e := range alone.Random("test", 0).Perm(n) {
				shuffled[i] = int32(e)
			}
			for _, groups := range [][][]int32{{shuffled}, slices.Collect(slices.Chunk(shuffled, n/2)), slices.Collect(slices.Chunk(shuffled, 4)), {shuffled[:5]}} {
				for rails, plain := range map[int]pattern{f.g.RailCount(): pairs, f.Domain: pairsByRail} {
					got := loadsOf(f, pattern{name: "exchange", add: func(f *flows, group []int32) { f.exchange(group, 1, rails) }}, groups)
					if want := loadsOf(f, plain, groups); !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
						t.Errorf("%s, %s, %d groups by %d rails:\n got %v\nwant %v", design, technology, len(groups), rails, got, want)
					}
				}
			}
		}
	}
}

func TestBothTreesReachEveryNodeAndShareTheWork(t *testing.T) {
	for nodes := 1; nodes <= 70; nodes++ {
		var parents []int
		children := make([]int, nodes)
		parentOf := [2][]int{make([]int, nodes), make([]int, nodes)}
		eachTreeEdge(nodes, func(parent, child int) {
			parentOf[len(parents)/nodes][child] = parent
			parents = append(parents, parent)
			if parent != noParent {
				children[parent]++
			}
		})
		deepest := 0
		for _, tree := range parentOf {
			for node := range nodes {
				depth := 0
				for ; tree[node] != noParent && depth <= nodes; node = tree[node] {
					depth++
				}
				deepest = max(deepest, depth)
			}
		}
		if len(parents) != 2*nodes || slices.Max(children) > 2 || float64(deepest) != depthOf(nodes) {
			t.Errorf("%d nodes: a depth of %d, and children %v", nodes, deepest, children)
		}
	}
}

func TestOnlyPricesLeaveTheSignatureAlone(t *testing.T) {
	base := fabricOf("clos:radix=8,levels=2", "gpu")
	for technology, same := range map[string]bool{
		"gpu prices=high gpu_price=1": true, "gpu balancing=ecmp": false, "gpu domain_gbps=100": false,
		"gpu link_gbps=200": false, "gpu buffer_flits=64 packet_bits=512": false, "gpu wire_ns_per_m=50": false,
	} {
		other := technologyOf(technology)
		f := NewFabric(alone, base.g, base.routing, must(timing.Of(other).Place(alone, base.g)), 1, other.BufferFlits())
		if f.Signature().Equal(base.Signature()) != same {
			t.Errorf("%s: want %t", technology, same)
		}
	}
}

// What no algorithm can beat, on any routes, as long as switches only forward. Some data must
// cross every cut, and takes at least its size over the full rate of the cut's links. The cuts
// tried are round each rank, each domain and each router, and all along a few orders of the routers.

package collective

import (
	"cmp"
	"math"
	"slices"

	"toposweep/internal/distance"
	"toposweep/internal/graph"
)

// mustCross returns the share of the vector that must pass from some of the n ranks to the others.
func (op Operation) mustCross(from, n int, fromRoot bool) float64 {
	to := n - from
	switch {
	case from == 0 || to == 0 || op == Broadcast && !fromRoot:
		return 0
	case op == AllGather:
		return float64(from) / float64(n)
	case op == ReduceScatter:
		return float64(to) / float64(n)
	case op == AllToAll:
		return float64(from) * float64(to) / float64(n)
	}
	return 1
}

// side is a part of the machine: its ranks, and the rates out of it and into it, in multiples of linkRate.
type side struct {
	ranks   int
	hasRoot bool
	out, in float64
}

type bounder struct {
	*Fabric
	op    Operation
	ranks []int32
	// inDomain is the rate of an endpoint's link to its domain.
	inDomain float64
	// most is the largest share of the vector over a rate.
	most float64
}

// bound returns the least time in which a vector can cross the cuts, with the ranks on these endpoints.
func (f *Fabric) bound(op Operation, bytes float64, ranks []int32) float64 {
	b := &bounder{Fabric: f, op: op, ranks: ranks}
	if f.Domain > 1 {
		b.inDomain = f.DomainGbps * bytesPerGigabit / f.linkRate
	}
	b.cutEndpoints()
	if g := f.g; slices.Equal(g.SendAt, g.ReceiveAt) {
		b.cutRouters()
		b.countHops()
	}
	return bytes * b.most / f.linkRate
}

func (b *bounder) need(share, rate float64) {
	// A cut without links is left to the routing, which says what is parted from what.
	if rate > rounding {
		b.most = max(b.most, share/rate)
	}
}

func (b *bounder) cut(s side) {
	n := len(b.ranks)
	b.need(b.op.mustCross(s.ranks, n, s.hasRoot), s.out)
	b.need(b.op.mustCross(n-s.ranks, n, !s.hasRoot), s.in)
}

// partition takes sides that have all ranks among them. For k of them to learn
// a sum, each element must be sent between them 2(k-1) times (Patarasuk and Yuan, 2009).
func (b *bounder) partition(sides []side) {
	var parts, out float64
	for _, s := range sides {
		if s.ranks > 0 {
			b.cut(s)
			parts++
			out += s.out
		}
	}
	if b.op == AllReduce {
		b.need(2*(parts-1), out)
	}
}

// countHops bounds an all-to-all of the whole network by its hops, which all channels together must carry.
func (b *bounder) countHops() {
	g := b.g
	if b.op != AllToAll || b.Domain > 1 || len(b.ranks) < g.Endpoints() || g.Channels() == 0 {
		return
	}
	distances, err := distance.Measure(b.budget, g)
	if err != nil || !distances.Connected || distances.Method == "sampled" {
		return // the cuts still hold
	}
	rate := 0.0
	for c := range int32(g.Channels()) {
		rate += g.ChannelRate(c)
	}
	b.need(float64(len(b.ranks)-1)*distances.Mean, rate)
}

func (b *bounder) cutEndpoints() {
	ranks, domains := make([]side, len(b.ranks)), make([]side, len(b.alive))
	for e, domain := range b.domain {
		domains[domain].out += b.g.EndpointRate(int32(e))
		domains[domain].in = domains[domain].out
	}
	for rank, e := range b.ranks {
		rate := b.g.EndpointRate(e) + b.inDomain
		ranks[rank] = side{1, rank == 0, rate, rate}
		domains[b.domain[e]].ranks++
	}
	domains[b.domain[b.ranks[0]]].hasRoot = true
	b.partition(ranks)
	b.partition(domains)
	if b.g.Medium {
		// One transfer at a time, though all may hear it.
		share := 0.0
		for _, domain := range domains {
			share += b.op.mustCross(domain.ranks, len(b.ranks), domain.hasRoot)
		}
		b.need(share, b.g.EndpointRate(0))
	}
}

func (b *bounder) cutRouters() {
	set := b.newRouterSet()
	routers := make([]side, b.g.Routers())
	for r := range int32(b.g.Routers()) {
		set.flip(r)
		routers[r] = set.side
		set.flip(r)
	}
	b.partition(routers)
	for _, key := range b.sweepKeys() {
		order := make([]int32, b.g.Routers())
		for r := range order {
			order[r] = int32(r)
		}
		slices.SortFunc(order, func(x, y int32) int { return cmp.Or(cmp.Compare(key(x), key(y)), cmp.Compare(x, y)) })
		set = b.newRouterSet()
		for _, r := range order {
			set.flip(r)
			b.cut(set.side)
		}
	}
}

// sweepKeys returns the orders of routers to cut along: the family's own, and that of the ranks.
func (b *bounder) sweepKeys() []func(r int32) float64 {
	g := b.g
	var keys []func(int32) float64
	for _, rank := range g.Cuts {
		keys = append(keys, func(r int32) float64 { return float64(rank(r)) })
	}
	// A router stands at its first rank, or amid the routers below it: a pod's switches then stay with its leaves.
	position := slices.Repeat([]float64{float64(len(b.ranks))}, g.Routers())
	for rank, e := range slices.Backward(b.ranks) {
		position[g.SendAt[e]] = float64(rank)
	}
	level, ascending := levelsOf(g)
	for _, r := range ascending {
		var sum, below float64
		for _, other := range g.Backward().Neighbours(r) {
			if level[r] > 0 && level[other] == level[r]-1 {
				sum += position[other]
				below++
			}
		}
		if below > 0 {
			position[r] = sum / below
		}
	}
	return append(keys, func(r int32) float64 { return position[r] }, func(r int32) float64 { return float64(r) })
}

// routerSet is a side that consists of routers, with their endpoints, in every rail network.
type routerSet struct {
	*bounder
	side
	has []bool
	// ranksOn counts each router's ranks, and endpointsOn lists its endpoints in the domains that have any.
	ranksOn     []int
	endpointsOn [][]int32
	// inside counts each domain's endpoints in the set.
	inside []int32
}

func (b *bounder) newRouterSet() *routerSet {
	g := b.g
	s := &routerSet{
		bounder: b, has: make([]bool, g.Routers()), ranksOn: make([]int, g.Routers()),
		endpointsOn: make([][]int32, g.Routers()), inside: make([]int32, len(b.alive)),
	}
	busy := make([]bool, len(b.alive))
	for _, e := range b.ranks {
		s.ranksOn[g.SendAt[e]]++
		busy[b.domain[e]] = true
	}
	for e, r := range g.SendAt {
		if b.Domain > 1 && busy[b.domain[e]] {
			s.endpointsOn[r] = append(s.endpointsOn[r], int32(e))
		}
	}
	return s
}

// flip puts a router into the set, or takes it out.
func (s *routerSet) flip(r int32) {
	g, sign := s.g, 1
	if s.has[r] {
		sign = -1
	}
	s.has[r] = !s.has[r]
	s.side.ranks += sign * s.ranksOn[r]
	s.hasRoot = s.has[g.SendAt[s.bounder.ranks[0]]]
	copies := float64(sign * g.RailCount())
	for c := g.Offsets[r]; c < g.Offsets[r+1]; c++ {
		if rate := float64(copies * g.ChannelRate(c)); s.has[g.Targets[c]] {
			s.in -= rate
		} else {
			s.out += rate
		}
	}
	back := g.Backward()
	for c := back.Offsets[r]; c < back.Offsets[r+1]; c++ {
		if rate := float64(copies * g.ChannelRate(g.Incoming()[c])); s.has[back.Targets[c]] {
			s.out -= rate
		} else {
			s.in += rate
		}
	}
	for _, e := range s.endpointsOn[r] {
		// A domain's switch goes with the side that has more of its endpoints.
		domain := s.domain[e]
		before := min(s.inside[domain], s.alive[domain]-s.inside[domain])
		s.inside[domain] += int32(sign)
		change := float64(float64(min(s.inside[domain], s.alive[domain]-s.inside[domain])-before) * s.inDomain)
		s.out += change
		s.in += change
	}
}

// reach returns the least time in which anything of the first rank's gets to the farthest one. It is 0 where domains offer short cuts.
func (f *Fabric) reach(ranks []int32) float64 {
	if f.Domain > 1 {
		return 0
	}
	g, holdsRank := f.g, make([]bool, f.g.Routers())
	for _, e := range ranks[1:] {
		holdsRank[g.ReceiveAt[e]] = true
	}
	farthest := 0.0
	graph.NewBall(g).Grow(g.SendAt[ranks[0]], func(hops int, level []int32) bool {
		if slices.ContainsFunc(level, func(r int32) bool { return holdsRank[r] }) {
			farthest = float64(hops)
		}
		return false
	})
	quickestLink := math.MaxFloat32
	for _, cycles := range f.wires.RunCycles {
		quickestLink = min(quickestLink, cycles)
	}
	const endpointCycles = 2 // no link takes less than one
	model := f.wires.Model
	cycles := float64(farthest*(model.RouterCycles+quickestLink)) + model.RouterCycles + endpointCycles
	return cycles * model.CycleNs * secondsPerNs
}

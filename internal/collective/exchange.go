// In an all-to-all every pair of ranks has a flow, which is too many to list: 1.7 x 10^10
// among 131,072. So the flows are kept as blocks, in which each of some senders sends to
// each of some receivers, and are summed by router only as the load's engines ask for them.

package collective

import (
	"cmp"
	"slices"
	"sync"

	"toposweep/internal/demand"
	"toposweep/internal/depgraph"
)

// block is the flows of one group to its members on one rail, but for those within a domain.
type block struct {
	// senders holds each member's gateway to that rail, ascending. One may come several times.
	senders, receivers []int32
}

// exchangeCounts is room to count a group's members, and a block's receivers, by domain. It is all 0 between uses.
type exchangeCounts struct{ members, receivers []int32 }

// exchange has each member send an amount to every other. A flow first crosses its domain to the receiver's rail, of so many.
func (f *flows) exchange(group []int32, amount float64, rails int) {
	if f.counts.members == nil {
		f.counts = exchangeCounts{make([]int32, len(f.alive)), make([]int32, len(f.alive))}
	}
	members := f.counts.members
	f.tally(members, group, 1)
	byRail := make([][]int32, rails)
	for _, e := range group {
		near, far := float64(members[f.domain[e]]-1), float64(int32(len(group))-members[f.domain[e]])
		f.sentInDomain[e] += float64(near * amount)
		f.receivedInDomain[e] += float64(near * amount)
		f.received[e] += float64(far * amount)
		f.offered += float64(far * amount)
		f.squares += float64(far * amount * amount)
		if far > 0 {
			rail := int(f.place[e]) % rails
			byRail[rail] = append(byRail[rail], e)
		}
	}
	f.tally(members, group, -1)
	for _, receivers := range byRail {
		if len(receivers) > 0 {
			f.addBlock(group, receivers, amount, rails)
		}
	}
}

func (f *flows) tally(byDomain, endpoints []int32, change int32) {
	for _, e := range endpoints {
		byDomain[f.domain[e]] += change
	}
}

func (f *flows) addBlock(group, receivers []int32, amount float64, rails int) {
	near := f.counts.receivers
	f.tally(near, receivers, 1)
	senders := make([]int32, len(group))
	for i, e := range group {
		senders[i] = f.gateway(e, receivers[0], rails)
		if far := int32(len(receivers)) - near[f.domain[e]]; far > 0 {
			f.relay(e, senders[i], float64(far)*amount)
			f.sent[senders[i]] += float64(float64(far) * amount)
		}
	}
	f.tally(near, receivers, -1)
	slices.Sort(senders)
	rail := f.railOf(receivers[0])
	rail.blocks, rail.perPair = append(rail.blocks, block{senders, receivers}), amount
}

// sendersBeside returns those of a block's senders that are in a receiver's domain.
func (f *Fabric) sendersBeside(b block, receiver int32) []int32 {
	byDomain := func(e, domain int32) int { return cmp.Compare(f.domain[e], domain) }
	first, _ := slices.BinarySearchFunc(b.senders, f.domain[receiver], byDomain)
	end, _ := slices.BinarySearchFunc(b.senders, f.domain[receiver]+1, byDomain)
	return b.senders[first:end]
}

// blockSums is the blocks of one rail network, with the senders of each summed by router.
type blockSums struct {
	*Fabric
	railFlows
	sources [][]demand.Flow
}

func (f *Fabric) blockDemand(rail railFlows) *demand.Demand {
	s := blockSums{Fabric: f, railFlows: rail}
	sum := newRouterSum(f.g.Routers())
	for _, b := range rail.blocks {
		s.sources = append(s.sources, slices.Clone(sum.count(b.senders, f.g.SendAt)))
	}
	d := s.product()
	if d == nil {
		d = s.listed(f.g.Routers(), func(receiver int32) int32 { return f.g.ReceiveAt[receiver] })
	}
	d.ByEndpoint = sync.OnceValue(func() *demand.Demand {
		return s.listed(f.g.Endpoints(), func(receiver int32) int32 { return receiver })
	})
	return d
}

// product returns the demand in the form for which the engines have sums, or nil if it has no such form.
// That form adds the flows within each domain, so they must be from a router to itself.
func (s blockSums) product() *demand.Demand {
	// Where such a flow enters the network, it is left in only among so many pairs of routers that it hardly counts.
	const manyPairs = 1 << 22
	g, sum := s.g, newRouterSum(s.g.Routers())
	sinks := slices.Clone(sum.count(s.blocks[0].receivers, g.ReceiveAt))
	entersNetwork := g.AsBuilt().Stages != nil || s.routing.Traits().Detour != nil
	if entersNetwork && len(sinks)*len(s.sources[0]) < manyPairs {
		return nil
	}
	for i, b := range s.blocks {
		if !slices.Equal(s.sources[i], s.sources[0]) || !slices.Equal(sum.count(b.receivers, g.ReceiveAt), sinks) {
			return nil
		}
		for _, receiver := range b.receivers {
			elsewhere := func(sender int32) bool { return g.SendAt[sender] != g.SendAt[receiver] }
			if slices.ContainsFunc(s.sendersBeside(b, receiver), elsewhere) {
				return nil
			}
		}
	}
	weights := func(counts []demand.Flow) []float64 {
		byRouter := make([]float64, g.Routers())
		for _, count := range counts {
			byRouter[count.Source] = count.Amount
		}
		return byRouter
	}
	return demand.Product(weights(s.sources[0]), weights(sinks), s.perPair*float64(len(s.blocks)))
}

// listed returns the demand by so many destinations, which are routers or endpoints. Its amounts count pairs.
func (s blockSums) listed(destinations int, destinationOf func(receiver int32) int32) *demand.Demand {
	gather := func(value func(block int, receiver int32) int32) depgraph.Rows {
		return depgraph.Gather(destinations, func(add func(key, value int32)) {
			for i, b := range s.blocks {
				for _, receiver := range b.receivers {
					add(destinationOf(receiver), value(i, receiver))
				}
			}
		})
	}
	receivers := gather(func(_ int, receiver int32) int32 { return receiver })
	blocks := gather(func(block int, _ int32) int32 { return int32(block) })

	d := &demand.Demand{Scale: s.perPair}
	for destination := range int32(destinations) {
		sources := 0
		eachRun(blocks.Of(destination), func(block int32, _ int) { sources += len(s.sources[block]) })
		if sources > 0 {
			d.Destinations = append(d.Destinations, destination)
			d.Pairs += float64(min(sources, s.g.Routers()))
		}
	}
	d.Reader = func() func(int32) []demand.Flow {
		sum := newRouterSum(s.g.Routers())
		return func(destination int32) []demand.Flow {
			eachRun(blocks.Of(destination), func(block int32, receivers int) {
				for _, source := range s.sources[block] {
					sum.add(source.Source, source.Amount*float64(receivers))
				}
			})
			for i, receiver := range receivers.Of(destination) {
				for _, sender := range s.sendersBeside(s.blocks[blocks.Of(destination)[i]], receiver) {
					sum.add(s.g.SendAt[sender], -1)
				}
			}
			return sum.take()
		}
	}
	return d
}

// eachRun visits each stretch of equal values, with its length.
func eachRun(values []int32, visit func(value int32, length int)) {
	for len(values) > 0 {
		length := 1
		for length < len(values) && values[length] == values[0] {
			length++
		}
		visit(values[0], length)
		values = values[length:]
	}
}

// routerSum adds amounts up by router, and takes time only for the routers that it meets.
type routerSum struct {
	// slot holds one more than each router's index in sums, or 0.
	slot []int32
	sums []demand.Flow
}

func newRouterSum(routers int) *routerSum { return &routerSum{slot: make([]int32, routers)} }

func (s *routerSum) add(router int32, amount float64) {
	if s.slot[router] == 0 {
		s.sums = append(s.sums, demand.Flow{Source: router})
		s.slot[router] = int32(len(s.sums))
	}
	s.sums[s.slot[router]-1].Amount += amount
}

// take returns the sums that are not 0, which are valid until the next add, and starts afresh.
func (s *routerSum) take() []demand.Flow {
	taken := s.sums[:0]
	for _, sum := range s.sums {
		s.slot[sum.Source] = 0
		if sum.Amount != 0 {
			taken = append(taken, sum)
		}
	}
	s.sums = s.sums[:0]
	return taken
}

// count is take for the number of some endpoints on each router.
func (s *routerSum) count(endpoints, routerOf []int32) []demand.Flow {
	for _, e := range endpoints {
		s.add(routerOf[e], 1)
	}
	return s.take()
}

package collective

import (
	"cmp"
	"slices"
	"sync"

	"toposweep/internal/demand"
	"toposweep/internal/depgraph"
	"toposweep/internal/traffic"
)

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

func (f *Fabric) blockDemand(rail railFlows) (*demand.Demand, []traffic.Term) {
	s := blockSums{Fabric: f, railFlows: rail}
	sum := newRouterSum(f.g.Routers())
	for _, b := range rail.blocks {
		s.sources = append(s.sources, slices.Clone(sum.count(b.senders, f.g.SendAt)))
	}
	d := s.listed(f.g.Routers(), func(receiver int32) int32 { return f.g.ReceiveAt[receiver] })
	d.ByEndpoint = sync.OnceValue(func() *demand.Demand {
		return s.listed(f.g.Endpoints(), func(receiver int32) int32 { return receiver })
	})
	// One group has at most a block for each endpoint of a domain. Many groups are each small.
	if len(rail.blocks) > f.Domain || f.routing.Traits().ByEndpoint {
		return d, []traffic.Term{{Factor: 1, Demand: d}}
	}
	return d, s.products()
}

// products has each block in the form for which the engines have sums, and then takes out the flows within domains.
func (s blockSums) products() (terms []traffic.Term) {
	g, sum := s.g, newRouterSum(s.g.Routers())
	weights := func(counts []demand.Flow) []float64 {
		byRouter := make([]float64, g.Routers())
		for _, count := range counts {
			byRouter[count.Source] = count.Amount
		}
		return byRouter
	}
	for i, b := range s.blocks {
		from, to := weights(s.sources[i]), weights(sum.count(b.receivers, g.ReceiveAt))
		same := slices.IndexFunc(terms, func(t traffic.Term) bool { return slices.Equal(t.Demand.From, from) && slices.Equal(t.Demand.To, to) })
		if same < 0 {
			same = len(terms)
			terms = append(terms, traffic.Term{Demand: demand.Product(from, to, 1)})
		}
		terms[same].Factor += s.perPair
	}
	// Without detours, a flow from a router to itself loads no channel.
	detours := s.routing.Traits().Detour != nil
	inDomains := demand.List(g.Routers(), func(send func(from, to int32, amount float64)) {
		for _, b := range s.blocks {
			for _, receiver := range b.receivers {
				for _, sender := range s.sendersBeside(b, receiver) {
					if from, to := g.SendAt[sender], g.ReceiveAt[receiver]; from != to || detours {
						send(from, to, 1)
					}
				}
			}
		}
	})
	if inDomains.Pairs > 0 {
		terms = append(terms, traffic.Term{Factor: -s.perPair, Demand: inDomains})
	}
	return terms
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

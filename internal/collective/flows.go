package collective

import (
	"slices"
	"sync"

	"toposweep/internal/demand"
	"toposweep/internal/traffic"
)

// flows gathers one pattern: what each endpoint's links carry, and what is left for the network to route.
// Amounts are in units of the stage's volume.
type flows struct {
	*Fabric
	// These say whose flows they are.
	grouping *grouping
	pattern  string
	// These are by endpoint: its link to the network, and its link to its domain.
	sent, received, sentInDomain, receivedInDomain []float64
	// rails has an entry for each rail network. A pattern has transfers or blocks, never both.
	rails []railFlows
	// offered sums the flows between ranks that enter the network, and squares their squares.
	offered, squares float64
	// relayed says that some flow crosses its domain before it enters the network.
	relayed bool

	counts exchangeCounts
}

type railFlows struct {
	transfers []transfer
	blocks    []block
	// perPair is what each pair of a block sends.
	perPair float64
}

type transfer struct {
	from, to int32
	amount   float64
}

// gather returns the flows of a pattern in all groups. They are valid until the next call.
func (t *Team) gather(p pattern) *flows {
	f := t.Fabric
	if f.scratch == nil {
		byEndpoint := func() []float64 { return make([]float64, f.g.Endpoints()) }
		f.scratch = &flows{
			Fabric: f, sent: byEndpoint(), received: byEndpoint(), sentInDomain: byEndpoint(), receivedInDomain: byEndpoint(),
			rails: make([]railFlows, f.g.RailCount()),
		}
		for i := range f.scratch.rails {
			f.scratch.rails[i].transfers = make([]transfer, 0, f.g.Endpoints()/f.g.RailCount())
		}
	}
	s := f.scratch
	if s.grouping == t.grouping && s.pattern == p.name {
		return s
	}
	s.grouping, s.pattern = t.grouping, p.name
	for _, amounts := range [][]float64{s.sent, s.received, s.sentInDomain, s.receivedInDomain} {
		clear(amounts)
	}
	for i, rail := range s.rails {
		s.rails[i] = railFlows{transfers: rail.transfers[:0]}
	}
	s.offered, s.squares, s.relayed = 0, 0, false
	for _, group := range t.groups {
		p.add(s, group)
	}
	return s
}

// send adds a flow between two endpoints.
func (f *flows) send(from, to int32, amount float64) {
	if f.domain[from] == f.domain[to] {
		f.crossDomain(from, to, amount)
		return
	}
	gateway, rail := from, &f.rails[0]
	if len(f.rails) > 1 {
		gateway, rail = f.gateway(from, to, len(f.rails)), f.railOf(to)
		f.relay(from, gateway, amount)
	}
	f.sent[gateway] += amount
	f.received[to] += amount
	f.offered += amount
	f.squares += float64(amount * amount)
	rail.transfers = append(rail.transfers, transfer{gateway, to, amount})
}

func (f *flows) railOf(endpoint int32) *railFlows { return &f.rails[modulo(endpoint, len(f.rails))] }

// gateway returns the endpoint of the sender's domain that is on the receiver's rail, of so many.
func (f *flows) gateway(from, to int32, rails int) int32 {
	return from - modulo(f.place[from], rails) + modulo(f.place[to], rails)
}

// modulo spares the division in the usual cases, where it took most of the time of a flow.
func modulo(number int32, rails int) int32 {
	if isPowerOfTwo(rails) {
		return number & int32(rails-1)
	}
	return number % int32(rails)
}

// carrySame reports whether two rail networks have the same flows between the same routers.
func (f *flows) carrySame(a, b railFlows) bool {
	g := f.g
	sameEnd := func(x, y int32) bool {
		return g.SendAt[x] == g.SendAt[y] && g.ReceiveAt[x] == g.ReceiveAt[y] && f.domain[x] == f.domain[y]
	}
	sameTransfer := func(x, y transfer) bool {
		return x.amount == y.amount && sameEnd(x.from, y.from) && sameEnd(x.to, y.to)
	}
	sameBlock := func(x, y block) bool {
		return slices.EqualFunc(x.senders, y.senders, sameEnd) && slices.EqualFunc(x.receivers, y.receivers, sameEnd)
	}
	return a.perPair == b.perPair && slices.EqualFunc(a.transfers, b.transfers, sameTransfer) && slices.EqualFunc(a.blocks, b.blocks, sameBlock)
}

func (f *flows) relay(from, gateway int32, amount float64) {
	f.crossDomain(from, gateway, amount)
	f.relayed = f.relayed || from != gateway
}

func (f *flows) crossDomain(from, to int32, amount float64) {
	if from != to {
		f.sentInDomain[from] += amount
		f.receivedInDomain[to] += amount
	}
}

// demandOf returns what one rail network must route, or nil if that is nothing, and the same as a sum that is quick to route.
func (f *flows) demandOf(rail railFlows) (*demand.Demand, []traffic.Term) {
	if len(rail.blocks) > 0 {
		return f.blockDemand(rail)
	}
	if len(rail.transfers) == 0 {
		return nil, nil
	}
	g := f.g
	d := demand.List(g.Routers(), func(send func(from, to int32, amount float64)) {
		for _, t := range rail.transfers {
			send(g.SendAt[t.from], g.ReceiveAt[t.to], t.amount)
		}
	})
	d.ByEndpoint = sync.OnceValue(func() *demand.Demand {
		return demand.List(g.Endpoints(), func(send func(from, to int32, amount float64)) {
			for _, t := range rail.transfers {
				send(g.SendAt[t.from], t.to, t.amount)
			}
		})
	})
	return d, []traffic.Term{{Factor: 1, Demand: d}}
}

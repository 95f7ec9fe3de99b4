package demand

import (
	"math/rand/v2"
	"slices"
	"sync"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// offer is a pattern on one network. Each endpoint spreads the share even over
// all endpoints. At most one of the other fields says where the rest goes.
type offer struct {
	even     float64
	partners []int32
	matrix   *matrix
	local    *locality
	memory   *memory
	spread   *spread
	// reversed says that each flow goes the other way.
	reversed bool
	// shuffled says that the partners are random.
	shuffled bool
}

// Sampler draws packets' destinations. It is read-only, so simulations may share one.
type Sampler struct {
	even      float64
	endpoints int32
	// rate is nil where it is 1 for all.
	rate func(source int32) float64
	aim  func(source int32, random *rand.Rand) int32
	// toMemory says that the pattern is memory traffic.
	toMemory bool
}

// Sampler lays the pattern on a network. Its random choices are those that On makes with the same seed.
func (p Pattern) Sampler(b work.Budget, g *graph.Graph) (*Sampler, error) {
	o, err := p.offerOn(b, g)
	if err != nil {
		return nil, err
	}
	s, err := o.sampler(g)
	if err != nil {
		return nil, err
	}
	s.toMemory = p.IsMemory()
	if p.DomainOn(g) == 1 {
		return s, nil
	}
	traffic, err := p.On(b, g)
	if err != nil {
		return nil, err
	}
	return s.outsideDomains(g, p.DomainOn(g), traffic)
}

func (o *offer) sampler(g *graph.Graph) (s *Sampler, err error) {
	s = &Sampler{even: o.even, endpoints: int32(g.Endpoints())}
	switch {
	case o.partners != nil:
		s.aim = func(source int32, _ *rand.Rand) int32 { return o.partners[source] }
	case o.matrix != nil:
		s.rate, s.aim = o.matrix.sentBy, o.matrix.aimer()
	case o.local != nil:
		s.aim, err = o.local.aimer(g)
	case o.memory != nil:
		return o.memory.sampler(g)
	}
	return s, err
}

// Rate returns the share of the offered load at which an endpoint sends. It is 1,
// but may be less under a matrix, and is more for a memory controller that answers.
func (s *Sampler) Rate(source int32) float64 {
	if s.rate == nil {
		return 1
	}
	return s.rate(source)
}

// Destination draws the endpoint that the source's next packet goes to, which
// may be the source. The source's Rate must not be 0. It does not allocate.
func (s *Sampler) Destination(source int32, random *rand.Rand) int32 {
	if s.even == 1 || s.even > 0 && random.Float64() < s.even {
		return random.Int32N(s.endpoints)
	}
	return s.aim(source, random)
}

// Totals is what the endpoints themselves see of a pattern.
type Totals struct {
	// Offered is all flow, and Apart the flow between different endpoints.
	Offered, Apart float64
	// Busiest is the most that one endpoint sends or receives.
	Busiest float64
	// Sent and Received are by endpoint. Either is nil where it is 1 for all.
	Sent, Received []float64
}

// SentBy returns what an endpoint sends.
func (t Totals) SentBy(endpoint int) float64 { return oneOr(t.Sent, endpoint) }

// ReceivedBy returns what an endpoint receives.
func (t Totals) ReceivedBy(endpoint int) float64 { return oneOr(t.Received, endpoint) }

func oneOr(amounts []float64, i int) float64 {
	if amounts == nil {
		return 1
	}
	return amounts[i]
}

// Traffic is a pattern on one network: a share of uniform traffic, and the demand of the rest.
type Traffic struct {
	Totals
	Even float64
	// Aimed is nil if all traffic is uniform.
	Aimed *Demand
	// Gbps is the rate that a flow of 1 stands for, in a matrix that has a unit. Otherwise it is 0.
	Gbps float64
	// Domains is nil where there are none.
	Domains *Domains
}

// On lays the pattern on a network, and sums it by router.
func (p Pattern) On(b work.Budget, g *graph.Graph) (Traffic, error) {
	o, err := p.offerOn(b, g)
	if err != nil {
		return Traffic{}, err
	}
	sum, aimed, err := o.split(b, g)
	if err != nil {
		return Traffic{}, err
	}
	traffic := Traffic{Totals: sum, Even: o.even, Aimed: aimed}
	if o.matrix != nil {
		traffic.Gbps = o.matrix.gbps
	}
	if size := p.DomainOn(g); size > 1 {
		if traffic, err = o.inDomains(b, g, size, traffic); err != nil {
			return Traffic{}, err
		}
	}
	if traffic.Aimed != nil {
		traffic.Aimed.Name, traffic.Aimed.Shuffled = p.demandName(g), o.shuffled
	}
	return traffic, nil
}

// split returns the offer's totals, and the demand of all but its even share. The demand is nil if there is none.
func (o *offer) split(b work.Budget, g *graph.Graph) (Totals, *Demand, error) {
	n := float64(g.Endpoints())
	switch {
	case o.even == 1:
		return Totals{Offered: n, Apart: n - 1, Busiest: 1}, nil, nil
	case o.reversed:
		return o.splitBack(b, g)
	case o.spread != nil:
		sum, d := o.spread.split(g)
		return sum, d, nil
	case o.local != nil:
		return o.local.split(b, g)
	case o.memory != nil:
		return o.memory.split(b, g)
	case o.matrix != nil:
		sum, d := gather(g, o.matrix.each)
		sum.Sent = make([]float64, g.Endpoints())
		o.matrix.each(func(source, _ int32, amount float64) { sum.Sent[source] += amount })
		return sum, d, nil
	}
	sum, d := gather(g, func(send func(source, destination int32, amount float64)) {
		for e, partner := range o.partners {
			send(int32(e), partner, 1)
		}
	})
	aimed := 1 - o.even
	d.Scale = aimed
	for e, amount := range sum.Received {
		sum.Received[e] = float64(aimed*amount) + o.even
	}
	return Totals{
		Received: sum.Received,
		Offered:  n,
		Apart:    float64(aimed*sum.Apart) + float64(o.even*(n-1)),
		Busiest:  float64(aimed*sum.Busiest) + o.even,
	}, d, nil
}

// gather sums flows between endpoints, of which the busiest sender offers 1.
func gather(g *graph.Graph, each func(send func(source, destination int32, amount float64))) (Totals, *Demand) {
	var sum Totals
	var own []float64
	received := make([]float64, g.Endpoints())
	each(func(source, destination int32, amount float64) {
		sum.Offered += amount
		received[destination] += amount
		if source != destination {
			sum.Apart += amount
			return
		}
		if own == nil {
			own = make([]float64, g.Routers())
		}
		own[g.SendAt[source]] += amount
	})
	sum.Received, sum.Busiest = received, max(1, slices.Max(received))
	d := List(g.Routers(), func(send func(from, to int32, amount float64)) {
		each(func(source, destination int32, amount float64) {
			send(g.SendAt[source], g.ReceiveAt[destination], amount)
		})
	})
	d.Own = own
	d.ByEndpoint = sync.OnceValue(func() *Demand {
		return List(len(g.ReceiveAt), func(send func(from, to int32, amount float64)) {
			each(func(source, destination int32, amount float64) { send(g.SendAt[source], destination, amount) })
		})
	})
	return sum, d
}

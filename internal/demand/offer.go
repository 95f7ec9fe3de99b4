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
	// shuffled says that the partners are random.
	shuffled bool
}

// Sampler draws packets' destinations. It is read-only, so simulations may share one.
type Sampler struct {
	even      float64
	endpoints int32
	matrix    *matrix
	aim       func(source int32, random *rand.Rand) int32
}

// Sampler lays the pattern on a network. Its random choices are those that On makes with the same seed.
func (p Pattern) Sampler(b work.Budget, g *graph.Graph) (*Sampler, error) {
	o, err := p.offerOn(b, g)
	if err != nil {
		return nil, err
	}
	s := &Sampler{even: o.even, endpoints: int32(g.Endpoints()), matrix: o.matrix}
	switch {
	case o.partners != nil:
		s.aim = func(source int32, _ *rand.Rand) int32 { return o.partners[source] }
	case o.matrix != nil:
		s.aim = o.matrix.aimer()
	case o.local != nil:
		s.aim, err = o.local.aimer(g)
	}
	return s, err
}

// Rate returns the share of the offered load at which an endpoint sends. It is 1 except under a matrix.
func (s *Sampler) Rate(source int32) float64 {
	if s.matrix == nil {
		return 1
	}
	first, end := s.matrix.from(source)
	rate := 0.0
	for _, entry := range s.matrix.entries[first:end] {
		rate += entry.amount
	}
	return rate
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
}

// Traffic is a pattern on one network: a share of uniform traffic, and the demand of the rest.
type Traffic struct {
	Totals
	Even float64
	// Aimed is nil if all traffic is uniform.
	Aimed *Demand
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
	if aimed != nil {
		aimed.Name, aimed.Shuffled = p.name+p.digest, o.shuffled
	}
	return Traffic{Totals: sum, Even: o.even, Aimed: aimed}, nil
}

// split returns the offer's totals, and the demand of all but its even share. The demand is nil if there is none.
func (o *offer) split(b work.Budget, g *graph.Graph) (Totals, *Demand, error) {
	n := float64(g.Endpoints())
	switch {
	case o.even == 1:
		return Totals{Offered: n, Apart: n - 1, Busiest: 1}, nil, nil
	case o.local != nil:
		return o.local.split(b, g)
	case o.matrix != nil:
		sum, d := gather(g, o.matrix.each)
		return sum, d, nil
	}
	sum, d := gather(g, func(send func(source, destination int32, amount float64)) {
		for e, partner := range o.partners {
			send(int32(e), partner, 1)
		}
	})
	aimed := 1 - o.even
	d.Scale = aimed
	return Totals{
		Offered: n,
		Apart:   float64(aimed*sum.Apart) + float64(o.even*(n-1)),
		Busiest: float64(aimed*sum.Busiest) + o.even,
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
	sum.Busiest = max(1, slices.Max(received))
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

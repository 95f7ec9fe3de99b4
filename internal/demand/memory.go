package demand

import (
	"math/rand/v2"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// memory is traffic to and from memory controllers, on one network. Every endpoint, a controller too,
// spreads share over the controllers, and sends the remainder as rest says.
type memory struct {
	controllers []int32
	share       float64
	// answers says that a controller also sends each endpoint as much as it gets from it.
	answers bool
	rest    *offer
}

// perPair is what one endpoint sends to one controller, and back what it gets from it.
func (m *memory) perPair() (to, back float64) {
	to = m.share / float64(len(m.controllers))
	if m.answers {
		return to, to
	}
	return to, 0
}

// marks is 1 for each endpoint that is a controller.
func (m *memory) marks(g *graph.Graph) []float64 {
	marks := make([]float64, g.Endpoints())
	for _, controller := range m.controllers {
		marks[controller] = 1
	}
	return marks
}

func (m *memory) split(b work.Budget, g *graph.Graph) (Totals, *Demand, error) {
	rest, aimed, err := m.rest.split(b, g)
	if err != nil {
		return Totals{}, nil, err
	}
	n, others := float64(g.Endpoints()), 1-m.share
	to, back := m.perPair()
	perEndpoint := (to + back) * float64(len(m.controllers))
	sum := Totals{
		Offered: float64(perEndpoint*n) + float64(others*rest.Offered),
		Apart:   float64(perEndpoint*(n-1)) + float64(others*rest.Apart),
		Sent:    make([]float64, g.Endpoints()), Received: make([]float64, g.Endpoints()),
	}
	for e, mark := range m.marks(g) {
		sum.Sent[e] = m.share + float64(mark*back*n) + float64(others*rest.SentBy(e))
		sum.Received[e] = perEndpoint - m.share + float64(mark*to*n) + float64(others*rest.ReceivedBy(e))
	}
	sum.Busiest = max(slices.Max(sum.Sent), slices.Max(sum.Received))

	d := m.requests(g, to)
	if m.answers {
		d = weightedSum(g, 1, d, 1, m.replies(g, back))
	}
	if aimed != nil {
		d = weightedSum(g, 1, d, others, aimed)
	}
	return sum, d, nil
}

// on counts the controllers on each router, given each endpoint's.
func (m *memory) on(g *graph.Graph, routerOf []int32) []float64 {
	counts := make([]float64, g.Routers())
	for _, controller := range m.controllers {
		counts[routerOf[controller]]++
	}
	return counts
}

func (m *memory) requests(g *graph.Graph, perPair float64) *Demand {
	d := Product(Weights(g.Senders), m.on(g, g.ReceiveAt), perPair)
	d.Own = m.on(g, g.SendAt)
	d.ByEndpoint = func() *Demand { return Product(d.From, m.marks(g), perPair) }
	return d
}

func (m *memory) replies(g *graph.Graph, perPair float64) *Demand {
	d := Product(m.on(g, g.SendAt), Weights(g.Receivers), perPair)
	d.Own = d.From
	return d
}

func (m *memory) sampler(g *graph.Graph) (*Sampler, error) {
	rest, err := m.rest.sampler(g)
	if err != nil {
		return nil, err
	}
	_, back := m.perPair()
	marks, n := m.marks(g), int32(g.Endpoints())
	answered := func(source int32) float64 { return float64(marks[source] * back * float64(n)) }
	rate := func(source int32) float64 { return m.share + answered(source) + float64((1-m.share)*rest.Rate(source)) }
	aim := func(source int32, random *rand.Rand) int32 {
		switch drawn := random.Float64() * rate(source); {
		case drawn < m.share:
			return m.controllers[random.IntN(len(m.controllers))]
		case drawn < m.share+answered(source):
			return random.Int32N(n)
		}
		return rest.Destination(source, random)
	}
	return &Sampler{endpoints: n, rate: rate, aim: aim}, nil
}

func (m *memory) eachFlow(b work.Budget, g *graph.Graph, visit func(source, destination int32, amount float64)) error {
	n := int32(g.Endpoints())
	rest := make([]float64, n*n)
	if err := m.rest.eachFlow(b, g, func(source, destination int32, amount float64) { rest[source*n+destination] = amount }); err != nil {
		return err
	}
	to, back := m.perPair()
	marks := m.marks(g)
	for source := range n {
		for destination := range n {
			amount := float64(to*marks[destination]) + float64(back*marks[source]) + float64((1-m.share)*rest[source*n+destination])
			if amount > 0 {
				visit(source, destination, amount)
			}
		}
	}
	return nil
}

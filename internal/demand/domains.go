// Domains. A domain is a run of consecutive endpoints that an ideal switch joins, outside the network.
// A flow between two of them takes that switch alone. Under rail networks, any other flow takes it
// too, to the gateway on its destination's rail.

package demand

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// InDomains returns the pattern among endpoints of which so many consecutive ones form a domain.
func (p Pattern) InDomains(size int) Pattern {
	p.domain = size
	return p
}

// DomainOn returns the endpoints in a domain: 1 if there are none, and never fewer than there are rail networks.
func (p Pattern) DomainOn(g *graph.Graph) int { return max(g.DomainIn(p.domain), g.RailCount()) }

// Domains is what domains do to a Traffic. Its Offered, Sent, Received and Busiest then cover
// only what enters the network, and its Aimed may leave out what does not.
type Domains struct {
	// Inside is the part of the Traffic's Even and Aimed that stays in a domain, and must be taken off their loads.
	// It is nil if there is none. Crosses says that some of it is between two routers.
	Inside  *Demand
	Crosses bool
	// ByRail takes the place of Aimed where the rail networks differ. They get equal shares of all else.
	ByRail []*Demand
	// Load is the most that one endpoint sends to its domain's switch, or receives from it.
	Load float64
	// Up and Down are those flows, by endpoint.
	Up, Down []float64
}

type flows = func(visit func(source, destination int32, amount float64))

// inDomains takes the pattern's traffic as it would be without them.
func (o *offer) inDomains(b work.Budget, g *graph.Graph, size int, t Traffic) (Traffic, error) {
	const operationsPerPair = 40
	pairs := float64(g.Endpoints()) * float64(min(size, g.Endpoints()))
	if o.matrix == nil && !o.isPairing() && !b.Allows(operationsPerPair*pairs) {
		return t, work.DeclineEffort("domains of %d hold %.2g pairs of endpoints, too many for this effort", size, pairs)
	}
	if o.memory != nil && g.RailCount() > 1 {
		return t, work.Decline("memory traffic is not worked out for rail networks")
	}
	domains, links := &Domains{}, newEndpointLinks(g, t.Totals)
	if spread := o.spreadInside(g, size); spread != nil {
		spread(func(source, destination int32, amount float64) {
			links.keep(source, destination, amount)
			domains.Crosses = domains.Crosses || g.SendAt[source] != g.ReceiveAt[destination]
		})
		_, domains.Inside = gather(g, spread)
	}
	if listed := o.listed(); listed != nil {
		listed(func(source, destination int32, amount float64) {
			if g.DomainOf(source, size) == g.DomainOf(destination, size) {
				links.keep(source, destination, amount)
			} else {
				links.forward(source, destination, amount)
			}
		})
		domains.ByRail, t.Aimed = byRail(g, size, listed), nil
		if g.RailCount() == 1 {
			t.Aimed, domains.ByRail = domains.ByRail[0], nil
		}
	}
	links.forwardRest()
	t.Sent, t.Received, t.Offered = links.sent, links.received, Total(links.sent)
	t.Busiest = max(slices.Max(links.sent), slices.Max(links.received))
	domains.Load = max(slices.Max(links.up), slices.Max(links.down))
	domains.Up, domains.Down = links.up, links.down
	t.Domains = domains
	return t, nil
}

// listed returns the flows that the offer names one by one, or nil.
func (o *offer) listed() flows {
	var each flows
	switch {
	case o.matrix != nil:
		each = o.matrix.each
	case o.partners == nil || o.even == 1:
		return nil
	default:
		each = func(visit func(source, destination int32, amount float64)) {
			for source, partner := range o.partners {
				visit(int32(source), partner, 1-o.even)
			}
		}
	}
	if o.reversed {
		return swapped(each)
	}
	return each
}

// byRail sums the flows that leave their domains, for each rail network.
func byRail(g *graph.Graph, size int, listed flows) []*Demand {
	demands := make([]*Demand, g.RailCount())
	for rail := range demands {
		_, demands[rail] = gather(g, func(visit func(source, destination int32, amount float64)) {
			listed(func(source, destination int32, amount float64) {
				if int(destination)%len(demands) == rail && g.DomainOf(source, size) != g.DomainOf(destination, size) {
					visit(source, destination, amount)
				}
			})
		})
	}
	return demands
}

// spreadInside returns the flows within domains that are not listed, or nil if the offer has none.
func (o *offer) spreadInside(g *graph.Graph, size int) flows {
	if o.even == 0 && o.local == nil && o.memory == nil {
		return nil
	}
	// A router's endpoints come together, so that their flows merge.
	sources := make([]int32, g.Endpoints())
	for e := range sources {
		sources[e] = int32(e)
	}
	slices.SortStableFunc(sources, func(a, b int32) int { return cmp.Compare(g.SendAt[a], g.SendAt[b]) })
	return func(visit func(source, destination int32, amount float64)) {
		between := o.spreadBetween(g)
		for _, source := range sources {
			first, end := domainAround(g, source, size)
			for destination := first; destination < end; destination++ {
				if amount := between(source, destination); amount > 0 {
					visit(source, destination, amount)
				}
			}
		}
	}
}

// domainAround returns the endpoints of one's domain, first up to end.
func domainAround(g *graph.Graph, endpoint int32, size int) (first, end int32) {
	domain := g.DomainOf(endpoint, size)
	for first = endpoint; first > 0 && g.DomainOf(first-1, size) == domain; {
		first--
	}
	for end = endpoint + 1; int(end) < g.Endpoints() && g.DomainOf(end, size) == domain; {
		end++
	}
	return first, end
}

// spreadBetween gives what one endpoint sends to another, apart from the listed flows. It is for one goroutine.
func (o *offer) spreadBetween(g *graph.Graph) func(source, destination int32) float64 {
	if m := o.memory; m != nil {
		to, back := m.perPair()
		marks, spread := m.marks(g), m.rest.spreadBetween(g)
		return func(source, destination int32) float64 {
			rest := spread(source, destination)
			if m.rest.partners != nil && m.rest.partners[source] == destination {
				rest += 1 - m.rest.even
			}
			return float64(to*marks[destination]) + float64(back*marks[source]) + float64((1-m.share)*rest)
		}
	}
	even := o.even / float64(g.Endpoints())
	if o.local == nil {
		return func(int32, int32) float64 { return even }
	}
	around, perReceiver, from := graph.NewBall(g), make([]float64, g.Routers()), int32(-1)
	return func(source, destination int32) float64 {
		if from != g.SendAt[source] {
			from = g.SendAt[source]
			o.local.sharesFrom(g, around, from, perReceiver)
		}
		return even + perReceiver[g.ReceiveAt[destination]]
	}
}

// outsideDomains returns a sampler that draws only the packets which enter the network.
func (s *Sampler) outsideDomains(g *graph.Graph, size int, t Traffic) (*Sampler, error) {
	if t.Offered == 0 {
		return nil, work.Decline("all of the traffic stays inside its domains")
	}
	aim := func(source int32, random *rand.Rand) int32 {
		for {
			if destination := s.Destination(source, random); g.DomainOf(destination, size) != g.DomainOf(source, size) {
				return destination
			}
		}
	}
	return &Sampler{endpoints: s.endpoints, rate: func(source int32) float64 { return t.Sent[source] }, aim: aim, toMemory: s.toMemory}, nil
}

// demandName tells the pattern's demand from any other on the network.
func (p Pattern) demandName(g *graph.Graph) string {
	if p.DomainOn(g) == 1 {
		return p.name + p.digest
	}
	return fmt.Sprint(p.name, p.digest, " in domains of ", p.DomainOn(g))
}

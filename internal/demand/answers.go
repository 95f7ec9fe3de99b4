// Answers. Under a protocol a pattern is that of the requests, and each kind of answer has a pattern that follows from it.
// In a chain of two, every flow goes back the way it came. In a longer one, the messages in between go to any endpoint
// alike, so only what each endpoint sends and receives in all bears on the later kinds.
//
// Memory traffic differs in a longer chain, since a controller has the data and must send the last kind. There the pattern
// says where the last kind but one goes, and the earlier ones go to any endpoint alike, as to a cache line's directory.

package demand

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// aimedKind returns the kind of message that goes where the pattern says, in a chain of so many.
func aimedKind(toMemory bool, kinds int) int {
	if toMemory {
		return max(0, kinds-2)
	}
	return 0
}

// Addressee draws the destination of one kind of message, in a transaction of so many that requester began.
func (s *Sampler) Addressee(kind, kinds int, requester int32, random *rand.Rand) int32 {
	switch kind {
	case aimedKind(s.toMemory, kinds):
		return s.Destination(requester, random)
	case kinds - 1:
		return requester
	}
	return random.Int32N(s.endpoints)
}

// Message returns the pattern of one kind in a chain of so many, with an amount of 1 for each 1 of
// the requests. It is for On alone: packets get their destinations from Addressee.
func (p Pattern) Message(kind, kinds int) Pattern {
	aimed := aimedKind(p.IsMemory(), kinds)
	if kind == 0 && aimed == 0 {
		return p
	}
	lay := func(b work.Budget, g *graph.Graph) (*offer, error) {
		requests, err := p.offerOn(b, g)
		if err != nil || requests.even == 1 {
			return requests, err
		}
		answers := new(*requests)
		answers.reversed = true
		if goesBack := kind == kinds-1 && kind == aimed+1; !goesBack {
			if answers, err = requests.onward(b, g, kind, aimed, kinds); err != nil {
				return nil, err
			}
		}
		if p.DomainOn(g) > 1 && (answers.local != nil || answers.memory != nil || answers.spread != nil) {
			return nil, work.Decline("the answers to %s traffic are not worked out for domains", p.name)
		}
		return answers, nil
	}
	return Pattern{name: fmt.Sprintf("%s, message %d of %d", p.name, kind+1, kinds), digest: p.digest, domain: p.domain, lay: lay}
}

// splitBack is split for the offer's flows, each from its destination to its source.
func (o *offer) splitBack(b work.Budget, g *graph.Graph) (Totals, *Demand, error) {
	requests := *o
	requests.reversed = false
	sum, forward, err := requests.split(b, g)
	if err != nil || forward == nil {
		return sum, nil, err
	}
	sum.Sent, sum.Received = sum.Received, sum.Sent
	switch {
	case o.local != nil:
		return sum, o.local.back(g, forward), nil
	case o.memory != nil:
		d, err := o.memory.back(b, g)
		return sum, d, err
	}
	_, d := gather(g, o.listed())
	return sum, d, nil
}

// swapped turns each of some flows round.
func swapped(each flows) flows {
	return func(visit func(source, destination int32, amount float64)) {
		each(func(source, destination int32, amount float64) { visit(destination, source, amount) })
	}
}

// back turns the locality's demand round. Each reader searches from the router that gets the answers.
func (l *locality) back(g *graph.Graph, forward *Demand) *Demand {
	d := &Demand{Scale: forward.Scale, Destinations: Occupied(g.Senders), Pairs: forward.Pairs, Invariant: forward.Invariant, Own: forward.Own}
	d.Reader = func() func(int32) []Flow {
		around := graph.NewBall(g)
		var flows []Flow
		answer := func(requests float64, routers []int32) {
			each := requests / float64(receiversOn(g, routers))
			for _, from := range routers {
				if g.Receivers[from] > 0 {
					flows = append(flows, Flow{from, each * float64(g.Receivers[from])})
				}
			}
		}
		return func(to int32) []Flow {
			flows = flows[:0]
			senders := float64(g.Senders[to])
			answer(l.share*senders, nearest(g, around, to))
			if l.radius > 0 {
				answer((1-l.share)*senders, around.Within(to, l.radius))
			}
			return flows
		}
	}
	return d
}

// back returns the demand of the answers to requests for memory.
func (m *memory) back(b work.Budget, g *graph.Graph) (*Demand, error) {
	to, _ := m.perPair()
	rest := *m.rest
	rest.reversed = true
	_, aimed, err := rest.splitBack(b, g)
	if aimed == nil {
		return m.replies(g, to), err
	}
	return weightedSum(g, 1, m.replies(g, to), 1-m.share, aimed), err
}

// spread has each endpoint send its weight to all alike or, if inward, receive its weight from all alike.
type spread struct {
	weights []float64
	inward  bool
}

// onward returns the offer of a kind that goes to any endpoint alike, or comes from any.
func (o *offer) onward(b work.Budget, g *graph.Graph, kind, aimed, kinds int) (*offer, error) {
	requests, _, err := o.split(b, g)
	if err != nil {
		return nil, err
	}
	s := &spread{weights: make([]float64, g.Endpoints()), inward: kind == aimed || kind == kinds-1}
	for e := range s.weights {
		switch kind {
		case aimed, aimed + 1:
			s.weights[e] = requests.ReceivedBy(e)
		case 0, kinds - 1:
			s.weights[e] = requests.SentBy(e)
		default:
			s.weights[e] = requests.Offered / float64(g.Endpoints())
		}
	}
	if slices.Min(s.weights) == 1 && slices.Max(s.weights) == 1 {
		return &offer{even: 1}, nil
	}
	return &offer{spread: s}, nil
}

func (s *spread) split(g *graph.Graph) (Totals, *Demand) {
	n, offered := float64(g.Endpoints()), Total(s.weights)
	byRouter := func(routerOf []int32) []float64 {
		sums := make([]float64, g.Routers())
		for e, weight := range s.weights {
			sums[routerOf[e]] += weight
		}
		return sums
	}
	sum := Totals{
		Offered: offered, Apart: offered - offered/n, Busiest: slices.Max(s.weights),
		Sent: s.weights, Received: slices.Repeat([]float64{offered / n}, g.Endpoints()),
	}
	sent := byRouter(g.SendAt)
	d := Product(sent, Weights(g.Receivers), 1/n)
	if s.inward {
		sum.Sent, sum.Received = sum.Received, sum.Sent
		d = Product(Weights(g.Senders), byRouter(g.ReceiveAt), 1/n)
		d.ByEndpoint = func() *Demand { return Product(Weights(g.Senders), s.weights, 1/n) }
	}
	d.Own = sent
	return sum, d
}

// Blend adds up the traffic of several kinds, each times its share. None may have domains.
func Blend(g *graph.Graph, kinds []Traffic, share func(kind int) float64) (sum Traffic) {
	if len(kinds) == 1 {
		return kinds[0]
	}
	nothing := List(g.Routers(), func(func(int32, int32, float64)) {})
	nothing.Invariant = true
	for kind, t := range kinds {
		sum.Offered += float64(share(kind) * t.Offered)
		sum.Even += float64(share(kind) * t.Even)
		if t.Aimed != nil {
			sum.Aimed = weightedSum(g, 1, cmp.Or(sum.Aimed, nothing), share(kind), t.Aimed)
		}
	}
	return sum
}

// Entering returns all that enters the network as one demand, summed over the rail networks.
func (t Traffic) Entering(g *graph.Graph) *Demand {
	switch t = Blend(g, t.OnRails(g), func(int) float64 { return 1 }); {
	case t.Aimed == nil:
		return AllToAll(g)
	case t.Even == 0:
		return t.Aimed
	}
	return weightedSum(g, t.Even, AllToAll(g), 1, t.Aimed)
}

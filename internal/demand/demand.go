package demand

import (
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// Flow is what one router sends to a destination.
type Flow struct {
	Source int32
	Amount float64
}

// Demand is traffic between routers, read by destination. Engines route the
// amounts as they are, which are mostly whole numbers and so add up exactly, and
// the loads are multiplied by Scale at the end.
type Demand struct {
	// Name tells a pattern's own demand from any other on the same network and seed. The others have none.
	Name  string
	Scale float64
	// Reader returns a function for one goroutine. That lists the flows to a
	// destination, valid until its next call. A source may come twice, and may be the destination.
	Reader func() func(destination int32) []Flow
	// Destinations are those that have flows, ascending, and Pairs is about how many flows there are in all.
	Destinations []int32
	Pairs        float64
	// From and To are set where every router s sends From[s]*To[d] to every d.
	From, To []float64
	// Invariant says that every symmetry of the network keeps the demand, and Uniform that it is AllToAll.
	Invariant, Uniform bool
	// Shuffled says that each endpoint sends 1 to a random partner.
	Shuffled bool
	// Own is the part of each router's flow that endpoints address to themselves, or nil if there is none.
	Own []float64
	// ByEndpoint, if set, returns the same amounts with endpoints for destinations.
	// Otherwise a router's endpoints get equal shares of what it does.
	ByEndpoint func() *Demand
}

// Product has every router s send from[s]*to[d] to every d.
func Product(from, to []float64, scale float64) *Demand {
	d := &Demand{Scale: scale, From: from, To: to, Destinations: Occupied(to)}
	sources := Occupied(from)
	if len(sources) == 0 {
		d.Destinations = nil
	}
	d.Pairs = float64(len(sources)) * float64(len(d.Destinations))
	d.Reader = func() func(int32) []Flow {
		flows := make([]Flow, len(sources))
		return func(destination int32) []Flow {
			for i, source := range sources {
				flows[i] = Flow{source, from[source] * to[destination]}
			}
			return flows
		}
	}
	return d
}

// AllToAll is the demand of uniform traffic.
func AllToAll(g *graph.Graph) *Demand {
	d := Product(Weights(g.Senders), Weights(g.Receivers), 1/float64(g.Endpoints()))
	d.Name, d.Invariant, d.Uniform = "uniform", true, true
	return d
}

// Weights turns counts of endpoints into amounts.
func Weights(counts []int32) []float64 {
	weights := make([]float64, len(counts))
	for r, count := range counts {
		weights[r] = float64(count)
	}
	return weights
}

// Each visits all flows in a fixed order.
func (d *Demand) Each(b work.Budget, visit func(source, destination int32, amount float64)) error {
	read, unchecked := d.Reader(), 0
	for _, destination := range d.Destinations {
		flows := read(destination)
		for _, f := range flows {
			visit(f.Source, destination, f.Amount)
		}
		if unchecked += len(flows); unchecked > 1<<16 {
			unchecked = 0
			if b.Context.Err() != nil {
				break
			}
		}
	}
	return b.Context.Err()
}

// List stores flows by destination. It runs each twice, to count and to
// fill, and merges a pair's flows where they come one after the other.
func List(destinations int, each func(send func(from, to int32, amount float64))) *Demand {
	// Row r is counted at r+2 and filled through r+1, which leaves each offset in place.
	offsets := make([]int32, destinations+2)
	latest := make([]int32, destinations)
	each(func(from, to int32, _ float64) {
		if latest[to] != from+1 {
			latest[to] = from + 1
			offsets[to+2]++
		}
	})
	d := &Demand{Scale: 1}
	for r := range int32(destinations) {
		if offsets[r+2] > 0 {
			d.Destinations = append(d.Destinations, r)
		}
		offsets[r+2] += offsets[r+1]
	}
	flows := make([]Flow, offsets[destinations+1])
	clear(latest)
	each(func(from, to int32, amount float64) {
		if latest[to] != from+1 {
			latest[to] = from + 1
			flows[offsets[to+1]].Source = from
			offsets[to+1]++
		}
		flows[offsets[to+1]-1].Amount += amount
	})
	d.Pairs = float64(len(flows))
	d.Reader = func() func(int32) []Flow {
		return func(to int32) []Flow { return flows[offsets[to]:offsets[to+1]:offsets[to+1]] }
	}
	return d
}

// Occupied returns the routers whose count or weight is not 0.
func Occupied[T int32 | float64](counts []T) []int32 {
	var routers []int32
	for r, count := range counts {
		if count != 0 {
			routers = append(routers, int32(r))
		}
	}
	return routers
}

// Total adds by halves, which keeps the rounding error of millions of terms small.
func Total(terms []float64) (sum float64) {
	if len(terms) > 128 {
		return Total(terms[:len(terms)/2]) + Total(terms[len(terms)/2:])
	}
	for _, term := range terms {
		sum += term
	}
	return sum
}

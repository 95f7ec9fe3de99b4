package traffic

import (
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// flow is what one router sends to a destination.
type flow struct {
	source int32
	amount float64
}

// demand is traffic between routers, read by destination. Engines route the
// amounts as they are, which are mostly whole numbers and so add up exactly, and
// the loads are multiplied by scale at the end.
type demand struct {
	// name tells a pattern's own demand from any other on the same network and seed. The others have none.
	name  string
	scale float64
	// reader returns a function for one goroutine. That lists the flows to a
	// destination, valid until its next call. A source may come twice, and may be the destination.
	reader func() func(destination int32) []flow
	// destinations are those that have flows, ascending, and pairs is about how many flows there are in all.
	destinations []int32
	pairs        float64
	// from and to are set where every router s sends from[s]*to[d] to every d.
	from, to []float64
	// invariant says that every symmetry of the network keeps the demand, and uniform that it is uniformDemand.
	invariant, uniform bool
	// shuffled says that each endpoint sends 1 to a random partner.
	shuffled bool
	// own is the part of each router's flow that endpoints address to themselves, or nil if there is none.
	own []float64
}

// productDemand has every router s send from[s]*to[d] to every d.
func productDemand(from, to []float64, scale float64) *demand {
	d := &demand{scale: scale, from: from, to: to, destinations: occupied(to)}
	sources := occupied(from)
	if len(sources) == 0 {
		d.destinations = nil
	}
	d.pairs = float64(len(sources)) * float64(len(d.destinations))
	d.reader = func() func(int32) []flow {
		flows := make([]flow, len(sources))
		return func(destination int32) []flow {
			for i, source := range sources {
				flows[i] = flow{source, from[source] * to[destination]}
			}
			return flows
		}
	}
	return d
}

func uniformDemand(g *graph.Graph) *demand {
	d := productDemand(weights(g.Senders), weights(g.Receivers), 1/float64(g.Endpoints()))
	d.name, d.invariant, d.uniform = "uniform", true, true
	return d
}

func weights(counts []int32) []float64 {
	weights := make([]float64, len(counts))
	for r, count := range counts {
		weights[r] = float64(count)
	}
	return weights
}

// each visits all flows in a fixed order.
func (d *demand) each(b work.Budget, visit func(source, destination int32, amount float64)) error {
	read, unchecked := d.reader(), 0
	for _, destination := range d.destinations {
		flows := read(destination)
		for _, f := range flows {
			visit(f.source, destination, f.amount)
		}
		if unchecked += len(flows); unchecked > 1<<16 {
			if unchecked = 0; b.Context.Err() != nil {
				break
			}
		}
	}
	return b.Context.Err()
}

// listDemand stores flows by destination. It runs each twice, to count and to
// fill, and merges a pair's flows where they come one after the other.
func listDemand(g *graph.Graph, each func(send func(from, to int32, amount float64))) *demand {
	// Row r is counted at r+2 and filled through r+1, which leaves each offset in place.
	offsets := make([]int32, g.Routers()+2)
	latest := make([]int32, g.Routers())
	each(func(from, to int32, _ float64) {
		if latest[to] != from+1 {
			latest[to] = from + 1
			offsets[to+2]++
		}
	})
	d := &demand{scale: 1}
	for r := range int32(g.Routers()) {
		if offsets[r+2] > 0 {
			d.destinations = append(d.destinations, r)
		}
		offsets[r+2] += offsets[r+1]
	}
	flows := make([]flow, offsets[g.Routers()+1])
	clear(latest)
	each(func(from, to int32, amount float64) {
		if latest[to] != from+1 {
			latest[to] = from + 1
			flows[offsets[to+1]].source = from
			offsets[to+1]++
		}
		flows[offsets[to+1]-1].amount += amount
	})
	d.pairs = float64(len(flows))
	d.reader = func() func(int32) []flow {
		return func(to int32) []flow { return flows[offsets[to]:offsets[to+1]:offsets[to+1]] }
	}
	return d
}

// occupied returns the routers whose count or weight is not 0.
func occupied[T int32 | float64](counts []T) []int32 {
	var routers []int32
	for r, count := range counts {
		if count != 0 {
			routers = append(routers, int32(r))
		}
	}
	return routers
}

// spaced picks up to n items, evenly spread.
func spaced[T any](items []T, n int) []T {
	picked := make([]T, min(n, len(items)))
	for i := range picked {
		picked[i] = items[(2*i+1)*len(items)/(2*len(picked))]
	}
	return picked
}

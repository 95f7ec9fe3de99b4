package demand

import (
	"slices"

	"toposweep/internal/graph"
)

// weightedSum returns x times one demand plus y times another.
func weightedSum(g *graph.Graph, x float64, a *Demand, y float64, b *Demand) *Demand {
	d := added(x, a, y, b)
	if a.Own != nil || b.Own != nil {
		d.Own = make([]float64, g.Routers())
		for r, own := range a.Own {
			d.Own[r] = x * a.Scale * own
		}
		for r, own := range b.Own {
			d.Own[r] += float64(y * b.Scale * own)
		}
	}
	if a.ByEndpoint != nil || b.ByEndpoint != nil {
		d.ByEndpoint = func() *Demand { return added(x, a.toEndpoints(g), y, b.toEndpoints(g)) }
	}
	return d
}

func added(x float64, a *Demand, y float64, b *Demand) *Demand {
	destinations := slices.Concat(a.Destinations, b.Destinations)
	slices.Sort(destinations)
	d := &Demand{Scale: 1, Destinations: slices.Compact(destinations), Pairs: a.Pairs + b.Pairs, Invariant: a.Invariant && b.Invariant}
	d.Reader = func() func(int32) []Flow {
		readA, readB := a.sparseReader(), b.sparseReader()
		var flows []Flow
		return func(destination int32) []Flow {
			flows = appendScaled(flows[:0], readA(destination), x*a.Scale)
			flows = appendScaled(flows, readB(destination), y*b.Scale)
			return flows
		}
	}
	return d
}

// sparseReader is a Reader that may be asked for any destination.
func (d *Demand) sparseReader() func(int32) []Flow {
	read := d.Reader()
	return func(destination int32) []Flow {
		if _, hasFlows := slices.BinarySearch(d.Destinations, destination); !hasFlows {
			return nil
		}
		return read(destination)
	}
}

func appendScaled(flows, more []Flow, factor float64) []Flow {
	for _, f := range more {
		flows = append(flows, Flow{f.Source, f.Amount * factor})
	}
	return flows
}

// toEndpoints returns the demand with endpoints for destinations, at the same Scale.
func (d *Demand) toEndpoints(g *graph.Graph) *Demand {
	if d.ByEndpoint != nil {
		byEndpoint := *d.ByEndpoint()
		byEndpoint.Scale = d.Scale
		return &byEndpoint
	}
	shared := &Demand{Scale: d.Scale, Pairs: d.Pairs, Destinations: make([]int32, len(g.ReceiveAt))}
	for e := range shared.Destinations {
		shared.Destinations[e] = int32(e)
	}
	shared.Reader = func() func(int32) []Flow {
		read := d.sparseReader()
		var flows []Flow
		return func(endpoint int32) []Flow {
			router := g.ReceiveAt[endpoint]
			flows = appendScaled(flows[:0], read(router), 1/float64(g.Receivers[router]))
			return flows
		}
	}
	return shared
}

package demand

import "toposweep/internal/graph"

// OnRails returns traffic without domains that loads the channels as the Traffic loads those of each
// rail network. It has one entry where they are all alike.
func (t Traffic) OnRails(g *graph.Graph) []Traffic {
	domains, share := t.Domains, 1/float64(g.RailCount())
	if domains == nil || !domains.Crosses && g.RailCount() == 1 {
		return []Traffic{t}
	}
	if !domains.Crosses && t.Aimed == nil && domains.ByRail == nil {
		all := AllToAll(g)
		all.Name, all.Uniform, all.Scale = "", false, all.Scale*share // it stays Invariant
		return []Traffic{{Totals: t.Totals, Aimed: all}}
	}
	common := []term{{t.Even * share, AllToAll(g)}, {share, t.Aimed}, {-share, domains.Inside}}
	if domains.ByRail == nil {
		return []Traffic{{Totals: t.Totals, Aimed: summed(g, common)}}
	}
	var rails []Traffic
	for _, own := range domains.ByRail {
		rails = append(rails, Traffic{Totals: t.Totals, Aimed: summed(g, append([]term{{1, own}}, common...))})
	}
	return rails
}

// term is a multiple of a demand, which may be nil.
type term struct {
	factor float64
	*Demand
}

// summed has one flow for each pair of routers. The terms that are taken off come last.
func summed(g *graph.Graph, terms []term) *Demand {
	d := &Demand{Scale: 1, Destinations: Occupied(g.Receivers)}
	for _, t := range terms {
		if t.Demand != nil && t.factor > 0 {
			d.Pairs += t.Pairs
		}
	}
	d.Reader = func() func(int32) []Flow {
		readers := make([]func(int32) []Flow, len(terms))
		for i, t := range terms {
			if t.Demand != nil && t.factor != 0 {
				readers[i] = t.sparseReader()
			}
		}
		amounts := make([]float64, g.Routers())
		var flows []Flow
		return func(destination int32) []Flow {
			for i, read := range readers {
				if read != nil {
					addFlows(amounts, read(destination), terms[i].factor*terms[i].Scale)
				}
			}
			flows = flows[:0]
			for source, amount := range amounts {
				if amount > 0 {
					flows = append(flows, Flow{int32(source), amount})
				}
			}
			clear(amounts)
			return flows
		}
	}
	return d
}

func addFlows(amounts []float64, flows []Flow, factor float64) {
	for _, f := range flows {
		if factor > 0 {
			amounts[f.Source] += float64(factor * f.Amount)
		} else {
			amounts[f.Source] = Less(amounts[f.Source], -factor*f.Amount)
		}
	}
}

package traffic

import (
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// Term is a multiple of a demand. A negative one takes flows out that another term has put in.
type Term struct {
	Factor float64
	Demand *demand.Demand
}

// Carry returns the flow that a sum of demands puts on each channel, in the demands' own unit, and whether
// that is exact. The flows may be shared, so callers must not change them. It declines as Measure does.
func Carry(b work.Budget, g *graph.Graph, r routing.Routing, terms ...Term) (flows []float64, exact bool, err error) {
	j := job{b: b, g: g, terms: slices.Clone(terms)}
	for i, term := range terms {
		if d := term.Demand; d.From != nil && !r.Traits().ByEndpoint {
			product, factor := j.product(d.From, d.To)
			j.terms[i] = Term{term.Factor * d.Scale * factor, product}
		}
	}
	detour, err := legsOf(r)
	if err != nil {
		return nil, false, err
	}
	var c carried
	if detour != nil {
		c, err = j.detoured(detour)
	} else {
		c, err = j.blend(j.directly(r))
	}
	return c.channel, c.doubt.sampling == 0, err
}

// blendTerms is blend for a sum of demands.
func (j job) blendTerms(carry func(*demand.Demand) (carried, error)) (carried, error) {
	if len(j.terms) == 1 && j.terms[0].Factor == 1 {
		return carry(j.terms[0].Demand)
	}
	sum := carried{channel: make([]float64, j.g.Channels())}
	for _, term := range j.terms {
		part, err := carry(term.Demand)
		if err != nil {
			return carried{}, err
		}
		sum = combine(1, sum, term.Factor, part)
	}
	clipped := scaled(sum.channel, 1, sum.methods...)
	clipped.doubt = sum.doubt
	return clipped, nil
}

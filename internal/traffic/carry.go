package traffic

import (
	"cmp"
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

// Carrier loads one network, under one budget, with one demand after another. It keeps the loads of the latest
// products, since demands in which the same routers send and receive have the same detours. It is for one goroutine.
type Carrier struct{ latest []productLoad }

// KeptLoads is the number of loads that a Carrier keeps.
const KeptLoads = 4

type productLoad struct {
	paths    pathsKey
	from, to []float64
	load     carried
}

// carry is that of the package, and is all that a nil Carrier does.
func (c *Carrier) carry(b work.Budget, g *graph.Graph, r routing.Routing, d *demand.Demand) (carried, error) {
	if c == nil || d.From == nil || d.Uniform || r.Traits().ByEndpoint {
		return carry(b, g, r, d)
	}
	paths := pathsKeyOf(r)
	for _, known := range c.latest {
		if known.paths == paths && slices.Equal(known.from, d.From) && slices.Equal(known.to, d.To) {
			return known.load, nil
		}
	}
	load, err := carry(b, g, r, d)
	if err == nil {
		c.latest = slices.Insert(c.latest[:min(len(c.latest), KeptLoads-1)], 0, productLoad{paths, d.From, d.To, load})
	}
	return load, err
}

// normalized returns weights whose highest is 1, and the factor that restores them.
func normalized(weights []float64) (shares []float64, factor float64) {
	factor = cmp.Or(Busiest(weights), 1)
	shares = make([]float64, len(weights))
	for r, weight := range weights {
		shares[r] = weight / factor
	}
	return shares, factor
}

// Carry returns the flow that a sum of demands puts on each channel, in the demands' own unit, and whether
// that is exact. The flows may be shared, so callers must not change them. It declines as Measure does.
func (c *Carrier) Carry(b work.Budget, g *graph.Graph, r routing.Routing, terms ...Term) (flows []float64, exact bool, err error) {
	j := job{b: b, g: g, terms: slices.Clone(terms), carrier: c}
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
	var load carried
	if detour != nil {
		load, err = j.detoured(detour)
	} else {
		load, err = j.blend(j.directly(r))
	}
	return load.channel, load.doubt.sampling == 0, err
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

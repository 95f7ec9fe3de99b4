package traffic

import (
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// Carry returns the flow that a demand puts on each channel, in the demand's own unit, and whether
// that is exact. The flows may be shared, so callers must not change them. It declines as Measure does.
func Carry(b work.Budget, g *graph.Graph, r routing.Routing, d *demand.Demand) (flows []float64, exact bool, err error) {
	j, factor := job{b: b, g: g, aimed: d}, 1.0
	if d.From != nil && !r.Traits().ByEndpoint {
		j.aimed, factor = j.product(d.From, d.To)
		factor *= d.Scale
	}
	detour, err := legsOf(r)
	if err != nil {
		return nil, false, err
	}
	var c carried
	if detour != nil {
		c, err = j.detoured(detour)
	} else {
		c, err = carry(b, g, r, j.aimed)
	}
	if err != nil {
		return nil, false, err
	}
	if factor != 1 {
		c = scaled(slices.Clone(c.channel), factor, c.methods...)
	}
	return c.channel, !slices.Contains(c.methods, sampled), nil
}

package traffic

import (
	"slices"
	"strings"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
)

// Sum adds up the loads of several kinds of message, each times its share of the flits.
// MeanHops counts every message once, whatever its length.
func Sum(g *graph.Graph, kinds []*Load, share func(kind int) float64) *Load {
	if !slices.ContainsFunc(kinds, func(load *Load) bool { return load != kinds[0] }) {
		return kinds[0]
	}
	byEndpoint := func() []float64 { return make([]float64, g.Endpoints()) }
	sum := &Load{Channel: make([]float64, len(kinds[0].Channel)), Totals: demand.Totals{Sent: byEndpoint(), Received: byEndpoint()}}
	up, down := byEndpoint(), byEndpoint()
	var methods []string
	var hops, apart float64
	for kind, load := range kinds {
		weight := share(kind)
		addTo(sum.Channel, weight, load.Channel)
		for e := range g.Endpoints() {
			sum.Totals.Sent[e] += float64(weight * load.Totals.SentBy(e))
			sum.Totals.Received[e] += float64(weight * load.Totals.ReceivedBy(e))
		}
		if load.domains != nil {
			addTo(up, weight, load.domains.Up)
			addTo(down, weight, load.domains.Down)
		}
		sum.Offered += float64(weight * load.Offered)
		hops += float64(load.MeanHops * load.Totals.Apart)
		apart += load.Totals.Apart
		sum.doubt = sum.doubt.plus(weight, load.doubt)
		methods = append(methods, strings.Split(load.Method, "+")...)
	}
	slices.Sort(methods)
	sum.Method = strings.Join(slices.Compact(methods), "+")
	sum.setDoubt(sum.doubt)
	if len(sum.Channel) > 0 {
		sum.Max = Busiest(OverRates(g, sum.Channel))
	}
	sum.Endpoint = max(slices.Max(sum.Totals.Sent), slices.Max(sum.Totals.Received))
	sum.Domain = max(slices.Max(up), slices.Max(down))
	if g.Medium {
		sum.Endpoint = sum.Offered
	}
	if g.EndpointClass != nil {
		sum.EndpointShare = fullestEndpoint(g, sum.Totals)
	}
	if apart > 0 {
		sum.MeanHops = hops / apart
	}
	return sum
}

func addTo(sums []float64, weight float64, terms []float64) {
	for i, term := range terms {
		sums[i] += float64(weight * term)
	}
}

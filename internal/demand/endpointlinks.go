package demand

import "toposweep/internal/graph"

// endpointLinks holds the flow on each endpoint's link to the network, and on that to its domain's switch.
type endpointLinks struct {
	g                        *graph.Graph
	sent, received, up, down []float64
	// unsent is what each endpoint has yet to keep or forward.
	unsent []float64
}

func newEndpointLinks(g *graph.Graph, sum Totals) *endpointLinks {
	each := func() []float64 { return make([]float64, g.Endpoints()) }
	l := &endpointLinks{g: g, sent: each(), received: each(), up: each(), down: each(), unsent: each()}
	for e := range l.sent {
		l.unsent[e], l.received[e] = sum.SentBy(e), sum.ReceivedBy(e)
	}
	return l
}

func (l *endpointLinks) cross(from, to int32, amount float64) {
	if from != to {
		l.up[from] += amount
		l.down[to] += amount
	}
}

func (l *endpointLinks) keep(source, destination int32, amount float64) {
	l.unsent[source] = Less(l.unsent[source], amount)
	l.received[destination] = Less(l.received[destination], amount)
	l.cross(source, destination, amount)
}

func (l *endpointLinks) forward(source, destination int32, amount float64) {
	gateway := l.g.Gateway(source, destination)
	l.unsent[source] = Less(l.unsent[source], amount)
	l.sent[gateway] += amount
	l.cross(source, gateway, amount)
}

// forwardRest sends equal shares to all rails, as a flow does that is spread over whole routers.
func (l *endpointLinks) forwardRest() {
	rails := int32(l.g.RailCount())
	for source, rest := range l.unsent {
		for rail := range rails {
			l.forward(int32(source), rail, rest/float64(rails))
		}
	}
}

// Less takes a part off a sum of flows. What only rounding would leave is 0.
func Less(sum, part float64) float64 {
	const rounding = 1e-10
	if left := sum - part; left > rounding*sum {
		return left
	}
	return 0
}

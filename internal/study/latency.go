package study

import (
	"toposweep/internal/demand"
	"toposweep/internal/routing"
	"toposweep/internal/timing"
)

// Latency is the mean over all messages, each alone in the network.
type Latency struct {
	Ns float64
	// MarginNs is half the 95% interval where Sampled says that the stalls for credits come from a sample of the routes.
	MarginNs float64
	Sampled  bool
}

// Latencies works out the latency of one pattern under one routing, with messages of given lengths, on any floor.
// It follows whole routes only where the stalls for credits depend on them.
type Latencies struct {
	*Study
	r        routing.Routing
	requests demand.Pattern
	routes   map[int]*routeList
	known    map[stalling]Latency
}

type stalling struct {
	wires       *timing.Wires
	bufferFlits int
}

// Latencies does no work yet.
func (s *Study) Latencies(r routing.Routing, requests demand.Pattern) *Latencies {
	return &Latencies{Study: s, r: r, requests: requests, routes: map[int]*routeList{}, known: map[stalling]Latency{}}
}

// Of returns the latency of the pattern's flows on their floor.
func (l *Latencies) Of(flows Flows, wires *timing.Wires, p Port) (Latency, error) {
	key := stalling{wires, p.BufferFlits}
	latency, known := l.known[key]
	if known {
		return latency, nil
	}
	kinds := float64(len(p.Messages))
	for kind, message := range p.Messages {
		stall := wires.Stall(message.Flits, p.BufferFlits)
		cycles, always := stall.Least()
		if !always {
			routes, err := l.routesOfKind(kind, len(p.Messages))
			if err != nil {
				return Latency{}, err
			}
			var margin float64
			cycles, margin = routes.mean(stall.Along)
			// The kinds' samples are not independent, so their margins add up.
			latency.MarginNs += margin * wires.Model.CycleNs / kinds
			latency.Sampled = latency.Sampled || routes.flows == nil
		}
		latency.Ns += (flows.kinds[kind].OfFlits(message.Flits).LatencyNs() + float64(cycles*wires.Model.CycleNs)) / kinds
	}
	l.known[key] = latency
	return latency, nil
}

func (l *Latencies) routesOfKind(kind, kinds int) (*routeList, error) {
	if l.requests.Name() == demand.Uniform.Name() {
		kind = 0
	}
	if l.routes[kind] != nil {
		return l.routes[kind], nil
	}
	attack, err := l.Attack(l.r, l.requests, kinds)
	if err != nil {
		return nil, err
	}
	l.requests = attack.Pattern
	offered, err := l.requests.Message(kind, kinds).On(l.Budget, l.Graph)
	if err != nil {
		return nil, err
	}
	routes, err := l.routesOf(l.r, offered)
	if err == nil {
		l.routes[kind] = routes
	}
	return routes, err
}

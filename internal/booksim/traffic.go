package booksim

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"toposweep/internal/demand"
	"toposweep/internal/work"
)

// permutations has BookSim's name for those of ours that it has.
var permutations = map[string]string{"transpose": "transpose", "bitcomp": "bitcomp", "shuffle": "shuffle", "reverse": "bitrev"}

// hasReplies says that packets are answered: under a protocol, or by memory controllers.
func (x *exporter) hasReplies() bool { return !x.Simulation.Protocol.IsNone() || x.memory != nil }

func (x *exporter) setTraffic(b work.Budget) error {
	pattern := x.Simulation.Pattern
	if pattern.DomainOn(x.Simulation.Graph) > 1 {
		x.warn("BookSim has no domains, so the traffic within them takes the network too")
	}
	requests, err := pattern.AsRequests().InDomains(0).On(b, x.Simulation.Graph)
	if err != nil {
		return err
	}
	weights := make([]float64, x.Simulation.Graph.Endpoints())
	for e := range weights {
		weights[e] = requests.ReceivedBy(e)
	}
	rate := x.Load * requests.Offered / float64(len(weights))
	if x.memory != nil && x.Simulation.Protocol.IsNone() {
		// BookSim answers every packet or none. Half of the other traffic, with its answers, makes up the whole of it.
		for e := range weights {
			weights[e] -= min(weights[e], (1-x.memory.Share)/2)
		}
		rate *= 1 + x.memory.Share
	}
	x.section("The traffic. Its rate is in flits per node and cycle, as a mean over all nodes")
	x.set("traffic", x.pattern(weights))
	x.setPackets()
	x.set("injection_rate_uses_flits", 1)
	x.set("injection_rate", rate*x.keptShare())
	return nil
}

// pattern returns the nearest of BookSim's patterns, given what each endpoint receives.
func (x *exporter) pattern(weights []float64) string {
	p := x.Simulation.Pattern
	kind, _, _ := strings.Cut(p.Name(), ":")
	keepsNumbers := x.network.node == nil && x.Simulation.Graph.Mask == nil
	switch {
	case kind == "uniform":
		return kind
	case kind == "tornado" && slices.Contains([]string{"mesh", "torus", "flatfly"}, x.network.name) && keepsNumbers:
		return kind
	case permutations[kind] != "" && keepsNumbers:
		return permutations[kind]
	case kind == "hotspot", x.memory != nil && x.memory.Rest.Name() == demand.Uniform.Name():
		return x.hotspot(weights)
	case kind == "matrix", x.memory != nil:
		x.warn("BookSim has no %s traffic; here each endpoint receives as much, but evenly from all", p.Name())
		return x.hotspot(weights)
	case kind == "local", kind == "memory":
		x.warn("BookSim has no %s traffic, so this is uniform", p.Name())
		return "uniform"
	}
	x.warn("BookSim cannot pair these endpoints as %s does, so this is a random permutation of its own", p.Name())
	return "randperm"
}

// hotspot draws every packet's destination by the same weights, which must be whole numbers.
func (x *exporter) hotspot(weights []float64) string {
	const resolution = 1e7 // of their sum, well within BookSim's random numbers
	total := demand.Total(weights)
	var nodes, rates []string
	for endpoint, weight := range weights {
		node, rate := endpoint, int(math.Round(resolution*weight/total))
		if x.network.node != nil {
			node = x.network.node(endpoint)
		}
		if rate > 0 {
			nodes = append(nodes, fmt.Sprint(node))
			rates = append(rates, fmt.Sprint(rate))
		}
	}
	return fmt.Sprintf("hotspot({{%s},{%s}})", strings.Join(nodes, ","), strings.Join(rates, ","))
}

func (x *exporter) setPackets() {
	messages := x.Simulation.Messages()
	request, reply := messages[0], messages[len(messages)-1]
	if !x.hasReplies() {
		x.set("packet_size", request.Flits)
		return
	}
	x.set("use_read_write", 1)
	x.set("write_fraction", 0.0)
	for _, access := range []string{"read", "write"} {
		x.set(access+"_request_size", request.Flits)
		x.set(access+"_reply_size", reply.Flits)
	}
	if x.Simulation.Protocol.IsNone() {
		return
	}
	x.warn("BookSim's endpoints take every request at once, and queue the replies without limit, so it shows no deadlock between the two")
	if len(messages) > 2 {
		x.warn("BookSim has no longer chain, so this has only %s and %s, with their VCs and their part of the load; each %[2]s comes from where its %[1]s went, so some links carry other loads", request.Name, reply.Name)
	}
}

// keptShare is the part of a transaction's flits that is in its first and last messages.
func (x *exporter) keptShare() float64 {
	messages := x.Simulation.Messages()
	if len(messages) <= 2 {
		return 1
	}
	return messages.Share(0) + messages.Share(len(messages)-1)
}

package explorer

import (
	"context"
	"fmt"

	"toposweep/costmodel"
	"toposweep/internal/collective"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/routing"
	"toposweep/internal/study"
	"toposweep/internal/timing"
	"toposweep/internal/work"
)

// Collective is one operation among the ranks of a job. Only Operation and Bytes are needed.
type Collective struct {
	// Operation is "allreduce", "allgather", "reducescatter", "alltoall" or "broadcast".
	Operation string
	// Bytes is the size of the whole vector, as nccl-tests counts it. In an all-to-all, each rank sends that much.
	Bytes int64
	// Algorithm and Placement default to the quickest. A placement is "linear", "near", "spread", "random" or "file:PATH".
	Algorithm, Placement string
	// Ranks defaults to those that the placement's file lists, or else to all endpoints that are in whole domains.
	Ranks int
}

// CollectiveTime is how long a collective takes on a design, by a model of its flows.
type CollectiveTime struct {
	Topology   string `json:"topology"`
	Routing    string `json:"routing"`
	Technology string `json:"technology"`
	// Balancing is "spray", or "ecmp" with its flows. Seconds is then the mean over all ways in which they may be hashed.
	Balancing string `json:"balancing"`
	Operation string `json:"operation"`
	Bytes     int64  `json:"bytes"`
	Ranks     int    `json:"ranks"`
	Algorithm string `json:"algorithm"`
	Placement string `json:"placement"`

	Seconds float64 `json:"seconds"`
	// LatencySeconds is the part of Seconds that the steps' delays take.
	LatencySeconds float64 `json:"latency_seconds"`
	// BoundSeconds is a time that no algorithm and no routing beats, with the ranks on the same endpoints and switches that only forward.
	BoundSeconds float64 `json:"bound_seconds"`
	// AlgorithmGbytesPerS and BusGbytesPerS are algbw and busbw of nccl-tests, in 10^9 bytes a second.
	AlgorithmGbytesPerS float64 `json:"algorithm_gbytes_per_s"`
	BusGbytesPerS       float64 `json:"bus_gbytes_per_s"`
	// LimitingLink is the fullest link in the stage that takes the longest to send.
	LimitingLink string   `json:"limiting_link"`
	Notes        []string `json:"notes"`

	// Endpoints holds that of each rank, and EndpointNames their names if the network's file has any.
	Endpoints     []int    `json:"-"`
	EndpointNames []string `json:"-"`
}

// TimeCollective times a collective on a design, of which it ignores the traffic, the protocol and the workload.
// It is an error if the flows cannot be routed, or not within the effort.
func TimeCollective(ctx context.Context, d Design, c Collective) (CollectiveTime, error) {
	request, err := c.request()
	if err != nil {
		return CollectiveTime{}, err
	}
	d.Traffic, d.Protocol, d.Workload = "", "", ""
	resolved, _, err := d.resolve(ctx)
	if err != nil {
		return CollectiveTime{}, err
	}
	if reason := unevaluable(graph.BlueprintOf(d.Shape)); reason != "" {
		return CollectiveTime{}, input.Errorf("%s: %s", d.Shape, reason)
	}
	if err := checkDomains(resolved.Technology, d.Shape); err != nil {
		return CollectiveTime{}, err
	}
	timed, err := runCollective(resolved, request)
	if work.IsDeclined(err) {
		err = input.Errorf("no time for %s on %s: %w", request.Operation, d.Shape, err)
	}
	return timed, err
}

func (c Collective) request() (r collective.Request, err error) {
	if r.Operation, err = collective.ParseOperation(c.Operation, collective.Operations()); err != nil {
		return r, err
	}
	if c.Bytes < 1 || c.Bytes >= collective.MaxBytes {
		return r, input.Errorf("a vector of %d bytes: expected from 1 byte to below 8PiB", c.Bytes)
	}
	if r.Algorithm, err = collective.ParseAlgorithm(r.Operation, c.Algorithm); err != nil {
		return r, err
	}
	r.Bytes, r.Ranks = float64(c.Bytes), c.Ranks
	r.Placement, err = collective.ParsePlacement("", c.Placement)
	return r, err
}

func runCollective(d *study.Design, request collective.Request) (CollectiveTime, error) {
	d.Reserve = collective.Memory(graph.BlueprintOf(d.Shape))
	built, err := d.Build()
	if err != nil {
		return CollectiveTime{}, err
	}
	route, err := built.Route(d.Routing)
	if err != nil {
		return CollectiveTime{}, err
	}
	vcs := d.VCs
	if vcs == 0 {
		if vcs, _, err = route.VCs(0); err != nil {
			return CollectiveTime{}, err
		}
	}
	fabric, err := fabricOf(built, route.Routing, d.Technology, vcs, d.BufferFlits)
	if err != nil {
		return CollectiveTime{}, err
	}
	outcome, err := fabric.Run(request)
	if err != nil {
		return CollectiveTime{}, err
	}
	const bytesPerGigabyte = 1e9
	ranks := len(outcome.Order.Endpoints)
	rate := request.Bytes / outcome.Seconds / bytesPerGigabyte
	timed := CollectiveTime{
		Topology: d.Shape.String(), Routing: d.Routing.Name(), Technology: d.Technology.Name(), Balancing: balancingOf(d.Technology),
		Operation: string(request.Operation), Bytes: int64(request.Bytes), Ranks: ranks, Algorithm: outcome.Algorithm, Placement: outcome.Order.Name,
		Seconds: orZero(figure(outcome.Seconds)), LatencySeconds: orZero(figure(outcome.Latency)), BoundSeconds: orZero(figure(outcome.Bound)),
		AlgorithmGbytesPerS: orZero(figure(rate)), BusGbytesPerS: orZero(figure(rate * request.Operation.BusFactor(ranks))),
		LimitingLink: nameLink(built.Graph, outcome.Limit), Notes: append([]string{}, outcome.Notes...),
	}
	timed.Notes = append(timed.Notes, domainCaveats(built.Graph, d.Technology)...)
	timed.Notes = append(timed.Notes, balancingCaveats(d.Technology)...)
	bill, err := d.Technology.Price(d.Budget.Context, built.Network, vcs, d.BufferFlits)
	if err != nil {
		return CollectiveTime{}, err
	}
	if bill.Unbuildable != "" {
		timed.Notes = append(timed.Notes, "this design cannot be built: "+bill.Unbuildable)
	}
	for _, e := range outcome.Order.Endpoints {
		timed.Endpoints = append(timed.Endpoints, numberOfEndpoint(built.Graph, e))
		if naming := built.Graph.Naming; naming != nil && naming.Endpoints != nil {
			timed.EndpointNames = append(timed.EndpointNames, nameEndpoint(built.Graph, e))
		}
	}
	return timed, nil
}

func fabricOf(s *study.Study, r routing.Routing, technology costmodel.Technology, vcs, bufferFlits int) (*collective.Fabric, error) {
	wires, err := s.Wires(technology)
	if err != nil {
		return nil, err
	}
	return collective.NewFabric(s.Budget, s.Graph, r, wires, vcs, bufferFlits), nil
}

// domainCaveats says what is taken for the domains of a file that does not tell them.
func domainCaveats(g *graph.Graph, technology costmodel.Technology) []string {
	switch domain := timing.Of(technology).Transport.Domain; {
	case domain == 1 || g.Naming == nil || g.Naming.Domain > 1:
		return nil
	case g.Naming.Domain == 0:
		return []string{fmt.Sprintf("each %d consecutive endpoints of the file count as a domain, whichever servers they are in (domain=1 has none)", domain)}
	case g.Fabric != nil:
		return []string{"the dump has no domains, so all traffic takes the network; if each server has N adapters, add ,per_server=N to its path"}
	}
	return []string{"the file's hosts form no domains, so all traffic takes its own links"}
}

func balancingOf(technology costmodel.Technology) string {
	if transport := timing.Of(technology).Transport; transport.Hashed {
		return fmt.Sprintf("ecmp, flows=%d", transport.Flows)
	}
	return "spray"
}

// balancingCaveats warns of a constant that has been set to no effect.
func balancingCaveats(technology costmodel.Technology) []string {
	if transport := timing.Of(technology).Transport; !transport.Hashed && transport.Flows > 1 {
		return []string{"flows counts only with balancing=ecmp"}
	}
	return nil
}

func nameLink(g *graph.Graph, link collective.Link) string {
	copyNumber := link.Rail * g.PlaneCount()
	switch link.Kind {
	case collective.Sending:
		return nameEndpoint(g, link.Index) + " -> router " + g.NameIn(copyNumber, g.SendAt[link.Index])
	case collective.Receiving:
		return "router " + g.NameIn(copyNumber, g.ReceiveAt[link.Index]) + " -> " + nameEndpoint(g, link.Index)
	case collective.InDomain:
		return nameEndpoint(g, link.Index) + " <-> its domain"
	case collective.BetweenRouters:
		channel := channelOf(g, link.Index)
		channel.From, channel.To = g.NameIn(copyNumber, g.Sources()[link.Index]), g.NameIn(copyNumber, g.Targets[link.Index])
		return channel.String()
	case collective.Medium:
		return "the bus"
	}
	return "none"
}

// nameEndpoint goes by the name in the network's file, if it has one.
func nameEndpoint(g *graph.Graph, e int32) string {
	if g.Naming == nil || g.Naming.Endpoints == nil {
		return fmt.Sprint("endpoint ", numberOfEndpoint(g, e))
	}
	if g.Mask != nil {
		e = g.Mask.Endpoint[e]
	}
	return g.Naming.Endpoints[e]
}

// numberOfEndpoint returns the number that users' files give an endpoint.
func numberOfEndpoint(g *graph.Graph, e int32) int {
	if g.Mask != nil && g.Mask.KeepsNumbers {
		e = g.Mask.Endpoint[e]
	}
	return int(e)
}

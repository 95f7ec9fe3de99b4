// Package collective times collective operations on a network.
//
// An algorithm (algorithms.go) turns an operation into stages that run one after
// the other. A stage is a pattern of flows between ranks, which all groups of a Team
// send at once. Flows within a domain stay there, and the others take the design's
// routes (flows.go, exchange.go). A stage then lasts as long as its fullest link
// needs (strain.go, hashing.go), plus the delay of its steps (team.go).
// Fabrics of one network share what they have routed (memo.go).
//
// placement.go says which endpoint each rank runs on, and bound.go what no algorithm can beat.
package collective

import (
	"reflect"
	"slices"

	"toposweep/internal/floorplan"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/timing"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
)

const (
	bytesPerGigabit = 1e9 / 8
	secondsPerNs    = 1e-9
	secondsPerUs    = 1e-6
)

// Fabric is a routed network in a technology. It is for one goroutine.
type Fabric struct {
	budget  work.Budget
	g       *graph.Graph
	routing routing.Routing
	wires   *timing.Wires
	timing.Transport

	// linkRate is the reference rate in bytes a second, of which the graph's rates are multiples.
	linkRate float64
	// runLimit and dropLimit are the most that the buffers let the plan's runs, and the endpoints' links, carry, in multiples of that.
	runLimit  []float64
	dropLimit float64
	// channelRate and endpointRate are the bytes of payload a second that each link can carry.
	channelRate, endpointRate []float64
	// domain and place give each endpoint's domain, and its number within that as it was built.
	domain, place []int32
	// alive counts each domain's endpoints.
	alive []int32

	memo    *Memo
	scratch *flows
	runList [][]int32
}

// Memory estimates the bytes that timing a collective holds, beside the network and the loads' engines.
func Memory(bp *graph.Blueprint) int64 {
	const perEndpoint, perRouter, perChannel = 300, 108 + 16*traffic.KeptLoads, 32 + 8*traffic.KeptLoads
	held := bp.Held().Counts
	return perEndpoint*held.Endpoints + perRouter*held.Routers + perChannel*held.Channels
}

// NewFabric takes a placed network, and the buffers that may hold a long link below its rate.
func NewFabric(b work.Budget, g *graph.Graph, r routing.Routing, wires *timing.Wires, vcs, bufferFlits int) *Fabric {
	f := &Fabric{
		budget: b, g: g, routing: r, wires: wires, Transport: wires.Model.Transport, linkRate: wires.Gbps * bytesPerGigabit,
		channelRate: make([]float64, g.Channels()), endpointRate: make([]float64, g.Endpoints()), memo: &Memo{},
	}
	if detour := r.Traits().Detour; f.Hashed && detour != nil && detour.Optional {
		f.routing = detour.Leg // a switch that hashes does not choose by congestion
	}
	f.Domain = min(f.Domain, g.Whole().Endpoints())
	f.dropLimit = wires.DropCapacity(vcs, bufferFlits)
	for run := range int32(len(wires.RunCycles)) {
		f.runLimit = append(f.runLimit, wires.RunCapacity(run, vcs, bufferFlits))
	}
	payload := f.linkRate * f.LinkEfficiency
	for c, run := range wires.Plan.RunOf {
		f.channelRate[c] = payload * f.runLimit[run]
	}
	for e := range f.endpointRate {
		f.endpointRate[e] = payload * min(g.EndpointRate(int32(e)), f.dropLimit)
	}
	f.findDomains()
	return f
}

func (f *Fabric) findDomains() {
	g, size := f.g, int32(f.Domain)
	f.domain, f.place = make([]int32, g.Endpoints()), make([]int32, g.Endpoints())
	f.alive = make([]int32, (g.Whole().Endpoints()+f.Domain-1)/f.Domain)
	for e := range int32(g.Endpoints()) {
		built := e
		if g.Mask != nil {
			built = g.Mask.Endpoint[e]
		}
		f.domain[e], f.place[e] = built/size, built%size
		f.alive[built/size]++
	}
}

// isWhole reports whether an endpoint's domain has all of its endpoints.
func (f *Fabric) isWhole(endpoint int32) bool { return int(f.alive[f.domain[endpoint]]) == f.Domain }

// Usable counts the endpoints that are in whole domains.
func (f *Fabric) Usable() (endpoints int) {
	for e := range int32(f.g.Endpoints()) {
		if f.isWhole(e) {
			endpoints++
		}
	}
	return endpoints
}

// Signature is all that a collective's time depends on, beside the network. It leaves out the prices.
type Signature struct {
	routing routing.Routing
	plan    *floorplan.Plan
	model   timing.Model
	// links holds the reference rate, and the delay and the limit of each kind of link.
	links []float64
}

// Signature returns a value that is small beside the fabric.
func (f *Fabric) Signature() Signature {
	s := Signature{routing: f.routing, plan: f.wires.Plan, model: *f.wires.Model}
	s.model.On, s.model.Place, s.model.MaxRadix = nil, nil, nil // no two functions are equal
	s.model.Transport.GPUPrice = 0
	s.links = slices.Concat([]float64{f.linkRate, f.wires.MeanDrop, f.dropLimit}, f.wires.RunCycles, f.runLimit)
	return s
}

// Equal reports whether every collective takes as long under both.
func (s Signature) Equal(other Signature) bool {
	return s.routing == other.routing && s.plan == other.plan && slices.Equal(s.links, other.links) && reflect.DeepEqual(s.model, other.model)
}

func (f *Fabric) domainRate() float64 { return f.DomainGbps * bytesPerGigabit * f.DomainEfficiency }

// packetSeconds is the time in which a link sends one packet.
func (f *Fabric) packetSeconds() float64 {
	return float64(f.wires.Model.PacketFlits) * f.wires.Model.CycleNs * secondsPerNs
}

// protocols returns the technology's, or else one that costs nothing.
func (f *Fabric) protocols() []timing.Protocol {
	if len(f.Protocols) == 0 {
		return []timing.Protocol{{Share: 1}}
	}
	return f.Protocols
}

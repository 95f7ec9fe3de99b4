package explorer

import (
	"fmt"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/study"
	"toposweep/internal/timing"
	"toposweep/internal/traffic"
)

// application is traffic that is given in Gb/s, with its load under one routing.
type application struct {
	// gbps is the rate of requests that an amount of 1 stands for.
	gbps  float64
	kinds study.Loads
	sum   *traffic.Load
}

// keepApplication holds on to the traffic's load, if its matrix has a unit.
func (r *routed) keepApplication(kinds study.Loads, sum *traffic.Load) error {
	if !r.patterns[0].HasUnit() {
		return nil
	}
	offered, err := r.patterns[0].On(r.study.Budget, r.study.Graph)
	if err == nil {
		r.application = &application{offered.Gbps, kinds, sum}
	}
	return err
}

// addFit says whether the application fits a design whose row has its throughput.
func (r *routed) addFit(row *Result, d design) error {
	if r.application == nil || row.ThroughputGbps == nil {
		return nil
	}
	wires, err := r.study.Wires(d.variant.technology)
	if err != nil {
		return row.noteDeclined("floor plan", err)
	}
	port := d.port()
	requests := r.flows[flowKey{d.variant, 0}].Limit(port) / port.Chain.LoadOfRequests(port.Messages, d.variant.technology.LinkBits())
	row.Headroom = figure(requests * r.job.gbps(d.variant) / r.application.gbps)
	row.Fits = new(row.Headroom == nil || *row.Headroom >= 1)
	row.TightestLink = new(r.application.tightest(r.study.Graph, wires, port))
	if !port.Chain.IsNone() {
		row.note(demand.RatesOfRequests)
	}
	if g := r.study.Graph; g.Endpoints() < g.Whole().Endpoints() {
		row.note("fits leaves out the flows of dead endpoints")
	}
	return nil
}

const fitRounding = 1e-12

// tightest names the link that fills first, with all messages or in the VCs of one kind.
func (a *application) tightest(g *graph.Graph, wires *timing.Wires, port study.Port) string {
	name, peak := fullestLink(g, wires, a.sum, port.VCs, port.BufferFlits)
	for kind, load := range a.kinds {
		link, used := fullestLink(g, wires, load, port.VCsOf(kind), port.BufferFlits)
		if used *= port.Messages.Share(kind); used > peak*(1+fitRounding) {
			name, peak = link, used
		}
	}
	return name
}

// fullestLink names the first link with the most load for its capacity, and gives that ratio. The endpoints' own links come before the others.
func fullestLink(g *graph.Graph, wires *timing.Wires, load *traffic.Load, vcs, bufferFlits int) (name string, peak float64) {
	peak = max(load.EndpointShare, load.Endpoint/wires.DropCapacity(vcs, bufferFlits))
	tightest := -1
	for channel, flow := range load.Channel {
		used := flow / wires.RunCapacity(wires.Plan.RunOf[channel%g.Channels()], vcs, bufferFlits)
		if used > peak*(1+fitRounding) {
			peak, tightest = used, channel
		}
	}
	switch inDomain := 1 / wires.Ceiling(0, load.Domain); {
	case inDomain > peak*(1+fitRounding):
		return "a link within a domain", inDomain
	case tightest >= 0 && load.Rough:
		return "a link between routers", peak
	case tightest >= 0:
		return channelOf(g, int32(tightest)).String(), peak
	case g.Medium:
		return "the bus", peak
	}
	return busiestEndpointLink(g, load.Totals), peak
}

func busiestEndpointLink(g *graph.Graph, totals demand.Totals) string {
	busiest, isSending, peak := 0, true, 0.0
	for e := range g.Endpoints() {
		sent, received := totals.SentBy(e), totals.ReceivedBy(e)
		if flow := max(sent, received) / g.EndpointRate(int32(e)); flow > peak {
			busiest, isSending, peak = e, sent >= received, flow
		}
	}
	copyNumber := busiest % g.RailCount() * g.PlaneCount()
	if isSending {
		return fmt.Sprintf("%s -> %s", endpointName(g, busiest), g.NameIn(copyNumber, g.SendAt[busiest]))
	}
	return fmt.Sprintf("%s -> %s", g.NameIn(copyNumber, g.ReceiveAt[busiest]), endpointName(g, busiest))
}

// endpointName is what a traffic file calls an endpoint.
func endpointName(g *graph.Graph, endpoint int) string {
	intact := endpoint
	if g.Mask != nil {
		intact = int(g.Mask.Endpoint[endpoint])
	}
	switch {
	case g.Naming != nil && g.Naming.Endpoints != nil:
		return "endpoint " + g.Naming.Endpoints[intact]
	case g.Mask != nil && g.Mask.KeepsNumbers:
		endpoint = intact
	}
	return fmt.Sprint("endpoint ", endpoint)
}

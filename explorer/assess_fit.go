package explorer

import (
	"fmt"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/timing"
	"toposweep/internal/traffic"
)

// application is traffic that is given in Gb/s, with its load under one routing.
type application struct {
	demand.Traffic
	load *traffic.Load
}

// keepApplication holds on to the traffic's load, if its matrix has a unit.
func (r *routed) keepApplication(load *traffic.Load) error {
	if !r.patterns[0].HasUnit() {
		return nil
	}
	offered, err := r.patterns[0].On(r.study.Budget, r.study.Graph)
	if err == nil {
		r.application = &application{offered, load}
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
		return row.excuse("floor plan", err)
	}
	row.Headroom = figure(*row.ThroughputGbps / r.application.Gbps)
	row.Fits = new(row.Headroom == nil || *row.Headroom >= 1)
	row.TightestLink = new(r.application.tightest(r.study.Graph, wires, d))
	if g := r.study.Graph; g.Endpoints() < g.Whole().Endpoints() {
		row.note("fits leaves out the flows of dead endpoints")
	}
	return nil
}

// tightest names the first link with the most load for its capacity. The endpoints' own links come before the others.
func (a *application) tightest(g *graph.Graph, wires *timing.Wires, d design) string {
	const rounding = 1e-12
	most := max(a.load.EndpointShare, a.load.Endpoint/wires.DropCapacity(d.vcs, d.bufferFlits))
	tightest := -1
	for channel, load := range a.load.Channel {
		used := load / wires.RunCapacity(wires.Plan.RunOf[channel%g.Channels()], d.vcs, d.bufferFlits)
		if used > most*(1+rounding) {
			most, tightest = used, channel
		}
	}
	switch {
	case 1/wires.Ceiling(0, a.load.Domain) > most*(1+rounding):
		return "a link within a domain"
	case tightest >= 0:
		return channelOf(g, int32(tightest)).String()
	case g.Medium:
		return "the bus"
	}
	return a.busiestEndpointLink(g)
}

func (a *application) busiestEndpointLink(g *graph.Graph) string {
	busiest, isSending, most := 0, true, 0.0
	for e := range g.Endpoints() {
		sent, received := a.SentBy(e), a.ReceivedBy(e)
		if flow := max(sent, received) / g.EndpointRate(int32(e)); flow > most {
			busiest, isSending, most = e, sent >= received, flow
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

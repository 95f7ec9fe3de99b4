package timing

import (
	"fmt"

	"toposweep/internal/graph"
)

// Transport is how a technology's endpoints reach each other, beyond the network's links.
type Transport struct {
	// Domain is the number of consecutive endpoints that one ideal switch joins, outside the network. It is 1 where there are none.
	Domain int
	// DomainGbps is each endpoint's rate into that switch, one way.
	DomainGbps float64
	// GPUPrice is the price of an endpoint, which no bill includes.
	GPUPrice float64
	// Hashed says that each flow keeps to one path, drawn at random. Otherwise it is sprayed evenly over all.
	Hashed bool
	// Flows is the number of flows over which one rank spreads what it sends to another.
	Flows int
	// DomainEfficiency and LinkEfficiency are the shares of the two rates that carry a collective's data.
	DomainEfficiency, LinkEfficiency float64
	// Protocols is nil where a step takes only the network's own latency.
	Protocols []Protocol
}

// Misfit says why the domains cannot join a network's rail networks, or is empty.
func (t Transport) Misfit(traits *graph.Traits) string {
	rails := traits.RailCount()
	switch {
	case t.Domain%rails == 0:
		return ""
	case t.Domain == 1:
		return "rail networks meet only in domains, and this technology has none; technology gpu has"
	default:
		return fmt.Sprintf("rail_networks=%d must divide the domain, of %d endpoints", rails, t.Domain)
	}
}

// Protocol is one way in which a library of collectives moves data.
type Protocol struct {
	// A collective takes StartUs once, and one of the others for each step, in microseconds.
	StartUs, DomainStepUs, NetworkStepUs float64
	// Share is the part of the rate that it uses.
	Share float64
}

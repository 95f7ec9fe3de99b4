package netfile

import (
	"fmt"
	"slices"
	"strings"
)

// host is a computer in a file that tells hosts from switches.
type host struct {
	name string
	// switches has the switch at the far end of each of its links.
	switches []int32
	// rates has the Gb/s of each of those links, if the format gives them.
	rates []float64
	// isRouter says that it must be one, because it has a link to another host.
	isRouter bool
}

// slowest is its endpoint's rate, or 0. A GPU with NVLink has that of its network adapter.
func (h host) slowest() float64 {
	if h.rates == nil {
		return 0
	}
	return slices.Min(h.rates)
}

// hostBytes is the most memory that reading takes for a host.
const hostBytes = 320

// attachHosts makes one endpoint of each host, in their order. An endpoint is on
// one router, so a host with several links becomes a router with its endpoint.
func (d *draft) attachHosts(hosts []host) error {
	var unlinked, forwarding []string
	for _, h := range hosts {
		var router int32
		switch {
		case len(h.switches) == 0 && !h.isRouter:
			unlinked = append(unlinked, h.name)
			continue
		case len(h.switches) == 1 && !h.isRouter:
			router = h.switches[0]
		default:
			known := d.count
			router = d.id(h.name)
			if d.count == known && !h.isRouter {
				return fmt.Errorf("%.40q is the name of a switch and of a host with several links", h.name)
			}
			for i, other := range h.switches {
				d.link(0, router, other)
				if h.rates != nil {
					d.stateRate(router, other, rateKey, formatRate(h.rates[i]))
				}
			}
			forwarding = append(forwarding, h.name)
		}
		d.sends = append(d.sends, attachment{endpoint: int32(len(d.sends)), router: router})
		d.endpointNames = append(d.endpointNames, strings.Clone(h.name))
		d.endpointRates = append(d.endpointRates, h.slowest())
		if err := d.checkSize(0, 0); err != nil {
			return err
		}
	}
	d.receives = d.sends
	if len(unlinked) > 0 {
		d.warn("%d host(s), such as %.40q, have no link, and are left out", len(unlinked), unlinked[0])
	}
	if len(forwarding) > 0 {
		d.domain = 1 // the file has the links within its servers
		d.warn("%d host(s), such as %.40q, have several links or one to a host; each counts as a router with one endpoint, and may forward traffic", len(forwarding), forwarding[0])
	}
	return nil
}

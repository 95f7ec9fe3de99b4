package costmodel

import (
	"toposweep/internal/timing"
)

const (
	sprayed = "spray"
	hashed  = "ecmp"
)

// transportConstants are the keys of model gpu that say how its endpoints reach each other.
type transportConstants struct {
	timing.Transport
	balancing string
}

func (c *transportConstants) keys() keyTable {
	return keyTable{
		{"domain", count(&c.Domain)},
		{"domain_gbps", positive(&c.DomainGbps)},
		{"gpu_price", amount(&c.GPUPrice)},
		{"balancing", oneOf(&c.balancing, sprayed, hashed)},
		{"flows", count(&c.Flows)},
		{"domain_efficiency", fraction(&c.DomainEfficiency)},
		{"link_efficiency", fraction(&c.LinkEfficiency)},
		{"protocols", rows(&c.Protocols, func(p *timing.Protocol) keyTable {
			return keyTable{
				{"start", amount(&p.StartUs)}, {"step in a domain", amount(&p.DomainStepUs)},
				{"step between domains", amount(&p.NetworkStepUs)}, {"share", fraction(&p.Share)},
			}
		})},
	}
}

func (c *constants) transport() timing.Transport {
	if c.model != gpuModel {
		return timing.Transport{Domain: 1, Flows: 1, DomainEfficiency: 1, LinkEfficiency: 1}
	}
	transport := c.gpu.transport.Transport
	transport.Hashed = c.gpu.transport.balancing == hashed
	return transport
}

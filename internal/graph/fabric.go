package graph

import "slices"

// Fabric is what a dump of an InfiniBand subnet says beyond its links: the
// addresses and ports in which forwarding tables are written. It describes the
// fabric as it was dumped, and finds its routers by name, so it stays true of a
// network that has lost some of them.
type Fabric struct {
	Switches []Switch
	// Endpoints has each one's port. It is nil if they are numbered by router, and then by port.
	Endpoints []*Port
}

// Switch is one switch of a Fabric.
type Switch struct {
	// Device's Name is the router's in Graph.Names.
	Device
	// Ports are those with a cable, ascending.
	Ports []Port
}

// Device is a switch, or one port of an adapter. An address that the dump does not give is 0.
type Device struct {
	Name string
	GUID uint64
	// The device answers to 2^LMC local identifiers, from LID on.
	LID, LMC int
}

// Port is one end of a cable.
type Port struct {
	Number int
	// Switch indexes the switch at the far end, or is NoSwitch. FarPort is the port there.
	Switch, FarPort int
	// Adapter is what is at the far end, if no switch is.
	Adapter Device
	// Endpoint says that the adapter is an endpoint.
	Endpoint bool
	// Gbps is the cable's rate, or 0 if the dump does not give it.
	Gbps float64
}

// NoSwitch is the Switch of a port that leads to an adapter.
const NoSwitch = -1

// Cabling finds a network's routers, channels and endpoints in its Fabric.
type Cabling struct {
	// Switch is by router. Channel gives the port that each channel leaves by, and Endpoint the one that each is plugged into.
	Switch            []*Switch
	Channel, Endpoint []*Port
}

// Cabling returns nil for a network that has no Fabric.
func (g *Graph) Cabling() *Cabling {
	if g.Fabric == nil {
		return nil
	}
	type cablingKey struct{}
	return Derived(g, cablingKey{}, func() *Cabling {
		if mask := g.Mask; mask != nil {
			whole := mask.Intact.Cabling()
			return &Cabling{Pick(whole.Switch, mask.Router), Pick(whole.Channel, mask.Channel), Pick(whole.Endpoint, mask.Endpoint)}
		}
		return newCabling(g)
	})
}

func newCabling(g *Graph) *Cabling {
	switches := g.Fabric.Switches
	routerNamed := make(map[string]int32, g.Routers())
	for r, name := range g.Names {
		routerNamed[name] = int32(r)
	}
	c := &Cabling{Switch: make([]*Switch, g.Routers()), Channel: make([]*Port, g.Channels()), Endpoint: g.Fabric.Endpoints}
	for i := range switches {
		c.Switch[routerNamed[switches[i].Name]] = &switches[i]
	}
	for near, s := range c.Switch {
		for i := range s.Ports {
			port := &s.Ports[i]
			if port.Endpoint && g.Fabric.Endpoints == nil {
				c.Endpoint = append(c.Endpoint, port)
			}
			if port.Switch == NoSwitch {
				continue
			}
			// Parallel links are in the order of their ports on the lower router.
			if far := routerNamed[switches[port.Switch].Name]; int32(near) < far {
				channel, _ := g.Between(int32(near), far)
				for c.Channel[channel] != nil {
					channel++
				}
				c.Channel[channel], c.Channel[g.Incoming()[channel]] = port, switches[port.Switch].Port(port.FarPort)
			}
		}
	}
	return c
}

// Port returns the port of that number, or nil if it has no cable.
func (s *Switch) Port(number int) *Port {
	at, found := slices.BinarySearchFunc(s.Ports, number, func(p Port, number int) int { return p.Number - number })
	if !found {
		return nil
	}
	return &s.Ports[at]
}

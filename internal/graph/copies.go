// Copies. A machine may have several copies of one network. Its Graph then holds all the
// endpoints, but the routers and links of one copy, which stands for the others.
//
// Under planes, every endpoint has a port on each copy, and each copy carries an equal share of
// every flow. Under rail networks, endpoint e has its port on copy e mod RailCount alone, and
// reaches the other copies through the endpoints beside it, in its domain. With two rail networks,
// a flow from 0 to 5 passes to endpoint 1, and then runs on copy 1 from SendAt[1] to ReceiveAt[5].

package graph

import "strconv"

// RailCount returns the number of rail networks, which is 1 for a network that has none.
func (t *Traits) RailCount() int { return max(1, t.RailNetworks) }

// PlaneCount returns the number of planes, which is 1 for a network that has none.
func (t *Traits) PlaneCount() int { return max(1, t.Planes) }

// Copies returns how often the machine has each router and link of the Graph. Copy
// rail*PlaneCount + plane is that plane of that rail network.
func (t *Traits) Copies() int { return t.RailCount() * t.PlaneCount() }

// Gateway returns the endpoint through which a flow enters its destination's rail network.
func (t *Traits) Gateway(source, destination int32) int32 {
	rails := int32(t.RailCount())
	return source - source%rails + destination%rails
}

// DomainOf returns an endpoint's domain, if so many consecutive endpoints of the intact network form one.
func (g *Graph) DomainOf(endpoint int32, size int) int32 {
	if g.Mask != nil {
		endpoint = g.Mask.Endpoint[endpoint]
	}
	return endpoint / int32(size)
}

// Ports returns the inputs and outputs of one copy of a router, its endpoints' included.
func (g *Graph) Ports(r int32) (inputs, outputs int) {
	senders, receivers := int(g.Senders[r]), int(g.Receivers[r])
	if g.RailNetworks > 1 {
		senders, receivers = senders/g.RailNetworks, receivers/g.RailNetworks
	}
	inputs, outputs = len(g.Neighbours(r)), len(g.Neighbours(r))
	if g.OneWay {
		inputs = len(g.Backward().Neighbours(r))
	}
	return inputs + senders, outputs + receivers
}

// NameIn is Name for a router of one copy. Numbers run on from copy to copy, and a name gets the copy's after a slash.
func (g *Graph) NameIn(copyNumber int, r int32) string {
	switch {
	case g.Copies() == 1:
		return g.Name(r)
	case g.Names != nil:
		return g.Names[r] + "/" + strconv.Itoa(copyNumber)
	}
	return strconv.Itoa(copyNumber*g.Routers() + int(r))
}

// Times returns the counts of so many copies, with the same endpoints.
func (c Counts) Times(copies int) Counts {
	n := int64(copies)
	c.Routers, c.Links, c.Channels, c.Ports = n*c.Routers, n*c.Links, n*c.Channels, n*c.Ports
	return c
}

// Held returns the blueprint with the counts of what its Graph holds, on which the engines' work depends.
func (bp *Blueprint) Held() *Blueprint {
	n := int64(bp.Copies())
	if n == 1 {
		return bp
	}
	held, c := *bp, bp.Counts
	c.Routers, c.Links, c.Channels, c.Ports = c.Routers/n, c.Links/n, c.Channels/n, c.Ports/n
	c.EndpointsPerRouter *= int64(bp.RailCount())
	held.Counts, held.RailNetworks, held.Planes = c, 0, 0
	return &held
}

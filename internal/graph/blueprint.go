package graph

// The largest networks that are accepted, and the most channels that are built.
const (
	MaxRouters   = 1 << 24
	MaxEndpoints = 1 << 24
	MaxChannels  = 1 << 29
)

// Blueprint describes a network without allocating it.
type Blueprint struct {
	// Name is canonical: parsing it gives this blueprint again.
	Name   string
	Family string
	Traits
	Counts Counts
	// Provisional says that Counts only bounds the built graph's, because
	// it counts the intact network, and the damage is yet to be done.
	Provisional bool
	// Unequal says that inputs and outputs differ in number, so that the network
	// can be switched, exported and drawn, but not evaluated.
	Unequal bool
	// Levels outlines a folded Clos, from the leaves up. It only steers the search among shapes.
	Levels []Level
	// Digest identifies the content of a file or of a network defined in Go.
	Digest string
	// Warnings tell the user what was dropped or ignored while reading.
	Warnings []string
	// Build allocates the network. It refuses more than MaxChannels.
	Build func() (*Graph, error)
}

// Level is one level of a folded Clos.
type Level struct {
	// Switches is how many there are, and Ports how many each uses as a rule.
	Switches, Ports int
	// A whole unit of the level, such as a leaf or a pod, has so many endpoints below it and links above it.
	Endpoints, Uplinks int
	// Unshared is the most, as a share of a unit's uplinks, that lead to switches without a link to some other unit.
	Unshared float64
}

// Counts is the size of a network, with all its copies.
type Counts struct {
	Routers, Endpoints int64
	// Links and Channels leave out the endpoints' own.
	Links, Channels int64
	// A router's ports are the larger of its inputs and its outputs, endpoints'
	// included. Ports is their sum, and Radix the most on one router.
	Ports, Radix int64
	// A router's degree counts its links, in and out.
	DegreeMin, DegreeMax int64
	// EndpointsPerRouter is the most on one router.
	EndpointsPerRouter int64
}

// Count counts a built graph.
func (g *Graph) Count() Counts {
	counts := Counts{
		Routers: int64(g.Routers()), Endpoints: int64(g.Endpoints()),
		Links: g.Links(), Channels: int64(g.Channels()),
	}
	back := g.Backward()
	for r := range int32(g.Routers()) {
		degree := int64(len(g.Neighbours(r)))
		if g.OneWay {
			degree += int64(len(back.Neighbours(r)))
		}
		if r == 0 || degree < counts.DegreeMin {
			counts.DegreeMin = degree
		}
		counts.DegreeMax = max(counts.DegreeMax, degree)
		in, out := g.Ports(r)
		ports := int64(max(in, out))
		counts.Ports += ports
		counts.Radix = max(counts.Radix, ports)
		counts.EndpointsPerRouter = max(counts.EndpointsPerRouter, int64(g.Senders[r]), int64(g.Receivers[r]))
	}
	counts.EndpointsPerRouter /= int64(g.RailCount())
	return counts.Times(g.Copies())
}

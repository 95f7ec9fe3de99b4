package routing

import "toposweep/internal/graph"

var lglSpec = Spec{
	name:    "lgl",
	summary: "local, global, local, evenly over all links between the two groups; the class is the number of global hops made",
	needs:   "a dragonfly or a Megafly",
	applies: func(t *graph.Traits) bool { return t.AsBuilt().Groups != nil },
	paths:   LocalGlobalLocal,
	build: func(g *graph.Graph, _ site) (Routing, error) {
		if g.Mask != nil {
			return newClusterLGL(g)
		}
		return NewLGL(g, "lgl", func(globalHops int32) int32 { return globalHops }), nil
	},
}

// atGateway is the phase of a packet that has made its local hop towards a global link.
const atGateway = 1

// LGL is the routing that takes a local hop, a global one and a local one, each
// only if it is needed (Kim, Dally, Scott and Abts, 2008). A packet's Note counts its global hops.
type LGL struct {
	tableless
	name                       string
	class                      func(globalHops int32) int32
	g                          *graph.Graph
	count, size, leaves, trunk int32
	// gateways has, for each ordered pair of groups, the router that each of
	// their links leaves from, in ascending order.
	gateways []int32
}

// NewLGL takes the rule for a hop's class, which sees only how many global hops came before.
func NewLGL(g *graph.Graph, name string, class func(globalHops int32) int32) *LGL {
	groups := g.Groups
	l := &LGL{
		name: name, class: class,
		g: g, count: int32(groups.Count), size: int32(groups.Size),
		leaves: int32(groups.Leaves), trunk: int32(groups.Trunk),
	}
	type gatewaysKey struct{}
	l.gateways = graph.Derived(g, gatewaysKey{}, l.findGateways)
	return l
}

func (l *LGL) findGateways() []int32 {
	gateways := make([]int32, l.count*l.count*l.trunk)
	found := make([]int32, l.count)
	for group := range l.count {
		clear(found)
		for router := group * l.size; router < (group+1)*l.size; router++ {
			for _, far := range l.g.Neighbours(router) {
				if other := far / l.size; other != group {
					gateways[(group*l.count+other)*l.trunk+found[other]] = router
					found[other]++
				}
			}
		}
	}
	return gateways
}

// Traits implements Routing.
func (l *LGL) Traits() Traits { return Traits{Name: l.name, Classes: 2, Phases: 2, Starts: 1} }

// Next implements Routing.
func (l *LGL) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	group, other := at.Router/l.size, goal.Router/l.size
	if group == other {
		return l.appendLocal(hops, at, goal.Router)
	}
	if at.Phase == atGateway {
		return l.appendGlobal(hops, at, other)
	}
	gateways := l.gateways[(group*l.count+other)*l.trunk:][:l.trunk]
	for len(gateways) > 0 {
		gateway, links := gateways[0], 1
		for links < len(gateways) && gateways[links] == gateway {
			links++
		}
		gateways = gateways[links:]
		if gateway == at.Router {
			hops = l.appendGlobal(hops, at, other)
			continue
		}
		after := Packet{Router: gateway, Via: None, Class: l.class(int32(at.Note)), Phase: atGateway, Note: at.Note}
		hops = appendHops(hops, l.g, at.Router, after, int32(links))
	}
	return hops
}

// appendLocal appends the hops towards a router of the packet's own group.
// Between two leaves of a Megafly, any spine will do.
func (l *LGL) appendLocal(hops []Hop, at Packet, router int32) []Hop {
	after := Packet{Router: router, Via: None, Class: l.class(int32(at.Note)), Note: at.Note}
	if place := at.Router % l.size; place < l.leaves {
		first := at.Router - place
		return l.appendRange(hops, at.Router, first+l.leaves, first+l.size, after)
	}
	return appendHops(hops, l.g, at.Router, after, 1)
}

func (l *LGL) appendGlobal(hops []Hop, at Packet, group int32) []Hop {
	after := Packet{Via: None, Class: l.class(int32(at.Note)), Note: at.Note + 1}
	return l.appendRange(hops, at.Router, group*l.size, (group+1)*l.size, after)
}

// appendRange appends a hop for each channel to the routers first up to end.
func (l *LGL) appendRange(hops []Hop, from, first, end int32, after Packet) []Hop {
	channel, _ := l.g.Between(from, first)
	for ; channel < l.g.Offsets[from+1] && l.g.Targets[channel] < end; channel++ {
		after.Router = l.g.Targets[channel]
		hops = append(hops, Hop{channel, 1, after})
	}
	return hops
}

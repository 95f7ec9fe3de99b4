// Local, global, local on a damaged dragonfly or Megafly. A cluster is a connected
// piece of a group, and as a rule the whole of it. A packet makes as few global hops
// as it can, so it goes by way of a third cluster where two have lost all their
// links. Within a cluster it takes up*/down*, which is the direct link if that is alive.

package routing

import (
	"sort"

	"toposweep/internal/graph"
)

// justEntered is the phase of a packet after a global hop. Within a cluster it is climbing or descending.
const justEntered = 2

// ClusterLGL is lgl under damage. A hop's class is the number of global hops before it,
// and a packet's Note is one more than the place of the gateway that it has chosen.
type ClusterLGL struct {
	tableless
	g        *graph.Graph
	clusters []cluster
	// clusterOf and placeOf locate each router.
	clusterOf, placeOf []int32
	// globalsOf has each router's global links.
	globalsOf [][]globalLink
	// apart has the global hops between each two clusters, or cutOff.
	apart [][]uint8
	// classes is one more than the most global hops between endpoints, and parted says that some have no path.
	classes int
	parted  bool
}

// Traits implements Routing.
func (l *ClusterLGL) Traits() Traits {
	return Traits{Name: "lgl", Classes: l.classes, Phases: 3, Starts: 1}
}

// Cluster returns the routers of the cluster that one is in, ascending.
func (l *ClusterLGL) Cluster(router int32) []int32 { return l.clusters[l.clusterOf[router]].routers }

// Parted reports whether some endpoints have no path between them.
func (l *ClusterLGL) Parted() bool { return l.parted }

// Order ranks a channel among those of one class, below OrderLimit: local ones that climb, those that descend, and global ones.
func (l *ClusterLGL) Order(from, to, class int32) int64 {
	if l.clusterOf[from] != l.clusterOf[to] {
		return l.OrderLimit() - 1
	}
	tree, middle := l.clusters[l.clusterOf[from]].trees[min(class, 1)], l.OrderLimit()/2-1
	if tree.Climbs(l.placeOf[from], l.placeOf[to]) {
		return middle - 1 - tree.Depth(l.placeOf[to])
	}
	return middle + tree.Depth(l.placeOf[to])
}

// OrderLimit is above every Order.
func (l *ClusterLGL) OrderLimit() int64 {
	size := int64(l.g.AsBuilt().Groups.Size)
	return 2*size*size + 2
}

// Next implements Routing. The flow splits evenly over the global links that lead to a nearer cluster.
func (l *ClusterLGL) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	if at.Class == None || at.Phase == justEntered {
		at.Class, at.Phase = at.Class+1, climbing
	}
	here, there := l.clusterOf[at.Router], l.clusterOf[goal.Router]
	apart := l.apart[there]
	switch {
	case apart[here] == cutOff:
		return hops
	case here == there:
		return l.appendLocal(hops, at, l.placeOf[goal.Router], 1)
	case at.Note > 0:
		return l.appendToward(hops, at, apart, 1)
	}
	globals := l.clusters[here].globals
	if apart[here] == 1 {
		globals = globals[sort.Search(len(globals), func(i int) bool { return globals[i].cluster >= there }):]
		for len(globals) > 0 && globals[0].cluster == there {
			gateway, links := globals[0].gateway, int32(0)
			for ; len(globals) > 0 && globals[0].cluster == there && globals[0].gateway == gateway; globals = globals[1:] {
				links++
			}
			at.Note = uint16(gateway + 1)
			hops = l.appendToward(hops, at, apart, links)
		}
		return hops
	}
	for place, gateway := range l.clusters[here].routers {
		links := int32(0)
		for _, link := range l.globalsOf[gateway] {
			if apart[link.cluster] < apart[here] {
				links++
			}
		}
		if links > 0 {
			at.Note = uint16(place + 1)
			hops = l.appendToward(hops, at, apart, links)
		}
	}
	return hops
}

// linkWeight is that of one global link. It divides by any number of local hops up to 10.
const linkWeight = 2520

// appendToward appends the hops to the packet's gateway, which has so many links that lead nearer, or over those.
func (l *ClusterLGL) appendToward(hops []Hop, at Packet, apart []uint8, links int32) []Hop {
	if gateway := int32(at.Note) - 1; gateway != l.placeOf[at.Router] {
		return l.appendLocal(hops, at, gateway, links)
	}
	here := apart[l.clusterOf[at.Router]]
	for _, link := range l.globalsOf[at.Router] {
		if apart[link.cluster] < here {
			after := Packet{Router: l.g.Targets[link.channel], Via: None, Class: at.Class, Phase: justEntered}
			hops = append(hops, Hop{link.channel, linkWeight, after})
		}
	}
	return hops
}

// appendLocal appends the hops towards a place in the packet's cluster, which share the weight of so many links.
func (l *ClusterLGL) appendLocal(hops []Hop, at Packet, place, links int32) []Hop {
	c, first := &l.clusters[l.clusterOf[at.Router]], len(hops)
	if channel, end := l.g.Between(at.Router, c.routers[place]); channel < end && at.Phase == climbing {
		// This is the tree's route too. The phase does not matter, since no local hop follows.
		at.Router = c.routers[place]
		return append(hops, Hop{channel, links * linkWeight, at})
	}
	tree := c.trees[min(at.Class, 1)]
	hops = tree.Next(hops, Packet{Router: l.placeOf[at.Router], Phase: at.Phase}, &tree.goals[place])
	for i := first; i < len(hops); i++ {
		hop := &hops[i]
		hop.Router, hop.Class, hop.Note = c.routers[hop.Router], at.Class, at.Note
		hop.Channel, _ = l.g.Between(at.Router, hop.Router)
		hop.Weight = max(1, links*linkWeight/int32(len(hops)-first))
	}
	return hops
}

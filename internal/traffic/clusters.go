// The load of a routing.ClusterLGL, for a demand in which each router s sends from[s]*to[d]
// to each d. Until a packet enters its destination's cluster, Next reads only which cluster
// that is. So each source is followed once to each cluster, and not to each of its routers.

package traffic

import (
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

// clusterLoader follows flows hop by hop. Routes are short, so it does not merge them.
type clusterLoader struct {
	g        *graph.Graph
	part     *routing.ClusterLGL
	from, to []float64
	sources  []int32
	goal     routing.Goal
	// entering has the packets that come into the cluster, in the order first seen, and entered their flows.
	entering []routing.Packet
	entered  map[routing.Packet]float64
	// hops is a stack of the choices along the route that is being followed.
	hops       []routing.Hop
	load       []float64
	operations float64
	stranded   bool
}

// mostClusterClasses bounds the global hops of a route, over which unmerged flows multiply.
const mostClusterClasses = 4

func carryByClusters(b work.Budget, g *graph.Graph, r routing.Routing, d *demand.Demand) (carried, error) {
	part := r.(*routing.ClusterLGL)
	if d.From == nil || part.Parted() || part.Traits().Classes > mostClusterClasses {
		return carried{}, errUnfit
	}
	// The first router of each cluster stands for it.
	firsts := demand.Demand{Scale: d.Scale}
	for router := range int32(g.Routers()) {
		if part.Cluster(router)[0] == router {
			firsts.Destinations = append(firsts.Destinations, router)
		}
	}
	sources := demand.Occupied(d.From)
	e := engine{method: byGroups, width: 1, start: func() worker {
		return &clusterLoader{g: g, part: part, from: d.From, to: d.To, sources: sources, entered: map[routing.Packet]float64{}}
	}}
	best, err := choose(b, g, &firsts, []engine{e})
	if err != nil {
		return carried{}, err
	}
	if !b.Allows(best.operations) {
		return carried{}, tooMuch(b, best.operations)
	}
	load, err := best.run(b, g)
	return scaled(load, d.Scale, byGroups), err
}

func (l *clusterLoader) route(batch []int32, load []float64) (float64, error) {
	cluster, wanted := l.part.Cluster(batch[0]), 0.0
	for _, router := range cluster {
		wanted += l.to[router]
	}
	if wanted == 0 {
		return 0, nil
	}
	l.load, l.operations, l.entering = load, 0, l.entering[:0]
	clear(l.entered)
	l.part.Aim(&l.goal, cluster[0])
	for _, source := range l.sources {
		l.follow(routing.Start(source, 0), l.from[source]*wanted, true)
		if l.stranded {
			return 0, noRoute(l.g, source, cluster[0])
		}
	}
	for _, destination := range cluster {
		l.part.Aim(&l.goal, destination)
		for i := 0; i < len(l.entering) && l.to[destination] > 0; i++ {
			l.follow(l.entering[i], l.entered[l.entering[i]]/wanted*l.to[destination], false)
		}
	}
	return l.operations, nil
}

// follow takes a flow to the goal or, with toCluster, only as far as the goal's cluster.
func (l *clusterLoader) follow(at routing.Packet, amount float64, toCluster bool) {
	if toCluster && l.part.Cluster(at.Router)[0] == l.goal.Router {
		if l.entered[at] == 0 {
			l.entering = append(l.entering, at)
		}
		l.entered[at] += amount
		return
	}
	if at.Router == l.goal.Router {
		return
	}
	const operationsPerHop = 80
	first, weight := len(l.hops), 0.0
	l.hops = l.part.Next(l.hops, at, &l.goal)
	end := len(l.hops)
	l.stranded = l.stranded || first == end
	l.operations += float64(operationsPerHop * (end - first))
	for _, hop := range l.hops[first:] {
		weight += float64(hop.Weight)
	}
	for i := first; i < end; i++ {
		hop := l.hops[i]
		share := float64(amount / weight * float64(hop.Weight))
		l.load[hop.Channel] += share
		l.follow(hop.Packet, share, toCluster)
	}
	l.hops = l.hops[:first]
}

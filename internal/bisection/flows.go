package bisection

import (
	"slices"

	"toposweep/internal/graph"
)

// Bounds from flows: if so much must cross every balanced cut, and no link
// carries more than its load, then a cut has at least their quotient in links.

// boundByTraits takes a theorem's width, or else the load of dimension order on a product.
func (in *interval) boundByTraits() {
	if in.g.Bisection != nil {
		in.Lower, in.Method = in.g.Bisection.Links, byTheorem
		return
	}
	if grid := in.g.Grid; grid != nil && !grid.Twisted && in.window.low > 0 {
		load := 0.0
		for _, axis := range grid.Axes {
			load = max(load, axisLoad(axis))
		}
		in.prove(in.crossing()/(load*float64(in.g.Senders[0])), byRouting)
	}
}

// axisLoad is the busiest channel's load under uniform traffic, with one endpoint on each router of an axis.
func axisLoad(axis graph.Axis) float64 {
	k := float64(axis.Size)
	load := float64(axis.Size/2) * float64((axis.Size+1)/2) / k
	switch {
	case axis.Kind == graph.Ring && axis.Size > 2:
		load /= 2
	case axis.Kind == graph.OneWayRing:
		load = (k - 1) / 2
	case axis.Kind == graph.Clique && axis.Size > 1:
		load = 1 / k
	}
	return load / float64(axis.Trunk)
}

// boundByConnectivity proves one link if more endpoints reach each other than a side may hold.
func (in *interval) boundByConnectivity() {
	if in.Lower > 0 {
		return
	}
	root := int32(slices.Index(in.g.Senders, slices.Max(in.g.Senders)))
	there := newSearch(in.g).from(root)
	back := there
	if in.g.OneWay {
		back = newSearch(in.g.Backward()).from(root)
	}
	together := int64(0)
	for _, r := range there.order {
		if back.distance[r] >= 0 {
			together += int64(in.g.Senders[r])
		}
	}
	if together > in.window.high {
		in.prove(1, byConnectivity)
	}
}

// boundByRouting uses the caller's channel load. Without symmetries or
// coordinates that takes a search from every router, which a large network is spared.
func (in *interval) boundByRouting() {
	g := in.g
	everySearch := float64(g.Routers()) * float64(g.Channels())
	if in.busiest == nil || g.Bisection != nil || len(g.Symmetries) == 0 && g.AsBuilt().Grid == nil && !in.b.Allows(8*everySearch) {
		return
	}
	// No routing keeps the busiest channel below the mean load of shortest paths.
	const samples, samplingError = 4, 1.15
	s, hops := newSearch(g), 0.0
	for i := range samples {
		s.from(g.SendAt[(2*i+1)*g.Endpoints()/(2*samples)])
		for _, r := range s.order {
			hops += float64(int64(s.distance[r])*int64(g.Receivers[r])) / samples
		}
	}
	if hops == 0 || in.whole(samplingError*in.crossing()*float64(g.Channels())/hops) <= in.Lower {
		return
	}
	if load, ok := in.busiest(); ok && load > 0 {
		in.prove(in.crossing()/load*(1-loadError), byRouting)
	}
}

// search is a breadth-first search that can be run again.
type search struct {
	g *graph.Graph
	// order lists the routers reached, nearest first. The others' distance is -1.
	order, distance []int32
}

func newSearch(g *graph.Graph) *search {
	return &search{g: g, order: make([]int32, 0, g.Routers())}
}

func (s *search) from(sources ...int32) *search {
	distance, order := filled(s.distance, s.g.Routers(), -1), append(s.order[:0], sources...)
	for _, r := range sources {
		distance[r] = 0
	}
	for head := 0; head < len(order) && len(order) < len(distance); head++ {
		further := distance[order[head]] + 1
		for _, next := range s.g.Neighbours(order[head]) {
			if distance[next] < 0 {
				distance[next] = further
				order = append(order, next)
			}
		}
	}
	s.distance, s.order = distance, order
	return s
}

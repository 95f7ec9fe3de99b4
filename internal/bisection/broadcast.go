package bisection

import (
	"slices"

	"toposweep/internal/graph"
)

// The broadcast bound: let a hub send one unit to every endpoint. Whichever side
// the hub is on, the other side's share must cross the cut. With the centre of a
// star or the top of a folded Clos as hubs, every link carries the same and the
// bound is tight, where uniform traffic proves only half as much.

func (in *interval) boundByBroadcast() {
	g := in.g
	if g.OneWay || g.Bisection != nil {
		return
	}
	hubs := hubsOf(g)
	const searchCost = 4 // in sweeps
	one := searchCost * in.sweep()
	// If there are too many hubs, then one stands for its orbit and the loads are averaged.
	averaged := len(g.Symmetries) > 0 && len(hubs) > 4*len(g.Symmetries)
	if averaged {
		orbits := g.Orbits()
		hubs = slices.DeleteFunc(hubs, func(r int32) bool { return orbits.First[orbits.Of[r]] != r })
	}
	cost := one * float64(len(hubs))
	if averaged {
		cost += 2 * one * float64(len(g.Symmetries))
	}
	if len(hubs) == 0 || cost > in.allowance(min(200*one+1e6, 3e9), 0.5) {
		return
	}
	load, flow, s, sent := make([]float64, g.Channels()), make([]float64, g.Routers()), newSearch(g), 0.0
	for _, hub := range hubs {
		rate := 1.0
		if averaged {
			rate = float64(g.Orbits().Size[g.Orbits().Of[hub]])
		}
		reached := broadcast(s.from(hub), rate, flow, load)
		sent += float64(rate * float64(max(reached-in.window.high, 0)))
		if in.b.Context.Err() != nil {
			return
		}
	}
	links := newLinkClasses(g)
	for i := 0; averaged && i < len(g.Symmetries) && in.b.Context.Err() == nil; i++ {
		links.join(g.Symmetries[i])
	}
	if sent > 0 {
		in.prove(sent/links.busiest(load)*(1-loadError), byBroadcast)
	}
}

// hubsOf returns the routers farthest from any endpoint or, if all have
// endpoints, the few that have over twice the mean degree and no less than any other.
func hubsOf(g *graph.Graph) []int32 {
	var loaded, hubs []int32
	widest := 0
	for r := range int32(g.Routers()) {
		widest = max(widest, len(g.Neighbours(r)))
		if g.Senders[r] > 0 {
			loaded = append(loaded, r)
		}
	}
	if len(loaded) == g.Routers() {
		return slices.DeleteFunc(loaded, func(r int32) bool {
			return len(g.Neighbours(r)) < widest || widest*g.Routers() <= 2*g.Channels()
		})
	}
	s := newSearch(g).from(loaded...)
	farthest := s.distance[s.order[len(s.order)-1]]
	for _, r := range s.order[len(loaded):] {
		if s.distance[r] == farthest {
			hubs = append(hubs, r)
		}
	}
	return hubs
}

// broadcast adds to load the flow from the search's source to every endpoint
// that it reached, and counts those. A router draws evenly on its links towards the source.
func broadcast(s *search, rate float64, flow, load []float64) (reached int64) {
	g := s.g
	clear(flow)
	for _, r := range slices.Backward(s.order) {
		reached += int64(g.Senders[r])
		wanted := flow[r] + float64(rate*float64(g.Senders[r]))
		if wanted == 0 || s.distance[r] == 0 {
			continue
		}
		nearer, ways := s.distance[r]-1, 0
		for _, next := range g.Neighbours(r) {
			if s.distance[next] == nearer {
				ways++
			}
		}
		share := wanted / float64(ways)
		for i, next := range g.Neighbours(r) {
			if s.distance[next] == nearer {
				flow[next] += share
				load[int(g.Offsets[r])+i] += share
			}
		}
	}
	return reached
}

// linkClasses is a union-find over channels, whose sets are the links that may
// share their load: parallel ones, and those that a symmetry maps to each other.
type linkClasses struct {
	g      *graph.Graph
	parent []int32
}

func newLinkClasses(g *graph.Graph) linkClasses {
	classes := linkClasses{g, make([]int32, g.Channels())}
	next := slices.Clone(g.Offsets)
	for a := range int32(g.Routers()) {
		first := g.Offsets[a]
		for c := first; c < g.Offsets[a+1]; c++ {
			b := g.Targets[c]
			if b != g.Targets[first] {
				first = c
			}
			if a < b {
				classes.parent[c], classes.parent[next[b]] = first, first
				next[b]++
			}
		}
	}
	return classes
}

func (l linkClasses) find(c int32) int32 {
	for l.parent[c] != c {
		l.parent[c] = l.parent[l.parent[c]]
		c = l.parent[c]
	}
	return c
}

func (l linkClasses) join(symmetry graph.Symmetry) {
	image := make([]int32, l.g.Routers())
	for r := range image {
		image[r] = symmetry.Map(int32(r))
	}
	l.g.EachLink(func(c, a, b int32) {
		if image[a] == a && image[b] == b {
			return
		}
		// Most symmetries keep most of a row in its order.
		mapped := l.g.Offsets[image[a]] + c - l.g.Offsets[a]
		if l.g.Targets[mapped] != image[b] {
			mapped, _ = l.g.Between(image[a], image[b])
		}
		one, other := l.find(c), l.find(mapped)
		l.parent[max(one, other)] = min(one, other)
	})
}

// busiest returns the highest mean load of a class's links, both directions together. It spoils load.
func (l linkClasses) busiest(load []float64) float64 {
	channels := make([]int32, len(load))
	for c := range int32(len(load)) {
		class := l.find(c)
		channels[class]++
		if class != c {
			load[class] += load[c]
		}
	}
	most := 0.0
	for class, n := range channels {
		if n > 0 {
			most = max(most, load[class]/float64(n/2))
		}
	}
	return most
}

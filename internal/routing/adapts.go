package routing

import "toposweep/internal/graph"

// AdaptiveCaveat goes with every calculated throughput of a routing that Adapts.
const AdaptiveCaveat = "calculated throughput is no ceiling for an adaptive routing, which can beat the even split"

// Adapts reports whether packets may pick among routes by how busy they are.
func Adapts(g *graph.Graph, r Routing) bool {
	traits := r.Traits()
	if t, isTable := r.(*table); isTable {
		return traits.Adaptive && t.offersChannels()
	}
	picks := traits.Adaptive || traits.Detour != nil && traits.Detour.Optional
	return picks && hasChoiceOfRoutes(g)
}

// hasChoiceOfRoutes is false for a tree, for a one-way ring, and for stages that have one route for each pair.
func hasChoiceOfRoutes(g *graph.Graph) bool {
	if g.Stages != nil {
		reached := graph.NewBall(g).Within(g.SendAt[0], g.Routers())
		channels := 0
		for _, router := range reached {
			channels += len(g.Neighbours(router))
		}
		return channels >= len(reached)
	}
	if g.OneWay {
		return g.Channels() > g.Routers()
	}
	return g.Links() >= int64(g.Routers())
}

// offersChannels reports whether some packet matches rows that lead along different channels.
func (t *table) offersChannels() bool {
	overlap := func(a, b int32) bool { return a == b || a == None || b == None }
	for _, routes := range t.routes {
		for i, a := range routes {
			for _, b := range routes[i+1:] {
				if a.situation != b.situation {
					break
				}
				if a.Channel != b.Channel && overlap(a.from, b.from) && overlap(a.inVC, b.inVC) {
					return true
				}
			}
		}
	}
	return false
}

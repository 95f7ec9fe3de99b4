package study

import (
	"toposweep/internal/graph"
	"toposweep/internal/routing"
)

// AdaptiveCaveat goes with every calculated throughput of a routing that Adapts.
const AdaptiveCaveat = "calculated throughput is no ceiling for an adaptive routing, which can beat the even split"

// Adapts reports whether packets may pick among routes by how busy they are. A tree has no routes to pick among.
func Adapts(g *graph.Graph, r routing.Routing) bool {
	traits := r.Traits()
	picks := traits.Adaptive || traits.Detour != nil && traits.Detour.Optional
	return picks && g.Links() >= int64(g.Routers())
}

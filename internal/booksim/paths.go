// Paths in an anynet. BookSim takes a path of least delay, by Dijkstra's search. Of several, it keeps the one that reaches
// its last router but one first, which is the one whose last link is slowest. So on a grid whose links are
// a cycle slower along each axis than along the one before, every path ends on its last axis: that is dimension order.

package booksim

import (
	"math"
	"slices"

	"toposweep/internal/graph"
)

// anynetPaths returns the routing, and the delay to give each channel. That includes what the routers take past BookSim's stages.
func (x *exporter) anynetPaths() (function, func(channel int) int32) {
	g := x.Simulation.Graph
	routing := function{ours: x.routingName(), name: "min"}
	added := float64(x.cyclesPastPipeline()) + x.endsPerHop()
	if g.Grid == nil || g.Grid.Twisted || g.Mask != nil || g.OneWay || routing.ours != "dor" && routing.ours != "dor-balanced" {
		routing.differs = "takes one path of least delay for each pair, on any VC, since BookSim has no topology for this network: it may saturate much earlier, or deadlock"
		return routing, func(channel int) int32 { return x.linkCycles(channel) + int32(math.Round(added)) }
	}
	if slices.ContainsFunc(g.Grid.Axes, func(a graph.Axis) bool { return a.Kind == graph.Ring }) {
		routing.differs = "keeps to dimension order, but on any VC and with no dateline, since BookSim's torus has equal sides and one endpoint on a router: it may saturate much later, or deadlock"
	}
	axisOf := axesOfChannels(g)
	first := max(1, int32(math.Round(x.meanLinkCycles()+added-x.meanOverLinks(axisOf))))
	return routing, func(channel int) int32 { return first + axisOf(channel) }
}

// endsPerHop spreads over a mean route's links the cycles of its last router and its endpoints' links, which have no place
// in an anynet. It is 0 unless a buffer covers the round trip of credits even then.
func (x *exporter) endsPerHop() float64 {
	past := float64(x.cyclesPastPipeline())
	each := (past + float64(2*(x.endpointCycles()-1))) / x.hops()
	if x.hops() < 1 || float64(x.Simulation.BufferFlits) < pipelineCycles+2*(x.meanLinkCycles()+past+each) {
		return 0
	}
	return each
}

// axesOfChannels returns the axis along which a channel of a grid runs. It counts only those that have links.
func axesOfChannels(g *graph.Graph) func(channel int) int32 {
	sources := g.Sources()
	return func(channel int) (axis int32) {
		from, to := int(sources[channel]), int(g.Targets[channel])
		for _, a := range g.Grid.Axes {
			if from%a.Size != to%a.Size {
				break
			}
			from, to = from/a.Size, to/a.Size
			axis += int32(oneIf(a.Size > 1))
		}
		return axis
	}
}

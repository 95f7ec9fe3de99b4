// Proof axis by axis, for a routing.AxisOrder.
//
// Lemma. Suppose that on one line of routers along each axis, packets arrive and the
// lanes have ranks. Give every parallel line the same ranks, and put those of each axis
// above those of the axes that a packet takes before it. Then ranks rise along every
// dependency of the grid, since each stays within a line or leads to a later axis.
//
// With an escape, adaptive hops may lie between the two ends of a dependency. They never
// undo a finished axis. Those along the same axis are in the line's own graph, and those
// along later axes only move the packet to a parallel line, which has the same ranks.
//
// Assumptions, and where each is enforced:
//   - Parallel lines are alike: the rules are given a routing.Trip, which has no other coordinate.
//   - A packet enters an axis as if it were new, and never returns to one: AxisOrder.Next.
//   - A clique takes one hop, which depends on no other there: AxisOrder.Next.
//   - Packets that take the axes in different orders share no lane, nor do the
//     escape and the adaptive hops: leastLanes.
//   - No link of the grid is missing: isWholeGrid.
//   - Each line has ranks: views.go, by running Next on it.

package deadlock

import (
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/routing"
)

// placeOperations is the effort of following every view from one router, for each of the axes taken together.
const placeOperations = 1500

func (s *subject) proveAxisByAxis(part *routing.AxisOrder) proof {
	axes := s.g.Grid.Axes
	var walked []int
	linked, coordinates := 0, 0
	for index, a := range axes {
		if a.Size > 1 {
			linked++
		}
		// The rules are not told which axis they are on, so equal axes share a proof.
		if hasLines(a) && slices.Index(axes, a) == index {
			walked = append(walked, index)
			coordinates += a.Size
		}
	}
	if !isWholeGrid(s.g) || !s.Allows(placeOperations/4*float64(coordinates)) {
		return proof{}
	}
	lanes := s.leastLanes(linked)
	for _, index := range walked {
		line := s.newViewGraph(part.Spans, index)
		for !line.failed && lanes <= s.traits.Classes && !line.graph(s.deal(lanes)).Acyclic(s.Context) {
			lanes++
		}
		if line.failed || lanes > s.traits.Classes {
			return proof{}
		}
	}
	p := proof{safe: lanes, method: ByViews, ranks: func() ranking { return s.rankAxes(part, lanes) }}
	if s.traits.Escape {
		p.escape = 1<<(lanes-1) - 1
	}
	return p
}

// hasLines reports whether a trip along an axis may take several hops.
func hasLines(a graph.Axis) bool { return a.Size > 1 && a.Kind != graph.Clique }

// leastLanes returns the fewest lanes with which no dependency leads to an earlier axis.
func (s *subject) leastLanes(axes int) int {
	switch {
	case axes < 2:
		return 1
	case s.traits.Starts > 1:
		return s.traits.Classes
	case s.traits.Escape:
		return 2
	}
	return 1
}

func (s *subject) rankAxes(part *routing.AxisOrder, lanes int) ranking {
	axes := s.g.Grid.Axes
	lines, span := make([]ranking, len(axes)), int64(1)
	for index, a := range axes {
		if !hasLines(a) {
			continue
		}
		lines[index] = s.newViewGraph(part.Spans, index).ranking(s.deal(lanes))
		if lines[index].of == nil {
			return ranking{}
		}
		span = max(span, lines[index].limit)
	}
	sources := s.g.Sources()
	return ranking{limit: span * int64(len(axes)), of: func(channel, lane int32) int64 {
		// A step along an axis is at least its stride, and less than that of the next.
		step := s.g.Targets[channel] - sources[channel]
		index := 0
		for next := axes[0].Size; int(max(step, -step)) >= next; next *= axes[index].Size {
			index++
		}
		rank := span * int64(part.Position(index, lane))
		if lines[index].of != nil {
			rank += lines[index].of(channel, lane)
		}
		return rank
	}}
}

// provePlane proves a routing.Plane by its views, over both axes at once. Its lemma
// needs a whole mesh with no third axis, which the views would not cover.
func (s *subject) provePlane(part *routing.Plane) proof {
	if len(s.g.Grid.Axes) != maxViewAxes || !isWholeGrid(s.g) || !s.Allows(2*placeOperations*float64(s.g.Routers())) {
		return proof{}
	}
	plane := s.newViewGraph(part.Spans, 0, 1)
	if plane.failed || !plane.graph(s.deal(1)).Acyclic(s.Context) {
		return proof{}
	}
	return proof{safe: 1, method: ByViews, ranks: func() ranking { return s.newViewGraph(part.Spans, 0, 1).ranking(s.deal(1)) }}
}

// isWholeGrid reports whether the network has as many channels as its axes call for.
func isWholeGrid(g *graph.Graph) bool {
	channels := 0
	for _, a := range g.Grid.Axes {
		perLine := 0
		switch {
		case a.Size == 1:
		case a.Kind == graph.Line:
			perLine = 2 * (a.Size - 1)
		case a.Kind == graph.Ring:
			perLine = 2 * a.Size
		case a.Kind == graph.OneWayRing:
			perLine = a.Size
		case a.Kind == graph.Clique:
			perLine = a.Size * (a.Size - 1)
		}
		channels += perLine * a.Trunk * (g.Routers() / a.Size)
	}
	return channels == g.Channels()
}

func stride(grid *graph.Grid, axis int) int32 {
	step := 1
	for _, a := range grid.Axes[:axis] {
		step *= a.Size
	}
	return int32(step)
}

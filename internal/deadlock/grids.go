package deadlock

import (
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/routing"
)

const (
	// maxViewAxes is the most axes whose views are combined.
	maxViewAxes = 2
	// placeOperations is the effort of following every view from one place, for each of its axes.
	placeOperations = 1500
)

// proveByViews proves a grid's routing on all axes at once, or on each in turn if it takes them so.
func (s *subject) proveByViews(viewer routing.Viewer) proof {
	var axes []int
	var coordinates float64
	for index, a := range s.g.Grid.Axes {
		if a.Size > 1 {
			axes, coordinates = append(axes, index), coordinates+float64(a.Size)
		}
	}
	switch {
	case s.traits.AxisByAxis && s.Allows(placeOperations/4*coordinates):
		return s.proveAxisByAxis(viewer, axes)
	case len(axes) > maxViewAxes || !s.Allows(placeOperations*float64(len(axes)*s.g.Routers())):
		return proof{}
	}
	v := s.newViewGraph(viewer, axes)
	for phase := range s.traits.Starts {
		v.enter(routing.Start(0, phase))
	}
	return s.fewestLanes([]*viewGraph{v}, 1)
}

// proveAxisByAxis needs no cycle along any one axis, since none can pass through
// two. A packet may come to an axis with any memory that another leaves.
func (s *subject) proveAxisByAxis(viewer routing.Viewer, axes []int) proof {
	adrift := routing.Packet{Via: routing.None, Class: int32(s.traits.Classes - 1)}
	lines := make([]*viewGraph, len(axes))
	for i, index := range axes {
		if s.g.Grid.Axes[index].Kind == graph.Clique {
			lines[i] = &viewGraph{subject: s}
			continue
		}
		lines[i] = s.newViewGraph(viewer, []int{index})
		if s.traits.Escape && len(axes) > 1 {
			lines[i].adrift = []routing.Packet{adrift}
		}
	}
	entered := make([][]routing.Packet, len(axes))
	for more := true; more; {
		more = false
		for i, line := range lines {
			for _, memory := range s.entering(lines, i) {
				if slices.Contains(entered[i], memory) {
					continue
				}
				if entered[i], more = append(entered[i], memory), true; line.places > 0 {
					line.enter(memory)
				} else {
					line.enterClique(axes[i], memory)
				}
			}
		}
	}
	if len(axes) < 2 {
		return s.fewestLanes(lines, 1)
	}
	// Adaptive hops need a lane apart from the escape, and each order of the axes its own lanes.
	least := 1
	if s.traits.Escape {
		least = 2
	} else if s.traits.Starts > 1 {
		least = s.traits.Classes
	}
	phaseOf := map[int32]uint8{}
	for _, line := range lines {
		for _, memory := range line.memories {
			phase, known := phaseOf[memory.Class]
			if known && phase != memory.Phase || int(memory.Phase) >= s.traits.Starts || s.isAdaptive(memory.Class) && memory != adrift {
				return proof{}
			}
			phaseOf[memory.Class] = memory.Phase
		}
	}
	return s.fewestLanes(lines, least)
}

// entering lists the memories with which a packet may start along one of the lines.
func (s *subject) entering(lines []*viewGraph, line int) []routing.Packet {
	var memories []routing.Packet
	for phase := range s.traits.Starts {
		memories = append(memories, routing.Start(0, phase))
	}
	for i, other := range lines {
		if i != line {
			memories = append(memories, other.memories...)
		}
	}
	return memories
}

// enterClique checks that packets cross a clique in one hop, which depends on no other there.
func (v *viewGraph) enterClique(axis int, packet routing.Packet) {
	step := stride(v.g.Grid, axis)
	end := step * int32(v.g.Grid.Axes[axis].Size)
	for target := int32(0); target < end && !v.failed; target += step {
		v.failed = v.Context.Err() != nil
		v.r.Aim(&v.goal, target)
		for packet.Router = 0; packet.Router < end; packet.Router += step {
			if packet.Router == target {
				continue
			}
			v.hops = v.r.Next(v.hops[:0], packet, &v.goal)
			v.failed = v.failed || len(v.hops) == 0
			for _, hop := range v.hops {
				v.failed = v.failed || hop.Router != target
				hop.Router = 0
				numberIn(&v.memories, hop.Packet)
			}
		}
	}
}

// fewestLanes returns the proof with the fewest lanes, from least up, that holds for all of the graphs.
func (s *subject) fewestLanes(graphs []*viewGraph, least int) proof {
	for _, v := range graphs {
		for !v.failed && least <= s.traits.Classes && !v.acyclic(s.deal(least)) {
			least++
		}
		if v.failed || least > s.traits.Classes {
			return proof{}
		}
	}
	return proof{least, ByViews, s.traits.Escape && least > 1}
}

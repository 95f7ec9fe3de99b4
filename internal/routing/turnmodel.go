package routing

import "toposweep/internal/graph"

// East is the plus way of dimension 0, and north that of dimension 1.
var (
	westFirstSpec = turnSpec("west-first", "any shortest path that makes all of its westward hops first", 1,
		func(t trip) (horizontal, vertical bool) { return true, t.east > 0 })
	northLastSpec = turnSpec("north-last", "any shortest path that makes all of its northward hops last", 1,
		func(t trip) (horizontal, vertical bool) { return true, t.north < 0 })
	negativeFirstSpec = turnSpec("negative-first", "any shortest path that goes west and south before east and north", 1,
		func(t trip) (horizontal, vertical bool) { return t.east < 0 || t.north > 0, t.north < 0 || t.east > 0 })
	oddEvenSpec = turnSpec("odd-even",
		"any shortest path with no turn from east in an even column, and none to west in an odd one", 2, oddEven)
)

// trip is a packet that has yet to move along both dimensions.
type trip struct {
	column      int32
	east, north int32 // the signed steps left
	wentEast    bool
}

// turnRule says along which dimensions such a packet may move now.
type turnRule func(trip) (horizontal, vertical bool)

func oddEven(t trip) (horizontal, vertical bool) {
	odd := t.column%2 == 1
	if t.east < 0 {
		return true, !odd
	}
	// The last step east must not end in an even column while a turn is still due.
	return t.east > 1 || !odd, odd || !t.wentEast
}

func turnSpec(name, summary string, phases int, rule turnRule) Spec {
	traits := Traits{Name: name, Classes: 1, Phases: phases, Starts: 1, Adaptive: true}
	return Spec{
		name: name, summary: summary, needs: "a mesh of two dimensions",
		applies: func(t *graph.Traits) bool { return isMesh(t) && len(t.Grid.Axes) == 2 },
		build:   func(g *graph.Graph, _ site) (Routing, error) { return &turnModel{newGrid(g), traits, rule}, nil },
	}
}

// turnModel is adaptive on shortest paths, in one class. Where it has two
// phases, the second is that of a packet that has gone east.
type turnModel struct {
	grid
	traits Traits
	rule   turnRule
}

func (m *turnModel) Traits() Traits { return m.traits }

func (*turnModel) Respects(graph.Symmetry) (paths, classes bool) { return false, false }

// Views also tells the next column apart, where the rule remembers going east.
func (m *turnModel) Views(starts []int32, axis int, x int32) []int32 {
	starts = m.grid.Views(starts, axis, x)
	if axis == 0 && m.traits.Phases > 1 {
		return m.axes[axis].cut(starts, x+2)
	}
	return starts
}

func (m *turnModel) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	width := m.axes[0].size
	column, row := at.Router%width, at.Router/width
	t := trip{column: column, east: goal.Router%width - column, north: goal.Router/width - row, wentEast: at.Phase == 1}
	horizontal, vertical := t.east != 0, t.north != 0
	if horizontal && vertical {
		horizontal, vertical = m.rule(t)
	}
	if horizontal {
		after := Packet{Via: None}
		if t.east > 0 {
			after.Phase = uint8(m.traits.Phases - 1)
		}
		hops = m.appendSteps(hops, at.Router, 0, column, wayIf(t.east > 0), after)
	}
	if vertical {
		hops = m.appendSteps(hops, at.Router, 1, row, wayIf(t.north > 0), Packet{Via: None, Phase: at.Phase})
	}
	return hops
}

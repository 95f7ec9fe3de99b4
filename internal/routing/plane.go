package routing

import "toposweep/internal/graph"

// Quadrant is all that a rule sees of a packet on a 2-D mesh that has yet to move
// along both axes. East is the plus way of axis 0, and north that of axis 1.
type Quadrant struct {
	Column int32
	// East and North say where the target lies, and NextColumn that it is in the next one to the east.
	East, North, NextColumn bool
	// WentEast says that the packet has made a hop east, if the rule Remembers.
	WentEast bool
}

// PlaneRule defines an adaptive routing on the shortest paths of a 2-D mesh, in one class.
type PlaneRule struct {
	// Moves says along which axes the packet may take its next hop.
	Moves func(Quadrant) (horizontal, vertical bool)
	// Remembers says that Moves is told WentEast and NextColumn.
	Remembers bool
}

// Plane is the routing that a PlaneRule defines. A packet's Phase is 1 once it WentEast.
type Plane struct {
	grid
	rule   PlaneRule
	traits Traits
}

// NewPlane puts the rule on a 2-D mesh.
func NewPlane(g *graph.Graph, name string, rule PlaneRule) *Plane {
	traits := Traits{Name: name, Classes: 1, Phases: 1, Starts: 1, Adaptive: true}
	if rule.Remembers {
		traits.Phases = 2
	}
	return &Plane{newGrid(g), rule, traits}
}

// Traits implements Routing.
func (p *Plane) Traits() Traits { return p.traits }

// Spans cuts an axis into ranges of targets that give a packet at x the same Quadrant,
// and appends the first coordinate of each, ascending from 0. x is a span of its own.
func (p *Plane) Spans(starts []int32, index int, x int32) []int32 {
	if index == 0 && p.rule.Remembers {
		return p.axes[index].appendSpans(starts, x, x+1, x+2)
	}
	return p.axes[index].appendSpans(starts, x, x+1)
}

// Next implements Routing.
func (p *Plane) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	width := p.axes[0].size
	column, row := at.Router%width, at.Router/width
	east, north := goal.Router%width-column, goal.Router/width-row
	horizontal, vertical := east != 0, north != 0
	if horizontal && vertical {
		horizontal, vertical = p.rule.Moves(Quadrant{
			Column: column, East: east > 0, North: north > 0,
			NextColumn: p.rule.Remembers && east == 1, WentEast: at.Phase == 1,
		})
	}
	if horizontal {
		after := Packet{Via: None}
		after.Router, _ = p.axes[0].step(at.Router, column, wayIf(east > 0))
		if east > 0 && p.rule.Remembers {
			after.Phase = 1
		}
		hops = appendHops(hops, p.g, at.Router, after, 1)
	}
	if vertical {
		after := Packet{Via: None, Phase: at.Phase}
		after.Router, _ = p.axes[1].step(at.Router, row, wayIf(north > 0))
		hops = appendHops(hops, p.g, at.Router, after, 1)
	}
	return hops
}

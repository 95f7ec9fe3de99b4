// A part is a routing whose Next is written once, here, around a rule that sees
// too little to break what the engines rely on:
//
//	AxisOrder  a rule for one axis of a grid, which sees no other coordinate
//	Plane      a rule for the quadrant of a 2-D mesh that the target lies in
//	Shortest   every shortest hop, with a rule for classes
//	UpDown     up*/down*, with a level for each router
//	LGL        local, global, local, with a rule for classes
//	Valiant    two legs of another routing
//
// Damaged networks have three more: Bypassing for grids, ClusterLGL for groups, and Levelled for Clos networks.
//
// An engine takes a shortcut only for a value of one of these very types. No
// routing can declare that it qualifies, and one that embeds or wraps a part is
// of another type, so it is known through its own Next alone.

package routing

import "toposweep/internal/graph"

// Paths names the ways of splitting a flow whose load has a shortcut.
type Paths uint8

// The kinds of path.
const (
	// OtherPaths are known only through Next.
	OtherPaths Paths = iota
	// EveryShortestHop splits evenly over all channels that lead one step nearer.
	EveryShortestHop
	// DimensionOrder finishes a grid's dimension 0, then 1 and so on, each the
	// shorter way. It splits evenly at a tie and over parallel links.
	DimensionOrder
	// CutDimensionOrder is DimensionOrder, but no packet goes straight through coordinate 0 of a ring.
	CutDimensionOrder
	// BothDimensionOrders sends half of the flow in DimensionOrder, and half from the highest dimension down.
	BothDimensionOrders
	// LocalGlobalLocal splits evenly over all links between two groups.
	LocalGlobalLocal
	// UpThenDown is the paths of an UpDown.
	UpThenDown
	// RoundDamage is the paths of a Bypassing.
	RoundDamage
	// BetweenClusters is the paths of a ClusterLGL.
	BetweenClusters
)

// PathsOf works out how a routing splits its flow.
func PathsOf(r Routing) Paths {
	switch part := r.(type) {
	case *Shortest, *Levelled:
		return EveryShortestHop
	case *Bypassing:
		return RoundDamage
	case *ClusterLGL:
		return BetweenClusters
	case *AxisOrder:
		return graph.Derived(part.g, pathsKey{part}, part.paths)
	case *LGL:
		return LocalGlobalLocal
	case *UpDown:
		return UpThenDown
	}
	return OtherPaths
}

type pathsKey struct{ *AxisOrder }

func (o *AxisOrder) paths() Paths {
	cut := func(a axis, x, y int32) Ways {
		if x != 0 && y != 0 && a.kind == graph.Ring {
			return wayIf(y > x)
		}
		return a.shorter(x, y)
	}
	switch shorter := o.goes(axis.shorter); {
	case o.rules.Escape:
		return EveryShortestHop
	case shorter && o.rules.BothOrders:
		return BothDimensionOrders
	case shorter:
		return DimensionOrder
	case !o.rules.BothOrders && o.rules.SeesZero && o.goes(cut):
		return CutDimensionOrder
	}
	return OtherPaths
}

// goes asks the rule about every Trip on this grid, and reports whether it always picks the given ways.
// Those must be the same throughout each of the Spans.
func (o *AxisOrder) goes(ways func(a axis, x, y int32) Ways) bool {
	var targets []int32
	for index, a := range o.axes {
		if a.kind == graph.Clique {
			continue
		}
		for x := range a.size {
			targets = o.Spans(targets[:0], index, x)
			for _, y := range targets {
				if y != x && o.rules.Way(o.trip(a, x, y)) != ways(a, x, y) {
					return false
				}
			}
		}
	}
	return true
}

// CountsHops reports whether a routing takes shortest paths, in one leg or two, and gives each hop its number as its class.
func CountsHops(r Routing) bool {
	switch part := r.(type) {
	case *Shortest:
		return part.countsHops
	case *Valiant:
		return CountsHops(part.Leg)
	}
	return false
}

// ClassBlind reports whether the channels open to a packet depend on its Router, Via and Phase alone.
func ClassBlind(r Routing) bool {
	switch r.(type) {
	case *AxisOrder, *Plane, *Shortest, *UpDown, *LGL, *Levelled:
		return true
	}
	return false
}

// Respects reports whether an automorphism of the network maps a routing's hops, with their classes, onto themselves.
func Respects(r Routing, symmetry graph.Symmetry) bool {
	switch part := r.(type) {
	case *Shortest:
		return true
	case *LGL:
		return symmetry.Kind == graph.Regroup
	case *Valiant:
		return Respects(part.Leg, symmetry)
	}
	return false
}

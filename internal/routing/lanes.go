package routing

import "sort"

// Lanes maps a routing's classes to a channel's VCs. Classes that share their
// VCs form one lane, and a dependency graph has a vertex for each channel and lane.
type Lanes struct {
	count, vcs int32
	// adaptive is the top class of a routing with an escape, and otherwise None.
	adaptive int32
}

// Deal shares out vcs VCs, at least 1. minVCs is the fewest with which the
// routing is proved free, or 0 if that is not known.
//
// With too few, the last classes share the last VC. Spare ones are dealt evenly,
// the lowest class first. A routing with an escape differs: its adaptive class
// gets all spare VCs, and keeps the last one when they are short.
func Deal(r Routing, minVCs, vcs int) Lanes {
	traits := r.Traits()
	if traits.NamesVCs {
		minVCs = 0
	}
	count := vcs
	for _, limit := range [...]int{minVCs, traits.Classes} {
		if limit > 0 {
			count = min(count, limit)
		}
	}
	lanes := Lanes{count: int32(count), vcs: int32(vcs), adaptive: None}
	if traits.Escape && count > 1 {
		lanes.adaptive = int32(traits.Classes - 1)
	}
	return lanes
}

// Count returns the number of lanes.
func (l Lanes) Count() int { return int(l.count) }

// Of returns the lane of a class.
func (l Lanes) Of(class int32) int32 {
	switch {
	case l.adaptive == None:
		return min(class, l.count-1)
	case class == l.adaptive:
		return l.count - 1
	}
	return min(class, l.count-2)
}

// OfVC returns the lane that a VC belongs to.
func (l Lanes) OfVC(vc int32) int32 {
	return int32(sort.Search(l.Count()-1, func(lane int) bool { return l.FirstVC(int32(lane)+1) > vc }))
}

// VCs returns the VCs that a hop of this class may take, first up to end.
func (l Lanes) VCs(class int32) (first, end int32) {
	lane := l.Of(class)
	return l.FirstVC(lane), l.FirstVC(lane + 1)
}

// FirstVC returns the lowest VC of a lane, and the number of VCs for Count.
func (l Lanes) FirstVC(lane int32) int32 {
	if l.adaptive != None && lane < l.count {
		return lane
	}
	return lane*(l.vcs/l.count) + min(lane, l.vcs%l.count)
}

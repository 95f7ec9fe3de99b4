package topology

import "toposweep/internal/graph"

// folded is a folded Clos network, of which the k-ary n-tree is one.
//
// Each level is made of units: single leaves, then pods of arity leaves, and so
// on, up to one unit that holds everything. Only a level's last unit may have
// fewer children. Switch w of a unit is joined to switches w, w+width, w+2*width, ...
// of the unit above, or on the top level as the crown says. Routers are numbered by level from the leaves, then by unit.
type folded struct {
	tiers []tier
	// down is the endpoints on a leaf.
	down  int
	crown crown
}

type tier struct {
	first, units int
	// width is the switches in a unit, and span the leaves below a complete one.
	width, span int
}

// newFolded stacks levels between the leaves and the crown. The one above level l
// has units of arities[l] children, and a switch on level l reaches fans[l] of its switches.
// With the zero crown there are only leaves.
func newFolded(leaves, down int, arities, fans []int, top crown) folded {
	tiers := []tier{{units: leaves, width: 1, span: 1}}
	for l, fan := range fans {
		below := tiers[l]
		span := below.span * arities[l]
		tiers = append(tiers, tier{below.end(), ceilDiv(leaves, span), below.width * fan, span})
	}
	if top.tops > 0 {
		below := tiers[len(fans)]
		tiers = append(tiers, tier{below.end(), 1, below.width * top.tops, below.span * below.units})
	}
	return folded{tiers, down, top}
}

func (t tier) end() int { return t.first + t.units*t.width }

func (f folded) top() int    { return len(f.tiers) - 1 }
func (f folded) leaves() int { return f.tiers[0].units }

// arity is the children of a complete unit on level l+1.
func (f folded) arity(l int) int { return f.tiers[l+1].span / f.tiers[l].span }

// fan is the switches on level l+1 for each switch of a unit on level l.
func (f folded) fan(l int) int { return f.tiers[l+1].width / f.tiers[l].width }

// uplinks is the upward links of a switch on level l.
func (f folded) uplinks(l int) int {
	switch l {
	case f.top():
		return 0
	case f.top() - 1:
		return f.crown.uplinks
	}
	return f.fan(l)
}

func (f folded) locate(r int32) (level, unit, place int) {
	for int(r) >= f.tiers[level].end() {
		level++
	}
	t := f.tiers[level]
	return level, (int(r) - t.first) / t.width, (int(r) - t.first) % t.width
}

func (f folded) plan() (*graph.Blueprint, error) {
	leaves := f.leaves()
	if err := checkSize(float64(f.tiers[f.top()].end()), float64(leaves)*float64(f.down)); err != nil {
		return nil, err
	}
	traits := graph.Traits{
		Folded:    true,
		Layout:    graph.Layout{Block: f.block},
		Histogram: histogramOf(f.down, f.pairs),
		Cuts:      cuts(f.cutAbove(0)),
	}
	if f.tapersAboveLeaves() {
		for l := 1; l < f.top(); l++ {
			traits.Cuts = append(traits.Cuts, f.cutAbove(l))
		}
	} else {
		// Any matching of the leaves' uplinks has routes that share no channel.
		traits.Bisection = provenBisection(leaves / 2 * f.uplinks(0))
	}
	for l := range f.top() {
		belowCrown := l == f.top()-1
		if !belowCrown || f.crown.isComplete() {
			traits.Symmetries = append(traits.Symmetries, f.rotateUnits(l))
		}
		if !belowCrown || f.crown.isUniform() {
			traits.Symmetries = append(traits.Symmetries, f.rotateUplinks(l))
		}
	}
	counts := countsOf(append(f.upperKinds(), alike{leaves, f.uplinks(0), f.down})...)
	bp := wired(traits, counts, onFirst(leaves, f.down), f.wire)
	bp.Levels = f.levels()
	return bp, nil
}

func (f folded) tapersAboveLeaves() bool {
	for l := 1; l < f.top(); l++ {
		if f.uplinks(l) < f.arity(l-1) {
			return true
		}
	}
	return !f.crown.isComplete()
}

// cutAbove keeps each unit of level l and below in the middle of its leaves, and all above in the middle of the network.
func (f folded) cutAbove(l int) func(r int32) int64 {
	return func(r int32) int64 {
		level, unit, _ := f.locate(r)
		if level > l {
			return int64(2*(f.leaves()/2) - 1)
		}
		span := f.tiers[level].span
		first, last := unit*span, min(f.leaves(), (unit+1)*span)-1
		return int64(first + last)
	}
}

func (f folded) levels() []graph.Level {
	levels := make([]graph.Level, len(f.tiers))
	for l, t := range f.tiers {
		level := graph.Level{Switches: t.units * t.width, Endpoints: min(t.span, f.leaves()) * f.down, Uplinks: t.width * f.uplinks(l)}
		switch l {
		case 0:
			level.Ports = f.down + f.uplinks(0)
		case f.top():
			level.Ports = ceilDiv(f.arity(l-1)*f.crown.uplinks, f.crown.tops)
		default:
			level.Ports = f.arity(l-1) + f.uplinks(l)
		}
		if l == f.top()-1 {
			level.Unshared = float64(f.crown.tops-f.crown.trunks) / float64(f.crown.trunks)
		}
		levels[l] = level
	}
	return levels
}

// upperKinds counts the switches above the leaves.
func (f folded) upperKinds() []alike {
	if f.top() == 0 {
		return nil
	}
	var kinds []alike
	for l, t := range f.tiers[1:f.top()] {
		lastChildren := f.tiers[l].units - (t.units-1)*f.arity(l)
		kinds = append(kinds,
			alike{(t.units - 1) * t.width, f.arity(l) + f.uplinks(l+1), 0},
			alike{t.width, lastChildren + f.uplinks(l+1), 0})
	}
	members := f.tiers[f.top()-1]
	return append(kinds, f.crown.kinds(members.width, members.units)...)
}

func (f folded) wire(link func(a, b int32)) {
	for l, t := range f.tiers[:f.top()] {
		above, arity := f.tiers[l+1], f.arity(l)
		// Below the top, each link is a trunk of its own.
		wiring := crown{f.fan(l), f.fan(l), f.fan(l)}
		if l == f.top()-1 {
			wiring = f.crown
		}
		for i := range t.units * t.width {
			unit := i / t.width
			parent := above.first + unit/arity*above.width + i%t.width
			for trunk := range wiring.trunks {
				j, links := wiring.trunk(unit, trunk)
				for range links {
					link(int32(t.first+i), int32(parent+j*t.width))
				}
			}
		}
	}
}

// pairs counts ordered pairs of leaves, which are 2l apart if they first share a unit on level l.
func (f folded) pairs() []int {
	var pairs []int
	nearer := 0
	for _, t := range f.tiers {
		rest := f.leaves() % t.span
		within := (f.leaves()-rest)*t.span + rest*rest
		pairs = append(pairs, within-nearer, 0)
		nearer = within
	}
	return pairs
}

// rotateUnits moves each complete unit of level l, with all below it, to its next complete sibling.
func (f folded) rotateUnits(l int) graph.Symmetry {
	span, arity := f.tiers[l].span, f.arity(l)
	whole := f.leaves() / span
	return graph.Symmetry{Map: func(r int32) int32 {
		level, unit, _ := f.locate(r)
		t := f.tiers[level]
		ancestor := unit * t.span / span
		if level > l || ancestor >= whole {
			return r
		}
		next := ancestor + 1
		if next == whole || next%arity == 0 {
			next = ancestor - ancestor%arity
		}
		return r + int32((next-ancestor)*(span/t.span)*t.width)
	}}
}

// rotateUplinks moves the switches that one on level l reaches, with all above them, each to the next.
func (f folded) rotateUplinks(l int) graph.Symmetry {
	digit := coordinate{uint32(f.tiers[l].width), uint32(f.fan(l))}
	return graph.Symmetry{Map: func(r int32) int32 {
		level, _, place := f.locate(r)
		if level <= l {
			return r
		}
		return r - int32(place) + digit.shift(int32(place))
	}}
}

// block is a router's pod, or with two levels its leaf. A switch above the pods
// stays with one of those below it, unless it is on the top level.
func (f folded) block(r int32) int32 {
	level, unit, place := f.locate(r)
	if level == f.top() && level > 0 {
		return -1
	}
	t, pod := f.tiers[level], f.tiers[min(1, max(0, f.top()-1))]
	first := unit * t.span / pod.span
	pods := min(ceilDiv(t.span, pod.span), pod.units-first)
	return int32(first + place*pods/t.width)
}

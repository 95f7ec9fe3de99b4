package topology

import "toposweep/internal/graph"

// folded is a folded Clos network, of which the k-ary n-tree is one.
//
// Each level is made of units: single leaves, then pods of arity leaves, and so
// on, up to one unit that holds everything. Only a level's last unit may have
// fewer children. Switch w of a unit is joined to switches w, w+width, w+2*width, ...
// of the unit above. Routers are numbered by level from the leaves, then by unit.
type folded struct {
	tiers []tier
	// down is the endpoints on a leaf, and trunk the parallel links into the top level.
	down, trunk int
}

type tier struct {
	first, units int
	// width is the switches in a unit, and span the leaves below a complete one.
	width, span int
}

// newFolded stacks levels above the leaves. A switch on level l reaches fans[l] switches above it.
func newFolded(leaves, down, arity, trunk int, fans []int) folded {
	tiers := []tier{{units: leaves, width: 1, span: 1}}
	for l, fan := range fans {
		below := tiers[l]
		span := below.span * arity
		if l == len(fans)-1 {
			span = below.span * below.units
		}
		tiers = append(tiers, tier{below.end(), ceilDiv(leaves, span), below.width * fan, span})
	}
	return folded{tiers, down, trunk}
}

func (t tier) end() int { return t.first + t.units*t.width }

func (f folded) top() int    { return len(f.tiers) - 1 }
func (f folded) leaves() int { return f.tiers[0].units }

// arity is the children of a complete unit on level l+1.
func (f folded) arity(l int) int { return f.tiers[l+1].span / f.tiers[l].span }

// fan is the switches that one on level l reaches above it, and the links to each.
func (f folded) fan(l int) (switches, trunk int) {
	switch l {
	case f.top():
		return 0, 0
	case f.top() - 1:
		return f.tiers[l+1].width / f.tiers[l].width, f.trunk
	}
	return f.tiers[l+1].width / f.tiers[l].width, 1
}

func (f folded) uplinks(l int) int {
	switches, trunk := f.fan(l)
	return switches * trunk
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
		Layout:    graph.Layout{Block: f.block},
		Histogram: histogramOf(f.down, f.pairs),
		// Nothing tapers above the leaves, so any matching of their uplinks has routes that share no channel.
		Bisection: provenBisection(leaves / 2 * f.uplinks(0)),
		Cuts: cuts(func(r int32) int64 {
			if int(r) >= leaves {
				return int64(2*(leaves/2) - 1)
			}
			return 2 * int64(r)
		}),
	}
	for l := range f.top() {
		traits.Symmetries = append(traits.Symmetries, f.rotateUnits(l), f.rotateUplinks(l))
	}
	counts := countsOf(append(f.upperKinds(), alike{leaves, f.uplinks(0), f.down})...)
	return wired(traits, counts, onFirst(leaves, f.down), f.wire), nil
}

// upperKinds counts the switches above the leaves.
func (f folded) upperKinds() []alike {
	var kinds []alike
	for l, t := range f.tiers[1:] {
		_, trunk := f.fan(l)
		lastChildren := f.tiers[l].units - (t.units-1)*f.arity(l)
		kinds = append(kinds,
			alike{(t.units - 1) * t.width, f.arity(l)*trunk + f.uplinks(l+1), 0},
			alike{t.width, lastChildren*trunk + f.uplinks(l+1), 0})
	}
	return kinds
}

func (f folded) wire(link func(a, b int32)) {
	for l, t := range f.tiers[:f.top()] {
		above, arity := f.tiers[l+1], f.arity(l)
		switches, trunk := f.fan(l)
		for i := range t.units * t.width {
			parent := above.first + i/t.width/arity*above.width + i%t.width
			for j := range switches {
				for range trunk {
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
	switches, _ := f.fan(l)
	digit := coordinate{uint32(f.tiers[l].width), uint32(switches)}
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

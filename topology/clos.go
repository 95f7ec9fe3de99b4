package topology

import (
	"fmt"
	"slices"

	"toposweep/internal/graph"
)

// maxSwitchRadix keeps a four-level network's counts within 63 bits.
const maxSwitchRadix = 1 << 15

var clos = family{
	name: "clos", summary: "folded Clos of 2, 3 or 4 levels, which may taper at the leaves and above them", example: "clos:radix=16,levels=3",
	parameters: []parameter{
		{name: "radix", meaning: "ports on a switch", least: 2, most: maxSwitchRadix},
		{name: "levels", meaning: "levels of switches", least: 2, most: 4},
		{name: "down", meaning: "endpoints on a leaf; its other ports go up", fallback: "radix/2", least: 1},
		{name: "middle_down", meaning: "downward ports of a second-level switch; its other ports go up", fallback: "radix/2", least: 1},
		{name: "leaves", meaning: "leaf switches", fallback: "as many as fit", least: 1},
		{name: "tops", meaning: "switches on the top level; fewer are fuller", fallback: "the fewest that all have equal trunks", least: 1},
		{name: "down_gbps", meaning: "the rate of the endpoints' links; it goes with up_gbps", fallback: "the technology's", least: 1, most: maxGbps},
		{name: "up_gbps", meaning: "the rate of the links between switches", fallback: "the technology's", least: 1, most: maxGbps},
	},
	plan:         planClos,
	spread:       func(need Requirement) []string { return spreadOfClos(need, 1) },
	spreadInSets: spreadOfClos,
	space:        spaceOfClos,
}

// closShape is a Clos network but for its top level. Those between the second and the top have half their ports down.
type closShape struct{ radix, levels, down, middleDown, leaves int }

// evenClos is the shape that does not taper above the leaves.
func evenClos(radix, levels, down, leaves int) closShape {
	return closShape{radix, levels, down, radix / 2, leaves}
}

// arities gives the downward ports of each level between the leaves and the top.
func (c closShape) arities() []int { return []int{c.middleDown, c.radix / 2}[:c.levels-2] }

// uplinks gives the upward ports of each level below the top.
func (c closShape) uplinks() []int {
	return []int{c.radix - c.down, c.radix - c.middleDown, c.radix / 2}[:c.levels-1]
}

// span is the leaves in a whole unit just below the top level.
func (c closShape) span() int { return productOf(c.arities()) }

func (c closShape) maxLeaves() int { return c.radix * c.span() }

// isUseful reports whether the leaves fit, and are in several units, without which the top level would carry nothing.
func (c closShape) isUseful() bool { return c.span() < c.leaves && c.leaves <= c.maxLeaves() }

// planes is the switches in a unit just below the top level. Each has top switches of its own.
func (c closShape) planes() int { return productOf(c.uplinks()[:c.levels-2]) }

func (c closShape) plane() topPlane {
	return topPlane{radix: c.radix, members: ceilDiv(c.leaves, c.span()), uplinks: c.uplinks()[c.levels-2]}
}

func (c closShape) folded(top crown) folded {
	return newFolded(c.leaves, c.down, c.arities(), c.uplinks()[:c.levels-2], top)
}

func planClos(a *arguments) (*graph.Blueprint, error) {
	c := closShape{radix: a.count("radix"), levels: a.count("levels")}
	if c.levels > 2 && !isEven(c.radix) {
		return nil, unbuildable("with %d levels, radix must be even; %s", c.levels, nearestValid("radix", c.radix, isEven))
	}
	c.down = a.countOr("down", c.radix/2)
	if c.down >= c.radix {
		return nil, unbuildable("a leaf needs an uplink, so down is at most %d, not %d", c.radix-1, c.down)
	}
	if c.levels == 2 && a.has("middle_down") {
		return nil, unbuildable("with 2 levels the second is the top, whose ports all go down; middle_down needs 3 or 4 levels")
	}
	c.middleDown = a.countOr("middle_down", c.radix/2)
	if c.middleDown >= c.radix {
		return nil, unbuildable("a second-level switch needs an uplink, so middle_down is at most %d, not %d", c.radix-1, c.middleDown)
	}
	c.leaves = a.countOr("leaves", c.maxLeaves())
	if c.leaves > c.maxLeaves() {
		return nil, unbuildable("%d levels of radix %d hold at most %d leaves, not %d", c.levels, c.radix, c.maxLeaves(), c.leaves)
	}
	top, err := c.readTop(a)
	if err != nil {
		return nil, err
	}
	bp, err := c.folded(top).plan()
	if err != nil {
		return nil, err
	}
	return withRates(bp, a)
}

func (c closShape) readTop(a *arguments) (crown, error) {
	plane, planes := c.plane(), c.planes()
	usual := plane.equalTrunks()
	tops := a.countOr("tops", planes*usual.tops)
	if tops == planes*usual.tops {
		return usual, nil
	}
	if top, ok := plane.crown(tops / planes); ok && tops%planes == 0 {
		return top, nil
	}
	reason := fmt.Sprintf("the fewest is tops=%d", planes*plane.fewestTops())
	if complete := plane.fewestCompleteTops(); complete > plane.fewestTops() {
		reason += fmt.Sprintf(", any from tops=%d up keeps every path,", planes*complete)
	}
	reason += fmt.Sprintf(" and the most is tops=%d", planes*plane.uplinks)
	if planes > 1 {
		reason += fmt.Sprintf(", in steps of %d", planes)
	}
	return crown{}, unbuildable("no wiring has tops=%d: %s", tops, reason)
}

// spaceOfClos leaves out switches with more ports up than down, and a level that the same switches can do without.
func spaceOfClos(s *space) {
	for radix := range counts(2, min(s.radix, maxSwitchRadix)) {
		for up := range counts(1, radix/2) {
			c := evenClos(radix, 2, radix-up, s.inSets(radix-up, s.rails))
			if s.stopped || !s.admits(c.leaves*c.down) {
				continue
			}
			if c.leaves <= c.maxLeaves() || !isEven(radix) {
				c.offer(s)
				continue
			}
			for middleUp := range counts(1, radix/2) {
				c.levels, c.middleDown = 3, radix-middleUp
				if c.leaves > c.maxLeaves() {
					c.levels = 4
				}
				c.offer(s)
			}
		}
	}
}

// offer offers the shape with its usual top level, and with those that have the fewest switches.
func (c closShape) offer(s *space) {
	if !c.isUseful() {
		return
	}
	name := fmt.Sprintf("clos:radix=%d,levels=%d,down=%d,leaves=%d", c.radix, c.levels, c.down, c.leaves)
	if c.levels > 2 {
		name += fmt.Sprintf(",middle_down=%d", c.middleDown)
	}
	plane := c.plane()
	for _, tops := range slices.Compact([]int{plane.equalTrunks().tops, plane.fewestCompleteTops(), plane.fewestTops()}) {
		s.offer("%s,tops=%d", name, tops*c.planes())
	}
}

// spreadOfClos proposes the largest switches at tapers from 1:1 to 5:1, each in the
// fewest levels; the least taper, up to 7:1, that saves a level; and for each number
// of levels the smallest switches that need no taper.
func spreadOfClos(need Requirement, rails int) []string {
	var names []string
	try := func(radix, levels, down int) bool {
		leaves := need.inSets(down, rails)
		fits := evenClos(radix, levels, down, leaves).isUseful() && need.admits(leaves*down)
		if fits {
			names = append(names, fmt.Sprintf("clos:radix=%d,levels=%d,down=%d,leaves=%d", radix, levels, down, leaves))
		}
		return fits
	}
	full := max(2, min(need.switchRadix(), maxSwitchRadix)&^1)
	for _, taper := range []struct{ down, up int }{{1, 1}, {3, 2}, {2, 1}, {3, 1}, {5, 1}} {
		inFewestLevels := func(radix int) bool {
			down := radix * taper.down / (taper.down + taper.up)
			return try(radix, 2, down) || try(radix, 3, down) || try(radix, 4, down)
		}
		// Where whole leaves overshoot, smaller switches may fit.
		for radix := full; !inFewestLevels(radix) && radix > max(6, full/2); {
			radix -= 4
		}
	}
	for levels := 2; levels <= 4; levels++ {
		if down := need.routersFor(evenClos(full, levels, 0, 0).maxLeaves()); down > full*3/4 && down <= full*7/8 {
			try(full, levels, down)
		}
		least := max(2, ceilRoot(ceilDiv(need.Endpoints, 2), levels))
		for half := least; half <= 2*least && !try(2*half, levels, half); {
			half++
		}
	}
	return names
}

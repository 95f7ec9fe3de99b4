package topology

import (
	"fmt"
	"slices"

	"toposweep/internal/graph"
)

// maxSwitchRadix keeps a four-level network's counts within 63 bits.
const maxSwitchRadix = 1 << 15

var clos = family{
	name: "clos", summary: "folded Clos of 2, 3 or 4 levels, which may taper at the leaves", example: "clos:radix=16,levels=3",
	parameters: []parameter{
		{name: "radix", meaning: "ports on a switch", least: 2, most: maxSwitchRadix},
		{name: "levels", meaning: "levels of switches", least: 2, most: 4},
		{name: "down", meaning: "endpoints on a leaf; its other ports go up", fallback: "radix/2", least: 1},
		{name: "leaves", meaning: "leaf switches", fallback: "as many as fit", least: 1},
	},
	plan:  planClos,
	sizes: sizeClos,
}

func mostLeaves(radix, levels int) int { return radix * power(radix/2, levels-2) }

func planClos(a *arguments) (*graph.Blueprint, error) {
	radix, levels := a.count("radix"), a.count("levels")
	if levels > 2 && !isEven(radix) {
		return nil, unbuildable("with %d levels, radix must be even; %s", levels, nearestValid("radix", radix, isEven))
	}
	most := mostLeaves(radix, levels)
	down, leaves := a.countOr("down", radix/2), a.countOr("leaves", most)
	if down >= radix {
		return nil, unbuildable("a leaf needs an uplink, so down is at most %d, not %d", radix-1, down)
	}
	if leaves > most {
		return nil, unbuildable("%d levels of radix %d hold at most %d leaves, not %d", levels, radix, most, leaves)
	}
	return newClos(radix, levels, down, leaves).plan()
}

func newClos(radix, levels, down, leaves int) folded {
	half := radix / 2
	fans := append([]int{radix - down}, slices.Repeat([]int{half}, levels-2)...)
	members, uplinks := ceilDiv(leaves, power(half, levels-2)), fans[levels-2]
	// The widest trunk that fits gives the fewest top switches.
	trunk := min(uplinks, radix/members)
	for uplinks%trunk != 0 {
		trunk--
	}
	fans[levels-2] = uplinks / trunk
	return newFolded(leaves, down, half, trunk, fans)
}

// sizeClos proposes the largest switches at tapers from 1:1 to 5:1, each in the
// fewest levels; the least taper, up to 7:1, that saves a level; and for each number
// of levels the smallest switches that need no taper.
func sizeClos(need Requirement) []string {
	var names []string
	try := func(radix, levels, down int) bool {
		leaves := need.routersFor(down)
		// With a single unit below it, the top level would carry nothing.
		fits := leaves <= mostLeaves(radix, levels) && leaves > power(radix/2, levels-2) && need.admits(leaves*down)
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
		if down := need.routersFor(mostLeaves(full, levels)); down > full*3/4 && down <= full*7/8 {
			try(full, levels, down)
		}
		least := max(2, ceilRoot(ceilDiv(need.Endpoints, 2), levels))
		for half := least; half <= 2*least && !try(2*half, levels, half); {
			half++
		}
	}
	return names
}

package topology

// groupSpace is the space of a dragonfly or a Megafly. A shape has the fewest
// endpoints on a router that hold the size, and the fewest global ports that its trunks need.
type groupSpace struct {
	// prefix is a name up to the group's size, of which smallest is the least.
	prefix   string
	smallest int
	// globalPorts is how many a router can have in a group of that size, with p endpoints on a router.
	globalPorts func(size, p int) int
	// widestTrunk is the width past which something else limits any traffic between two groups.
	widestTrunk func(size, p int) int
}

func (g groupSpace) offer(s *space) {
	for size := range counts(g.smallest, s.radix) {
		for p, routers := range s.concentrations() {
			if groups := max(2, ceilDiv(routers, size)); s.needs(p, groups*size) {
				g.offerTrunks(s, size, p, groups)
			}
		}
	}
}

// offerTrunks offers each trunk on the fewest groups. Spare groups also lighten the
// global links, by steps finer than a trunk's, so they are offered where those links limit Valiant's routes.
func (g groupSpace) offerTrunks(s *space, size, p, fewest int) {
	// Past this many groups, their number rises in steps of one part in as many.
	const everyGroupBelow = 128
	ports := size * g.globalPorts(size, p)
	widest := ports / (fewest - 1)
	offer := func(groups, trunk int) {
		h := ceilDiv(trunk*(groups-1), size)
		s.offer("%s=%d,h=%d,p=%d,groups=%d,trunk=%d", g.prefix, size, h, p, groups, trunk)
	}
	// With this trunk, Valiant's routes fill the endpoints' own links or the local ones first.
	enoughForDetours := min(ceilDiv(2*size*p, fewest), ceilDiv(size*size, fewest-1))
	for trunk := range counts(1, min(widest, max(enoughForDetours, g.widestTrunk(size, p)))) {
		offer(fewest, trunk)
		// The most groups that the same routers reach spread the ports best, and with them the local links' load.
		if maxGroups := ceilDiv(trunk*(fewest-1), size)*size/trunk + 1; maxGroups > fewest && s.needs(p, maxGroups*size) {
			offer(maxGroups, trunk)
		}
		if trunk >= enoughForDetours {
			continue
		}
		for groups := fewest + 1; s.needs(p, groups*size) && trunk*(groups-1) <= ports; groups += max(1, groups/everyGroupBelow) {
			if trunk < widest && groups*trunk >= fewest*(trunk+1) {
				break // the next trunk does as much for less
			}
			offer(groups, trunk)
		}
	}
}

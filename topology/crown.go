package topology

// The top level of a folded Clos is made of planes that are wired alike. A plane
// has one switch, a member, from each unit below, and top switches of its own.

// topPlane is what the top switches of one plane must join.
type topPlane struct {
	// radix is the ports of a top switch.
	radix int
	// Each of the members has so many uplinks.
	members, uplinks int
}

// crown is the wiring of a plane. A member parts its uplinks into trunks that
// differ by at most one link. The members' trunks go to the top switches in turn,
// so with as many trunks as top switches, each has the same trunk to every member.
type crown struct{ uplinks, trunks, tops int }

// isComplete reports whether every top switch is joined to every member.
func (c crown) isComplete() bool { return c.trunks == c.tops }

// isUniform reports whether all top switches are alike.
func (c crown) isUniform() bool { return c.isComplete() && c.uplinks%c.trunks == 0 }

// trunk returns the top switch and the number of links of one of a member's trunks.
func (c crown) trunk(member, index int) (top, links int) {
	links = c.uplinks / c.trunks
	if index < c.uplinks%c.trunks {
		links++
	}
	return (member*c.trunks + index) % c.tops, links
}

// kinds counts the top switches of all planes.
func (c crown) kinds(planes, members int) []alike {
	links := c.uplinks / c.trunks
	if c.isComplete() {
		wider := c.uplinks % c.trunks
		return []alike{{planes * wider, members * (links + 1), 0}, {planes * (c.tops - wider), members * links, 0}}
	}
	each, fuller := members*c.trunks/c.tops, members*c.trunks%c.tops
	return []alike{{planes * fuller, (each + 1) * links, 0}, {planes * (c.tops - fuller), each * links, 0}}
}

// equalTrunks is the complete crown with the widest equal trunks that fit.
func (p topPlane) equalTrunks() crown {
	links := min(p.uplinks, p.radix/p.members)
	for p.uplinks%links != 0 {
		links--
	}
	return crown{p.uplinks, p.uplinks / links, p.uplinks / links}
}

// fewestCompleteTops is the fewest top switches that can each be joined to every member.
func (p topPlane) fewestCompleteTops() int { return ceilDiv(p.uplinks, p.radix/p.members) }

// crown wires so many top switches. With too few for a complete crown, each member
// passes some over. Any two members share at least half of their top switches.
func (p topPlane) crown(tops int) (crown, bool) {
	if tops >= p.fewestCompleteTops() {
		return crown{p.uplinks, tops, tops}, tops <= p.uplinks
	}
	for trunks := tops - 1; 2*(2*trunks-tops) >= trunks; trunks-- {
		if p.uplinks%trunks == 0 && ceilDiv(p.members*trunks, tops)*(p.uplinks/trunks) <= p.radix {
			return crown{p.uplinks, trunks, tops}, true
		}
	}
	return crown{}, false
}

func (p topPlane) fewestTops() int {
	for tops := ceilDiv(p.members*p.uplinks, p.radix); ; tops++ {
		if _, ok := p.crown(tops); ok {
			return tops
		}
	}
}

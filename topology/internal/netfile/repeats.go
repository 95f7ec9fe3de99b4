package netfile

import (
	"cmp"
	"slices"
)

// eachPair visits each two joined routers, with the number of links listed from
// a to b and from b to a. visit may overwrite the links.
func (d *draft) eachPair(links [][2]int32, visit func(a, b int32, forward, backward int)) {
	shift := int32(len(d.words))
	rows := rowsOf(len(d.numbers)+len(d.words), func(add func(row, value int32)) {
		for _, link := range links {
			// The lowest bit keeps which end named the link.
			if a, b := link[0]+shift, link[1]+shift; a < b {
				add(a, b<<1)
			} else {
				add(b, a<<1|1)
			}
		}
	})
	for a := range int32(rows.Routers()) {
		for row := rows.Neighbours(a); len(row) > 0; {
			b, counts := row[0]>>1, [2]int{}
			for ; len(row) > 0 && row[0]>>1 == b; row = row[1:] {
				counts[row[0]&1]++
			}
			visit(a-shift, b-shift, counts[0], counts[1])
		}
	}
}

func isDownward(link [2]int32) bool { return link[0] > link[1] }

// mirroring counts the pairs of routers that are listed equally often each way, and the others.
type mirroring struct {
	mirrored, others int
	// example is one of the others.
	example [2]int32
}

func (d *draft) mirroringOf(links [][2]int32) (m mirroring) {
	if len(links) > 0 && !slices.ContainsFunc(links, isDownward) {
		return mirroring{others: len(links), example: links[0]}
	}
	d.eachPair(links, func(a, b int32, forward, backward int) {
		if forward == backward {
			m.mirrored++
			return
		}
		m.others++
		m.example = [2]int32{a, b}
	})
	return m
}

// mergeDirections takes a list that has every link from both of its ends to mean each once.
func (d *draft) mergeDirections() {
	switch m := d.mirroringOf(d.links); {
	case m.others == 0 && m.mirrored > 0:
		d.links = slices.DeleteFunc(d.links, isDownward)
		d.warn("every link is listed in both directions, and is counted once")
	case m.mirrored > m.others:
		d.warn("most links are listed in both directions, but not all, such as that between %.40q and %.40q; so each line counts as a link of its own. The file may be cut off",
			d.name(m.example[0]), d.name(m.example[1]))
	}
}

// mergeRepeats leaves one link between any two routers.
func (d *draft) mergeRepeats() {
	pairs, repeated := 0, ""
	d.eachPair(d.links, func(a, b int32, forward, backward int) {
		d.links[pairs] = [2]int32{a, b}
		pairs++
		if max(forward, backward) > 1 {
			repeated = cmp.Or(repeated, d.name(a)+" and "+d.name(b))
		}
	})
	d.links = d.links[:pairs]
	if repeated != "" {
		d.warn("links that one end names twice, as between routers %s, count once, as in BookSim", repeated)
	}
}

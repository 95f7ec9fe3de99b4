package invent

import (
	"cmp"
	"slices"
)

// bred is a connected draft with all the routers, and with neither loops nor parallel links.
type bred struct {
	draft
	profile profile
	// kind is its group's fingerprint, and uses counts the times that a lift by that group has been a parent.
	kind uint64
	uses int64
}

func newBred(d draft, p profile) bred {
	kind, _ := d.group.fingerprint()
	return bred{draft: d, profile: p, kind: kind}
}

// standing is the energy, raised a little by each use so that others get their turn.
func (b bred) standing(g goal) int64 { return b.profile.energy(g) + b.uses*int64(b.routers()/2) }

// herd has drafts on one base, in the order of their standing. It has one for each group, or a few groups would take all places.
type herd []bred

const mostHerd = 100

// has takes two graphs of one profile to be the same.
func (h herd) has(p profile) bool {
	return slices.ContainsFunc(h, func(b bred) bool { return slices.Equal(b.profile, p) })
}

// wants reports whether a graph is new, and would have a place.
func (h herd) wants(p profile, g goal) bool {
	return (len(h) < mostHerd || p.energy(g) < h[len(h)-1].standing(g)) && !h.has(p)
}

// with adds a graph in its place. Of two by one group, it keeps the lesser energy and the greater uses. It may change h.
func (h herd) with(b bred, g goal) herd {
	if known := slices.IndexFunc(h, func(other bred) bool { return other.kind == b.kind }); known >= 0 {
		uses := max(b.uses, h[known].uses)
		if h[known].profile.energy(g) < b.profile.energy(g) {
			b = h[known]
		}
		b.uses = uses
		h = slices.Delete(h, known, known+1)
	}
	at, _ := slices.BinarySearchFunc(h, b.standing(g), func(other bred, standing int64) int { return cmp.Compare(other.standing(g), standing) })
	h = slices.Insert(h, at, b)
	return h[:min(len(h), mostHerd)]
}

// merged is a new herd of the best of some.
func merged(g goal, herds ...herd) (all herd) {
	for _, b := range slices.Concat(herds...) {
		all = all.with(b, g)
	}
	return all
}

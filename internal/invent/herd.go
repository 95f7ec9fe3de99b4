package invent

import (
	"cmp"
	"slices"
)

// bred is a connected draft with all the routers, and with neither loops nor parallel links.
type bred struct {
	draft
	profile profile
	// uses counts the times that it has been a parent.
	uses int64
}

// standing is the energy, raised a little by each use so that others get their turn.
func (b bred) standing(g goal) int64 { return b.profile.energy(g) + b.uses*int64(b.routers()/4) }

// herd has drafts on one base, in the order of their standing. Two of one profile are taken to be the same graph.
type herd []bred

const mostHerd = 100

func (h herd) index(p profile) int {
	return slices.IndexFunc(h, func(b bred) bool { return slices.Equal(b.profile, p) })
}

// wants reports whether a graph is new, and would have a place.
func (h herd) wants(p profile, g goal) bool {
	return (len(h) < mostHerd || p.energy(g) < h[len(h)-1].standing(g)) && h.index(p) < 0
}

// with adds a graph in its place, where it replaces one of the same profile and fewer uses. It may change h.
func (h herd) with(b bred, g goal) herd {
	if known := h.index(b.profile); known >= 0 {
		b.uses = max(b.uses, h[known].uses)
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

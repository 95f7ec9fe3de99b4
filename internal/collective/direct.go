package collective

import "slices"

// direct sends every part straight to the rank that it is for, all at once.
var direct = algorithm{
	name:   "direct",
	serves: []Operation{AllToAll, Send},
	stages: func(t *Team, op Operation) []stage {
		if op == Send {
			return []stage{{pattern: shift(1), volume: 1, steps: 1}}
		}
		return exchangeStages(t, "exchange", t.g.RailCount())
	},
}

// byRail first moves each part within its domain, to the endpoint that has the same place as its receiver. So the
// network carries nothing between rails, as with NCCL's PXN.
var byRail = algorithm{
	name:   "by-rail",
	serves: []Operation{AllToAll},
	needs:  "ranks in several whole domains of more than one endpoint",
	stages: func(t *Team, _ Operation) []stage {
		isBroken := func(e int32) bool { return !t.isWhole(e) }
		hasBroken := func(group []int32) bool { return slices.ContainsFunc(group, isBroken) }
		if t.Domain == 1 || t.runs == 1 || slices.ContainsFunc(t.groups, hasBroken) {
			return nil
		}
		return exchangeStages(t, "exchange by rail", t.Domain)
	},
}

func exchangeStages(t *Team, name string, rails int) []stage {
	p := pattern{name, func(f *flows, group []int32) { f.exchange(group, 1, rails) }}
	return []stage{{pattern: p, volume: 1 / float64(t.ranks), steps: 1}}
}

package review

import (
	"math"
	"slices"
	"strings"

	"toposweep/explorer"
)

// KindStanding is the base scenario's best design of one kind.
type KindStanding struct {
	// Name is such as "clos with rails and planes".
	Name string
	Row  *explorer.Result
	// Behind words how far it is behind the winner, and AtWorst how far behind the best of its worst scenario.
	Behind, AtWorst string
}

// kindsAmong takes candidates with the best first.
func (r *Robustness) kindsAmong(candidates []*explorer.Result) (kinds []KindStanding) {
	words := func(share float64) string {
		if math.IsInf(share, 0) {
			return "no candidate"
		}
		if share == 0 {
			return Percent(0)
		}
		return gap(share)
	}
	for _, row := range candidates {
		name := kindName(row)
		if !slices.ContainsFunc(kinds, func(known KindStanding) bool { return known.Name == name }) {
			kinds = append(kinds, KindStanding{name, row, words(behind(lowest(r.By), row, r.Winner)), words(r.regret(row))})
		}
	}
	return kinds
}

func kindName(r *explorer.Result) string {
	var has []string
	for _, key := range []string{"rails", "rail_networks", "planes"} {
		if strings.Contains(r.Topology, ","+key+"=") {
			has = append(has, strings.ReplaceAll(key, "_", " "))
		}
	}
	if has == nil {
		return r.Family
	}
	return r.Family + " with " + List(has)
}

package explorer

import (
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/routing"
)

// resume enters the stored rows. What failed or did not fit gets a second attempt,
// but not from a shard, which might then never reach the next stage.
func (r *run) resume(stored []Result) {
	for i := range stored {
		withdrawReasons(&stored[i])
		r.keepFormerRouting(&stored[i])
	}
	if r.options.Shards == 0 {
		stored = slices.DeleteFunc(stored, func(row Result) bool { return row.Fingerprint == nil })
		for _, f := range refinements {
			for i := range stored {
				if f.statusOf(&stored[i]) == statusAbandoned {
					f.forget(&stored[i])
				}
			}
		}
	}
	r.ledger.add(stored)
}

// keepFormerRouting keeps a stored design that format 1 made for "usual": there, every damaged network's was minimal.
func (r *run) keepFormerRouting(stored *Result) {
	j := r.jobNamed[stored.Topology]
	if !r.usualRouting || j == nil || len(j.routings) == 0 || !graph.BlueprintOf(j.shape).Provisional || orZero(stored.Routing) != "minimal" {
		return
	}
	if !slices.ContainsFunc(j.routings, func(spec routing.Spec) bool { return spec.Name() == "minimal" }) {
		minimal, _ := routing.Parse("", "minimal") // it is built in
		j.routings = append(slices.Clip(j.routings), minimal)
	}
}

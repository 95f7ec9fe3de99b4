// Proof by valleys, for a routing.Levelled.
//
// Lemma. Within a class a packet climbs and then descends, so ranks by height rise along
// its route, and at a valley it takes the next class. One lane more than any route has
// valleys is therefore enough. A path between endpoints with v valleys has at least 2v+2 hops.
//
// Assumptions, and where each is enforced:
//   - Every hop leads nearer the target, and the class rises at each valley: Levelled.Next.
//   - Each link joins two heights, and the endpoints are connected and at the lowest: settleLevelled.
//   - No shortest path has more valleys: maxValleys, or else the bound on hops in Levelled's Classes.

package deadlock

import (
	"slices"

	"toposweep/internal/distance"
	"toposweep/internal/routing"
	"toposweep/internal/work"
)

func (s *subject) settleLevelled(b *bounds, part *routing.Levelled) {
	hops := distances(s.g, s.g.SendAt[0])
	if slices.ContainsFunc(s.senders(), func(router int32) bool { return hops[router] == nowhere }) {
		b.fault = disconnected
		return
	}
	var top int32
	inLevels := !slices.ContainsFunc(s.senders(), func(router int32) bool { return part.Height(router) != 0 })
	s.g.EachLink(func(_, from, to int32) {
		inLevels = inLevels && part.Height(from) != part.Height(to)
		top = max(top, part.Height(from), part.Height(to))
	})
	if !inLevels {
		return
	}
	lanes := s.traits.Classes
	if operations := 2 * float64(len(s.receivers())) * float64(s.g.Channels()); s.Allows(operations) {
		lanes = min(lanes, 1+s.maxValleys(part))
	} else if found, err := distance.Measure(s.Budget, s.g); err == nil && found.DiameterExact {
		lanes = min(lanes, max(1, found.Diameter/2))
	}
	b.prove(proof{safe: lanes, method: ByTurns, ranks: func() ranking {
		within := s.rankUpThenDown(func(router int32) int64 { return int64(top - part.Height(router)) })
		return ranking{limit: int64(lanes) * within.limit, of: func(channel, lane int32) int64 {
			return int64(lane)*within.limit + within.of(channel, 0)
		}}
	}})
}

// valleySearch is one core's breadth-first search. For each router it keeps the most
// valleys on a shortest path from the source, by whether the last hop climbs or descends.
type valleySearch struct {
	hops, queue        []int32
	climbed, descended []int32
	valleys            int32
}

// maxValleys returns those of any shortest path between endpoints.
func (s *subject) maxValleys(part *routing.Levelled) (valleys int) {
	sources, routers := s.senders(), s.g.Routers()
	searches, _ := work.Each(s.Budget, len(sources), func() *valleySearch { // the caller looks at the context
		return &valleySearch{hops: make([]int32, routers), climbed: make([]int32, routers), descended: make([]int32, routers)}
	}, func(v *valleySearch, source int) { v.run(s, part, sources[source]) })
	for _, v := range searches {
		valleys = max(valleys, int(v.valleys))
	}
	return valleys
}

func (v *valleySearch) run(s *subject, part *routing.Levelled, source int32) {
	for router := range v.hops {
		v.hops[router], v.climbed[router], v.descended[router] = nowhere, nowhere, nowhere
	}
	v.hops[source], v.climbed[source] = 0, 0
	v.queue = append(v.queue[:0], source)
	for head := 0; head < len(v.queue); head++ {
		router := v.queue[head]
		down, up := max(v.climbed[router], v.descended[router]), max(v.climbed[router], v.descended[router]+1)
		if s.g.Receivers[router] > 0 {
			v.valleys = max(v.valleys, down)
		}
		further := v.hops[router] + 1
		for _, next := range s.g.Neighbours(router) {
			if v.hops[next] == nowhere {
				v.hops[next] = further
				v.queue = append(v.queue, next)
			}
			switch {
			case v.hops[next] != further:
			case part.Height(next) < part.Height(router):
				v.descended[next] = max(v.descended[next], down)
			default:
				v.climbed[next] = max(v.climbed[next], up)
			}
		}
	}
}

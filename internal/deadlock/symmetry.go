// Proof by symmetry.
//
// A label sorts channels into a few kinds, such as "global" or "up from level 1", in a way
// that the network's symmetries keep. An orbit is a set of routers that they map onto each other.
//
// Lemma. If the symmetries also map the routing onto itself, every route is the image of
// one to the first router of some orbit, with the same labels and classes. So walk those
// alone, and merge the channels of each label. Ranks of the merged lanes then serve for all channels.
//
// Assumptions, and where each is enforced:
//   - The symmetries keep the routing: routing.Respects, which says so only of parts
//     whose rules cannot see a router's number.
//   - They keep the labels: orbitsAndLabels uses distances from the endpoints, and
//     groups only if every symmetry maps groups to groups.
//   - The second leg of a detour may start at any image of where a first one ended: spreadArrivals.

package deadlock

import (
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/routing"
)

// labelledHopOperations is the effort of following one hop where few labels are recorded.
const labelledHopOperations = 20

func (s *subject) proveBySymmetry() proof {
	first, label := s.orbitsAndLabels()
	notFirst := func(router int32) bool {
		_, isFirst := slices.BinarySearch(first, router)
		return !isFirst
	}
	senders := s.senders()
	vias := slices.DeleteFunc(slices.Clone(s.vias()), notFirst)
	targets := slices.DeleteFunc(s.receivers(), notFirst)
	top := max(1, s.traits.Classes)
	w := s.walkerFor(top, s.share(2))
	w.label, w.hopOperations = label, labelledHopOperations
	record := w.waits
	cyclic := func(lanes int) bool { return !record.fold(s.deal(lanes)).dependencies().Acyclic(s.Context) }
	for _, via := range vias {
		w.walkToVia(senders, via)
	}
	w.spreadArrivals()
	for i, target := range targets {
		before := w.allowance
		w.walkTo(senders, target)
		operationsLeft := (before - w.allowance) * float64(len(targets)-1-i)
		if w.stopped || w.fault != "" || cyclic(top) || operationsLeft > w.allowance {
			return proof{}
		}
	}
	lanes := highest(0, top-1, cyclic) + 1
	return proof{safe: lanes, method: BySymmetry, ranks: func() ranking {
		byLabel, sources := record.fold(s.deal(lanes)).ranking(s.Context, 0), s.g.Sources()
		if byLabel.of == nil {
			return ranking{}
		}
		return ranking{limit: byLabel.limit, of: func(channel, lane int32) int64 {
			return byLabel.of(label(sources[channel], s.g.Targets[channel]), lane)
		}}
	}}
}

// orbitsAndLabels returns the lowest router of each orbit, and the label of a channel:
// how far it starts from the endpoints, whether it leads nearer, and whether it leaves a group.
func (s *subject) orbitsAndLabels() (first []int32, label func(from, to int32) int32) {
	respected := slices.DeleteFunc(slices.Clone(s.g.Symmetries), func(symmetry graph.Symmetry) bool {
		return !routing.Respects(s.r, symmetry)
	})
	if len(respected) == len(s.g.Symmetries) {
		first = s.g.Orbits().First
	} else {
		first = graph.OrbitsOf(s.g.Routers(), respected).First
	}
	levels := distances(s.g.Backward(), s.receivers()...)
	groupSize := int32(0)
	if s.g.Groups != nil && !slices.ContainsFunc(respected, func(symmetry graph.Symmetry) bool { return symmetry.Kind != graph.Regroup }) {
		groupSize = int32(s.g.Groups.Size)
	}
	const (
		slopes = 3 // down, level and up
		scopes = 2 // within a group, and between two
	)
	return first, func(from, to int32) int32 {
		level := levels[from] - nowhere
		slope := 1 + min(max(levels[to]-levels[from], -1), 1)
		scope := int32(0)
		if groupSize > 0 && from/groupSize != to/groupSize {
			scope = 1
		}
		return (level*scopes+scope)*slopes + slope
	}
}

// spreadArrivals lets each kind of arrival at a via happen at any router, since those walked stand for their images too.
func (w *walker) spreadArrivals() {
	var kinds []arrivalKind
	for _, a := range w.arrivals {
		a.after.Router = 0
		if !slices.Contains(kinds, a.arrivalKind) {
			kinds = append(kinds, a.arrivalKind)
		}
	}
	w.arrivals = w.arrivals[:0]
	for _, kind := range kinds {
		for kind.after.Router = range int32(w.g.Routers()) {
			w.arrivals = append(w.arrivals, viaArrival{arrivalKind: kind})
		}
	}
}

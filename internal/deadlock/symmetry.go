package deadlock

import (
	"slices"

	"toposweep/internal/depgraph"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
)

// labelledHopOperations is the effort of following one hop where few labels are recorded.
const labelledHopOperations = 20

// proveBySymmetry walks the routes to one target of each orbit, and merges the
// channels that have one label, such as "local" or "up from level 1". Symmetries
// keep labels, so the merged graph has an image of every true dependency.
func (s *subject) proveBySymmetry() proof {
	first, label := s.orbitsAndLabels()
	notFirst := func(router int32) bool { _, ok := slices.BinarySearch(first, router); return !ok }
	senders := s.senders()
	vias, targets := slices.DeleteFunc(slices.Clone(s.vias()), notFirst), slices.DeleteFunc(s.receivers(), notFirst)
	top := max(1, s.traits.Classes)
	w := s.walkerFor(top, s.share(2))
	w.label, w.hopOperations = label, labelledHopOperations
	for _, via := range vias {
		w.walkToVia(senders, via)
	}
	w.spreadLandings()
	for i, target := range targets {
		before := w.allowance
		w.walkTo(senders, target)
		if free, _ := w.fold(s.deal(top)).free(s.Context); w.stopped || !free || (before-w.allowance)*float64(len(targets)-1-i) > w.allowance {
			return proof{}
		}
	}
	unproved := most(0, top-1, func(lanes int) bool { return !w.fold(s.deal(lanes)).dependencies().Acyclic(s.Context) })
	return proof{safe: unproved + 1, method: BySymmetry}
}

// orbitsAndLabels returns the lowest router of each orbit under the symmetries
// that the routing respects, and a label for channels that those keep: the ends'
// distances from the endpoints, and whether they are in one group.
func (s *subject) orbitsAndLabels() (first []int32, label func(from, to int32) int32) {
	respected := slices.DeleteFunc(slices.Clone(s.g.Symmetries), func(symmetry graph.Symmetry) bool {
		_, classes := s.r.Respects(symmetry)
		return !classes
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
	return first, func(from, to int32) int32 {
		label := 6*levels[from] + min(max(levels[to]-levels[from], -1), 1) + 7
		if groupSize > 0 && from/groupSize != to/groupSize {
			return label + 3
		}
		return label
	}
}

// spreadLandings lets each kind of landing happen at any router, since those walked stand for their images too.
func (w *walker) spreadLandings() {
	var kinds []landingKind
	for _, l := range w.landings {
		if l.after.Router = 0; !slices.Contains(kinds, l.landingKind) {
			kinds = append(kinds, l.landingKind)
		}
	}
	w.landings = w.landings[:0]
	for _, kind := range kinds {
		for kind.after.Router = range int32(w.g.Routers()) {
			w.landings = append(w.landings, landing{landingKind: kind})
		}
	}
}

// proveByRule proves a routing of one class from the hops that it allows at all.
// A cycle of those would pass through one router twice in the same phase, if each
// channel leaves every packet in one phase.
func (s *subject) proveByRule(rule routing.Restricted) proof {
	phases := int32(s.traits.Phases)
	if !s.Allows(labelledHopOperations * float64(phases) * float64(s.g.Channels())) {
		return proof{}
	}
	phaseAfter := make([]uint8, s.g.Channels())
	consistent := true
	var hops []routing.Hop
	acyclic := depgraph.Graph{Nodes: s.g.Routers() * int(phases), Successors: func(list []int32, state int32) []int32 {
		hops = rule.Allowed(hops[:0], routing.Start(state/phases, int(state%phases)))
		for _, hop := range hops {
			known := phaseAfter[hop.Channel]
			consistent = consistent && (known == 0 || known == hop.Phase+1)
			phaseAfter[hop.Channel] = hop.Phase + 1
			list = append(list, hop.Router*phases+int32(hop.Phase))
		}
		return list
	}}.Acyclic(s.Context)
	if !acyclic || !consistent {
		return proof{}
	}
	return proof{safe: 1, method: ByTurns}
}

// distances returns each router's hops from the nearest of some, or nowhere.
func distances(g *graph.Graph, from ...int32) []int32 {
	hops, _ := search(g, from...)
	return hops
}

// search is distances, with the routers that it reached, nearest first.
func search(g *graph.Graph, from ...int32) (hops, order []int32) {
	hops = slices.Repeat([]int32{nowhere}, g.Routers())
	order = append(make([]int32, 0, g.Routers()), from...)
	for _, router := range from {
		hops[router] = 0
	}
	for head := 0; head < len(order) && len(order) < len(hops); head++ {
		for _, next := range g.Neighbours(order[head]) {
			if hops[next] == nowhere {
				hops[next], order = hops[order[head]]+1, append(order, next)
			}
		}
	}
	return hops, order
}

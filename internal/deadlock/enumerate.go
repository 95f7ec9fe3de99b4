// Proof by enumeration.
//
// Lemma. Follow every packet that can be launched, over every hop that Next offers.
// If none is stranded or can loop, the dependencies met on the way are all that there
// are, and the two conditions can be tested on them directly.
//
// It assumes nothing about the routing. The walker, in walk.go, tells packets apart by
// all that they remember, and checks that each hop is a channel of the network.

package deadlock

import (
	"context"
	"math/bits"
	"slices"

	"toposweep/internal/depgraph"
)

func (s *subject) settleByEnumeration(b *bounds, allowance float64) {
	lanes := s.openLanes(b) + 1
	again := func() *waits { return s.enumerate(lanes, b.longest, allowance) }
	record := again()
	s.refuteFrom(b, record, again)
	if !record.complete {
		return
	}
	proofWith := func(lanes int, escape laneSet) proof {
		ranks := func() ranking { return again().fold(s.deal(lanes)).ranking(s.Context, escape) }
		return proof{safe: lanes, method: ByEnumeration, escape: escape, ranks: ranks}
	}
	b.cyclic = highest(b.unsafe, s.openLanes(b), func(lanes int) bool {
		escape, free := record.fold(s.deal(lanes)).free(s.Context)
		if free {
			b.prove(proofWith(lanes, escape))
		}
		return !free
	})
	if b.escape == 0 || !s.traits.NamesVCs {
		return
	}
	cyclic := highest(b.safe, s.traits.Classes, func(lanes int) bool { return !record.fold(s.deal(lanes)).dependencies().Acyclic(s.Context) })
	if cyclic < s.traits.Classes {
		b.withoutEscape = proofWith(cyclic+1, 0)
	}
}

// edgeOperations is the effort of looking at one dependency.
const edgeOperations = 10

// enumerate walks every route, unless that would plainly take more than the allowance. longest is the bounds'.
func (s *subject) enumerate(lanes, longest int, allowance float64) *waits {
	senders, vias, receivers := s.senders(), s.vias(), s.receivers()
	perTarget := s.aimOperations() + 2*hopOperations*float64(len(senders)*s.traits.Starts)
	if s.traits.Adaptive || len(vias) > 0 {
		// Packets take at least a quarter of the channels and, where classes count hops, of the lanes.
		taken := 1.0
		if s.countsHops {
			taken = max(1, float64(min(lanes, longest))/4)
		}
		perTarget += hopOperations * taken * float64(s.g.Channels()) / 4
	}
	// Every channel into a via may hold a packet for every destination.
	arrivals := 0
	for _, via := range vias {
		arrivals += len(s.g.Backward().Neighbours(via))
	}
	if perTarget*float64(len(vias)+len(receivers))+hopOperations*float64(arrivals)*float64(len(receivers)) > allowance {
		return newWaits()
	}
	w := s.walkerFor(lanes, allowance)
	for _, via := range vias {
		w.walkToVia(senders, via)
	}
	for _, destination := range receivers {
		w.walkTo(senders, destination)
	}
	edges := 0
	for _, h := range w.holds {
		edges += len(w.choices.Of(h.choices))
	}
	w.complete = !w.stopped && edgeOperations*float64(edges) <= allowance
	return w.waits
}

// free reports whether the recorded routes meet Dally and Seitz's condition, or else Duato's, with which escape.
func (f *folded) free(ctx context.Context) (escape laneSet, free bool) {
	switch {
	case f.fault != "" || f.broken != "":
		return 0, false
	case f.dependencies().Acyclic(ctx):
		return 0, true
	case len(f.moves) == 0 || f.lanes.Count() == 1 || f.lanes.Count() > maxEscapeLanes:
		return 0, false
	}
	escape = f.findEscape(ctx)
	return escape, escape != 0
}

// offers lists the different sets of lanes that some packet waits for.
func (f *folded) offers() []laneSet {
	var offers []laneSet
	for set := range int32(f.choices.Count()) {
		for i, v := range f.choices.Of(set) {
			if i == 0 || f.drawn[set] {
				offers = append(offers, 0)
			}
			offers[len(offers)-1] |= 1 << f.nodes[f.nodeOf[v]].class
		}
	}
	slices.Sort(offers)
	return slices.Compact(offers)
}

// maxEscapeTrials bounds the search for an escape. It is enough for every set of 8 lanes.
const maxEscapeTrials = 256

// findEscape returns lanes that meet Duato's condition, or none. It grows a set until
// every packet is offered one of its lanes. Adding a lane never breaks a cycle
// of the extended graph, so a set that has one is given up.
func (f *folded) findEscape(ctx context.Context) laneSet {
	offers, trials := f.offers(), 0
	var grow func(escape, barred laneSet) laneSet
	grow = func(escape, barred laneSet) laneSet {
		unserved := slices.IndexFunc(offers, func(offer laneSet) bool { return offer&escape == 0 })
		if unserved < 0 {
			return escape
		}
		for left := offers[unserved] &^ barred; left != 0 && trials < maxEscapeTrials; left &= left - 1 {
			lane := laneSet(1) << bits.TrailingZeros64(uint64(left))
			trials++
			if f.extended(escape | lane).Acyclic(ctx) {
				if found := grow(escape|lane, barred); found != 0 {
					return found
				}
			}
			barred |= lane
		}
		return 0
	}
	return grow(0, 0)
}

// extended returns Duato's extended graph. Its nodes are the lanes and then the packets'
// states. A move over an escape leads through its lane, and any other straight to the next
// state. So a path between two escapes through states alone is a dependency, direct or indirect.
func (f *folded) extended(escape laneSet) depgraph.Graph {
	firstState := int32(len(f.nodes))
	return depgraph.Gather(len(f.nodes)+int(f.states), func(add func(from, to int32)) {
		for _, m := range f.moves {
			from := firstState + m.from
			if node := f.nodeOf[m.vertex]; escape.has(f.nodes[node].class) {
				add(from, node)
				from = node
			}
			if m.to != nowhere {
				add(from, firstState+m.to)
			}
		}
	}).Graph()
}

// graphFor returns the graph that must have no cycle. Its first nodes are the lanes.
func (f *folded) graphFor(escape laneSet) depgraph.Graph {
	if escape == 0 {
		return f.dependencies()
	}
	return f.extended(escape)
}

// ranking ranks the recorded lanes. Those that no packet takes get 0.
func (f *folded) ranking(ctx context.Context, escape laneSet) ranking {
	ranks, ok := f.graphFor(escape).Ranks(ctx)
	if !ok {
		return ranking{}
	}
	byLane := make(map[vertex]int64, len(f.nodes))
	for node, lane := range f.nodes {
		byLane[lane] = int64(ranks[node])
	}
	return ranking{func(channel, lane int32) int64 { return byLane[vertex{channel, lane}] }, int64(max(1, len(ranks)))}
}

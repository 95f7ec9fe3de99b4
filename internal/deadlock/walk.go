package deadlock

import (
	"fmt"
	"math"

	"toposweep/internal/depgraph"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
)

const (
	// hopOperations is the effort of following one hop and recording it.
	hopOperations = 100
	// wordOperations is the effort of writing a word of a record and looking for cycles in it.
	wordOperations = 100
	// maxRecord bounds a record's size in words, unless the effort is exact.
	maxRecord = 40 << 20
)

// walker follows real routes through the routing's Next, to one target at a
// time, and records their waits. The two legs of a detour are walked apart:
// first to each router on the way, then from every landing to each destination.
type walker struct {
	*subject
	*waits
	// ceiling stops the count, where a hop's class is its number.
	ceiling int32
	// label, if set, merges channels. The record then serves for proofs alone.
	label func(from, to int32) int32
	// allowance is the operations left, and hopOperations the price of a hop.
	allowance, hopOperations float64
	stopped                  bool

	goal     routing.Goal
	latest   []int32 // for each router, one more than its last state
	reached  []state
	steps    []step
	landings []landing
	landed   map[landingKind]bool
	turns    []landingStep
	hops     []routing.Hop
	scratch  []int32
}

// state is a packet on its way, with one journey that leads to it.
type state struct {
	routing.Packet
	journey
	// earlier is one more than the previous state at this router.
	earlier int32
	// Its steps end at endStep, where those of the next state begin.
	endStep, choices int32
}

// step takes a vertex, and leads to a state or, at the target, nowhere.
type step struct{ vertex, to int32 }

// landing is the last hop of a first leg.
type landing struct {
	landingKind
	journey
}

type landingKind struct {
	vertex int32
	after  routing.Packet
}

// landingStep leads from a first leg into the second.
type landingStep struct {
	step
	journey
}

// walkerFor returns a walker whose record serves for up to so many lanes, or more unless classes count hops.
func (s *subject) walkerFor(lanes int, allowance float64) *walker {
	w := &walker{
		subject: s, waits: newWaits(s.traits.Adaptive), ceiling: math.MaxInt32, allowance: allowance, hopOperations: hopOperations,
		latest: make([]int32, s.g.Routers()), landed: map[landingKind]bool{},
	}
	switch {
	case s.countsHops():
		w.ceiling = int32(lanes - 1)
	case s.traits.Escape:
		w.escapeLanes = 2
	case s.traits.Adaptive && s.traits.Classes > 1 && s.traits.Detour == nil:
		// A user's table may be built like Duato's routing without saying so.
		w.escapeLanes = s.traits.Classes
	}
	return w
}

// walkAmong follows every route from the sources, by way of the vias, to the destinations.
func (w *walker) walkAmong(sources, vias, destinations []int32) {
	for _, via := range vias {
		w.walkToVia(sources, via)
	}
	for _, destination := range destinations {
		w.walkTo(sources, destination)
	}
}

func (w *walker) walkToVia(sources []int32, via int32) {
	if w.stopped {
		return
	}
	for _, source := range sources {
		if w.traits.Detour.Leaves(source, via) {
			w.launch(journey{source, via, nowhere})
		}
	}
	w.follow(via)
}

// walkTo follows the direct routes from the sources, and the second legs from all landings so far.
func (w *walker) walkTo(sources []int32, destination int32) {
	if !w.traits.ByEndpoint {
		w.walkToGoal(sources, destination)
		return
	}
	for _, w.goal.Endpoint = range w.endpointsOn(destination) {
		w.walkToGoal(sources, destination)
	}
}

func (s *subject) endpointsOn(router int32) []int32 {
	type key struct{}
	return graph.Derived(s.g, key{}, func() depgraph.Rows {
		return depgraph.Gather(s.g.Routers(), func(add func(router, endpoint int32)) {
			for endpoint, router := range s.g.ReceiveAt {
				add(router, int32(endpoint))
			}
		})
	}).Of(router)
}

func (w *walker) walkToGoal(sources []int32, destination int32) {
	if w.stopped {
		return
	}
	detour := w.traits.Detour
	for _, source := range sources {
		if source != destination && (detour == nil || detour.Direct(source, destination)) {
			w.launch(journey{source, routing.None, destination})
		}
	}
	for _, l := range w.landings {
		// A labelled landing stands for other journeys too.
		if l.after.Router != destination && (w.label != nil || detour.GoesOn(l.source, l.via, destination)) {
			l.destination = destination
			w.turns = append(w.turns, landingStep{step{l.vertex, w.reach(l.after, l.journey)}, l.journey})
		}
	}
	w.allowance -= w.hopOperations * float64(len(w.turns))
	w.follow(destination)
}

func (w *walker) launch(j journey) {
	for phase := range w.traits.Starts {
		packet := routing.Start(j.source, phase)
		packet.Via = j.via
		w.reach(packet, j)
	}
}

// reach returns the number of a packet's state, and queues it if it is new.
func (w *walker) reach(packet routing.Packet, j journey) int32 {
	for i := w.latest[packet.Router]; i > 0; i = w.reached[i-1].earlier {
		if w.reached[i-1].Packet == packet {
			return i - 1
		}
	}
	w.reached = append(w.reached, state{Packet: packet, journey: j, earlier: w.latest[packet.Router]})
	w.latest[packet.Router] = int32(len(w.reached))
	return int32(len(w.reached)) - 1
}

// follow takes the queued states to their target.
func (w *walker) follow(target int32) {
	if len(w.reached) == 0 {
		return
	}
	w.r.Aim(&w.goal, target)
	w.allowance -= w.aimOperations()
	w.steps = w.steps[:0]
	for i := 0; i < len(w.reached); i++ {
		if i&1023 == 0 && w.spent() {
			w.stopped = true
			return
		}
		w.expand(i, target)
	}
	w.record(target)
	for _, s := range w.reached {
		w.latest[s.Router] = 0
	}
	w.reached, w.turns = w.reached[:0], w.turns[:0]
}

func (w *walker) spent() bool {
	return w.allowance < wordOperations*float64(w.size()) || w.size()+4*len(w.reached)+len(w.steps) > w.room(maxRecord) || w.Context.Err() != nil
}

func (w *walker) expand(i int, target int32) {
	at := w.reached[i]
	w.hops = w.r.Next(w.hops[:0], at.Packet, &w.goal)
	w.allowance -= w.hopOperations * float64(1+len(w.hops))
	w.scratch = w.scratch[:0]
	last, taken := vertex{nowhere, nowhere}, step{}
	for _, hop := range w.hops {
		hop.Class = min(hop.Class, w.ceiling)
		v := vertex{hop.Channel, hop.Class}
		if w.label != nil {
			v.channel = w.label(at.Router, hop.Router)
		}
		if v != last {
			last, taken.vertex = v, w.number(v)
			w.scratch = append(w.scratch, taken.vertex)
		}
		taken.to = nowhere
		if at.Via != routing.None && hop.Via == routing.None {
			if kind := (landingKind{taken.vertex, hop.Packet}); !w.landed[kind] {
				w.landed[kind], w.landings = true, append(w.landings, landing{kind, at.journey})
			}
		} else if !hop.Arrived(target) {
			taken.to = w.reach(hop.Packet, at.journey)
		}
		w.steps = append(w.steps, taken)
	}
	w.reached[i].endStep, w.reached[i].choices = int32(len(w.steps)), nowhere
	if len(w.hops) > 0 {
		w.reached[i].choices = w.choice(w.scratch)
	} else if w.fault == "" {
		w.fault = fmt.Sprintf("a packet from router %s to router %s has no route at router %s", w.g.Name(at.source), w.g.Name(target), w.g.Name(at.Router))
	}
}

func (w *walker) stepsOf(state int32) []step {
	if state == 0 {
		return w.steps[:w.reached[0].endStep]
	}
	return w.steps[w.reached[state-1].endStep:w.reached[state].endStep]
}

// record adds the waits of the walk that has just ended, and looks for a loop in it.
func (w *walker) record(target int32) {
	last := hold{vertex: nowhere}
	add := func(s step, j journey) {
		if s.to == nowhere {
			return
		}
		if choices := w.reached[s.to].choices; choices != nowhere && (s.vertex != last.vertex || choices != last.choices) {
			last = hold{s.vertex, choices, j}
			w.add(last)
		}
	}
	for _, turn := range w.turns {
		add(turn.step, turn.journey)
	}
	for i := range int32(len(w.reached)) {
		for _, s := range w.stepsOf(i) {
			add(s, w.reached[i].journey)
		}
	}
	if w.escapeLanes > 0 {
		w.recordEscapes()
	}
	looping := depgraph.Graph{Nodes: len(w.reached), Successors: func(list []int32, state int32) []int32 {
		for _, s := range w.stepsOf(state) {
			if s.to != nowhere {
				list = append(list, s.to)
			}
		}
		return list
	}}.OnCycle(w.Context)
	if looping != nowhere && w.fault == "" {
		at := w.reached[looping]
		w.fault = fmt.Sprintf("a packet from router %s to router %s can loop for ever through router %s", w.g.Name(at.source), w.g.Name(target), w.g.Name(at.Router))
	}
}

func (w *walker) recordEscapes() {
	adaptive := int32(w.traits.Classes - 1)
	for i := range int32(len(w.reached)) {
		escapes := false
		for _, s := range w.stepsOf(i) {
			from := ^(w.states + i)
			if w.vertices[s.vertex].class != adaptive {
				w.escapes, from, escapes = append(w.escapes, [2]int32{from, s.vertex}), s.vertex, true
			}
			if s.to != nowhere {
				w.escapes = append(w.escapes, [2]int32{from, ^(w.states + s.to)})
			}
		}
		w.noEscape = w.noEscape || !escapes
	}
	w.states += int32(len(w.reached))
}

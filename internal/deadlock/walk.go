package deadlock

import (
	"cmp"
	"fmt"
	"math"

	"toposweep/internal/routing"
)

const (
	// hopOperations is the effort of following one hop and recording it.
	hopOperations = 100
	// wordOperations is the effort of writing a word of a record and looking for cycles in it.
	wordOperations = 100
	// lookOperations is the effort of passing over another class of a channel, or another state at a router.
	lookOperations = 20
	// arrivalOperations is the effort of noting a kind of arrival at a via.
	arrivalOperations = 300
	// maxRecord bounds a record's size in words, unless the effort is exact.
	maxRecord = 40 << 20
)

// walker follows real routes through the routing's Next, to one target at a time,
// and records their waits. The two legs of a detour are walked apart: first to
// each via, and then from every kind of arrival there to each destination.
type walker struct {
	*subject
	*waits
	// ceiling stops the count, where a hop's class is its number.
	ceiling int32
	// classLimit is a class that only a packet which goes round and round can count up to.
	classLimit int
	// label, if set, merges channels. The record then serves for proofs alone.
	label func(from, to int32) int32
	// allowance is the operations left, and hopOperations the price of a hop.
	allowance, hopOperations float64
	stopped                  bool

	arrivals []viaArrival
	arrived  map[arrivalKind]bool

	// The rest belongs to the walk to one target.

	goal           routing.Goal
	latest         []int32 // for each router, one more than its last state
	reached        []state
	steps          []step
	sets           []int32
	onward         []onwardStep
	hops           []routing.Hop
	members, alone []int32
}

// state is a packet on its way, with one journey that leads to it.
type state struct {
	routing.Packet
	journey
	// earlier is one more than the previous state at this router.
	earlier int32
	// Its steps, and the sets of choices that it may wait for, end where those of the next state begin.
	endStep, endSet int32
}

// step takes a vertex, and leads to a state or, at the target, nowhere.
type step struct{ vertex, to int32 }

// viaArrival is the last hop of a first leg.
type viaArrival struct {
	arrivalKind
	journey
}

// arrivalKind is all that bears on the second leg.
type arrivalKind struct {
	vertex int32
	after  routing.Packet
	// The groups of the source and the via rule out some destinations, where detours go by group.
	sourceGroup, viaGroup int32
}

// onwardStep leads from a first leg into the second.
type onwardStep struct {
	step
	journey
}

// walkerFor returns a walker whose record serves for up to so many lanes, or more unless classes count hops.
func (s *subject) walkerFor(lanes int, allowance float64) *walker {
	return &walker{
		subject: s, waits: newWaits(), ceiling: s.ceilingFor(lanes), allowance: allowance, hopOperations: hopOperations,
		latest: make([]int32, s.g.Routers()), arrived: map[arrivalKind]bool{}, classLimit: 2*s.g.Routers() + s.traits.Classes,
	}
}

// ceilingFor returns the highest class that is worth telling from the next.
func (s *subject) ceilingFor(lanes int) int32 {
	if s.countsHops {
		return int32(lanes - 1)
	}
	return math.MaxInt32
}

func (w *walker) walkToVia(sources []int32, via int32) {
	if w.stopped {
		return
	}
	for _, source := range sources {
		if w.traits.Detour.Leaves(source, via) {
			w.launch(journey{source: source, via: via, destination: nowhere})
		}
	}
	w.follow(via)
}

// walkTo follows the direct routes from the sources, and the second legs from all arrivals so far.
func (w *walker) walkTo(sources []int32, destination int32) {
	for _, endpoint := range w.traits.Endpoints(w.g, destination) {
		if !w.stopped {
			w.walkToEndpoint(sources, destination, endpoint)
		}
	}
}

func (w *walker) walkToEndpoint(sources []int32, destination, endpoint int32) {
	w.traits.Address(&w.goal, endpoint)
	detour := w.traits.Detour
	for _, source := range sources {
		j := journey{source, routing.None, destination, endpoint}
		if source != destination && (detour == nil || detour.Direct(source, destination)) {
			w.launch(j)
		} else if source == destination && w.traits.RoundTrip != nil && w.traits.RoundTrip(source) {
			j.via = destination
			w.launch(j)
		}
	}
	for _, a := range w.arrivals {
		// A labelled arrival stands for other journeys too.
		if a.after.Router != destination && (w.label != nil || detour.GoesOn(a.source, a.via, destination)) {
			a.destination = destination
			w.onward = append(w.onward, onwardStep{step{a.vertex, w.reach(a.after, a.journey)}, a.journey})
		}
	}
	w.allowance -= w.hopOperations * float64(len(w.onward))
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
		w.looks++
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
	w.steps, w.sets = w.steps[:0], w.sets[:0]
	const workBetweenChecks = 4096
	for i, nextCheck := 0, 0; i < len(w.reached); i++ {
		if done := i + len(w.steps); done >= nextCheck {
			nextCheck = done + workBetweenChecks
			w.stopped = w.spent()
		}
		if w.stopped || !w.expand(i, target) {
			w.stopped = true
			return
		}
	}
	w.recordHolds()
	w.recordLoop(target)
	if w.mayHaveEscape() {
		w.recordMoves()
	}
	for _, s := range w.reached {
		w.latest[s.Router] = 0
	}
	w.reached, w.onward = w.reached[:0], w.onward[:0]
}

func (w *walker) spent() bool {
	// A few looks are part of a hop's price.
	const looksPerHop = 8
	extraLooks := max(0, w.looks-looksPerHop*w.lookups)
	return w.allowance < wordOperations*float64(w.size())+lookOperations*float64(extraLooks) ||
		w.size()+4*len(w.reached)+len(w.steps) > w.room(maxRecord) || w.Context.Err() != nil
}

// expand lists a state's steps and choices. It reports false if the walk cannot go on.
func (w *walker) expand(i int, target int32) bool {
	at := w.reached[i]
	w.hops = w.r.Next(w.hops[:0], at.Packet, &w.goal)
	w.allowance -= w.hopOperations * float64(1+len(w.hops))
	if len(w.hops) == 0 && w.fault == "" {
		w.fault = fmt.Sprintf("a packet from router %s to router %s has no route at router %s%s", w.g.Name(at.source), w.g.Name(target), w.g.Name(at.Router), w.g.Parting(at.Router, target))
	}
	last, number := vertex{nowhere, nowhere}, int32(nowhere)
	firstStep := len(w.steps)
	for h := range w.hops {
		hop := &w.hops[h]
		if !w.isHop(&at.Packet, hop, target) {
			w.broken = cmp.Or(w.broken, w.noSuchHop(at.Packet, *hop))
			return false
		}
		if int(hop.Class) > w.classLimit {
			w.fault = cmp.Or(w.fault, w.loop(at, target))
			return false
		}
		hop.Class = min(hop.Class, w.ceiling)
		v := vertex{hop.Channel, hop.Class}
		if w.label != nil {
			v.channel = w.label(at.Router, hop.Router)
		}
		if v != last {
			last, number = v, w.number(v)
		}
		w.steps = append(w.steps, step{number, w.stateAfter(&at, &hop.Packet, number, target)})
	}
	w.listChoices(w.steps[firstStep:])
	w.reached[i].endStep, w.reached[i].endSet = int32(len(w.steps)), int32(len(w.sets))
	return true
}

// listChoices adds the sets that a packet may wait for, given its step for each hop. An adaptive packet
// waits for all of its hops at once. Any other draws one, and waits for it with those that are alike.
func (w *walker) listChoices(steps []step) {
	w.alone = w.alone[:0]
	for first, end := 0, 1; first < len(steps); first, end = end, end+1 {
		for end < len(steps) && (w.traits.Adaptive || w.hops[first].Alike(w.hops[end])) {
			end++
		}
		if end == first+1 {
			w.alone = append(w.alone, steps[first].vertex)
			continue
		}
		w.members = w.members[:0]
		for _, s := range steps[first:end] {
			w.members = append(w.members, s.vertex)
		}
		w.sets = append(w.sets, w.choice(w.members, false))
	}
	if len(w.alone) > 0 {
		w.sets = append(w.sets, w.choice(w.alone, true))
	}
}

// stateAfter returns the state that a hop leads to, or nowhere at the end of a leg.
func (w *walker) stateAfter(at *state, after *routing.Packet, vertex, target int32) int32 {
	detour := w.traits.Detour
	if detour == nil || at.Via == routing.None || after.Via != routing.None {
		if after.Arrived(target) {
			return nowhere
		}
		return w.reach(*after, at.journey)
	}
	kind := arrivalKind{vertex: vertex, after: *after}
	if detour.GroupSize > 0 && w.label == nil {
		kind.sourceGroup, kind.viaGroup = at.source/detour.GroupSize, at.via/detour.GroupSize
	}
	if !w.arrived[kind] {
		w.allowance -= arrivalOperations
		w.arrived[kind] = true
		w.arrivals = append(w.arrivals, viaArrival{kind, at.journey})
	}
	return nowhere
}

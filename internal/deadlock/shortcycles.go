// Witnesses against shortest paths whose classes count hops.
//
// Lemma. A packet that is one hop from its destination has only the channels that lead
// there. So take a cycle of routers on which every two hops are a shortest path, and on each
// channel a packet for the router after next. They deadlock if all are in the last lane.
//
// Assumptions, and where each is enforced:
//   - A packet may take every shortest path, and no other: Shortest.Next.
//   - After k hops it is in class k: routing.CountsHops.
//   - Each packet has a shortest path through its turn, from a sender so far away: longestInto.

package deadlock

import (
	"slices"

	"toposweep/internal/routing"
)

// turn is a packet on a shortest path, which has come from one router to
// another, and has only one to go on to.
type turn struct {
	from, at, to int32
	journey
	// made counts its hops before the one that it holds.
	made int32
}

// forcedCycle is turns of which each wants what the next holds. They deadlock with any
// number of lanes that puts them all in the last.
type forcedCycle []turn

func (r forcedCycle) lanes() int {
	return 1 + int(slices.MinFunc(r, func(a, b turn) int { return int(a.made - b.made) }).made)
}

// cycleRecord puts a packet in each of the parallel channels of every turn.
func (s *subject) cycleRecord(r forcedCycle) *waits {
	w := newWaits()
	for _, t := range r {
		var wanted []int32
		for channel, end := s.g.Between(t.at, t.to); channel < end; channel++ {
			wanted = append(wanted, w.number(vertex{channel, t.made + 1}))
		}
		for channel, end := s.g.Between(t.from, t.at); channel < end; channel++ {
			w.add(hold{w.number(vertex{channel, t.made}), w.choice(wanted, false), t.journey})
		}
	}
	return w
}

func (s *subject) refuteByCycle(b *bounds, lanes int, find func() forcedCycle) {
	if lanes > b.unsafe {
		b.refute(lanes, func() *waits { return s.cycleRecord(find()) })
		b.forced = find
	}
}

// refuteByShortCycles looks for a witness against shortest paths on a few short
// cycles of the network. At each turn of one it puts the packet that has come the
// longest way. That takes a search for each router of the cycle.
func (s *subject) refuteByShortCycles(b *bounds) {
	const tries = 12
	receivers := s.receivers()
	random := s.Random("deadlock rings", 0)
	r := cycleSearch{subject: s, seen: make([]uint64, (s.g.Routers()+63)/64)}
	for try := 0; try < tries && !b.met() && (b.unsafe == 0 && r.spent < s.share(10) || r.spent < s.share(500)); try++ {
		cycle := r.cycleThrough(receivers[random.IntN(len(receivers))])
		found := make(forcedCycle, 0, len(cycle))
		enough := int32(s.openLanes(b) - 1)
		for i, from := range cycle {
			t := r.longestInto(from, cycle[(i+1)%len(cycle)], cycle[(i+2)%len(cycle)], enough, s.share(40)/float64(len(cycle)))
			enough = min(enough, t.made)
			if int(enough) < b.unsafe || s.Context.Err() != nil {
				break
			}
			found = append(found, t)
		}
		if len(found) > 0 && len(found) == len(cycle) {
			s.refuteByCycle(b, found.lanes(), func() forcedCycle { return found })
		}
	}
}

// channelOperations is the effort of a search's look along one channel.
const channelOperations = 4

// cycleSearch is a breadth-first search that costs only as much as it reaches.
type cycleSearch struct {
	*subject
	seen  []uint64
	queue []int32
	spent float64
}

func (r *cycleSearch) restart() {
	for _, router := range r.queue {
		r.seen[router>>6] = 0
	}
	r.queue = r.queue[:0]
}

func (r *cycleSearch) reach(router int32) bool {
	word, bit := &r.seen[router>>6], uint64(1)<<(router&63)
	if *word&bit != 0 {
		return false
	}
	*word |= bit
	r.queue = append(r.queue, router)
	return true
}

func (s *subject) joins(from, to int32) bool {
	first, end := s.g.Between(from, to)
	return first < end
}

// cycleThrough returns a cycle of routers with endpoints, through one of them, on
// which every two hops are a shortest path. It is nil if none was found.
func (r *cycleSearch) cycleThrough(start int32) []int32 {
	receives := func(router int32) bool { return r.g.Receivers[router] > 0 }
	second := slices.IndexFunc(r.g.Neighbours(start), receives)
	if second < 0 {
		return nil
	}
	r.restart()
	r.reach(start)
	r.reach(r.g.Neighbours(start)[second])
	// Its neighbours are kept off the way, and those that lead to start end it.
	for _, router := range r.g.Neighbours(start) {
		if r.g.OneWay || r.joins(r.queue[1], router) {
			r.reach(router)
		}
	}
	closing := r.g.Backward().Neighbours(start)
	parents := make([]int32, len(r.queue))
	for head, barred := 1, len(r.queue); head < len(r.queue); head = max(head+1, barred) {
		at := r.queue[head]
		r.spent += channelOperations * float64(len(r.g.Neighbours(at)))
		for _, next := range r.g.Neighbours(at) {
			if r.seen[next>>6]>>(next&63)&1 != 0 || !receives(next) {
				continue
			}
			r.reach(next)
			parents = append(parents, int32(head))
			if _, closes := slices.BinarySearch(closing, next); closes {
				return r.cycleBack(parents)
			}
		}
	}
	return nil
}

// cycleBack returns the way from the first router of the queue to the last.
func (r *cycleSearch) cycleBack(parents []int32) []int32 {
	var cycle []int32
	for i := int32(len(r.queue) - 1); i > 0; i = parents[i] {
		cycle = append(cycle, r.queue[i])
	}
	cycle = append(cycle, r.queue[0])
	slices.Reverse(cycle)
	return cycle
}

// longestInto returns the turn of the packet that has made the most hops, or
// enough, or the most within the allowance. It has made nowhere if there is none.
// The search goes backward from the destination, and takes first in each level
// the routers that have a shortest path through the turn.
func (r *cycleSearch) longestInto(from, at, destination, enough int32, allowance float64) turn {
	back := r.g.Backward()
	t := turn{from: from, at: at, to: destination, journey: journey{source: nowhere, via: routing.None, destination: destination}, made: nowhere}
	r.restart()
	r.reach(destination)
	for _, router := range back.Neighbours(destination) {
		r.reach(router)
	}
	head := len(r.queue)
	if !r.reach(from) {
		return t
	}
	expand := func(first, end int) {
		looks := 0
		for i := first; i < end && len(r.queue) < r.g.Routers(); i++ {
			row := back.Neighbours(r.queue[i])
			looks += len(row)
			for _, router := range row {
				r.reach(router)
			}
		}
		r.spent += channelOperations * float64(looks)
	}
	limit := r.spent + allowance
	// The queue has a level's routers through the turn from head up to through, and the level before's others from rest up to head.
	for made, rest := int32(0), 1; head < len(r.queue); made++ {
		through := len(r.queue)
		if i := slices.IndexFunc(r.queue[head:], func(router int32) bool { return r.g.Senders[router] > 0 }); i >= 0 {
			t.source, t.made = r.queue[head+i], made
		}
		if t.made >= enough || r.spent > limit {
			break
		}
		expand(rest, head)
		next := len(r.queue)
		expand(head, through)
		rest, head = through, next
	}
	return t
}

// Proof by turns, for shortest paths whose classes count hops.
//
// The k-th frontier of a source holds the routers that are k hops from it.
//
// Lemma. A packet can hold the channel from a to b in class k, and ask for that from b to c,
// only if a is in its source's k-th frontier and c in the (k+2)-th. That gives all dependencies
// of the last lane, which alone needs ranks, as shortest.go says. Any start of a shortest path
// is one too. So where every router has endpoints, c may be the destination, each cycle of
// dependencies is a witness, and the answer is exact.
//
// It serves for two legs as well, once the last lane has only second legs. Each is
// then taken to follow the longest first leg there is, which can only add dependencies.
//
// Assumptions, and where each is enforced:
//   - Routes are shortest paths that count their hops: routing.CountsHops.
//   - All packets arrive: this runs only to improve on a proof by hop count or by legs.

package deadlock

import (
	"math/bits"
	"slices"

	"toposweep/internal/depgraph"
	"toposweep/internal/routing"
)

// maxFrontierWords bounds the frontiers, unless the effort is exact.
const maxFrontierWords = 4 << 20

// frontiers says which origins' packets can be at each router after so many
// hops, on shortest paths. A packet may have made some before it left its origin.
type frontiers struct {
	*subject
	origins []journey
	words   int
	// after has a set of origins for each number of hops and router, and latest a router's last such number.
	after  [][]uint64
	latest []int32
	beyond map[[2]int32][]int32
	// operations counts the work of looking turns up.
	operations float64
}

// settleByFrontiers settles all turns at once, 64 origins to a word.
func (s *subject) settleByFrontiers(b *bounds) {
	senders, vias := s.senders(), s.vias()
	words, levels := float64(len(senders)+63)/64, float64(b.longest+1)
	if len(vias) > 0 {
		levels *= 3
	}
	if len(vias) > 0 && b.safe <= b.longest+1 ||
		words*levels*float64(s.g.Channels()) > s.share(100) || words*levels*float64(s.g.Routers()) > float64(s.room(maxFrontierWords)) {
		return
	}
	var origins []journey
	for _, router := range senders {
		origins = append(origins, journey{source: router, via: routing.None})
	}
	t, least := s.newFrontiers(origins, make([]int32, len(origins))), 1
	if len(vias) > 0 {
		t, least = t.secondLegs(vias), b.longest+1
	}
	spent := func() bool { return t.operations > s.share(100) }
	cyclic := func(onlyForced bool) func(int) bool {
		return func(lanes int) bool { return !t.dependencies(lanes, onlyForced).Until(spent).Acyclic(s.Context) }
	}
	unsafe := highest(b.unsafe, b.safe-1, cyclic(true))
	s.refuteByCycle(b, unsafe, func() forcedCycle { return t.cycle(unsafe) })
	unproved := max(unsafe, least-1)
	if len(s.receivers()) < s.g.Routers() {
		unproved = highest(unproved, b.safe-1, cyclic(false))
	}
	if !spent() {
		b.prove(proof{safe: unproved + 1, method: ByTurns, ranks: func() ranking { return t.ranking(unproved + 1) }})
	}
}

func (t *frontiers) ranking(lanes int) ranking {
	ranks, ok := t.dependencies(lanes, false).Ranks(t.Context)
	if !ok {
		return ranking{}
	}
	return rankByHops(lanes, int64(len(ranks)), func(channel int32) int64 { return int64(ranks[channel]) })
}

// newFrontiers starts each origin's packets at its via, or else its source, with so many hops made.
func (s *subject) newFrontiers(origins []journey, made []int32) *frontiers {
	t := &frontiers{
		subject: s, origins: origins, words: (len(origins) + 63) / 64,
		latest: make([]int32, s.g.Routers()), beyond: map[[2]int32][]int32{},
	}
	back, seen := s.g.Backward(), make([]uint64, s.g.Routers()*t.words)
	for hops, waiting, moving := int32(0), len(origins), false; (waiting > 0 || moving) && s.Context.Err() == nil; hops++ {
		level := make([]uint64, len(seen))
		for i, origin := range origins {
			if made[i] == hops {
				start := origin.via
				if start == routing.None {
					start = origin.source
				}
				t.set(level, start)[i/64] |= 1 << (i % 64)
				waiting--
			}
		}
		pull := moving
		moving = false
		for router := range int32(s.g.Routers()) {
			here, before, fresh := t.set(level, router), t.set(seen, router), uint64(0)
			for _, previous := range back.Neighbours(router) {
				if pull && t.latest[previous] >= hops-1 {
					for i, word := range t.set(t.after[hops-1], previous) {
						here[i] |= word
					}
				}
			}
			for i := range here {
				here[i] &^= before[i]
				before[i] |= here[i]
				fresh |= here[i]
			}
			if fresh != 0 {
				t.latest[router], moving = hops, true
			}
		}
		t.after = append(t.after, level)
	}
	return t
}

func (t *frontiers) set(level []uint64, router int32) []uint64 {
	return level[int(router)*t.words:][:t.words]
}

// secondLegs returns the frontiers of packets that have come to each via from as far as can be.
func (t *frontiers) secondLegs(vias []int32) *frontiers {
	origins, made := make([]journey, len(vias)), make([]int32, len(vias))
	for i, via := range vias {
		origins[i], made[i] = journey{source: via, via: routing.None}, t.latest[via]
		if made[i] > 0 {
			farthest := t.set(t.after[made[i]], via)
			origins[i] = journey{source: t.origins[firstInBoth(farthest, farthest)].source, via: via}
		}
	}
	return t.newFrontiers(origins, made)
}

func firstInBoth(a, b []uint64) int {
	for i, word := range a {
		if both := word & b[i]; both != 0 {
			return 64*i + bits.TrailingZeros64(both)
		}
	}
	return nowhere
}

// passing returns an origin whose packets go from one router to another in so
// many hops, all in the last lane, and the hops that they have made before.
func (t *frontiers) passing(from, to, hops int32, lanes int) (origin int, made int32) {
	t.operations += channelOperations
	for made = min(t.latest[from], t.latest[to]-hops); int(made) >= lanes-1; made-- {
		t.operations += float64(channelOperations + t.words)
		if origin = firstInBoth(t.set(t.after[made], from), t.set(t.after[made+hops], to)); origin != nowhere {
			return origin, made
		}
	}
	return nowhere, nowhere
}

// forced returns a packet in the last lane that has to take a turn: to its
// destination, or to a router without endpoints that is the only way there.
func (t *frontiers) forced(from, at, to int32, lanes int) (turn, bool) {
	origin, made := t.passing(from, to, 2, lanes)
	destination := to
	if origin != nowhere && t.g.Receivers[to] == 0 {
		origin = nowhere
		for _, destination = range t.onlyThrough(at, to) {
			if origin, made = t.passing(from, destination, 3, lanes); origin != nowhere {
				break
			}
		}
	}
	if origin == nowhere {
		return turn{}, false
	}
	j := t.origins[origin]
	j.destination = destination
	return turn{from, at, to, j, made}, true
}

// onlyThrough lists the routers with endpoints that two hops from one router reach only through a given other.
func (t *frontiers) onlyThrough(from, through int32) []int32 {
	beyond, known := t.beyond[[2]int32{from, through}]
	if !known {
		t.operations += 5 * channelOperations * float64(len(t.g.Neighbours(through))*len(t.g.Neighbours(from)))
		beyond = slices.DeleteFunc(slices.Clone(t.g.Neighbours(through)), func(last int32) bool {
			return t.g.Receivers[last] == 0 ||
				slices.ContainsFunc(t.g.Neighbours(from), func(other int32) bool { return other != through && t.joins(other, last) })
		})
		t.beyond[[2]int32{from, through}] = beyond
	}
	return beyond
}

// dependencies returns the graph of the last lane, or only of the turns that some packet is forced to take.
func (t *frontiers) dependencies(lanes int, onlyForced bool) depgraph.Graph {
	g, sources := t.g, t.g.Sources()
	return depgraph.Graph{Nodes: g.Channels(), Successors: func(list []int32, held int32) []int32 {
		from, at := sources[held], g.Targets[held]
		if int(t.latest[at]) < lanes {
			return list
		}
		for wanted := g.Offsets[at]; wanted < g.Offsets[at+1]; wanted++ {
			origin, _ := t.passing(from, g.Targets[wanted], 2, lanes)
			taken := origin != nowhere
			if taken && onlyForced {
				_, taken = t.forced(from, at, g.Targets[wanted], lanes)
			}
			if taken {
				list = append(list, wanted)
			}
		}
		return list
	}}
}

func (t *frontiers) cycle(lanes int) forcedCycle {
	cycle := t.dependencies(lanes, true).ShortCycle(t.Context)
	turns := make(forcedCycle, len(cycle))
	for i, held := range cycle {
		turns[i], _ = t.forced(t.g.Sources()[held], t.g.Targets[held], t.g.Targets[cycle[(i+1)%len(cycle)]], lanes)
	}
	return turns
}

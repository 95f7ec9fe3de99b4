package distance

// The bitset search takes a batch of sources level by level, and counts the
// pairs at each distance as the fall in the number that are still missing.
//
// Three things keep routers out of a level. A full router is dropped. A router
// that makes no pairs is advanced only if there will be another level. And in a
// bipartite network, where a batch has one colour, a level changes only one
// colour and reads only the other, so one array of lines serves.
//
// The strategies differ in when a router joins: see sweep.go and wave.go.

import (
	"context"
	"slices"
)

// bitsetSearch is one core's state.
type bitsetSearch struct {
	*plan
	step
	ctx  context.Context
	free func()

	// sides holds the routers in the search, by the parity of the levels that
	// change them. Unless the network is bipartite, all are on the first.
	sides [2]side
	// unlisted is the weighted number of sources missing from all other routers.
	unlisted uint64
	// missing is the weighted number of all that were missing at the last tally.
	missing uint64
	// totalWeight is the sum of weights, and finished the number of batches
	// whose routers have been given the weight 0.
	totalWeight uint64
	finished    int

	batch    batch
	counted  *histogram
	ownPairs []visit

	sweepScratch
	waveScratch
}

type side struct {
	// Targets have a weight, and transit routers have none.
	targets, transit []int32
	// missing is the weighted number of sources missing from the targets.
	missing uint64
}

func (s *side) enlist(r, weight int32) {
	if weight > 0 {
		s.targets = append(s.targets, r)
	} else {
		s.transit = append(s.transit, r)
	}
}

// visit pairs a router with a source's place in the batch.
type visit struct{ router, source int32 }

// bit returns the word of the router's line that holds the source, and its mask.
func (v visit) bit(lines []line) (word *uint64, mask uint64) {
	return &lines[v.router][uint32(v.source)/64%8], 1 << (uint32(v.source) % 64)
}

func newBitsetSearch(ctx context.Context, p *plan) *bitsetSearch {
	s := &bitsetSearch{plan: p, ctx: ctx}
	n, back := p.g.Routers(), p.g.Backward()
	s.offsets, s.targets, s.weights = back.Offsets, back.Targets, p.g.Receivers
	s.totalWeight = uint64(p.g.Endpoints())
	if p.mirrored {
		s.weights = make([]int32, n)
		for r, receivers := range p.g.Receivers {
			s.weights[r] = 2 * receivers
		}
		s.totalWeight *= 2
	}
	size := 2 * n
	if p.bipartite {
		size = n
	}
	var lines []line
	lines, s.free = newLines(size)
	s.from, s.to = lines[:n], lines[size-n:]
	return s
}

func (s *bitsetSearch) release() { s.free() }

func (s *bitsetSearch) count(item int, into *histogram) {
	s.begin(item, into)
	level := 0
	if s.strategy == byWave {
		s.startWave()
	} else {
		level = s.startSweep()
	}
	for s.missing > 0 && s.ctx.Err() == nil {
		level++
		if !s.pullLevel(level) {
			return
		}
	}
}

// begin puts each source of a batch in its own router's set.
func (s *bitsetSearch) begin(item int, into *histogram) {
	s.batch, s.counted = s.batches[item], into
	if s.mirrored {
		s.mirror(item)
	}
	for i := range s.sides {
		s.sides[i] = side{targets: s.sides[i].targets[:0], transit: s.sides[i].transit[:0]}
	}
	s.missing = s.totalWeight * uint64(len(s.batch.sources))
	s.unlisted = s.missing
	for w := range s.unused {
		s.unused[w] = ^uint64(0) << max(0, len(s.batch.sources)-64*w)
	}
	clear(s.from)
	s.ownPairs = s.ownPairs[:0]
	for i, r := range s.batch.sources {
		word, mask := visit{r, int32(i)}.bit(s.from)
		*word |= mask
		for _, receiver := range s.ownReceivers[r] {
			s.ownPairs = append(s.ownPairs, visit{receiver, int32(i)})
		}
	}
}

// mirror sets the weights so that a pair of batches is counted by the earlier,
// for both directions. A core's items ascend, so each weight changes twice.
func (s *bitsetSearch) mirror(item int) {
	for ; s.finished < item; s.finished++ {
		for _, r := range s.batches[s.finished].sources {
			s.totalWeight -= uint64(s.weights[r])
			s.weights[r] = 0
		}
	}
	for _, r := range s.batch.sources {
		s.weights[r] /= 2
		s.totalWeight -= uint64(s.weights[r])
	}
}

func (s *bitsetSearch) sideAt(level int) *side {
	if s.bipartite {
		return &s.sides[level&1]
	}
	return &s.sides[0]
}

// pullLevel advances the search to a level, and reports whether it can go on.
func (s *bitsetSearch) pullLevel(level int) bool {
	if s.strategy == byWave {
		s.spreadWave(level)
	}
	active := s.sideAt(level)
	listed := len(active.targets) + len(active.transit)
	active.targets, active.missing = s.advance(s.pull, active.targets)
	s.tally(level, s.to)
	if s.missing == 0 {
		return false
	}
	active.transit, _ = s.advance(s.pull, active.transit)
	s.from, s.to = s.to, s.from
	// Only with sides can a search that has begun find that a pair has no path.
	return s.ownReceivers == nil || len(active.targets)+len(active.transit) < listed ||
		slices.ContainsFunc(active.targets, s.grew) || slices.ContainsFunc(active.transit, s.grew)
}

func (s *bitsetSearch) grew(r int32) bool { return s.from[r] != s.to[r] }

// recount finds what the listed targets miss, by a step without predecessors.
func (s *bitsetSearch) recount() {
	inPlace := s.step
	inPlace.offsets, inPlace.to = s.emptyRows, s.from
	for i := range s.sides {
		s.sides[i].targets, s.sides[i].missing = inPlace.advance(s.pull, s.sides[i].targets)
	}
}

// tally counts the pairs that a level has joined, whose sets are in lines.
func (s *bitsetSearch) tally(level int, lines []line) {
	missing := s.unlisted + s.sides[0].missing + s.sides[1].missing
	joined, waiting := (s.missing-missing)*s.batch.weight, len(s.ownPairs)
	s.ownPairs = slices.DeleteFunc(s.ownPairs, func(pair visit) bool {
		word, mask := pair.bit(lines)
		return *word&mask != 0
	})
	s.counted.add(level, joined-uint64(waiting-len(s.ownPairs)))
	s.missing = missing
}

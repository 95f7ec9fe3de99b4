package distance

// The bitset search takes a batch of sources level by level. The pairs at a
// distance are the bits that the sets gain at that level, times their weights.
//
// Three things keep groups out of a level. A full group is dropped. A group
// that makes no pairs is advanced only if there will be another level. And in a
// bipartite network, where a batch has one colour, a level changes only one
// colour and reads only the other, so one array of lines serves.
//
// The strategies differ in when a group joins: see sweep.go and wave.go.

import (
	"context"
	"math/bits"
	"slices"
)

// bitsetSearch is one core's state.
type bitsetSearch struct {
	*plan
	*layout
	step step
	ctx  context.Context
	free func()

	// progress has an entry for each group.
	progress []progress
	// finished counts the batches whose groups have been given the weight 0.
	finished int
	// teams holds the groups in the search, by colour.
	teams [2]team

	batch   batch
	counted *histogram
	// missing is the weighted number of bits yet to be counted, and gained of
	// those that wait for the next tally. grew says that any bit does.
	missing, gained uint64
	grew            bool
	// ownPairs holds the receivers that their own endpoint's source has yet to reach.
	ownPairs []visit

	frontier, spare []visit
	// touched lists the groups that have just got their first source.
	touched []int32
	listed []int32
	sizes   [128]int32
}

type progress struct {
	// weight is the number of pairs that a source makes by reaching a member.
	weight uint32
	// size is the sum of the sizes of the members' sets.
	size    uint16
	members uint8
	joined  bool
}

// team parts its groups into targets, which have a weight, and the rest.
type team struct{ targets, transit groupSet }

// groupSet has a bit for each group, so that its members come in the order of their lines.
type groupSet []uint64

func (s groupSet) add(group int32) { s[uint32(group)/64] |= 1 << (uint32(group) % 64) }

// visit pairs a slot with a source's place in the batch.
type visit struct{ slot, source int32 }

// bit returns the word of the slot's line that holds the source, and its mask.
func (v visit) bit(lines []line) (word *uint64, mask uint64) {
	return &lines[v.slot][uint32(v.source)/64%8], 1 << (uint32(v.source) % 64)
}

func newBitsetSearch(ctx context.Context, p *plan, l *layout) *bitsetSearch {
	s := &bitsetSearch{plan: p, layout: l, ctx: ctx, progress: make([]progress, len(l.groups))}
	for i, group := range l.groups {
		s.progress[i] = progress{weight: uint32(group.receivers), members: group.members}
		if p.mirrored {
			s.progress[i].weight *= 2
		}
	}
	for i := range s.teams {
		s.teams[i] = team{make(groupSet, len(l.groups)/64+1), make(groupSet, len(l.groups)/64+1)}
	}
	slots := len(l.routers)
	size := 2 * slots
	if p.bipartite {
		size = slots
	}
	var lines []line
	lines, s.free = newLines(size)
	s.step = step{starts: l.starts, columns: l.columns, from: lines[:slots], to: lines[size-slots:]}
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
	// Only with sides can a search stop growing while pairs are missing.
	for s.missing > 0 && s.grew && s.ctx.Err() == nil {
		level++
		s.pullLevel(level)
	}
}

// begin puts each source of a batch in its own router's set.
func (s *bitsetSearch) begin(item int, into *histogram) {
	s.batch, s.counted = s.batches[item], into
	sources := s.batch.routers
	if s.mirrored {
		s.mirror(item)
	}
	s.missing, s.gained = 0, 0
	for i := range s.progress {
		p := &s.progress[i]
		p.size, p.joined = 0, false
		s.missing += uint64(p.weight) * uint64(int(p.members)*len(sources))
	}
	for _, t := range s.teams {
		clear(t.targets)
		clear(t.transit)
	}
	for w := range s.step.full {
		s.step.full[w] = ^(^uint64(0) << max(0, len(sources)-64*w))
	}
	clear(s.step.from)
	// A sweep reads what the last batch left in the other lines only for routers
	// that are full, and that does no harm unless it holds bits beyond this batch.
	if !s.bipartite && (s.strategy == byWave || len(sources) < batchSize) {
		clear(s.step.to)
	}
	s.frontier, s.ownPairs, s.touched = s.frontier[:0], s.ownPairs[:0], s.touched[:0]
	for i, r := range sources {
		start := visit{s.slots[r], int32(i)}
		word, mask := start.bit(s.step.from)
		*word |= mask
		s.frontier = append(s.frontier, start)
		for _, receiver := range s.ownReceivers[r] {
			s.ownPairs = append(s.ownPairs, visit{s.slots[receiver], int32(i)})
		}
	}
}

// mirror sets the weights so that the pairs between two batches are counted by
// the earlier, for both directions. A group lies within one batch.
func (s *bitsetSearch) mirror(item int) {
	weigh := func(b batch, weight uint32) {
		for i := 0; i < len(b.routers); i += groupSize {
			s.progress[s.slots[b.routers[i]]/groupSize].weight = weight
		}
	}
	for ; s.finished < item; s.finished++ {
		weigh(s.batches[s.finished], 0)
	}
	weigh(s.batch, uint32(s.batch.weight))
}

// join puts a group in the search, unless it has been there.
func (s *bitsetSearch) join(group int32) {
	p := &s.progress[group]
	if p.joined {
		return
	}
	p.joined = true
	if t := &s.teams[s.groups[group].colour]; p.weight > 0 {
		t.targets.add(group)
	} else {
		t.transit.add(group)
	}
}

func (s *bitsetSearch) pullLevel(level int) {
	active := &s.teams[0]
	if s.bipartite {
		active = &s.teams[(int(s.colour(s.batch.routers[0]))+level)&1]
	}
	if s.strategy == byWave {
		s.spreadWave()
	}
	s.grew = false
	s.advance(&s.step, active.targets, level&1 == 0)
	s.tally(level, s.step.to)
	if s.missing > 0 {
		s.advance(&s.step, active.transit, level&1 == 0)
		s.step.from, s.step.to = s.step.to, s.step.from
	}
}

// advance runs the kernel over a set of groups, and drops those that are full.
// It works in pieces, since assembly cannot be preempted.
func (s *bitsetSearch) advance(by *step, groups groupSet, backwards bool) {
	listed := s.listed[:0]
	for i, word := range groups {
		for ; word != 0; word &= word - 1 {
			listed = append(listed, int32(64*i+bits.TrailingZeros64(word)))
		}
	}
	s.listed = listed
	for len(listed) > 0 {
		size := min(len(listed), len(s.sizes))
		piece := listed[:size]
		if backwards {
			piece, listed = listed[len(listed)-size:], listed[:len(listed)-size]
		} else {
			listed = listed[size:]
		}
		s.pull(by, piece, s.sizes[:])
		s.record(piece, groups)
	}
}

// record takes in the sizes that the kernel found for a piece of the groups.
func (s *bitsetSearch) record(piece []int32, groups groupSet) {
	all, sources := s.progress, int32(len(s.batch.routers))
	var gained, anyGain uint64
	for i, size := range s.sizes[:len(piece)] {
		group := uint32(piece[i])
		p := &all[group]
		gain := uint64(uint16(size) - p.size)
		if p.size == 0 && size > 0 {
			s.touched = append(s.touched, int32(group))
		}
		p.size = uint16(size)
		gained, anyGain = gained+gain*uint64(p.weight), anyGain|gain
		// Which groups are full is hard to predict, so there is no branch on it.
		isFull := uint32(int32(p.members)*sources-size-1) >> 31
		groups[group/64] ^= uint64(isFull) << (group % 64)
	}
	s.gained, s.grew = s.gained+gained, s.grew || anyGain != 0
}

// tally counts the pairs that a level has joined, whose sets are in lines.
func (s *bitsetSearch) tally(level int, lines []line) {
	waiting := len(s.ownPairs)
	s.ownPairs = slices.DeleteFunc(s.ownPairs, func(pair visit) bool {
		word, mask := pair.bit(lines)
		return *word&mask != 0
	})
	s.counted.add(level, s.gained*s.batch.weight-uint64(waiting-len(s.ownPairs)))
	s.missing, s.gained = s.missing-s.gained, 0
}

// tallyFrontier counts the frontier's visits as the pairs of a level.
func (s *bitsetSearch) tallyFrontier(level int) {
	for _, v := range s.frontier {
		p := &s.progress[uint32(v.slot)/groupSize]
		p.size++
		s.gained += uint64(p.weight)
	}
	s.grew = len(s.frontier) > 0
	s.tally(level, s.step.from)
}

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
	"math"
	"math/bits"
	"slices"
)

// bitsetSearch is one core's state.
type bitsetSearch struct {
	*plan
	*layout
	// lines is the memory for two levels' sets, with a group to spare.
	lines [2]setTable
	// trialSets has lines for one piece of the groups.
	trialSets setTable
	step      step
	prefetch  prefetcher
	ctx       context.Context
	free      func()

	// progress has an entry for each group.
	progress []progress
	// finished counts the batches whose groups have been given the weight 0.
	finished int
	// teams holds the groups in the search, by colour.
	teams [2]team
	// joined holds the groups that have been in the search, and weighed those that have a weight.
	joined, weighed groupSet
	// waiting holds the transit groups that this level has yet to advance.
	waiting groupSet
	// dropped says that a group of this batch has become full, and left.
	dropped bool
	// pushed is the last level that this batch pushed, and unfinished the last at which finish failed.
	pushed, unfinished int

	batch   batch
	counted *histogram
	// pairs is the weighted number of bits to count, missing of those yet to be
	// counted, and gained of those that wait for the next tally. grew says that any bit does.
	pairs, missing, gained uint64
	grew                   bool
	// ownPairs holds the receivers that their own endpoint's source has yet to reach.
	ownPairs []visit

	frontier, spare []visit
	// touched lists the groups that have just got their first source.
	touched []int32
	listed  []int32
	sizes   [128]int32
}

type progress struct {
	// weight is the number of pairs that a source makes by reaching a member.
	weight uint32
	// size is the sum of the sizes of the members' sets.
	size    uint16
	members uint8
}

// team parts its groups into targets, which have a weight, and the rest.
type team struct{ targets, transit groupSet }

// groupSet has a bit for each group, so that its members come in the order of their lines.
type groupSet []uint64

func newGroupSet(groups int) groupSet { return make(groupSet, groups/64+1) }

func (s groupSet) add(group int32) { s[uint32(group)/64] |= 1 << (uint32(group) % 64) }

// groupWord is one word of a groupSet.
type groupWord struct {
	at   int
	bits uint64
}

func only(group int32) groupWord { return groupWord{int(group / 64), 1 << (group % 64)} }

func (s groupSet) appendTo(list []int32) []int32 {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			list = append(list, int32(64*i+bits.TrailingZeros64(word)))
		}
	}
	return list
}

func (s groupSet) count() (groups int) {
	for _, word := range s {
		groups += bits.OnesCount64(word)
	}
	return groups
}

// visit pairs a slot with a source's place in the batch.
type visit struct{ slot, source int32 }

func newBitsetSearch(ctx context.Context, p *plan, l *layout) *bitsetSearch {
	s := &bitsetSearch{plan: p, layout: l, ctx: ctx, progress: make([]progress, len(l.groups))}
	for i, group := range l.groups {
		s.progress[i] = progress{weight: uint32(group.receivers), members: group.members}
		if p.mirrored {
			s.progress[i].weight *= 2
		}
	}
	for _, set := range []*groupSet{&s.joined, &s.weighed, &s.waiting, &s.teams[0].targets, &s.teams[0].transit, &s.teams[1].targets, &s.teams[1].transit} {
		*set = newGroupSet(len(l.groups))
	}
	// The spare group keeps a slot's two lines out of each other's cache sets.
	size := len(l.members) + groupSize
	lines, free := newLines(2*size + len(s.sizes)*groupSize)
	s.lines, s.free = [2]setTable{lines[:size], lines[size : 2*size]}, free
	s.step = step{starts: l.starts, columns: l.columns}
	s.trialSets = lines[2*size:]
	s.prefetch.mayPay = p.strategy == bySweep && len(l.members) > nearLines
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
		s.pushed = level
	}
	// Only with sides can a search stop growing while pairs are missing.
	for s.missing > 0 && s.grew && s.ctx.Err() == nil {
		level++
		s.pullLevel(level)
	}
}

// begin makes a batch's sources the frontier.
func (s *bitsetSearch) begin(item int, into *histogram) {
	s.batch, s.counted = s.batches[item], into
	sources := s.batch.routers
	if s.mirrored {
		s.mirror(item)
	}
	s.missing, s.gained = 0, 0
	clear(s.joined)
	clear(s.weighed)
	for i := range s.progress {
		p := &s.progress[i]
		p.size = 0
		if p.weight > 0 {
			s.weighed.add(int32(i))
		}
		s.missing += uint64(p.weight) * uint64(int(p.members)*len(sources))
	}
	s.pairs, s.dropped = s.missing, false
	for _, t := range s.teams {
		clear(t.targets)
		clear(t.transit)
	}
	for w := range s.step.full {
		s.step.full[w] = ^(^uint64(0) << max(0, len(sources)-64*w))
	}
	s.step.from, s.step.to = s.lines[0][:len(s.members)], s.lines[1][:len(s.members)]
	if s.bipartite {
		s.step.to = s.step.from
	}
	s.frontier, s.ownPairs, s.touched = s.frontier[:0], s.ownPairs[:0], s.touched[:0]
	for i, r := range sources {
		s.frontier = append(s.frontier, visit{s.slots[r], int32(i)})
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

// join puts groups of one colour in the search, unless they have been there.
func (s *bitsetSearch) join(colour uint8, parts ...groupWord) {
	joined, weighed, targets, transit := s.joined, s.weighed, s.teams[colour].targets, s.teams[colour].transit
	for _, part := range parts {
		fresh := part.bits &^ joined[part.at]
		joined[part.at] |= fresh
		targets[part.at] |= fresh & weighed[part.at]
		transit[part.at] |= fresh &^ weighed[part.at]
	}
}

func (s *bitsetSearch) pullLevel(level int) {
	var colour uint8
	if s.bipartite {
		colour = s.colour(s.batch.routers[0]) ^ uint8(level&1)
	}
	if s.strategy == byWave {
		s.spreadWave(colour)
	}
	active := &s.teams[colour]
	s.grew = false
	s.step.forget = s.bipartite || s.isReversible() && level > 1 && !s.dropped
	s.advance(&s.step, active.targets, level&1 == 0)
	s.tally(level, s.step.to.has)
	if s.missing == 0 || s.finish(level, active) {
		return
	}
	s.advanceTransit(active, s.waiting, level)
	s.step.from, s.step.to = s.step.to, s.step.from
}

// advanceTransit advances a part of a team's transit groups.
func (s *bitsetSearch) advanceTransit(t *team, part groupSet, level int) {
	for at, groups := range part {
		t.transit[at] &^= groups
	}
	s.advance(&s.step, part, level&1 == 0)
	for at, groups := range part {
		t.transit[at] |= groups
	}
}

// advance runs the kernel over a set of groups, and drops those that are full.
// It works in pieces, since assembly cannot be preempted.
func (s *bitsetSearch) advance(by *step, groups groupSet, backwards bool) {
	s.listed = groups.appendTo(s.listed[:0])
	for listed := s.listed; len(listed) > 0; {
		size := min(len(listed), len(s.sizes))
		piece := listed[:size]
		if backwards {
			piece, listed = listed[len(listed)-size:], listed[:len(listed)-size]
		} else {
			listed = listed[size:]
		}
		s.prefetch.run(s.pull, by, piece, s.sizes[:])
		s.record(piece, groups)
	}
}

// record takes in the sizes that the kernel found for a piece of the groups.
// Which groups are new or full is hard to predict, so nothing branches on it.
func (s *bitsetSearch) record(piece []int32, groups groupSet) {
	all, sources, touched := s.progress, int32(len(s.batch.routers)), s.touched
	var gained uint64
	var anyGain int32
	for i, size := range s.sizes[:len(piece)] {
		p := &all[piece[i]]
		before := int32(p.size)
		p.size = uint16(size)
		gained, anyGain = gained+uint64(size-before)*uint64(p.weight), anyGain|(size-before)
		// The sign says that the group is full, and the next bit that it was empty until now.
		s.sizes[i] = (int32(p.members)*sources-size-1)&math.MinInt32 | int32(uint32((before-1)&-size)>>31)
	}
	touched = slices.Grow(touched, len(piece))
	count := len(touched)
	var anyFlags int32
	touched = touched[:cap(touched)]
	for i, flags := range s.sizes[:len(piece)] {
		group := uint32(piece[i])
		touched[count] = int32(group)
		count += int(flags & 1)
		anyFlags |= flags
		groups[group/64] ^= uint64(uint32(flags)>>31) << (group % 64)
	}
	s.gained, s.grew, s.touched = s.gained+gained, s.grew || anyGain != 0, touched[:count]
	s.dropped = s.dropped || anyFlags < 0
}

// tally counts the pairs that a level has joined. has looks into that level's sets.
func (s *bitsetSearch) tally(level int, has func(visit) bool) {
	waiting := len(s.ownPairs)
	s.ownPairs = slices.DeleteFunc(s.ownPairs, has)
	s.counted.add(level, s.gained*s.batch.weight-uint64(waiting-len(s.ownPairs)))
	s.missing, s.gained = s.missing-s.gained, 0
}

// countFrontier takes in the frontier's visits, for the next tally.
func (s *bitsetSearch) countFrontier() {
	for _, v := range s.frontier {
		p := &s.progress[uint32(v.slot)/groupSize]
		p.size++
		s.gained += uint64(p.weight)
	}
	s.grew = len(s.frontier) > 0
}

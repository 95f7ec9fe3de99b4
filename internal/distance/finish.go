package distance

// A sweep's last level needs the level before for every router, though only the
// targets are counted. Yet once the targets miss few sources, a part of their
// neighbours nearly always fills them. So the search advances only a part of the
// transit groups, and tries the last level on that. The stragglers, which are
// the pairs still missing then, are found one by one.

import (
	"math"
	"math/bits"
	"slices"
)

const (
	// stragglersWanted is how many stragglers a target may expect. Fewer would need more transit groups.
	stragglersWanted = 0.02
	// farthestLook is how many links from its target a straggler is sought.
	farthestLook = 3
	// maxAdvanced is the share of the groups above which a trial saves too little.
	maxAdvanced = 0.85
)

// finish tries to count all missing pairs, once the targets have advanced to a
// level. Where it fails, it has advanced some transit groups, and those that
// remain are in s.waiting.
func (s *bitsetSearch) finish(level int, t *team) bool {
	copy(s.waiting, t.transit)
	if s.strategy != bySweep || !s.mirrored || s.bipartite || level == s.unfinished {
		return false
	}
	share := s.shareToAdvance()
	if share > maxAdvanced {
		return false
	}
	// Targets are the last groups, and the first columns name the last slots.
	skipped := int((1 - share) * float64(len(s.waiting)))
	clear(s.waiting[:skipped])
	s.advanceTransit(t, s.waiting, level)
	copy(s.waiting, t.transit[:skipped])
	clear(s.waiting[skipped:])
	if level == s.pushed+1 {
		s.clearNext(s.waiting)
	}
	beyond, ok := s.tryLastLevel(t.targets, s.waiting.count()*len(s.columns)/len(s.groups)*groupSize)
	if !ok {
		s.unfinished = level
		return false
	}
	s.counted.add(level+1, (s.missing-beyond)*s.batch.weight)
	if beyond > 0 {
		s.counted.add(level+2, beyond*s.batch.weight)
	}
	s.missing = 0
	return true
}

// shareToAdvance returns the share of all groups that leaves about the wanted
// stragglers, if each neighbour lacks a source as often as a target does.
func (s *bitsetSearch) shareToAdvance() float64 {
	lacking := float64(s.missing) / float64(s.pairs)
	mayLack := stragglersWanted / (lacking * batchSize)
	return max(0, 1-math.Pow(mayLack, s.routers/s.channels)) / (1 - lacking)
}

// clearNext empties the groups' next sets, which still hold another batch's.
func (s *bitsetSearch) clearNext(groups groupSet) {
	s.listed = groups.appendTo(s.listed[:0])
	for _, group := range s.listed {
		clear(s.step.to[group*groupSize:][:groupSize])
	}
}

// tryLastLevel advances the targets once more, into spare lines. It returns the
// weight of the pairs that lie one link beyond even that level. It fails if any
// lies farther, or if the stragglers take more lines than the allowance.
func (s *bitsetSearch) tryLastLevel(targets groupSet, allowance int) (beyond uint64, ok bool) {
	trial := s.step
	trial.from, trial.to = s.step.to, s.trialSets
	trial.packed, trial.forget = true, false
	s.listed = targets.appendTo(s.listed[:0])
	for piece := range slices.Chunk(s.listed, len(s.sizes)) {
		s.prefetch.run(s.pull, &trial, piece, s.sizes[:])
		for i, group := range piece {
			p := s.progress[group]
			if int(s.sizes[i]) == int(p.members)*len(s.batch.routers) {
				continue
			}
			for member := range int32(p.members) {
				set := &trial.to[int32(i)*groupSize+member]
				stragglers, found := s.seekStragglers(group*groupSize+member, set, &allowance)
				if !found {
					return 0, false
				}
				beyond += uint64(stragglers) * uint64(p.weight)
			}
		}
	}
	return beyond, true
}

// seekStragglers looks for the sources that a slot's set lacks in the last level
// that is whole, two levels before that set. It counts those that are three links away, not two.
func (s *bitsetSearch) seekStragglers(slot int32, set *line, allowance *int) (beyond int, found bool) {
	for word, full := range &s.step.full {
		lacking := full &^ set[word]
		if lacking == 0 {
			continue
		}
		lacking = s.look(slot, farthestLook-1, word, lacking, allowance)
		beyond += bits.OnesCount64(lacking)
		if s.look(slot, farthestLook, word, lacking, allowance) != 0 || *allowance < 0 {
			return 0, false
		}
	}
	return beyond, true
}

// look returns those of some sources that no router so many links from a slot has.
func (s *bitsetSearch) look(slot int32, links, word int, lacking uint64, allowance *int) uint64 {
	neighbours := s.successors.of(slot)
	if links == 1 {
		for _, next := range neighbours {
			lacking &^= s.step.from[next][word]
		}
		*allowance -= len(neighbours)
		return lacking
	}
	for _, next := range neighbours {
		if lacking == 0 || *allowance < 0 {
			break
		}
		lacking = s.look(next, links-1, word, lacking, allowance)
	}
	return lacking
}

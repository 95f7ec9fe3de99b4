// Where too many classes are open to match them all, greedy matchings look for the
// worst. The estimates do well in well-mixed networks. In a mesh under a turn model
// they miss, but there the worst load changes little from a channel to the next, so
// a few climbs from a spread of channels find its peak.

package traffic

import (
	"cmp"
	"slices"

	"toposweep/internal/work"
)

const (
	// roughOperations is what a greedy matching takes for each share of an exact one.
	roughOperations = 10
	// leastSpread is the fewest classes that are tried before the climbs.
	leastSpread = 16
	// A climb tries up to so many classes beside its own. Its stride starts long, and is halved when none is better.
	climbSteps, firstStride = 6, 4
	// closeCall is the share of the best greedy score above which another climb's end is matched exactly too.
	closeCall = 0.92
)

// scouting holds the open classes, and the scores of the greedy matchings so far.
type scouting struct {
	*question
	// candidates has each class's, which is zero unless the class is open.
	candidates []candidate
	rough      map[int32]float64
	tried      []candidate
}

// scout settles the classes that seem the worst. It does nothing if the allowance has no room for its passes.
func (q *question) scout() error {
	if q.beside == nil || q.pass > q.allowance/4 {
		return nil
	}
	s := &scouting{question: q, candidates: make([]candidate, len(q.bound)), rough: map[int32]float64{}}
	for _, c := range q.open {
		s.candidates[c.class] = c
	}
	affordable := q.allowance / 8 / (1 + roughOperations*q.shares/q.matched)
	if err := s.try(s.spread(max(leastSpread, int(min(q.fitting(), affordable))))); err != nil {
		return err
	}
	ends, err := s.climb()
	if err != nil {
		return err
	}
	finalists := s.finalists(ends)
	for _, c := range finalists {
		s.candidates[c.class] = candidate{}
	}
	q.open = append(finalists, slices.DeleteFunc(q.open, func(c candidate) bool { return s.candidates[c.class] != c })...)
	return q.settle(len(finalists))
}

// finalists returns the best classes that there is room to match exactly, and the ends of climbs that come close.
func (s *scouting) finalists(ends []candidate) []candidate {
	slices.SortFunc(s.tried, s.byScore)
	best := s.rough[s.tried[0].class]
	ends = slices.DeleteFunc(ends, func(c candidate) bool { return s.rough[c.class] < closeCall*best })
	affordable := int(min(s.fitting(), s.allowance/8/s.perClass()))
	count := min(max(1, affordable), len(s.tried))
	return s.distinct(append(ends, s.tried[:count]...))
}

// spread returns the likeliest classes. Where a climb is possible, three in four are spread over the likelier half of the rest.
func (s *scouting) spread(count int) []candidate {
	first := min(count, len(s.open))
	likeliestFirst(s.open, first)
	if len(s.beside(s.open[0].class, firstStride)) == 0 {
		return slices.Clone(s.open[:first])
	}
	slices.SortFunc(s.open, byEstimate)
	likeliest := min(count/4, len(s.open))
	rest := s.open[likeliest:]
	return slices.Concat(s.open[:likeliest], work.Spaced(rest[:(len(rest)+1)/2], count-likeliest))
}

func (s *scouting) try(round []candidate) error {
	solutions, err := s.solve(round, true)
	for i, solved := range solutions {
		s.rough[round[i].class] = s.score(round[i].class, mixed{direct: solved.load})
	}
	s.tried = append(s.tried, round...)
	return err
}

func (s *scouting) byScore(a, b candidate) int {
	return cmp.Or(cmp.Compare(s.rough[b.class], s.rough[a.class]), cmp.Compare(a.class, b.class))
}

// distinct sorts candidates by their greedy scores, and drops repeats.
func (s *scouting) distinct(candidates []candidate) []candidate {
	slices.SortFunc(candidates, s.byScore)
	return slices.Compact(candidates)
}

// climb starts from the best classes so far, and from those that most exceed their estimates. It returns the best ends.
func (s *scouting) climb() ([]candidate, error) {
	const starts = 2
	best := func(order func(a, b candidate) int) []candidate {
		return slices.SortedFunc(slices.Values(s.tried), order)[:min(starts, len(s.tried))]
	}
	surprise := func(c candidate) float64 { return s.rough[c.class] * s.rough[c.class] / c.estimate }
	bySurprise := func(a, b candidate) int { return cmp.Or(cmp.Compare(surprise(b), surprise(a)), s.byScore(a, b)) }
	climbers := s.distinct(slices.Concat(best(s.byScore), best(bySurprise)))
	for stride := int32(firstStride); stride > 0 && s.spent <= 2*s.allowance; {
		moved, err := s.step(climbers, stride)
		if err != nil {
			return nil, err
		}
		climbers = s.distinct(climbers)
		if !moved {
			stride /= 2
			climbers = climbers[:min(starts, len(climbers))]
		}
	}
	return climbers[:min(starts, len(climbers))], nil
}

// step moves each climber to the best class beside it, and reports whether any was better.
func (s *scouting) step(climbers []candidate, stride int32) (moved bool, err error) {
	var round []candidate
	for _, from := range climbers {
		round = append(round, s.stepsFrom(from, stride)...)
	}
	round = slices.DeleteFunc(s.distinct(round), func(c candidate) bool {
		_, known := s.rough[c.class]
		return known
	})
	if len(round) > 0 {
		err = s.try(round)
	}
	for i, from := range climbers {
		for _, next := range s.stepsFrom(from, stride) {
			if s.rough[next.class] > s.rough[climbers[i].class] {
				climbers[i], moved = next, true
			}
		}
	}
	return moved, err
}

// stepsFrom lists the likeliest open classes beside one.
func (s *scouting) stepsFrom(from candidate, stride int32) []candidate {
	var near []candidate
	for _, class := range s.beside(from.class, stride) {
		if c := s.candidates[class]; c != (candidate{}) {
			near = append(near, c)
		}
	}
	slices.SortFunc(near, byEstimate)
	near = slices.Compact(near)
	return near[:min(climbSteps, len(near))]
}

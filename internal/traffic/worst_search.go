// Branch and bound over the classes of channels. Each class has a cheap bound, which
// is the value of a feasible dual of its matching, and an estimate. The likeliest
// classes are matched first, and then only those whose bounds exceed the worst so far.

package traffic

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"toposweep/internal/work"
)

// search matches classes on demand, and keeps the solutions.
type search struct {
	bound, estimate []float64
	// match solves a batch of classes. That takes the operations of a pass, and those of each solution.
	match func(b work.Budget, batch []int32) ([]solution, error)
	pass  float64
	// prepared is the operations that the bounds took, and firstBatch the classes that are matched in any case.
	prepared   float64
	firstBatch int

	mutex  sync.Mutex
	solved map[int32]solution
}

// solution is a class's worst direct load or, unless it is exact, the load of some permutation.
type solution struct {
	load  float64
	exact bool
	// operations were needed, and so many shares held in memory.
	operations, shares float64
}

const (
	// maxBatchShares is about the most shares that one batch holds.
	maxBatchShares = 1 << 22
	// A search that cannot be finished matches at most so many classes, and takes at most a part of the effort.
	maxProbes    = 64
	probingShare = 1.0 / 256
	// exactShare is the part of the effort within which a search is finished.
	exactShare = 1.0 / 256
)

// worst charges for solutions that are already known too, so no answer depends on what was asked before.
func (s *search) worst(b work.Budget, _ float64, score scoring) (strike, error) {
	worst := strike{class: nobody, exact: true}
	open := make([]candidate, len(s.bound))
	for i, bound := range s.bound {
		class := int32(i)
		open[i] = candidate{class, score(class, mixed{direct: bound}), score(class, mixed{direct: s.estimate[class]})}
	}
	spent := tally{operations: s.prepared}
	var doubted float64 // the highest bound of a class whose solution is not exact
	for size := s.firstBatch; size > 0 && len(open) > 0; size = s.nextBatch(b, spent, len(open)) {
		size = min(size, len(open))
		likeliestFirst(open, size)
		solutions, err := s.solve(b, open[:size])
		if err != nil {
			return strike{}, err
		}
		spent.operations += s.pass
		for i, solved := range solutions {
			worst.consider(open[i].class, mixed{direct: solved.load}, score)
			spent.add(solved)
			if !solved.exact {
				doubted = max(doubted, open[i].bound)
			}
		}
		open = slices.DeleteFunc(open[size:], func(c candidate) bool { return c.bound <= worst.score*(1+rounding) })
	}
	worst.exact = len(open) == 0 && doubted <= worst.score*(1+rounding)
	return worst, nil
}

// candidate is a class with the scores of its bound and of its estimate.
type candidate struct {
	class           int32
	bound, estimate float64
}

// likeliestFirst puts so many of the likeliest candidates in order at the front.
func likeliestFirst(open []candidate, count int) {
	compare := func(a, b candidate) int {
		if a.estimate != b.estimate {
			return cmp.Compare(b.estimate, a.estimate)
		}
		return cmp.Compare(a.class, b.class)
	}
	if count > maxProbes {
		slices.SortFunc(open, compare)
		return
	}
	front := open[:count]
	slices.SortFunc(front, compare)
	for i := count; i < len(open); i++ {
		if c := open[i]; compare(c, front[count-1]) < 0 {
			at, _ := slices.BinarySearchFunc(front, c, compare)
			open[i] = front[count-1]
			copy(front[at+1:], front[at:])
			front[at] = c
		}
	}
}

// tally is the work on one question so far.
type tally struct{ operations, classes, matching, shares float64 }

func (t *tally) add(solved solution) {
	t.classes++
	t.operations += solved.operations
	t.matching += solved.operations
	t.shares += solved.shares
}

// nextBatch returns how many of the open classes to match next. It expects them to be like those before.
func (s *search) nextBatch(b work.Budget, spent tally, open int) int {
	each := 1 + spent.matching/spent.classes
	fitting := max(1, math.Floor(maxBatchShares/(1+spent.shares/spent.classes)))
	remaining := float64(open)*each + math.Ceil(float64(open)/fitting)*s.pass
	if b.Allows((spent.operations + remaining) / exactShare) {
		return int(fitting)
	}
	affordable := (probingShare*float64(b.Effort) - spent.operations - s.pass) / each
	return int(min(fitting, maxProbes-spent.classes, max(0, affordable)))
}

func (s *search) solve(b work.Budget, batch []candidate) ([]solution, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var fresh []int32
	for _, c := range batch {
		if _, known := s.solved[c.class]; !known {
			fresh = append(fresh, c.class)
		}
	}
	if len(fresh) > 0 {
		solutions, err := s.match(b, fresh)
		if err != nil {
			return nil, err
		}
		for i, class := range fresh {
			s.solved[class] = solutions[i]
		}
	}
	solutions := make([]solution, len(batch))
	for i, c := range batch {
		solutions[i] = s.solved[c.class]
	}
	return solutions, nil
}

// firstOfEach returns the lowest channel of each class.
func firstOfEach(classOf []int32, classes int) []int32 {
	firsts := make([]int32, classes)
	for c, class := range slices.Backward(classOf) {
		firsts[class] = int32(c)
	}
	return firsts
}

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
	// match solves a batch of classes, greedily if it may be rough. That takes
	// the operations of a pass, and those of each solution.
	match func(b work.Budget, batch []int32, rough bool) ([]solution, error)
	pass  float64
	// beside, if set, lists the classes whose channels lie so many hops from those of one.
	beside func(class, hops int32) []int32
	// firstBatch classes are matched in any case. More are matched within an allowance of operations for each question.
	firstBatch int
	allowance  float64

	mutex  sync.Mutex
	solved map[problem]solution
}

type problem struct {
	class int32
	rough bool
}

// solution is a class's worst direct load or, unless it is exact, the load of some permutation.
type solution struct {
	load float64
	Certainty
	// operations were needed, and so many shares held in memory.
	operations, shares float64
}

// batchShares is about the most shares that one batch is planned to hold.
const batchShares = 1 << 21

// question is one run of the search. It is charged for solutions that
// are already known too, so that no answer depends on what was asked before.
type question struct {
	*search
	b     work.Budget
	score scoring
	worst strike
	// open has the classes that may still score higher.
	open []candidate
	// doubted is the highest bound of a class whose solution is not exact.
	doubted float64
	// spent is all operations. The matched classes took so many of them, and held so many shares.
	spent, matched, matching, shares float64
}

// candidate is a class with the scores of its bound and of its estimate.
type candidate struct {
	class           int32
	bound, estimate float64
}

func (s *search) worst(b work.Budget, _ float64, score scoring) (strike, error) {
	q := &question{search: s, b: b, score: score, worst: strike{class: nobody}, open: make([]candidate, len(s.bound))}
	for i, bound := range s.bound {
		class := int32(i)
		q.open[i] = candidate{class, score(class, mixed{direct: bound}), score(class, mixed{direct: s.estimate[class]})}
	}
	err := q.settleLikeliest(s.firstBatch)
	for scouted := false; err == nil && len(q.open) > 0; {
		if q.canFinish() {
			const growth = 8
			err = q.settleLikeliest(int(min(q.fitting(), max(growth*q.matched, s.pass/q.perClass()))))
		} else if scouted {
			break
		} else {
			scouted, err = true, q.scout()
		}
	}
	q.worst.Exact = len(q.open) == 0 && !q.mayBeat(q.doubted)
	q.worst.Partial = q.worst.Partial && !q.worst.Exact
	return q.worst, err
}

func (q *question) mayBeat(bound float64) bool { return bound > q.worst.score*(1+rounding) }

// perClass and fitting expect the open classes to be like those before.
func (q *question) perClass() float64 { return 1 + q.matching/q.matched }
func (q *question) fitting() float64  { return max(1, math.Floor(batchShares/(1+q.shares/q.matched))) }

func (q *question) canFinish() bool {
	open := float64(len(q.open))
	return q.spent+float64(open*q.perClass())+float64(math.Ceil(open/q.fitting())*q.pass) <= q.allowance
}

func (q *question) settleLikeliest(count int) error {
	count = min(count, len(q.open))
	likeliestFirst(q.open, count)
	return q.settle(count)
}

// settle matches so many classes at the front of open, and drops all that are then known to be no worse.
func (q *question) settle(count int) error {
	solutions, err := q.solve(q.open[:count], false)
	if err != nil {
		return err
	}
	for i, solved := range solutions {
		q.worst.consider(q.open[i].class, mixed{direct: solved.load}, q.score)
		q.matched++
		q.matching += solved.operations
		q.shares += solved.shares
		q.worst.Partial = q.worst.Partial || solved.Partial
		if !solved.Exact {
			q.doubted = max(q.doubted, q.open[i].bound)
		}
	}
	q.open = slices.DeleteFunc(q.open[count:], func(c candidate) bool { return !q.mayBeat(c.bound) })
	return nil
}

func (q *question) solve(batch []candidate, rough bool) ([]solution, error) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	var fresh []int32
	for _, c := range batch {
		if _, known := q.solved[problem{c.class, rough}]; !known {
			fresh = append(fresh, c.class)
		}
	}
	if len(fresh) > 0 {
		solutions, err := q.match(q.b, fresh, rough)
		if err != nil {
			return nil, err
		}
		for i, class := range fresh {
			q.solved[problem{class, rough}] = solutions[i]
		}
	}
	q.spent += q.pass
	solutions := make([]solution, len(batch))
	for i, c := range batch {
		solutions[i] = q.solved[problem{c.class, rough}]
		q.spent += solutions[i].operations
	}
	return solutions, nil
}

func byEstimate(a, b candidate) int {
	if a.estimate != b.estimate {
		return cmp.Compare(b.estimate, a.estimate)
	}
	return cmp.Compare(a.class, b.class)
}

// likeliestFirst puts so many of the likeliest candidates in order at the front.
func likeliestFirst(open []candidate, count int) {
	const few = 512 // it is quicker to insert these than to sort all
	if count > few || count == len(open) {
		slices.SortFunc(open, byEstimate)
		return
	}
	front := open[:count]
	slices.SortFunc(front, byEstimate)
	for i := count; i < len(open); i++ {
		if c := open[i]; byEstimate(c, front[count-1]) < 0 {
			at, _ := slices.BinarySearchFunc(front, c, byEstimate)
			open[i] = front[count-1]
			copy(front[at+1:], front[at:])
			front[at] = c
		}
	}
}

// firstOfEach returns the lowest channel of each class.
func firstOfEach(classOf []int32, classes int) []int32 {
	firsts := make([]int32, classes)
	for c, class := range slices.Backward(classOf) {
		firsts[class] = int32(c)
	}
	return firsts
}

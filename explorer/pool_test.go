package explorer

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"toposweep/internal/study"
	"toposweep/internal/work"
)

func fakeTask(bytes int64, run func(work.Budget) error) *task {
	return &task{
		memory:  study.Memory{Shared: bytes},
		run:     func(b work.Budget) ([]Result, error) { return []Result{{Status: StatusOK}}, run(b) },
		abandon: func(status, reason string) []Result { return []Result{{Status: status, Notes: &reason}} },
	}
}

func TestThePoolKeepsToItsCoresAndMemory(t *testing.T) {
	const cores, memory = 3, 100
	var mutex sync.Mutex
	var running, held, mostRunning, mostHeld int64
	change := func(tasks, bytes int64) {
		mutex.Lock()
		defer mutex.Unlock()
		running, held = running+tasks, held+bytes
		mostRunning, mostHeld = max(mostRunning, running), max(mostHeld, held)
	}
	var tasks []*task
	for _, bytes := range slices.Repeat([]int64{90, 60, 50, 5, 5, 5, 1}, 5) {
		tasks = append(tasks, fakeTask(bytes, func(work.Budget) error {
			change(1, bytes)
			time.Sleep(time.Millisecond)
			change(-1, -bytes)
			return nil
		}))
	}
	finished := make(chan *task, len(tasks))
	err := newPool(&conditions{}, cores, memory).run(t.Context(), slices.Clone(tasks), func(t *task, _ []Result) { finished <- t })
	if err != nil || len(finished) != len(tasks) || mostRunning > cores || mostHeld > memory {
		t.Errorf("%v: %d of %d finished, with up to %d at once and %d bytes", err, len(finished), len(tasks), mostRunning, mostHeld)
	}
}

func TestATaskThatPanicsFailsOrDoesNotFitLeavesRows(t *testing.T) {
	var statuses []string
	err := newPool(&conditions{}, 1, 10).run(t.Context(), []*task{
		fakeTask(1, func(b work.Budget) error { return work.For(b, 4, func(int) { panic("oops") }) }),
		fakeTask(1, func(work.Budget) error { return errors.New("broken") }),
		fakeTask(11, func(work.Budget) error { return nil }),
		fakeTask(10, func(work.Budget) error { return nil }),
	}, func(_ *task, rows []Result) { statuses = append(statuses, rows[0].Status) })
	if err != nil || !slices.Equal(statuses, []string{StatusFailed, StatusFailed, StatusSkipped, StatusOK}) {
		t.Errorf("got %v, %v", statuses, err)
	}
}

func TestTheLastTaskBorrowsEveryCore(t *testing.T) {
	const cores = 4
	var together sync.WaitGroup
	together.Add(cores)
	last := fakeTask(1, func(b work.Budget) error {
		return work.For(b, cores, func(int) {
			together.Done()
			together.Wait() // it would wait for ever on fewer cores
		})
	})
	pool := newPool(&conditions{}, cores, 10)
	if err := pool.run(t.Context(), []*task{last}, func(*task, []Result) {}); err != nil {
		t.Error(err)
	}
}

func TestShardsAreBalancedAndCoverEveryTask(t *testing.T) {
	var tasks []*task
	for _, operations := range []float64{8, 7, 6, 5, 4, 3, 2, 1} {
		tasks = append(tasks, &task{operations: operations})
	}
	for shard := range 4 {
		if own := share(tasks, shard, 4); len(own) != 2 || own[0].operations+own[1].operations != 9 {
			t.Errorf("shard %d has %v", shard, own)
		}
	}
	if own := share(tasks, 99, 100); own != nil {
		t.Errorf("a spare shard has %v", own)
	}
}

package explorer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"toposweep/internal/study"
	"toposweep/internal/work"
)

// task is the unit of scheduling, of sharding and of saving.
type task struct {
	operations float64
	memory     study.Memory
	// missing is the number of designs still to do, 0 for a finished task.
	missing int
	run     func(work.Budget) ([]Result, error)
	// abandon returns the task's rows when it cannot run, or has failed.
	abandon func(status, reason string) []Result
}

func largestFirst(tasks []*task) {
	slices.SortStableFunc(tasks, func(a, b *task) int { return cmp.Compare(b.operations, a.operations) })
}

// share returns one shard's tasks, which come largest first. Each goes to the shard with the least work so far.
func share(tasks []*task, shard, shards int) []*task {
	var own []*task
	loads := make([]float64, min(shards, len(tasks)))
	for _, t := range tasks {
		least := slices.Index(loads, slices.Min(loads))
		loads[least] += t.operations
		if least == shard {
			own = append(own, t)
		}
	}
	return own
}

// pool runs tasks under one budget of cores and memory. A task holds one core,
// and borrows those that no waiting task can use.
type pool struct {
	budget  work.Budget
	workers int
	memory  int64

	mutex sync.Mutex
	used  int64
	freed chan struct{}
}

func newPool(c *conditions, workers int, memory int64) *pool {
	return &pool{
		budget:  work.Budget{Cores: work.NewCores(workers), Effort: c.effort, Seed: c.seed},
		workers: workers, memory: memory, freed: make(chan struct{}, 1),
	}
}

// run starts the tasks in order, but passes over one until its memory is free.
// It calls finished from many goroutines, and not for a task that was interrupted.
func (p *pool) run(ctx context.Context, tasks []*task, finished func(*task, []Result)) error {
	group, ctx := errgroup.WithContext(ctx)
	for len(tasks) > 0 && ctx.Err() == nil && p.budget.Cores.Acquire(ctx) == nil {
		next := slices.IndexFunc(tasks, p.reserve)
		if next < 0 {
			p.budget.Cores.Release()
			select {
			case <-p.freed:
			case <-ctx.Done():
			}
			continue
		}
		t := tasks[next]
		copy(tasks[1:], tasks[:next])
		tasks = tasks[1:]
		group.Go(func() error {
			defer p.release(t)
			rows := p.attempt(ctx, t)
			if rows == nil {
				return ctx.Err()
			}
			finished(t, rows)
			return nil
		})
	}
	interrupted := ctx.Err()
	return cmp.Or(group.Wait(), interrupted)
}

// bytes is what a task reserves: enough for every core that it may borrow.
func (p *pool) bytes(t *task) int64 {
	cores, err := t.memory.Cores(p.memory)
	if err != nil {
		return 0 // it is abandoned at once
	}
	return t.memory.On(min(cores, p.workers))
}

func (p *pool) reserve(t *task) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	fits := p.used+p.bytes(t) <= p.memory
	if fits {
		p.used += p.bytes(t)
	}
	return fits
}

func (p *pool) release(t *task) {
	p.mutex.Lock()
	p.used -= p.bytes(t)
	p.mutex.Unlock()
	p.budget.Cores.Release()
	select {
	case p.freed <- struct{}{}:
	default:
	}
}

// attempt returns a task's rows whatever goes wrong, and nil only if it is interrupted.
func (p *pool) attempt(ctx context.Context, t *task) (rows []Result) {
	defer func() {
		if cause := recover(); cause != nil {
			rows = t.abandon(StatusFailed, fmt.Sprint("internal error: ", cause))
		}
		// An engine that was cut short may have settled for a weaker figure.
		if ctx.Err() != nil {
			rows = nil
		}
	}()
	budget := p.budget
	budget.Context = ctx
	var err error
	if budget.MaxCores, err = t.memory.Cores(p.memory); err != nil {
		return t.abandon(StatusSkipped, err.Error())
	}
	if rows, err = t.run(budget); err != nil {
		return t.abandon(StatusFailed, err.Error())
	}
	return rows
}

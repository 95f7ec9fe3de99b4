package explorer

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"toposweep/internal/input"
	"toposweep/internal/machine"
	"toposweep/internal/search"
	"toposweep/internal/work"
)

// Store keeps the rows of a sweep in progress.
type Store interface {
	// Load returns every row saved so far, by any shard. Rows of other sweeps do no harm.
	Load() ([]Result, error)
	// Save makes rows durable. It is called at least every few seconds, from one goroutine.
	Save(rows []Result) error
}

// Options say how a sweep runs. They do not change its rows, unless Memory is too small for a shape or for a search.
type Options struct {
	// Workers and Memory, in bytes, default to what the machine, its cgroup and Slurm allow.
	Workers int
	Memory  int64
	// With Shards above 0, only the share numbered Shard, from 0, of the first unfinished stage runs.
	Shard, Shards int
	// Progress is called when a stage starts and as its work finishes, one call at a time.
	Progress func(Progress)
	// Covered is called once, when a run that is no shard has finished.
	Covered func(Coverage)
}

// Progress covers the work that one stage had left when it started.
type Progress struct {
	// Stage is a word such as "evaluating", "searching" or "simulating".
	Stage string
	// Round numbers the rounds of a search from 1, and is 0 in any other stage.
	Round         int
	Done, Designs int
	// Share is the finished part of the estimated work, from 0 to 1.
	Share float64
}

const (
	// Saves start close together, so that a run which is soon killed still gets on, and then spread out.
	firstSave, saveEvery = 50 * time.Millisecond, 2 * time.Second
	// bytesPerRow covers a row in the ledger, its copy among the results, and the front's index.
	bytesPerRow = 2000
	// workingShare of the memory budget is given out. The rest is for garbage that waits to be collected.
	workingShare = 0.75
)

func (o Options) workers() int { return max(1, cmp.Or(o.Workers, machine.Cores())) }

// memoryForShapes is what the budget leaves beside the rows.
func (o Options) memoryForShapes(p *Plan) int64 {
	working := int64(float64(cmp.Or(o.Memory, machine.Memory())) * workingShare)
	return max(working-int64(p.designs)*bytesPerRow-p.searchBytes, working/8)
}

// run is a plan on its way to rows.
type run struct {
	*Plan
	ctx     context.Context
	options Options
	ledger  *ledger
	// searches has one for each sizing, or none. Those whose spaces fit the memory become contests.
	searches   []*search.Search
	contests   []*contest
	unsearched []int64
}

func (r *run) budget() work.Budget {
	cores := work.NewCores(r.options.workers() - 1) // the caller is on the first
	return work.Budget{Context: r.ctx, Cores: cores, Effort: r.conditions.effort, Seed: r.conditions.seed}
}

// Run evaluates what the store lacks, and returns all of the sweep's rows, with
// Pareto, Shortlist and ExcludedBy set. A shard returns none. The store may be nil.
func (p *Plan) Run(ctx context.Context, store Store, options Options) ([]Result, error) {
	sharded := options.Shards != 0
	if sharded && (options.Shard < 0 || options.Shard >= options.Shards) {
		return nil, input.Errorf("there is no shard %d of %d; they count from 0", options.Shard, options.Shards)
	}
	p = p.fork()
	r := &run{Plan: p, ctx: ctx, options: options, ledger: newLedger(p)}
	if store != nil {
		stored, err := store.Load()
		if err != nil {
			return nil, err
		}
		r.resume(stored)
	}
	if err := r.startSearches(); err != nil {
		return nil, err
	}
	for _, s := range r.stages() {
		tasks, err := s.tasks(r)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(tasks, func(t *task) bool { return t.missing > 0 }) {
			continue
		}
		largestFirst(tasks)
		if sharded {
			tasks = share(tasks, options.Shard, options.Shards)
		}
		tasks = slices.DeleteFunc(tasks, func(t *task) bool { return t.missing == 0 })
		batches, err := r.runStage(s, tasks, store)
		if err != nil || sharded {
			return nil, err
		}
		for _, rows := range batches {
			r.ledger.add(rows)
		}
	}
	if sharded {
		return nil, nil
	}
	if options.Covered != nil {
		options.Covered(r.coverage())
	}
	return r.results()
}

func (r *run) results() ([]Result, error) {
	rows := r.ledger.assemble()
	for _, f := range refinements {
		if err := f.keepPicked(r.Plan, rows); err != nil {
			return nil, err
		}
	}
	for i := range rows {
		noteReasons(&rows[i])
	}
	_, err := Rank(rows, CriteriaOf(&r.sweep))
	return rows, err
}

// runStage runs tasks and saves their rows as they come, also when it is interrupted.
func (r *run) runStage(s stage, tasks []*task, store Store) (batches [][]Result, err error) {
	ctx, cancel := context.WithCancel(r.ctx)
	defer cancel()
	var (
		mutex   sync.Mutex
		unsaved []Result
		tally   = newTally(s, tasks, r.options.Progress)
		ended   = make(chan error, 1)
	)
	go func() {
		ended <- newPool(r.conditions, r.options.workers(), r.options.memoryForShapes(r.Plan)).run(ctx, tasks, func(t *task, rows []Result) {
			mutex.Lock()
			defer mutex.Unlock()
			unsaved = append(unsaved, rows...)
			tally.finish(t)
		})
	}()
	for running, pause := true, firstSave; running; pause = min(2*pause, saveEvery) {
		select {
		case <-time.After(pause):
		case err = <-ended:
			running = false
		}
		mutex.Lock()
		rows := unsaved
		unsaved = nil
		mutex.Unlock()
		batches = append(batches, rows)
		if store == nil || len(rows) == 0 {
			continue
		}
		if failure := store.Save(rows); failure != nil {
			if cancel(); running {
				<-ended
			}
			return nil, failure
		}
	}
	return batches, err
}

type tally struct {
	Progress
	operations float64
	report     func(Progress)
}

func newTally(s stage, tasks []*task, report func(Progress)) *tally {
	if report == nil {
		report = func(Progress) {}
	}
	counted := &tally{Progress: Progress{Stage: s.name, Round: s.round}, report: report}
	for _, t := range tasks {
		counted.Designs += t.missing
		counted.operations += t.operations
	}
	report(counted.Progress)
	return counted
}

func (c *tally) finish(t *task) {
	c.Done += t.missing
	if c.Share = min(1, c.Share+t.operations/c.operations); c.Done == c.Designs {
		c.Share = 1
	}
	c.report(c.Progress)
}

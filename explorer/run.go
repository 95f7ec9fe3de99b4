package explorer

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/machine"
	"toposweep/internal/study"
	"toposweep/internal/work"
)

// Store keeps the rows of a sweep in progress.
type Store interface {
	// Load returns every row saved so far, by any shard. Rows of other sweeps do no harm.
	Load() ([]Result, error)
	// Save makes rows durable. It is called at least every few seconds, from one goroutine.
	Save(rows []Result) error
}

// Options say how a sweep runs. They do not change its rows, unless Memory is too small for a shape.
type Options struct {
	// Workers and Memory, in bytes, default to what the machine, its cgroup and Slurm allow.
	Workers int
	Memory  int64
	// With Shards above 0, only the share numbered Shard, from 0, of the first unfinished stage runs.
	Shard, Shards int
	// Progress is called when a stage starts and as its work finishes, one call at a time.
	Progress func(Progress)
}

// Progress covers the work that one stage had left when it started.
type Progress struct {
	// Stage is "evaluating" or "simulating".
	Stage         string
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
	return max(working-int64(p.designs)*bytesPerRow, working/8)
}

// A stage's tasks follow from the rows of the stages before it. It lists the
// finished ones too, so that every shard makes the same division.
type stage struct {
	name  string
	tasks func(*ledger) ([]*task, error)
}

func (p *Plan) stages() []stage {
	stages := []stage{{"evaluating", p.evaluationTasks}}
	if p.sweep.Simulate != nil {
		stages = append(stages, stage{"simulating", p.simulationTasks})
	}
	return stages
}

// Run evaluates what the store lacks, and returns all of the sweep's rows, with
// Pareto and ExcludedBy set. A shard returns none. The store may be nil.
func (p *Plan) Run(ctx context.Context, store Store, options Options) ([]Result, error) {
	sharded := options.Shards != 0
	if sharded && (options.Shard < 0 || options.Shard >= options.Shards) {
		return nil, input.Errorf("there is no shard %d of %d; they count from 0", options.Shard, options.Shards)
	}
	l := newLedger(p)
	if store != nil {
		stored, err := store.Load()
		if err != nil {
			return nil, err
		}
		// A shard leaves second attempts to the merge, or it might never reach the next stage.
		if !sharded {
			retrySimulations(stored)
		}
		l.add(slices.DeleteFunc(stored, func(r Result) bool { return r.Fingerprint == nil && !sharded }))
	}
	for _, s := range p.stages() {
		tasks, err := s.tasks(l)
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
		batches, err := p.runStage(ctx, s.name, tasks, store, options)
		if err != nil || sharded {
			return nil, err
		}
		for _, rows := range batches {
			l.add(rows)
		}
	}
	if sharded {
		return nil, nil
	}
	rows := l.assemble()
	if err := p.keepChosenSimulations(rows); err != nil {
		return nil, err
	}
	_, err := Rank(rows, CriteriaOf(&p.sweep))
	return rows, err
}

// runStage runs tasks and saves their rows as they come, also when it is interrupted.
func (p *Plan) runStage(ctx context.Context, name string, tasks []*task, store Store, options Options) (batches [][]Result, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var (
		mutex   sync.Mutex
		unsaved []Result
		tally   = newTally(name, tasks, options.Progress)
		ended   = make(chan error, 1)
	)
	go func() {
		ended <- newPool(p.conditions, options.workers(), options.memoryForShapes(p)).run(ctx, tasks, func(t *task, rows []Result) {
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

func newTally(stage string, tasks []*task, report func(Progress)) *tally {
	if report == nil {
		report = func(Progress) {}
	}
	counted := &tally{Progress: Progress{Stage: stage}, report: report}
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

func (p *Plan) evaluationTasks(l *ledger) ([]*task, error) {
	tasks := make([]*task, len(p.jobs))
	for i, j := range p.jobs {
		tasks[i] = &task{
			operations: p.operationsOf(j),
			memory:     study.MemoryOf(graph.BlueprintOf(j.shape)),
			missing:    len(l.missing(j)),
			run: func(b work.Budget) ([]Result, error) {
				build := func() (*study.Study, error) { return study.Build(b, j.shape) }
				return newAssessment(p.conditions, j, groupsOfFigures).rows(build, l.missing(j))
			},
			abandon: func(status, reason string) []Result {
				return newAssessment(p.conditions, j, groupsOfFigures).abandoned(status, reason, l.missing(j))
			},
		}
	}
	return tasks, nil
}

func (p *Plan) operationsOf(j *job) float64 {
	const operationsPerRow = 10_000
	operations := study.Operations(graph.BlueprintOf(j.shape), p.conditions.effort, j.routings, p.conditions.patterns)
	for _, contest := range j.entries {
		operations += operationsPerRow * float64(p.designsIn(j, contest))
	}
	return operations
}

package explorer

import (
	"toposweep/internal/graph"
	"toposweep/internal/optimal"
	"toposweep/internal/study"
	"toposweep/internal/work"
)

// stage is one step of a sweep. Running, sharding and forecasting all go by the list in stages.
type stage struct {
	name string
	// round numbers the stages that share a name, from 1, and is 0 for any other.
	round int
	// tasks picks the stage's work from the rows of the stages before it, and from
	// nothing else. It lists finished tasks too, so that every shard makes the same division.
	tasks func(*run) ([]*task, error)
	// operations estimates the stage's work before any row is known.
	operations func() float64
}

func (p *Plan) stages() []stage {
	stages := []stage{{name: "evaluating", tasks: (*run).evaluationTasks, operations: p.evaluationOperations}}
	stages = append(stages, p.searchStages()...)
	for _, refine := range p.refinements() {
		stages = append(stages, refine.stage(p))
	}
	return stages
}

// Stages returns the number of stages, which is how often the shards must run to leave the merge no work.
func (p *Plan) Stages() int { return len(p.stages()) }

// evaluationTasks has a task for each shape.
func (r *run) evaluationTasks() ([]*task, error) {
	tasks := make([]*task, len(r.jobs))
	for i, j := range r.jobs {
		tasks[i] = r.evaluationTask(j)
	}
	return tasks, nil
}

func (r *run) evaluationTask(j *job) *task {
	return &task{
		operations: r.operationsOf(j),
		memory:     j.memory(),
		missing:    len(r.ledger.missing(j)),
		run: func(b work.Budget) ([]Result, error) {
			build := func() (*study.Study, error) { return study.Build(b, j.shape) }
			a := newAssessment(r.conditions, j, r.groups)
			rows, err := a.rows(build, r.ledger.missing(j))
			if err == nil {
				r.showSearches(j, a.study)
			}
			return rows, err
		},
		abandon: func(status, reason string) []Result {
			return newAssessment(r.conditions, j, r.groups).abandoned(status, reason, r.ledger.missing(j))
		},
	}
}

func (p *Plan) evaluationOperations() (operations float64) {
	// Past so many shapes, an even sample stands for them.
	const sample = 2000
	stride := 1 + len(p.jobs)/sample
	for i := 0; i < len(p.jobs); i += stride {
		operations += p.operationsOf(p.jobs[i]) * float64(min(stride, len(p.jobs)-i))
	}
	return operations
}

func (p *Plan) operationsOf(j *job) float64 {
	const operationsPerRow = 10_000
	operations := study.Operations(graph.BlueprintOf(j.shape), p.conditions.effort, j.routings, p.conditions.patterns)
	operations += study.PartitioningOperations(graph.BlueprintOf(j.shape))
	if p.groups.has(optimalGroup) {
		operations += optimal.Forecast(graph.BlueprintOf(j.shape).Counts, p.conditions.effort)
	}
	for _, contest := range j.entries {
		operations += operationsPerRow * float64(p.designsIn(j, contest))
	}
	return operations + stepOperations(j)
}

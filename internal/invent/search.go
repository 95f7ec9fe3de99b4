package invent

import (
	"context"
	"math"
	"sync"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// Status is how far a search has come.
type Status struct {
	// Effort is the operations of all runs so far. A search that is given just so many ends with the same graph.
	Effort work.Effort
	// Evaluations counts the graphs whose distances those runs have searched.
	Evaluations int64
	// Routers are fewer than the problem's where the rest are spliced in only at the end.
	Routers int
	// Diameter and Mean are the best graph's on so many routers, as the search sees them. On large grids they may be estimates, or 0.
	Diameter int
	Mean     float64
	// Cut is the narrowest balanced cut that it has found in that graph, on a grid.
	Cut int
}

// run is one annealing. do shares no state with other runs, and returns what adds its outcome to the race.
type run struct {
	effort int64
	do     func(ctx context.Context) (evaluations int64, learn func())
}

// race chooses runs by the outcomes of earlier ones. It has a connected graph from the start.
type race interface {
	// round plans about so many runs of about so many operations. It plans none once no better graph exists.
	round(runs int, effort int64) []run
	// leader leaves Effort and Evaluations at 0.
	leader() Status
	build() *graph.Graph
}

// Search returns the best graph, without endpoints, once the budget's effort is spent, its
// context has ended or no better graph exists. The problem must have passed Check.
// progress, which may be nil, is called after each run, and never twice at once.
func Search(b work.Budget, p Problem, progress func(Status)) (*graph.Graph, Status) {
	// Runs grow longer up to a few seconds, and from then on more, so that a stop loses little and many cores have work.
	const firstEffort, longestEffort, firstRuns, mostRuns = 2_000_000, 2_000_000_000, 32, 1024
	random := &stream{work.Mix(b.Seed, "invent")}
	var r race
	if p.Grid != nil {
		r = newChipRace(p, random)
	} else {
		r = newLiftRace(p, random)
	}
	s := &series{race: r, budget: b, progress: progress}
	s.publish()
	for runs, effort := firstRuns, int64(firstEffort); s.play(r.round(runs, effort)); {
		if effort < longestEffort {
			effort += effort / 4
		} else {
			runs = min(2*runs, mostRuns)
		}
	}
	return r.build(), s.status
}

// series counts only the runs that have ended with all before them, so that it passes through the same states on any cores.
type series struct {
	race     race
	budget   work.Budget
	progress func(Status)
	status   Status
}

// play makes the runs that start within the effort, and reports whether the search goes on.
func (s *series) play(runs []run) bool {
	planned := int64(s.status.Effort)
	for i, r := range runs {
		if planned >= int64(s.budget.Effort) {
			runs = runs[:i]
			break
		}
		planned += min(r.effort, math.MaxInt64-planned)
	}
	type outcome struct {
		evaluations int64
		learn       func()
	}
	var mutex sync.Mutex
	outcomes, next := make([]outcome, len(runs)), 0
	err := work.For(s.budget, len(runs), func(i int) {
		evaluations, learn := runs[i].do(s.budget.Context)
		if s.budget.Context.Err() != nil {
			return // it may have been cut short
		}
		mutex.Lock()
		defer mutex.Unlock()
		outcomes[i] = outcome{evaluations, learn}
		for ; next < len(runs) && outcomes[next].learn != nil; next++ {
			outcomes[next].learn()
			s.status.Effort += work.Effort(runs[next].effort)
			s.status.Evaluations += outcomes[next].evaluations
			outcomes[next] = outcome{}
			s.publish()
		}
	})
	return err == nil && len(runs) > 0
}

func (s *series) publish() {
	leader := s.race.leader()
	leader.Effort, leader.Evaluations = s.status.Effort, s.status.Evaluations
	s.status = leader
	if s.progress != nil {
		s.progress(leader)
	}
}

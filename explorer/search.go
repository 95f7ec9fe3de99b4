package explorer

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"toposweep/internal/filter"
	"toposweep/internal/search"
	"toposweep/internal/study"
	"toposweep/internal/work"
	"toposweep/topology"
)

// The values of the sweep key search.
const (
	searchSpread = "spread"
	searchFront  = "front"
	searchAll    = "all"
)

// Coverage says how much of the families' spaces a run has looked at. A shape counts once for each size and technology.
type Coverage struct {
	// Considered counts the shapes that the search could choose from, and Evaluated those that have rows.
	Considered int `json:"considered"`
	Evaluated  int `json:"evaluated"`
	// Unsettled counts the shapes that may be ahead of a front, and were left out for lack of effort.
	// Doubt is the largest share by which one of them may be ahead, by its estimates, up to 1.
	Unsettled int     `json:"unsettled"`
	Doubt     float64 `json:"doubt"`
	// Unsearched lists the sizes that have only their spreads, since their spaces did not fit the memory budget.
	Unsearched []int64 `json:"unsearched,omitempty"`
}

// sizing is the forms of the families that are sized for one contest.
type sizing struct {
	entry
	forms []form
}

// contest is the search for one size in one technology.
type contest struct {
	sizing
	*search.Search
	// allowance is what it may still spend, in operations.
	allowance float64
	// possible is the sweep's condition on predicted rows, or nil.
	possible filter.Possible
	learnt   map[*job]bool
}

func (p *Plan) searchStages() []stage {
	if p.sweep.Search != searchFront || len(p.sizings) == 0 {
		return nil
	}
	stages := make([]stage, search.Rounds)
	allRounds := sync.OnceValue(p.forecastSearch)
	for round := range stages {
		stages[round] = stage{
			name: "searching", round: round + 1,
			tasks:      func(r *run) ([]*task, error) { return r.searchTasks(round) },
			operations: func() float64 { return allRounds().operations / search.Rounds },
		}
	}
	return stages
}

func (r *run) startSearches() error {
	if r.sweep.Search != searchFront {
		return nil
	}
	for _, s := range r.sizings {
		question, err := r.question(s.entry)
		if err != nil {
			return err
		}
		r.searches = append(r.searches, search.New(question))
	}
	return nil
}

// showSearches lets them survey a job's network while it is built. A shard ends before their next round.
func (r *run) showSearches(j *job, built *study.Study) {
	if built == nil || r.options.Shards != 0 {
		return
	}
	for i, s := range r.searches {
		if j.isIn(r.sizings[i].entry) {
			s.SurveyBuilt(built.Budget, j.shape, built.Network)
		}
	}
}

// spreadOperations is the work on the shapes that a contest starts from.
func (p *Plan) spreadOperations(contest entry) (operations float64) {
	for _, j := range p.jobs {
		if j.isIn(contest) {
			operations += p.operationsOf(j)
		}
	}
	return operations
}

// allowance is the most operations that the search of one contest may take, given those of its spread.
func (p *Plan) allowance(spread float64) float64 {
	const figures = 10
	if p.conditions.effort == work.Exact {
		return math.MaxFloat32
	}
	return max(figures*float64(p.conditions.effort), spread)
}

// searchForecast is about what the searches evaluate beyond the spreads, and all the work that they take.
type searchForecast struct{ shapes, designs, operations float64 }

// forecastSearch goes by the sizes of the spaces. In the ready-made sweeps, a search
// evaluates about the square root of the number of shapes, as far as its allowance goes.
func (p *Plan) forecastSearch() (f searchForecast) {
	const atLeast, perRoot, operationsToRate = 40, 1.3, 30_000
	for i, s := range p.sizings {
		var each []float64
		designs := 0
		for _, j := range p.jobs {
			if j.isIn(s.entry) {
				each = append(each, p.operationsOf(j))
				designs += p.designsIn(j, s.entry)
			}
		}
		if len(each) == 0 {
			continue
		}
		slices.Sort(each)
		space, spread, median := float64(p.spaceSizes()[i]), float64(len(each)), each[len(each)/2]
		shapes := min(max(0, space-spread), atLeast+perRoot*math.Sqrt(space), p.allowance(floats.Sum(each))/median)
		f.shapes += shapes
		f.designs += shapes * float64(designs) / spread
		f.operations += operationsToRate*space + shapes*median
	}
	return f
}

func (p *Plan) searchedShapes() (shapes int) {
	for _, size := range p.spaceSizes() {
		shapes += size
	}
	return shapes
}

// countSpaces returns, for each sizing, a bound on the shapes that its search considers.
func (p *Plan) countSpaces() []int {
	sizes := make([]int, len(p.sizings))
	for i, s := range p.sizings {
		for _, f := range s.forms {
			if f.hasSpace() {
				bound, _ := topology.SpaceBound(f.family, f.need) // the plan has checked both
				sizes[i] += bound
			}
		}
	}
	return sizes
}

// searchTasks chooses one round's shapes. It chooses again in every run and shard,
// from the same rows, so no state but the rows need be stored.
func (r *run) searchTasks(round int) ([]*task, error) {
	if round == 0 {
		if err := r.openContests(); err != nil {
			return nil, err
		}
	}
	chosen, err := r.choose(round)
	if err != nil {
		return nil, err
	}
	var jobs []*job
	for i, c := range r.contests {
		for _, shape := range chosen[i] {
			if err := r.enterSearched(shape, c.entry); err != nil {
				return nil, err
			}
			if j := r.jobNamed[shape.String()]; len(j.routings) > 0 && !slices.Contains(jobs, j) {
				jobs = append(jobs, j)
			}
		}
	}
	tasks := make([]*task, len(jobs))
	for i, j := range jobs {
		tasks[i] = r.evaluationTask(j)
	}
	return tasks, nil
}

// choose returns each contest's shapes for a round. The contests go side by side, and the last first, since sizes tend to rise.
func (r *run) choose(round int) ([][]topology.Shape, error) {
	budget, memory := r.budget(), search.NewMemory(r.options.memoryForShapes(r.Plan))
	chosen, errs := make([][]topology.Shape, len(r.contests)), make([]error, len(r.contests))
	interrupted := work.For(budget, len(r.contests), func(turn int) {
		i := len(r.contests) - 1 - turn
		c := r.contests[i]
		if errs[i] = r.teach(c); errs[i] != nil {
			return
		}
		var spent float64
		chosen[i], spent, errs[i] = c.Choose(budget, memory, round, c.allowance)
		c.allowance -= spent
	})
	return chosen, cmp.Or(interrupted, cmp.Or(errs...))
}

func (r *run) coverage() Coverage {
	coverage := Coverage{Unsearched: r.unsearched}
	for _, j := range r.jobs {
		coverage.Evaluated += len(j.entries)
	}
	coverage.Considered = coverage.Evaluated
	for _, c := range r.contests {
		coverage.Considered += c.Size()
		for _, lead := range c.Unsettled() {
			coverage.Unsettled++
			coverage.Doubt = min(max(coverage.Doubt, lead), 1)
		}
		for _, j := range r.jobs {
			if j.isIn(c.entry) && c.Holds(j.shape.String()) {
				coverage.Considered--
			}
		}
	}
	return coverage
}

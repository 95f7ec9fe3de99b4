package search

import (
	"container/heap"
	"slices"

	"toposweep/internal/pareto"
	"toposweep/internal/work"
	"toposweep/topology"
)

// tactic is how one round chooses. Early rounds take a few shapes from all along the
// front, so that later ones have near neighbours to predict from, and a front that rules much out.
type tactic struct {
	// coarse, if it is above the tolerance, takes its place.
	coarse float64
	// exactLevels gives no tolerance in the objectives that are maximized, so that
	// the front reaches each level of throughput for nearly the least cost.
	exactLevels bool
	// margins is the benefit of the doubt.
	margins float64
	// belief is what the round takes a chosen shape to achieve, while it chooses the next.
	belief belief
	// share is the part of what is left of the allowance that the round may spend.
	share float64
}

type belief uint8

const (
	believeHoped belief = iota
	believeLikely
	believeNothing
)

var tactics = [Rounds]tactic{
	{coarse: 0.15, share: 0.15},
	{share: 0.25},
	{exactLevels: true, share: 0.35},
	{exactLevels: true, margins: 1, share: 0.4},
	{exactLevels: true, margins: 1, belief: believeLikely, share: 0.6},
	{exactLevels: true, margins: 1, belief: believeNothing, share: 1},
}

// Rounds is the number of rounds in a search.
const Rounds = 6

// round is one round in progress.
type round struct {
	*Search
	tactic
	budget work.Budget
	memory *Memory
	// left is what the round may still spend, in operations.
	left float64
	// cheap is the work up to which a shape is too small a part of the allowance to matter.
	cheap float64
	// crowded marks the families whose hopes the round cannot all survey. unrewarded
	// holds the work on each family's surveys since the round last took one of its shapes.
	crowded    map[*family]bool
	unrewarded map[*family]float64
	// known indexes each front's points.
	known map[int]*pareto.Set
	// believed holds the points that the shapes chosen so far are taken to reach.
	believed map[int][][]float64
}

// Choose returns the shapes to evaluate in a round, counted from 0, and what they and
// their surveys take of the allowance, in operations. Learn must get them all before the next round.
func (s *Search) Choose(b work.Budget, memory *Memory, number int, allowance float64) (shapes []topology.Shape, spent float64, err error) {
	r := &round{Search: s, tactic: tactics[number], budget: b, memory: memory}
	const manyShapes = 300
	r.left, r.cheap = r.share*allowance, allowance/manyShapes
	if err := r.prepare(); err != nil {
		return nil, 0, err
	}
	hopes, err := r.rate(number > 0)
	if err != nil {
		return nil, 0, err
	}
	if shapes, err = r.takeBest(hopes); err != nil {
		return nil, 0, err
	}
	shapes = append(shapes, r.scout()...)
	shapes = append(shapes, r.takePlainNames()...)
	return shapes, float64(r.share*allowance) - r.left, nil
}

// prepare brings the fronts and the margins up to date with what was learnt.
func (r *round) prepare() error {
	r.known, r.believed = map[int]*pareto.Set{}, map[int][][]float64{}
	for front, points := range r.fronts {
		r.known[front] = pareto.NewSet(points)
		r.fronts[front] = slices.DeleteFunc(slices.Clone(points), r.known[front].Dominates)
	}
	var unsurveyed []*candidate
	for _, f := range r.families {
		for _, e := range f.evaluated {
			if e.surveyable && e.survey == nil {
				unsurveyed = append(unsurveyed, e.candidate)
			}
		}
	}
	if err := r.surveyAll(unsurveyed); err != nil {
		return err
	}
	return work.For(r.budget, len(r.families), func(i int) { r.calibrate(r.families[i]) })
}

// isWanted reports whether some design of a shape is still ahead of what the round has chosen.
func (r *round) isWanted(h *hope) bool {
	return slices.ContainsFunc(h.claims, func(c claim) bool {
		return !slices.ContainsFunc(r.believed[c.front], func(point []float64) bool { return pareto.Dominates(point, c.limit) })
	})
}

func (r *round) believe(h *hope) {
	for _, c := range h.claims {
		switch r.belief {
		case believeHoped:
			r.believed[c.front] = append(r.believed[c.front], c.hoped)
		case believeLikely:
			r.believed[c.front] = append(r.believed[c.front], c.likely)
		}
	}
}

// takeBest takes hopes by their priority while the allowance lasts. A shape is surveyed
// when its turn comes, and then queues again with what the survey has shown.
func (r *round) takeBest(hopes []*hope) ([]topology.Shape, error) {
	const surveysAtOnce = 16
	queue := hopeQueue(hopes)
	heap.Init(&queue)
	var shapes []topology.Shape
	var unsurveyed []*candidate
	predictor := r.predictor()
	r.unsettled, r.crowded, r.unrewarded = nil, r.crowdedFamilies(hopes), map[*family]float64{}
	for len(queue) > 0 || len(unsurveyed) > 0 {
		if len(unsurveyed) == surveysAtOnce || len(unsurveyed) > 0 && (len(queue) == 0 || !queue[0].needsSurvey()) {
			if err := r.surveyAll(unsurveyed); err != nil {
				return nil, err
			}
			for _, c := range unsurveyed {
				if h := r.hopeOf(c, predictor.predict(c, c.survey != nil)); h != nil {
					heap.Push(&queue, h)
				}
			}
			unsurveyed = nil
			continue
		}
		h := heap.Pop(&queue).(*hope)
		switch {
		case !r.isWanted(h):
		case !h.needsSurvey():
			if shape, ok := r.take(h.candidate); ok {
				shapes = append(shapes, shape)
				r.believe(h)
			} else {
				r.unsettled = append(r.unsettled, h.lead)
			}
		case r.affordSurvey(h.candidate):
			unsurveyed = append(unsurveyed, h.candidate)
		default:
			r.unsettled = append(r.unsettled, h.lead)
		}
	}
	return shapes, r.budget.Context.Err()
}

func (c *candidate) needsSurvey() bool { return c.surveyable && c.survey == nil }

func (r *round) afford(operations float64) bool {
	if operations > r.left {
		return false
	}
	r.left -= operations
	return true
}

func (r *round) crowdedFamilies(hopes []*hope) map[*family]bool {
	operations, crowded := map[*family]float64{}, map[*family]bool{}
	for _, h := range hopes {
		if h.needsSurvey() {
			operations[h.family] += surveyOperations(h.outline.counts)
			crowded[h.family] = operations[h.family] > r.left
		}
	}
	return crowded
}

// affordSurvey also limits a crowded family whose surveys lead to nothing. Where its rough predictions are
// too hopeful, its unsurveyed shapes stand at the head of the queue, and would use up the allowance.
func (r *round) affordSurvey(c *candidate) bool {
	const leastPatience = 1e9
	operations := surveyOperations(c.outline.counts)
	fruitless := r.crowded[c.family] && r.unrewarded[c.family] > max(leastPatience, 2*r.cheap)
	if fruitless || !r.afford(operations) {
		return false
	}
	r.unrewarded[c.family] += operations
	return true
}

// take chooses a shape, if the allowance covers it.
func (r *round) take(c *candidate) (topology.Shape, bool) {
	// No evaluation takes less than its survey, which spares parsing the shape once the allowance is spent.
	if surveyOperations(c.outline.counts) > r.left {
		return topology.Shape{}, false
	}
	shape, err := r.Source.Parse(c.name)
	if err != nil || !r.afford(r.Operations(shape)) {
		return topology.Shape{}, false
	}
	r.markTaken(c)
	r.unrewarded[c.family] = 0
	return shape, true
}

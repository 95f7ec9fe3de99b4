package search

import (
	"container/heap"
	"math"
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
	// left is what the round may still spend, in operations.
	left float64
	// cheap is the work up to which a shape is too small a part of the allowance to matter.
	cheap float64
	// best holds each front's points that no other dominates, and known indexes them.
	best  map[int][][]float64
	known map[int]*pareto.Set
	// believed holds the points that the shapes chosen so far are taken to reach.
	believed map[int][][]float64
}

// Choose returns the shapes to evaluate in a round, counted from 0, and what they and
// their surveys take of the allowance, in operations. Learn must get them all before the next round.
func (s *Search) Choose(b work.Budget, number int, allowance float64) (shapes []topology.Shape, spent float64, err error) {
	r := &round{Search: s, tactic: tactics[number], budget: b}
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
	return shapes, float64(r.share*allowance) - r.left, nil
}

// prepare brings the fronts and the margins up to date with what was learnt.
func (r *round) prepare() error {
	r.best, r.known, r.believed = map[int][][]float64{}, map[int]*pareto.Set{}, map[int][][]float64{}
	for front, points := range r.fronts {
		r.known[front] = pareto.NewSet(points)
		r.fronts[front] = slices.DeleteFunc(slices.Clone(points), r.known[front].Dominates)
		r.best[front] = r.fronts[front]
	}
	var families []*family
	var unsurveyed []*candidate
	for _, f := range r.families {
		families = append(families, f)
		for _, e := range f.evaluated {
			if e.surveyable && e.survey == nil {
				unsurveyed = append(unsurveyed, e.candidate)
			}
		}
	}
	if err := r.surveyAll(unsurveyed); err != nil {
		return err
	}
	return work.For(r.budget, len(families), func(i int) { r.calibrate(families[i]) })
}

// surveyAll surveys shapes side by side. One that cannot be built or placed stays as it is, and is not tried again.
func (r *round) surveyAll(candidates []*candidate) error {
	alone := r.budget
	alone.Cores = nil
	return work.For(r.budget, len(candidates), func(i int) {
		c := candidates[i]
		c.survey, _ = r.Search.survey(alone, c)
		c.surveyable = c.survey != nil
	})
}

// hope is a candidate that may be ahead of the front.
type hope struct {
	*candidate
	// lead is the share by which it may be ahead, in its best design, and priority that share discounted by the work of finding out.
	lead, priority float64
	// claims holds a point for each design that may be ahead.
	claims []claim
}

type claim struct {
	front int
	// limit is the worst point that would stand for the design.
	limit, hoped, likely []float64
}

// rate returns the open candidates that may be ahead of the front. If asked, it gives up those that are far behind it.
func (r *round) rate(giveUp bool) ([]*hope, error) {
	const batch = 256
	r.open = slices.DeleteFunc(r.open, func(c *candidate) bool { return c.taken })
	hopes := make([]*hope, len(r.open))
	err := work.For(r.budget, (len(r.open)+batch-1)/batch, func(b int) {
		for i := b * batch; i < min(len(r.open), (b+1)*batch); i++ {
			c := r.open[i]
			predictions := r.predict(c, c.survey != nil)
			if giveUp && r.isFarBehind(c, predictions) {
				r.open[i] = nil
			} else {
				hopes[i] = r.hopeOf(c, predictions)
			}
		}
	})
	r.open = slices.DeleteFunc(r.open, func(c *candidate) bool { return c == nil })
	return slices.DeleteFunc(hopes, func(h *hope) bool { return h == nil }), err
}

// isFarBehind reports whether a shape is dominated even with twice the margins, and a quarter off its first objective.
func (r *round) isFarBehind(c *candidate, predictions []prediction) bool {
	const margins, handicap = 2, 0.25
	for _, p := range predictions {
		point := r.point(r.hoped(c, p, margins))
		point[0] = pareto.Limit(point[0], -handicap)
		if !r.isMatched(p.model.Front, r.limitOf(point)) {
			return false
		}
	}
	return len(predictions) > 0
}

// limitOf returns the worst point that stands for a given one.
func (r *round) limitOf(point []float64) []float64 {
	// The search keeps a part of the tolerance for the errors that outrun its margins.
	const reserve, rounding = 0.25, 1e-7
	limit := make([]float64, len(point))
	for i, value := range point {
		tolerance := max(r.coarse, r.Tolerance*(1-reserve))
		if r.exactLevels && r.Figures[i].Maximize {
			tolerance = 0
		}
		limit[i] = pareto.Limit(value, tolerance+rounding) + least
	}
	return limit
}

func (r *round) isMatched(front int, limit []float64) bool {
	return r.known[front] != nil && r.known[front].Dominates(limit)
}

// hopeOf returns nil for a candidate that cannot be ahead of the front.
func (r *round) hopeOf(c *candidate, predictions []prediction) *hope {
	var h *hope
	for _, p := range predictions {
		figures := r.hoped(c, p, r.margins)
		point := r.point(figures)
		limit := r.limitOf(point)
		front := p.model.Front
		if r.isMatched(front, limit) || !p.mayCompete(c, figures) {
			continue
		}
		if h == nil {
			h = &hope{candidate: c}
		}
		h.lead = max(h.lead, leadOver(r.best[front], point))
		h.claims = append(h.claims, claim{front, limit, point, r.point(p.likely)})
	}
	if h != nil {
		operations := c.family.operationsPerChannel * float64(c.outline.counts.Channels)
		h.priority = h.lead / max(1, operations/r.cheap)
	}
	return h
}

// mayCompete reports whether a design passes the condition, with its hoped figures or with its likely ones.
func (p prediction) mayCompete(c *candidate, hoped []float64) bool {
	passes := p.model.WouldCompete
	return passes == nil || passes(c.name, c.outline.counts, hoped) || passes(c.name, c.outline.counts, p.likely)
}

// leadOver is the share by which a point is ahead of its nearest rival, in the objective where it is most so.
func leadOver(rivals [][]float64, point []float64) float64 {
	const most = 1e9
	lead := most
	for _, rival := range rivals {
		gap := 0.0
		for i, value := range point {
			gap = max(gap, (rival[i]-value)/(min(math.Abs(value), math.Abs(rival[i]))+least))
		}
		lead = min(lead, gap)
	}
	return lead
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
	r.unsettled = nil
	for len(queue) > 0 || len(unsurveyed) > 0 {
		if len(unsurveyed) == surveysAtOnce || len(unsurveyed) > 0 && (len(queue) == 0 || !queue[0].needsSurvey()) {
			if err := r.surveyAll(unsurveyed); err != nil {
				return nil, err
			}
			for _, c := range unsurveyed {
				if h := r.hopeOf(c, r.predict(c, c.survey != nil)); h != nil {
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
		case r.afford(surveyOperations(h.outline.counts)):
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

// take chooses a shape, if the allowance covers it.
func (r *round) take(c *candidate) (topology.Shape, bool) {
	// No evaluation takes less than its survey, which spares parsing the shape once the allowance is spent.
	if surveyOperations(c.outline.counts) > r.left {
		return topology.Shape{}, false
	}
	shape, err := r.Source.Parse(c.name)
	c.taken = err == nil && r.afford(r.Operations(shape))
	return shape, c.taken
}

type hopeQueue []*hope

func (q hopeQueue) Len() int      { return len(q) }
func (q hopeQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *hopeQueue) Push(h any)   { *q = append(*q, h.(*hope)) }

func (q hopeQueue) Less(i, j int) bool {
	if q[i].priority != q[j].priority {
		return q[i].priority > q[j].priority
	}
	return q[i].name < q[j].name
}

func (q *hopeQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

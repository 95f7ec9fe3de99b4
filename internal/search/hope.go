package search

import (
	"math"
	"slices"

	"toposweep/internal/pareto"
	"toposweep/internal/work"
)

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
		predictor := r.predictor()
		for i := b * batch; i < min(len(r.open), (b+1)*batch); i++ {
			c := r.open[i]
			predictions := predictor.predict(c, c.survey != nil)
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

// isFarBehind reports whether a shape is dominated even with twice the margins, and a quarter off the network's share of its first objective.
func (r *round) isFarBehind(c *candidate, predictions []prediction) bool {
	const margins, handicap = 2, 0.25
	for _, p := range predictions {
		point := r.point(r.hoped(c, p, margins))
		point[0] = pareto.Limit(point[0], -handicap*p.networkShare(r.Figures[0]))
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
		limit[i] = pareto.Limit(value, tolerance+rounding) + epsilon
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
		if r.isMatched(front, limit) || !r.mayCompete(c, p, figures) {
			continue
		}
		if h == nil {
			h = &hope{candidate: c}
		}
		h.lead = max(h.lead, leadOver(r.fronts[front], point))
		h.claims = append(h.claims, claim{front, limit, point, r.point(p.likely)})
	}
	if h != nil {
		operations := c.family.operationsPerChannel * float64(c.outline.counts.Channels)
		h.priority = h.lead / max(1, operations/r.cheap)
	}
	return h
}

func (s *Search) mayCompete(c *candidate, p prediction, hoped []float64) bool {
	may := p.model.MayCompete
	return may == nil || may(c.name, c.outline.counts, hoped, p.likely, s.feared(p))
}

// leadOver is the share by which a point is ahead of its nearest rival, in the objective where it is most so.
func leadOver(rivals [][]float64, point []float64) float64 {
	const most = 1e9
	lead := most
	for _, rival := range rivals {
		gap := 0.0
		for i, value := range point {
			gap = max(gap, (rival[i]-value)/(min(math.Abs(value), math.Abs(rival[i]))+epsilon))
		}
		lead = min(lead, gap)
	}
	return lead
}

// hopeQueue is a heap with the highest priority first.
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

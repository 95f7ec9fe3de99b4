package review

import (
	"cmp"
	"fmt"
	"slices"

	"toposweep/explorer"
	"toposweep/internal/pareto"
)

// much is the share by which a difference is worth a pick of its own, or a slightly higher price.
const much = 0.25

// lowerShares are those of the best goal at which a design is picked too. The cheapest of all is usually a starved one.
var lowerShares = []float64{0.5, 0.25}

// Pick is the design to take for one purpose.
type Pick struct {
	// Purpose is a heading, such as "50% of the best worst case". The fronts of one sweep share their purposes.
	Purpose string
	// Tag is the purpose in a word, for a plot.
	Tag string
	Row *explorer.Result
	// By is the figure for which it is picked.
	By explorer.Objective
	// PassedOver, if set, is cheaper by less than the tolerance, and much worse in a throughput.
	PassedOver *explorer.Result
	// NextBest, if set, is the next in price that serves the purpose: of another family, or failing that of another topology.
	NextBest *explorer.Result
	// leads says that the verdict has a sentence on it.
	leads bool
}

type picker struct {
	*explorer.Front
	Yardsticks
	candidates []*explorer.Result
	// order ranks the designs that serve a purpose.
	order []explorer.Objective
}

// picksOn returns the picks of a front that is not empty. The first is the recommendation.
func picksOn(front *explorer.Front) []Pick {
	p := picker{Front: front, Yardsticks: YardsticksOf(front), candidates: candidatesOf(front)}
	p.order = slices.Concat([]explorer.Objective{p.Price, p.Goal}, front.Objectives)

	top := p.atBest(p.Goal)
	if _, trains := stepObjective(front); trains {
		// The winner for training is the very best, and its ties are told apart from it.
		exact := p.serving(p.Goal, loss(p.Goal, best(p.Best, p.Goal)))
		exact.Purpose = top.Purpose
		top = exact
	}
	top.Tag, top.leads = "recommended", true
	picks := []Pick{top}
	// Otherwise the front lacks the cheaper designs.
	tradesOff := p.Goal != p.Price && slices.Contains(p.Objectives, p.Price)
	if tradesOff && p.Goal.Maximize {
		picks = append(picks, p.belowBest(top.Row)...)
	}
	for _, objective := range p.Objectives {
		if objective != p.Goal && (objective != p.Price || !p.Goal.Maximize) {
			pick := p.atBestOf(objective, tradesOff)
			pick.leads = slices.Contains(throughputs, objective.Name) || !slices.Contains(throughputs, p.Goal.Name)
			picks = append(picks, pick)
		}
	}
	return picks
}

// atBestOf picks for an objective beside the goal. The best of all in a figure such as
// latency is often starved, so where the goal is a throughput, the pick has the lowest share of it.
func (p *picker) atBestOf(by explorer.Objective, tradesOff bool) Pick {
	if !tradesOff || by.Maximize || !slices.Contains(throughputs, p.Goal.Name) {
		return p.atBest(by)
	}
	share := slices.Min(lowerShares)
	level := share * loss(p.Goal, best(p.Best, p.Goal))
	isFed := func(r *explorer.Result) bool { return loss(p.Goal, r) <= level }
	fed, front := *p, *p.Front
	front.Best = those(p.Best, isFed)
	fed.Front, fed.candidates = &front, those(p.candidates, isFed)
	pick := fed.atBest(by)
	pick.Purpose += fmt.Sprintf(" with %s of the best %s", Percent(share), figureName(p.Front, p.Goal.Column))
	return pick
}

// atBest picks the cheapest design that has the front's best value of an objective.
func (p *picker) atBest(by explorer.Objective) Pick {
	pick := p.reaching(by, loss(by, best(p.Best, by)))
	figure := figureName(p.Front, by.Column)
	switch {
	case !by.Maximize:
		pick.Purpose = "Lowest " + figure
	case by.Better == "higher":
		pick.Purpose = "Best " + figure
	default:
		pick.Purpose = "Highest " + figure
	}
	pick.Tag = lowerFirst(pick.Purpose)
	if by.Name == "throughput_gbps" || by.Name == "throughput" {
		pick.Purpose += " under " + pick.Row.Traffic + " traffic"
	}
	return pick
}

// belowBest picks at the lower shares of a maximized goal. Before those comes the
// design with the most of the goal for its price, if the top pick has much less.
func (p *picker) belowBest(top *explorer.Result) []Pick {
	var picks []Pick
	figure := figureName(p.Front, p.Goal.Column)
	value := func(r *explorer.Result) float64 { return -loss(p.Goal, r) / loss(p.Price, r) }
	bestValue := slices.MaxFunc(p.Best, func(a, b *explorer.Result) int { return cmp.Compare(value(a), value(b)) })
	isCheaper := 0 < loss(p.Price, bestValue) && loss(p.Price, bestValue) < loss(p.Price, top)
	if isCheaper && value(bestValue) > (1+much)*value(top) {
		pick := p.serving(p.Goal, loss(p.Goal, bestValue))
		pick.Purpose, pick.Tag = fmt.Sprintf("Best %s for its %s", figure, LowerHeading(p.Price.Column)), "best value"
		pick.leads = true
		picks = append(picks, pick)
	}
	bestLoss := loss(p.Goal, best(p.Best, p.Goal))
	for _, share := range lowerShares {
		pick := p.reaching(p.Goal, max(bestLoss, share*bestLoss))
		pick.Purpose, pick.Tag = fmt.Sprintf("%s of the best %s", Percent(share), figure), Percent(share)+" of best"
		picks = append(picks, pick)
	}
	return picks
}

// reaching picks the cheapest design whose loss is at most a level. It settles for
// one that misses the level by no more than the tolerance, where that saves more than the tolerance.
func (p *picker) reaching(by explorer.Objective, level float64) Pick {
	exact := p.serving(by, level)
	near := p.serving(by, pareto.Limit(level, p.Tolerance))
	if within(p.Tolerance, p.Price, exact.cheapest(), near.cheapest()) {
		return exact
	}
	return near
}

// cheapest returns the cheapest design that serves the pick's purpose.
func (p Pick) cheapest() *explorer.Result { return cmp.Or(p.PassedOver, p.Row) }

// serving picks among the designs whose loss is at most a level, which one on the front must be.
func (p *picker) serving(by explorer.Objective, level float64) Pick {
	serve := those(p.candidates, func(r *explorer.Result) bool { return loss(by, r) <= level })
	onFront := those(serve, func(r *explorer.Result) bool { return r.Pareto })
	cheapest := best(onFront, p.order...)
	pick := Pick{Row: cheapest, By: by}
	bargains := those(onFront, func(r *explorer.Result) bool { return p.isBargain(r, cheapest) })
	if len(bargains) > 0 {
		pick.Row = best(bargains, append([]explorer.Objective{p.Goal}, p.order...)...)
		pick.PassedOver = cheapest
	}
	rivals := those(serve, func(r *explorer.Result) bool {
		return !sameNetwork(r, pick.Row) && loss(p.Price, r) >= loss(p.Price, pick.Row)
	})
	otherFamilies := those(rivals, func(r *explorer.Result) bool { return r.Family != pick.Row.Family })
	pick.NextBest = cmp.Or(best(otherFamilies, p.order...), best(rivals, p.order...))
	return pick
}

// sameNetwork reports whether two rows have one topology, or names that their counts and distances do not tell apart.
func sameNetwork(a, b *explorer.Result) bool {
	return a.Topology == b.Topology || a.MeanDistance != nil && compare(a, b, networkFigures...) == 0
}

var networkFigures = []explorer.Objective{lowest(Column("routers")), lowest(Column("endpoints")), lowest(Column("links")), lowest(Column("mean_distance"))}

// isBargain reports whether a design is much better than another in a throughput that is an objective. It must be
// within the tolerance in its price, its goal and its throughputs, and not much worse in any other objective.
func (p *picker) isBargain(r, other *explorer.Result) bool {
	gains := false
	for _, objective := range p.order {
		isThroughput, allowed := slices.Contains(throughputs, objective.Name), much
		if isThroughput || objective == p.Price || objective == p.Goal {
			allowed = p.Tolerance
		}
		if !within(allowed, objective, r, other) {
			return false
		}
		if isThroughput && !within(much, objective, other, r) {
			gains = true
		}
	}
	return gains
}

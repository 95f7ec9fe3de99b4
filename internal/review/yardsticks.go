package review

import (
	"cmp"
	"math"
	"slices"

	"toposweep/explorer"
	"toposweep/internal/pareto"
)

var (
	ownThroughput = highest(Column("throughput_gbps"))
	worstCase     = highest(Column("worst_throughput_gbps"))

	costs = []string{"cost", "cost_per_endpoint"}
	// throughputs are in the order in which they lead the picks.
	throughputs = []string{
		"worst_throughput_gbps", "worst_throughput", "sim_transactions_per_us", "sim_throughput_gbps", "sim_throughput",
		"transactions_per_us", "throughput_gbps", "throughput",
	}
)

func highest(column explorer.Column) explorer.Objective {
	return explorer.Objective{Column: column, Maximize: true}
}

func lowest(column explorer.Column) explorer.Objective { return explorer.Objective{Column: column} }

// Yardsticks are the two figures by which a front's designs are picked.
type Yardsticks struct {
	// Price is what is paid: a cost that is an objective, or else a minimized
	// objective other than the goal. Failing both, it is the cost, and only breaks ties.
	Price explorer.Objective
	// Goal is what it buys: a training step's cost or time; or else a throughput that is an objective, the worst case
	// before any other; or else a maximized objective; or else a minimized one.
	// It is the price where that is the only objective.
	Goal explorer.Objective
}

// YardsticksOf finds the yardsticks among a front's objectives.
func YardsticksOf(front *explorer.Front) Yardsticks {
	var minimized, maximized []explorer.Objective
	for _, objective := range front.Objectives {
		if objective.Maximize {
			maximized = append(maximized, objective)
		} else {
			minimized = append(minimized, objective)
		}
	}
	minimized, maximized = leadingWith(costs, minimized), leadingWith(throughputs, maximized)
	price := lowest(CostOf(front))
	step, trains := stepObjective(front)
	switch {
	case trains && slices.Contains(costs, minimized[0].Name):
		return Yardsticks{minimized[0], step}
	case trains:
		return Yardsticks{price, step}
	case len(maximized) > 0 && len(minimized) > 0:
		return Yardsticks{minimized[0], maximized[0]}
	case len(maximized) > 0:
		return Yardsticks{price, maximized[0]}
	case len(minimized) > 1:
		return Yardsticks{minimized[0], minimized[1]}
	case slices.Contains(costs, minimized[0].Name):
		return Yardsticks{minimized[0], minimized[0]}
	}
	return Yardsticks{price, minimized[0]}
}

// leadingWith puts first the objectives that have one of the names, in their order.
func leadingWith(names []string, objectives []explorer.Objective) []explorer.Objective {
	place := func(objective explorer.Objective) int {
		if at := slices.Index(names, objective.Name); at >= 0 {
			return at
		}
		return len(names)
	}
	return slices.SortedStableFunc(slices.Values(objectives), func(a, b explorer.Objective) int { return place(a) - place(b) })
}

// CostOf returns the column in which the costs of a front's designs can be compared.
func CostOf(front *explorer.Front) explorer.Column {
	if front.TargetEndpoints == 0 {
		return Column("cost_per_endpoint")
	}
	return Column("cost")
}

// Latency returns the column of a front's latency, simulated where that is an objective.
func Latency(front *explorer.Front) explorer.Column {
	if simulated := Column("sim_latency_ns"); slices.Contains(front.Objectives, lowest(simulated)) {
		return simulated
	}
	return Column("latency_ns")
}

// loss turns a row's figure so that lower is better. A null is the worst.
func loss(by explorer.Objective, r *explorer.Result) float64 {
	value, known := by.Number(r)
	switch {
	case !known:
		return math.Inf(1)
	case by.Maximize:
		return -value
	}
	return value
}

// within reports whether a row's figure is worse than another's by no more than a share of that, as far as the two can be compared.
func within(share float64, by explorer.Objective, r, other *explorer.Result) bool {
	return by.Value(other) == nil || !canCompare(by.Column, r, other) || loss(by, r) <= pareto.Limit(loss(by, other), share)
}

// compare puts first the row that is better in the first figure in which the two differ.
func compare(a, b *explorer.Result, by ...explorer.Objective) int {
	for _, objective := range by {
		if order := cmp.Compare(loss(objective, a), loss(objective, b)); order != 0 {
			return order
		}
	}
	return 0
}

// best returns the first of the rows that compare puts first, or nil if there are none.
func best(rows []*explorer.Result, by ...explorer.Objective) *explorer.Result {
	if len(rows) == 0 {
		return nil
	}
	return slices.MinFunc(rows, func(a, b *explorer.Result) int { return compare(a, b, by...) })
}

// those returns the rows that pass a test.
func those(rows []*explorer.Result, passes func(*explorer.Result) bool) []*explorer.Result {
	var passed []*explorer.Result
	for _, r := range rows {
		if passes(r) {
			passed = append(passed, r)
		}
	}
	return passed
}

// candidatesOf returns a front's candidates. The shortlist comes first, and then the rest of the front, so that they win ties.
func candidatesOf(front *explorer.Front) []*explorer.Result {
	return slices.Concat(
		front.Shortlist,
		those(front.Best, func(r *explorer.Result) bool { return !r.Shortlist }),
		those(front.Rows, func(r *explorer.Result) bool { return r.ExcludedBy == nil && !r.Pareto }),
	)
}

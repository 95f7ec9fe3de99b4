// Package review puts fronts into words, for the terminal and for the report alike.
package review

import (
	"cmp"
	"maps"
	"slices"

	"toposweep/explorer"
)

// Pick is the cheapest design on a front that reaches a share of its best throughput.
type Pick struct {
	Percent int
	Row     *explorer.Result
}

// Yardsticks returns the columns by which a front's designs are picked: its cost
// and its throughput, simulated where that is an objective.
func Yardsticks(front *explorer.Front) (cost, throughput explorer.Column) {
	cost, throughput = Column("cost"), Column("throughput_gbps")
	if front.TargetEndpoints == 0 {
		cost = Column("cost_per_endpoint")
	}
	for _, objective := range front.Objectives {
		if objective.Name == "sim_throughput" || objective.Name == "sim_throughput_gbps" {
			throughput = Column("sim_throughput_gbps")
		}
	}
	return cost, throughput
}

// Column returns a column that is known to exist.
func Column(name string) explorer.Column {
	column, err := explorer.ColumnNamed(name)
	if err != nil {
		panic(err)
	}
	return column
}

// Picks returns the picks at 25%, 50% and 100%, since a front's cheapest design
// is usually a starved one. There are none if no design has both figures.
func Picks(front *explorer.Front) []Pick {
	cost, throughput := Yardsticks(front)
	best := 0.0
	for _, r := range front.Best {
		value, _ := throughput.Number(r)
		best = max(best, value)
	}
	var picks []Pick
	for _, percent := range []int{25, 50, 100} {
		enough := slices.DeleteFunc(slices.Clone(front.Best), func(r *explorer.Result) bool {
			value, ok := throughput.Number(r)
			return !ok || value < best*(float64(percent)/100)
		})
		if cheapest := Least(enough, cost); cheapest != nil {
			picks = append(picks, Pick{percent, cheapest})
		}
	}
	return picks
}

// Least returns the first row with the lowest value in a column, or nil if none has one.
func Least(rows []*explorer.Result, column explorer.Column) *explorer.Result {
	var least *explorer.Result
	var lowest float64
	for _, r := range rows {
		if value, ok := column.Number(r); ok && (least == nil || value < lowest) {
			least, lowest = r, value
		}
	}
	return least
}

// Cause counts the rows that one rule left out.
type Cause struct {
	// Rule is a value of excluded_by.
	Rule string
	Rows int
}

// LeftOut counts the rows that are not candidates, the commonest cause first.
func LeftOut(rows []*explorer.Result) []Cause {
	counts := map[string]int{}
	for _, r := range rows {
		if r.ExcludedBy != nil {
			counts[*r.ExcludedBy]++
		}
	}
	var causes []Cause
	for _, rule := range slices.Sorted(maps.Keys(counts)) {
		causes = append(causes, Cause{rule, counts[rule]})
	}
	slices.SortStableFunc(causes, func(a, b Cause) int { return cmp.Compare(b.Rows, a.Rows) })
	return causes
}

// Baseline returns the row that stands for the baseline topology in a front, or
// nil. It is the cheapest of those with the highest throughput, candidates first.
func Baseline(front *explorer.Front) *explorer.Result {
	cost, throughput := Yardsticks(front)
	merit := func(r *explorer.Result) []float64 {
		price, _ := cost.Number(r)
		rate, _ := throughput.Number(r)
		standing := 0.0
		if r.ExcludedBy == nil {
			standing = 2
		} else if r.Deadlock != nil && *r.Deadlock == "free" {
			standing = 1
		}
		return []float64{standing, rate, -price}
	}
	var best *explorer.Result
	for _, r := range front.Rows {
		if r.Baseline && (best == nil || slices.Compare(merit(r), merit(best)) > 0) {
			best = r
		}
	}
	return best
}

package review

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"toposweep/explorer"
)

// Title names a front.
func Title(front *explorer.Front) string {
	parts := []string{"topologies of no target size", front.Technology}
	if front.TargetEndpoints > 0 {
		parts[0] = Count(front.TargetEndpoints, "endpoint")
	}
	if front.Scenario != BaseScenario {
		parts = append(parts, "scenario "+front.Scenario)
	}
	if front.Group != "" {
		parts = append(parts, front.Group)
	}
	return strings.Join(parts, ", ")
}

// Label names a design within its front.
func Label(r *explorer.Result) string {
	if detail := Detail(r); detail != "" {
		return r.Topology + ", " + detail
	}
	return r.Topology
}

// Detail tells a design from the others of its topology: by its routing, its buffers and its settings.
func Detail(r *explorer.Result) string {
	var parts []string
	if r.Routing != nil && r.VCs != nil && r.BufferFlits != nil {
		parts = append(parts, *r.Routing, Count(*r.VCs, "VC")+" of "+Count(*r.BufferFlits, "flit"))
	}
	if r.Settings != nil {
		parts = append(parts, *r.Settings)
	}
	return strings.Join(parts, ", ")
}

// Percent writes a share, such as 0.03, as "3%".
func Percent(share float64) string { return Text(100*share) + "%" }

// Count writes a number of things, such as "1 VC" or "2,048 designs".
func Count[N int | int64](n N, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return humanize.Comma(int64(n)) + " " + thing
}

// Text writes a column's value for reading: whole above 10,000, and else to five significant digits.
func Text(value any) string {
	switch value := value.(type) {
	case nil:
		return "-"
	case int64:
		return humanize.Comma(value)
	case float64:
		if math.Abs(value) >= 1e4 {
			return humanize.Commaf(math.Round(value))
		}
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 5, 64), 64)
		return humanize.Commaf(rounded)
	}
	return fmt.Sprint(value)
}

// Unit returns the unit of a column in a row, which for a cost depends on the technology.
func Unit(column explorer.Column, r *explorer.Result) string {
	if strings.HasPrefix(column.Name, "cost") && column.Type == "float64" && r.CostUnit != nil {
		return *r.CostUnit
	}
	if column.Name == "step_cost" && r.CostUnit != nil {
		return *r.CostUnit + " s"
	}
	return column.Unit
}

// Figure writes a row's value in a column, with its unit.
func Figure(column explorer.Column, r *explorer.Result) string {
	if column.Value(r) == nil {
		return Text(nil)
	}
	return strings.TrimSpace(Text(column.Value(r)) + " " + Unit(column, r))
}

// Rule words a value of excluded_by, to follow a number of rows.
func Rule(rule string) string {
	if column, ok := strings.CutPrefix(rule, "null:"); ok {
		return "without " + column
	}
	if words, ok := map[string]string{"deadlock": "can deadlock", "unproved": "not proved free of deadlock", "where": "outside the where condition"}[rule]; ok {
		return words
	}
	return rule
}

// Why says why a row is on its front or off it, without naming the rows that dominate it.
func Why(r *explorer.Result, where string) string {
	switch {
	case r.Shortlist:
		return "on the front, and on its shortlist: no candidate is as good in every objective and better in one"
	case r.Pareto:
		return "on the front: no candidate is as good in every objective and better in one"
	case r.ExcludedBy == nil:
		return "dominated: another design is as good in every objective and better in one"
	}
	return "left out: " + exclusion(r, where)
}

// exclusion says which rule kept a design from competing, and what would let it.
func exclusion(r *explorer.Result, where string) string {
	rule, notes := *r.ExcludedBy, ""
	if r.Notes != nil {
		notes = " (" + *r.Notes + ")"
	}
	switch column, isNull := strings.CutPrefix(rule, "null:"); {
	case isNull:
		return "its " + column + " could not be computed" + notes
	case rule == "where":
		return "it does not pass " + where
	case rule == "deadlock" && r.MinVCs != nil:
		return "it can deadlock, and is proved free with " + Count(*r.MinVCs, "VC")
	case rule == "deadlock":
		return "it can deadlock"
	case rule == "unproved":
		return "it is not proved free of deadlock" + notes
	case rule == explorer.StatusSkipped:
		return "it was skipped" + notes
	}
	return "its evaluation failed" + notes
}

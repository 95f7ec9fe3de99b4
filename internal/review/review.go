// Package review puts fronts into words, for the terminal and for the report alike.
package review

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"toposweep/explorer"
)

// Column returns a column that is known to exist.
func Column(name string) explorer.Column {
	column, err := explorer.ColumnNamed(name)
	if err != nil {
		panic(err)
	}
	return column
}

// cause counts the rows that one rule left out.
type cause struct {
	// Rule is a value of excluded_by.
	Rule string
	Rows int
}

// leftOut counts the rows that are not candidates, the commonest cause first.
func leftOut(rows []*explorer.Result) []cause {
	counts := map[string]int{}
	for _, r := range rows {
		if r.ExcludedBy != nil {
			counts[*r.ExcludedBy]++
		}
	}
	var causes []cause
	for _, rule := range slices.Sorted(maps.Keys(counts)) {
		causes = append(causes, cause{rule, counts[rule]})
	}
	slices.SortStableFunc(causes, func(a, b cause) int { return cmp.Compare(b.Rows, a.Rows) })
	return causes
}

// Omissions counts the rows that are not candidates, as "560 can deadlock, 1 skipped".
// Those that lack an objective come with one's notes, which say why: the shortest, as they say least else.
func Omissions(rows []*explorer.Result) string {
	var counts []string
	for _, c := range leftOut(rows) {
		count := Text(int64(c.Rows)) + " " + Rule(c.Rule)
		if strings.HasPrefix(c.Rule, "null:") {
			count += shortestNotes(rows, c.Rule)
		}
		counts = append(counts, count)
	}
	return strings.Join(counts, ", ")
}

// shortestNotes quotes those of a row that a rule left out. It starts with a space, and is empty if none has any.
func shortestNotes(rows []*explorer.Result, rule string) string {
	noted := those(rows, func(r *explorer.Result) bool { return r.ExcludedBy != nil && *r.ExcludedBy == rule && r.Notes != nil })
	if len(noted) == 0 {
		return ""
	}
	example := slices.MinFunc(noted, func(a, b *explorer.Result) int { return len(*a.Notes) - len(*b.Notes) })
	return fmt.Sprintf(" (%s: %s)", example.Topology, *example.Notes)
}

// Tally counts a front's designs.
func Tally(front *explorer.Front) string {
	onFront := fmt.Sprintf("%s, %s on the front", Count(len(front.Rows), "design"), Text(int64(len(front.Best))))
	if len(front.Best) == 0 {
		return onFront
	}
	return fmt.Sprintf("%s, and a shortlist of %s", onFront, Text(int64(len(front.Shortlist))))
}

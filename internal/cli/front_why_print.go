package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// standing is how a design fares in its contest, from best to worst.
type standing int

const (
	onFront standing = iota
	beaten
	leftOut
)

func standingOf(r *explorer.Result) standing {
	switch {
	case r.Pareto:
		return onFront
	case r.ExcludedBy == nil:
		return beaten
	}
	return leftOut
}

// mostTables is how many designs may be asked about for each beaten one to get a table.
const mostTables = 4

// printExplanations states a front's contest, and then how each of some designs fares in it, the best first.
func printExplanations(w io.Writer, front *explorer.Front, rows []*explorer.Result, where string) {
	fmt.Fprintf(w, "For %s:\nDesigns are compared %s.\n", review.Title(front), aims(front))
	fmt.Fprintln(w, "One beats another if it is better in one of those ways, and worse in none. The front is the designs that nothing beats.")
	slices.SortStableFunc(rows, func(a, b *explorer.Result) int { return cmp.Compare(standingOf(a), standingOf(b)) })
	for _, r := range rows {
		fmt.Fprintf(w, "\n%s (id %s)\n", review.Label(r), r.ID)
		switch standingOf(r) {
		case onFront:
			printPlace(w, front, r)
		case beaten:
			printDefeat(w, front, r, len(rows) <= mostTables)
		case leftOut:
			fmt.Fprintf(w, "  It is %s.\n", review.Why(r, where))
		}
	}
	if len(rows) > 1 {
		sumUp(w, front, rows, where)
	}
	if caveat := review.SamplingCaveat(slices.Concat(rows, front.Best)...); caveat != "" {
		fmt.Fprintf(w, "\n%s\n", caveat)
	}
	fmt.Fprintln(w)
}

// sumUp comes last, where it is still on the screen.
func sumUp(w io.Writer, front *explorer.Front, rows []*explorer.Result, where string) {
	counts := map[standing]int{}
	for _, r := range rows {
		counts[standingOf(r)]++
	}
	fmt.Fprintf(w, "\nYou asked about %s: %d on the front, %d beaten, and %d left out of the comparison.\n",
		review.Count(len(rows), "design"), counts[onFront], counts[beaten], counts[leftOut])
	if counts[onFront] == 0 {
		fmt.Fprintf(w, "In short, for %s: %s\n", rows[0].Family, review.AbsenceOf(front, rows, where).Reason)
	}
}

// aims words the objectives, as "by cost, where less is better, and by throughput, where more is better".
func aims(front *explorer.Front) string {
	names := map[bool][]string{}
	for _, objective := range front.Objectives {
		names[objective.Maximize] = append(names[objective.Maximize], review.LowerHeading(objective.Column))
	}
	var parts []string
	if minimized := names[false]; minimized != nil {
		parts = append(parts, "by "+review.List(minimized)+", where less is better")
	}
	if maximized := names[true]; maximized != nil {
		parts = append(parts, "by "+review.List(maximized)+", where more is better")
	}
	return strings.Join(parts, ", and ")
}

// printPlace says what a design on the front is good at, or which design stands in for it.
func printPlace(w io.Writer, front *explorer.Front, r *explorer.Result) {
	if len(front.Best) == 1 {
		fmt.Fprintln(w, "  It is on the front, and alone there: it beats every other design that was compared.")
		return
	}
	fmt.Fprintln(w, "  It is on the front: no other design beats it.")
	if !r.Shortlist {
		standIn := front.StandIn(r)
		fmt.Fprintf(w, "  It is not on the shortlist, because %s is, and is at most %s worse in each of those ways.\n", review.Label(standIn), review.Percent(front.Tolerance))
		printRivals(w, front, r, standIn)
		return
	}
	fmt.Fprintln(w, "  It is also on the shortlist: the few designs that stand for the whole front.")
	var lines [][]any
	for _, objective := range front.Objectives {
		best, better := r, 0
		for _, other := range front.Best {
			if isBetter(objective, other, r) {
				better++
			}
			if isBetter(objective, other, best) {
				best = other
			}
		}
		lines = append(lines, []any{review.LowerHeading(objective.Column), review.Marked(objective.Column, r), review.Marked(objective.Column, best), better})
	}
	printIndented(w, lines, "", "this design", "the front's best", fmt.Sprintf("how many of the other %d do better", len(front.Best)-1))
}

func isBetter(objective explorer.Objective, r, other *explorer.Result) bool {
	value, _ := objective.Number(r)
	reference, _ := objective.Number(other)
	return value != reference && (value > reference) == objective.Maximize
}

func printDefeat(w io.Writer, front *explorer.Front, r *explorer.Result, withTable bool) {
	rivals := front.Dominators(r)
	if len(rivals) == 1 {
		fmt.Fprintf(w, "  It is dominated. One design on the front beats it: %s.\n", review.Advantage(front, rivals[0], r))
	} else {
		fmt.Fprintf(w, "  It is dominated. %s on the front beat it. One is %s.\n", review.Count(len(rivals), "design"), review.Advantage(front, rivals[0], r))
	}
	if withTable {
		printRivals(w, front, r, rivals[0])
	}
}

// printRivals sets a design beside another that was just named.
func printRivals(w io.Writer, front *explorer.Front, r, rival *explorer.Result) {
	var lines [][]any
	for _, objective := range front.Objectives {
		column := objective.Column
		lines = append(lines, []any{review.LowerHeading(column), review.Marked(column, r), review.Marked(column, rival), review.Relative(column, rival, r)})
	}
	printIndented(w, lines, "", "this design", "the other", "the other against this")
}

// printIndented prints a table of figures by objective.
func printIndented(w io.Writer, lines [][]any, header ...any) {
	var text strings.Builder
	t := newTable(&text, header...)
	alignRight(t, 2, 3)
	for _, line := range lines {
		t.AppendRow(line)
	}
	t.Render()
	fmt.Fprintln(w)
	for line := range strings.Lines(text.String()) {
		fmt.Fprint(w, "    ", line)
	}
}

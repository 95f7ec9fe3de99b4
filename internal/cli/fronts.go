package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// printFront prints a front's designs, or an even spread of at most `most` if that is not 0, and then its summary.
func printFront(w io.Writer, front *explorer.Front, most int) {
	fmt.Fprintf(w, "== %s: %s of %s on the front ==\n", review.Title(front), review.Text(int64(len(front.Best))), review.Count(len(front.Rows), "design"))
	shown := front.Best
	if most > 0 && len(shown) > most {
		shown = nil
		for i := range most {
			shown = append(shown, front.Best[i*(len(front.Best)-1)/(most-1)])
		}
	}
	if len(shown) > 0 {
		printDesigns(w, front, shown)
	}
	if len(shown) < len(front.Best) {
		fmt.Fprintf(w, "(a spread of %d; the front command lists them all)\n", len(shown))
	}
	printPicks(w, front)
	if causes := review.LeftOut(front.Rows); len(causes) > 0 {
		var counts []string
		for _, cause := range causes {
			counts = append(counts, review.Text(int64(cause.Rows))+" "+review.Rule(cause.Rule))
		}
		fmt.Fprintf(w, "Left out: %s.\n", strings.Join(counts, ", "))
	}
	fmt.Fprintln(w)
}

// printDesigns prints rows with their objectives, and the design choices in which the front's rows differ.
func printDesigns(w io.Writer, front *explorer.Front, rows []*explorer.Result) {
	columns := []explorer.Column{review.Column("topology"), review.Column("routing"), review.Column("vcs")}
	for _, column := range []explorer.Column{review.Column("buffer_flits"), review.Column("settings")} {
		first := column.Value(rows[0])
		if slices.ContainsFunc(front.Rows, func(r *explorer.Result) bool { return r.Routing != nil && column.Value(r) != first }) {
			columns = append(columns, column)
		}
	}
	columns = append(columns, review.Column("endpoints"))
	for _, objective := range front.Objectives {
		if !slices.Contains(columns, objective.Column) {
			columns = append(columns, objective.Column)
		}
	}
	var header []any
	var numbers []int
	for i, column := range columns {
		if header = append(header, column.Name); column.Type != "string" {
			numbers = append(numbers, i+1)
		}
	}
	designs := newTable(w, header...)
	alignRight(designs, numbers...)
	for _, r := range rows {
		var cells []any
		for _, column := range columns {
			cells = append(cells, review.Text(column.Value(r)))
		}
		designs.AppendRow(cells)
	}
	designs.Render()
}

func printPicks(w io.Writer, front *explorer.Front) {
	cost, throughput := review.Yardsticks(front)
	lines := newTable(w)
	add := func(role string, r *explorer.Result) {
		lines.AppendRow([]any{"  " + role, review.Figure(cost, r), review.Figure(throughput, r), review.Label(r)})
	}
	for _, pick := range review.Picks(front) {
		add(fmt.Sprintf("%d%%", pick.Percent), pick.Row)
	}
	if lines.Length() > 0 {
		fmt.Fprintf(w, "Lowest %s that reaches a share of the best %s:\n", cost.Name, throughput.Name)
	}
	if baseline := review.Baseline(front); baseline != nil {
		add("baseline", baseline)
	}
	alignRight(lines, 1, 2, 3)
	lines.Render()
}

package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/review"
	"toposweep/sweeps"
)

// listing says which of a front's designs are printed.
type listing struct {
	// wholeFront adds the rest of the front to the shortlist.
	wholeFront bool
	// maxRows, unless it is 0, cuts a longer shortlist down to an even sample.
	maxRows int
}

// printFronts prints the shortlist and the picks of each front. They were ranked with the sweep's condition.
func printFronts(w io.Writer, fronts []*explorer.Front, sweep *sweeps.Sweep, show listing) {
	shown := review.AsSought(fronts, sweep.Stress)
	for _, answer := range review.Answers(shown, sweep.Where) {
		fmt.Fprintf(w, "== %s: %s ==\n", review.Title(answer.Front), review.Tally(answer.Front))
		if len(answer.Best) > 0 {
			printShortlist(w, answer.Front, show)
			printPicks(w, &answer)
			for _, caveat := range answer.Caveats() {
				fmt.Fprintln(w, caveat)
			}
		}
		// Otherwise the verdict says no more than the table of picks.
		if len(answer.Best) == 0 || answer.Baseline != nil {
			for _, sentence := range slices.Concat(answer.Verdict, answer.AgainstBaseline) {
				fmt.Fprintln(w, sentence)
			}
		}
		if omissions := review.Omissions(answer.Rows); omissions != "" {
			fmt.Fprintf(w, "Left out: %s.\n", omissions)
		}
		fmt.Fprintln(w)
	}
	printRobustness(w, shown)
	printCaveats(w, sweep, fronts)
}

// printCaveats says where a sweep's worst cases, by which its fronts are judged, left the adversary out.
func printCaveats(w io.Writer, sweep *sweeps.Sweep, fronts []*explorer.Front) {
	judgedByWorst := len(fronts) > 0 && slices.ContainsFunc(fronts[0].Objectives, func(o explorer.Objective) bool {
		return strings.HasPrefix(o.Name, "worst_throughput")
	})
	switch {
	case sweep.Traffic == "adversary" || slices.Contains(sweep.Stress, "adversary"):
	case len(sweep.Stress) == 0 && (judgedByWorst || strings.Contains(sweep.Where, "worst_throughput")):
		fmt.Fprintln(w, "This sweep sought no worst case, so the throughput took its place. Run the sweep again without a stress key for the true ones.")
	case judgedByWorst:
		fmt.Fprintln(w, "These worst cases leave out the adversary, and may be far too high. Run the sweep again without a stress key for the true ones.")
	}
}

func printShortlist(w io.Writer, front *explorer.Front, show listing) {
	shown := front.Shortlist
	if show.maxRows > 0 && len(shown) > show.maxRows {
		shown = nil
		for i := range show.maxRows {
			shown = append(shown, front.Shortlist[i*(len(front.Shortlist)-1)/(show.maxRows-1)])
		}
	}
	printDesigns(w, front, shown)
	rest := slices.DeleteFunc(slices.Clone(front.Best), func(r *explorer.Result) bool { return r.Shortlist })
	switch tolerance := review.Percent(front.Tolerance); {
	case len(shown) < len(front.Shortlist):
		fmt.Fprintf(w, "(%d of them; 'toposweep front' lists all, or fewer with --where 'worst_throughput >= 0.4' or --tolerance 0.1)\n", len(shown))
	case len(rest) == 0:
	case show.wholeFront:
		fmt.Fprintf(w, "\nThe rest of the front, for which those stand to within %s:\n", tolerance)
		printDesigns(w, front, rest)
	default:
		fmt.Fprintf(w, "(these stand for the whole front, to within %s; front --all lists it)\n", tolerance)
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
	for _, column := range columns {
		header = append(header, column.Name)
		if column.Type != "string" {
			numbers = append(numbers, len(header))
		}
	}
	designs := newTable(w, header...)
	alignRight(designs, numbers...)
	for _, r := range rows {
		var cells []any
		for _, column := range columns {
			cells = append(cells, review.Mark(column, r)+review.Text(column.Value(r)))
		}
		designs.AppendRow(cells)
	}
	designs.Render()
}

// printPicks prints each picked design once, with all of its purposes.
func printPicks(w io.Writer, answer *review.Answer) {
	figures := answer.Figures()
	header := []any{"pick"}
	var numbers []int
	for _, column := range figures {
		header = append(header, review.ShortName(column))
		numbers = append(numbers, len(header))
	}
	picks := newTable(w, append(header, "design")...)
	alignRight(picks, numbers...)
	for _, choice := range answer.Choices() {
		cells := []any{strings.Join(choice.Purposes, "\n  also: ")}
		for _, column := range figures {
			cells = append(cells, review.Marked(column, choice.Row))
		}
		picks.AppendRow(append(cells, review.Label(choice.Row)))
	}
	picks.Render()
	fmt.Fprintln(w, answer.HowPicked())
}

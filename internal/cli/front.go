package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/explorer"
	"toposweep/internal/atomicfile"
	"toposweep/internal/input"
	"toposweep/internal/review"
	"toposweep/output"
)

func init() { commands = append(commands, frontCommand) }

type frontFlags struct {
	explorer.Criteria
	why, path      string
	tolerance      float64
	all, shortlist bool
	csv, json      bool
}

func frontCommand() *cobra.Command {
	var f frontFlags
	cmd := &cobra.Command{
		Use:   "front DIR",
		Short: "Find a front in stored results, with no new evaluation",
		Long: `Find the Pareto fronts in a results folder, with no new evaluation.

It prints each front's shortlist, the few designs that stand for all of it to within the tolerance,
and the design to pick for each purpose. --all adds the rest of the front. --csv, --json and -o give
the whole front, with the column shortlist.

The objectives, the where condition and the tolerance are the sweep's. Naming any objective replaces
them all, and --where replaces the condition. Any numeric column can be an objective.`,
		Example: `  toposweep front results/quickstart --minimize cost,power_w --maximize bisection_gbps
  toposweep front results/quickstart --where 'diameter <= 3' --by family --csv
  toposweep front results/quickstart --why torus:dims=8x8`,
		Args: cobra.ExactArgs(1),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.Minimize, "minimize", nil, "`columns` to minimize")
	flags.StringSliceVar(&f.Maximize, "maximize", nil, "`columns` to maximize")
	flags.StringVar(&f.Where, "where", "", "the `condition` that a candidate must pass")
	flags.StringSliceVar(&f.By, "by", nil, "a front for each value of these `columns`, such as family")
	flags.Float64Var(&f.tolerance, "tolerance", 0, "the `share` by which a shortlisted design may be worse than one that it stands for (default: the sweep's)")
	flags.BoolVar(&f.all, "all", false, "print the rest of each front after its shortlist")
	flags.BoolVar(&f.shortlist, "shortlist", false, "give only the shortlist with --csv, --json and -o")
	flags.StringVar(&f.why, "why", "", "say why a `design` is on or off the front: an id, a topology or a family")
	flags.BoolVar(&f.csv, "csv", false, "print CSV with every column")
	flags.BoolVar(&f.json, "json", false, "print one object a line, with every column as a key")
	flags.StringVarP(&f.path, "output", "o", "", "also write the fronts to a .parquet or .csv `file`")
	cmd.MarkFlagsMutuallyExclusive("csv", "json")
	cmd.MarkFlagsMutuallyExclusive("csv", "why")
	cmd.MarkFlagsMutuallyExclusive("all", "shortlist")
	var names []string
	for _, column := range explorer.Columns() {
		names = append(names, column.Name)
	}
	for _, flag := range []string{"minimize", "maximize", "by"} {
		completeFlag(cmd, flag, names...)
	}
	return cmd
}

func (f *frontFlags) run(cmd *cobra.Command, args []string) error {
	results, err := output.Read(args[0])
	if err != nil {
		return err
	}
	warn(cmd, review.Uncovered(results.Coverage)...)
	sweep := results.Sweep
	searchedFor := *sweep
	if len(f.Minimize)+len(f.Maximize) > 0 {
		sweep.Minimize, sweep.Maximize = f.Minimize, f.Maximize
	}
	if cmd.Flags().Changed("where") {
		sweep.Where = f.Where
	}
	if cmd.Flags().Changed("tolerance") {
		sweep.Tolerance = f.tolerance
	}
	criteria := explorer.CriteriaOf(sweep)
	criteria.By = f.By
	fronts, err := explorer.Rank(results.Rows, criteria)
	if err != nil {
		return err
	}
	warn(cmd, review.MixedJobs(fronts)...)
	best := *results
	best.Rows = bestRows(fronts)
	if f.shortlist {
		best.Rows = slices.DeleteFunc(best.Rows, func(r explorer.Result) bool { return !r.Shortlist })
	}
	if f.path != "" {
		if err := saveFront(&best, f.path, args[0]); err != nil {
			return err
		}
	}
	w := cmd.OutOrStdout()
	switch {
	case f.why != "":
		return f.explain(w, review.AsSought(fronts, sweep.Stress), sweep.Where)
	case f.csv:
		return best.WriteCSV(w)
	case f.json:
		return printRows(w, best.Rows)
	}
	printFronts(w, fronts, sweep, listing{wholeFront: f.all})
	asked := slices.Equal(sweep.Minimize, searchedFor.Minimize) && slices.Equal(sweep.Maximize, searchedFor.Maximize) && sweep.Where == searchedFor.Where
	if !asked && results.Coverage.Evaluated < results.Coverage.Considered {
		fmt.Fprintln(w, "The search chose these shapes for the sweep's own question. To find the best for this one, put it in the sweep file and run that with --update.")
	}
	return nil
}

func bestRows(fronts []*explorer.Front) []explorer.Result {
	var rows []explorer.Result
	for _, front := range fronts {
		for _, r := range front.Best {
			rows = append(rows, *r)
		}
	}
	return rows
}

func printRows(w io.Writer, rows []explorer.Result) error {
	for _, r := range rows {
		if err := printJSON(w, r); err != nil {
			return err
		}
	}
	return nil
}

func saveFront(best *output.Results, path, source string) error {
	target, _ := os.Stat(path)
	for _, stored := range []string{source, filepath.Join(source, "designs.parquet")} {
		if info, err := os.Stat(stored); err == nil && os.SameFile(info, target) {
			return input.Errorf("%s holds the stored results; write the front to another file", path)
		}
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".parquet":
		return best.WriteParquet(path)
	case ".csv":
		return atomicfile.Write(path, best.WriteCSV)
	}
	return input.Errorf("-o %s: expected a name that ends in .parquet or .csv", path)
}

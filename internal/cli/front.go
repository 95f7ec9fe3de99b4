package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/explorer"
	"toposweep/internal/atomicfile"
	"toposweep/internal/input"
	"toposweep/internal/review"
	"toposweep/output"
	"toposweep/topology"
)

func init() { commands = append(commands, frontCommand) }

type frontFlags struct {
	explorer.Criteria
	why, path string
	csv, json bool
}

func frontCommand() *cobra.Command {
	var f frontFlags
	cmd := &cobra.Command{
		Use:   "front DIR",
		Short: "Find a front in stored results, with no new evaluation",
		Long: `Find the Pareto fronts in a results folder, with no new evaluation.

The objectives and the where condition are the sweep's. Naming any objective replaces them all,
and --where replaces the condition. Any numeric column can be an objective.`,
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
	flags.StringVar(&f.why, "why", "", "say why a `design` is on or off the front: an id, a topology or a family")
	flags.BoolVar(&f.csv, "csv", false, "print CSV with every column")
	flags.BoolVar(&f.json, "json", false, "print one object a line, with every column as a key")
	flags.StringVarP(&f.path, "output", "o", "", "also write the fronts to a .parquet or .csv `file`")
	cmd.MarkFlagsMutuallyExclusive("csv", "json")
	cmd.MarkFlagsMutuallyExclusive("csv", "why")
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
	sweep := results.Sweep
	if len(f.Minimize)+len(f.Maximize) > 0 {
		sweep.Minimize, sweep.Maximize = f.Minimize, f.Maximize
	}
	if cmd.Flags().Changed("where") {
		sweep.Where = f.Where
	}
	criteria := explorer.CriteriaOf(sweep)
	criteria.By = f.By
	fronts, err := explorer.Rank(results.Rows, criteria)
	if err != nil {
		return err
	}
	best := *results
	best.Rows = bestRows(fronts)
	if f.path != "" {
		if err := saveFront(&best, f.path, args[0]); err != nil {
			return err
		}
	}
	w := cmd.OutOrStdout()
	switch {
	case f.why != "":
		return f.explain(w, fronts, sweep.Where)
	case f.csv:
		return best.WriteCSV(w)
	case f.json:
		return printRows(w, best.Rows)
	}
	for _, front := range fronts {
		printFront(w, front, 0)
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

// explanation is the JSON of --why.
type explanation struct {
	ID          string   `json:"id"`
	Design      string   `json:"design"`
	Front       string   `json:"front"`
	Pareto      bool     `json:"pareto"`
	ExcludedBy  *string  `json:"excluded_by"`
	Why         string   `json:"why"`
	DominatedBy []string `json:"dominated_by"`
}

func (f *frontFlags) explain(w io.Writer, fronts []*explorer.Front, where string) error {
	name, found := f.why, false
	if shape, err := topology.Parse(name); err == nil {
		name = shape.String()
	}
	for _, front := range fronts {
		for _, r := range front.Rows {
			if r.ID != f.why && r.Topology != name && r.Topology != f.why && !strings.EqualFold(r.Family, f.why) {
				continue
			}
			found = true
			e := explanation{r.ID, review.Label(r), review.Title(front), r.Pareto, r.ExcludedBy, review.Why(r, where), []string{}}
			dominators := front.Dominators(r)
			if !f.json {
				printExplanation(w, e, front, r, dominators)
				continue
			}
			for _, dominator := range dominators {
				e.DominatedBy = append(e.DominatedBy, dominator.ID)
			}
			if err := printJSON(w, e); err != nil {
				return err
			}
		}
	}
	if !found {
		return input.Errorf("--why: no design has the id, topology or family %q", f.why)
	}
	return nil
}

func printExplanation(w io.Writer, e explanation, front *explorer.Front, r *explorer.Result, dominators []*explorer.Result) {
	const most = 3
	fmt.Fprintf(w, "%s (%s; id %s)\n  %s\n", e.Design, e.Front, e.ID, e.Why)
	if len(dominators) > 0 {
		fmt.Fprintf(w, "  It is in the first row, above %d of the %s on the front that dominate it:\n", min(most, len(dominators)), review.Count(len(dominators), "design"))
		printDesigns(w, front, append([]*explorer.Result{r}, dominators[:min(most, len(dominators))]...))
	}
	fmt.Fprintln(w)
}

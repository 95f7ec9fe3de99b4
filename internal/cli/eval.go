package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/explorer"
	"toposweep/internal/atomicfile"
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/review"
	"toposweep/internal/workload"
	"toposweep/topology"
)

func init() { commands = append(commands, evalCommand) }

type evalFlags struct {
	designFlags
	only, stress []string
	links        string
	workload     string
	json         bool
}

func evalCommand() *cobra.Command {
	var f evalFlags
	cmd := &cobra.Command{
		Use:   "eval TOPOLOGY...",
		Short: "Give every figure of one design, or of several side by side",
		Long: `Give every figure of one design, and its bill of materials. Several topologies stand side by side.

A topology is family:key=value,key=value or a file's path, and braces expand as in a shell.
See 'toposweep list families' and 'toposweep list columns'.`,
		Example: `  toposweep eval torus:dims=8x8x16
  toposweep eval 'mesh:dims={8x8,4x16}' --technology onchip --vcs 2
  toposweep eval fabric.edges --only distance --json
  toposweep eval fabric.ibnetdiscover --routing lfts:opensm-lfts.dump --links links.csv
  toposweep eval fabric.ibnetdiscover --only load,optimal`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	f.register(cmd)
	cmd.Flags().StringArrayVar(&f.stress, "stress", nil, "a `pattern` behind worst_throughput, or none; may be repeated (default: shift, permutation and adversary)")
	cmd.Flags().StringSliceVar(&f.only, "only", nil, "compute only these `groups`: structure, distance, bisection, deadlock, load, cost; step, for a --workload; or optimal, the load under the best routing")
	cmd.Flags().StringVar(&f.links, "links", "", "write every channel with its load, busiest first, to a CSV `file`; - prints them in place of the figures")
	cmd.Flags().StringVar(&f.workload, "workload", "", "time a training step: a workload's `name` or file, with any changes, as in llama3-405b:gpus=8192")
	completeFlag(cmd, "workload", workload.Names()...)
	cmd.Flags().BoolVar(&f.json, "json", false, "print one object a line, with every column as a key")
	completeFlag(cmd, "only", "structure", "distance", "bisection", "deadlock", "load", "cost", "step", "optimal")
	return cmd
}

func (f *evalFlags) run(cmd *cobra.Command, patterns []string) error {
	shapes, err := f.shapes(cmd, patterns)
	if err != nil {
		return err
	}
	if f.links != "" && len(shapes) > 1 {
		return input.Errorf("--links writes the channels of one topology, and %d are named", len(shapes))
	}
	if err := f.spareInputs(f.links, slices.Concat(patterns, f.stress, []string{f.workload})...); err != nil {
		return err
	}
	stress := slices.DeleteFunc(f.stress, func(name string) bool { return name == "none" })
	var evaluations []explorer.Evaluation
	for _, shape := range shapes {
		design := f.designOn(shape)
		design.Stress, design.Only, design.Channels = stress, f.only, f.links != ""
		if !cmd.Flags().Changed("technology") {
			design.Technology = ""
		}
		design.Workload = f.workload
		evaluation, err := explorer.Evaluate(cmd.Context(), design)
		if err == nil {
			f.warnOfTraffic(cmd, shape, evaluation.Result)
		}
		if err == nil && f.links == "-" {
			return writeLinks(cmd.OutOrStdout(), evaluation.Channels)
		}
		if err == nil && f.links != "" {
			err = atomicfile.Write(f.links, func(w io.Writer) error { return writeLinks(w, evaluation.Channels) })
		}
		if err == nil && f.json {
			err = printJSON(cmd.OutOrStdout(), evaluation.Result)
		}
		if err != nil {
			return err
		}
		if f.workload != "" && len(f.only) > 0 && !slices.Contains(f.only, "cost") {
			evaluation.Bill = nil // only the step needed the cost
		}
		if stress != nil && !review.SoughtWorst(&evaluation.Result, stress) {
			evaluation.Result = review.WithoutWorst(evaluation.Result)
		}
		evaluations = append(evaluations, evaluation)
	}
	if !f.json {
		printEvaluations(cmd.OutOrStdout(), evaluations)
		printSteps(cmd.OutOrStdout(), evaluations)
	}
	if !f.json && len(shapes) == 1 {
		f.printAdvice(cmd.OutOrStdout(), shapes[0], &evaluations[0].Result)
	}
	return nil
}

// warnOfTraffic repeats as warnings what a row's notes say of the traffic's file.
func (f *evalFlags) warnOfTraffic(cmd *cobra.Command, shape topology.Shape, row explorer.Result) {
	_, argument, _ := strings.Cut(f.Traffic, ":")
	path, _ := input.CutColumns(argument)
	if path == "" || row.Notes == nil || !strings.Contains(*row.Notes, path+": ") {
		return // the file need not be read again
	}
	if pattern, err := demand.Parse("", f.Traffic); err == nil {
		warn(cmd, pattern.Warnings(graph.BlueprintOf(shape))...)
	}
}

// shapes parses every name before any is evaluated, so that a slip in the last costs no time.
func (f *evalFlags) shapes(cmd *cobra.Command, patterns []string) ([]topology.Shape, error) {
	var shapes []topology.Shape
	for _, pattern := range patterns {
		names, err := input.Expand(pattern)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			shape, err := f.shape(cmd, name)
			if err != nil {
				return nil, err
			}
			shapes = append(shapes, shape)
		}
	}
	return shapes, nil
}

// sweepColumns say nothing about a design on its own, or are printed apart.
var sweepColumns = []string{"id", "topology", "family", "scenario", "baseline", "notes", "excluded_by", "pareto", "shortlist", "fingerprint", "cost_unit", "step_phases"}

func printEvaluations(w io.Writer, evaluations []explorer.Evaluation) {
	header := []any{""}
	for _, e := range evaluations {
		header = append(header, e.Result.Topology)
	}
	figures := newTable(w, header...)
	group := "design"
	for _, column := range explorer.Columns() {
		known := slices.ContainsFunc(evaluations, func(e explorer.Evaluation) bool { return column.Value(&e.Result) != nil })
		if !known || slices.Contains(sweepColumns, column.Name) {
			continue
		}
		if column.Group != group && column.Group != "outcome" {
			group = column.Group
			figures.AppendRow([]any{""})
		}
		row := []any{column.Name}
		for _, e := range evaluations {
			row = append(row, review.Marked(column, &e.Result))
		}
		figures.AppendRow(row)
	}
	figures.Render()

	for _, e := range evaluations {
		if e.Bill != nil {
			fmt.Fprintf(w, "\nBill of materials for %s\n", e.Result.Topology)
			bill := newTable(w, "item", "quantity", "cost in "+*e.Result.CostUnit)
			for _, item := range e.Bill.Items {
				bill.AppendRow([]any{item.Name, review.Text(item.Quantity), review.Text(item.Cost)})
			}
			alignRight(bill, 2, 3)
			bill.Render()
		}
		if e.Result.Notes != nil {
			fmt.Fprintf(w, "\nNotes on %s: %s\n", e.Result.Topology, *e.Result.Notes)
		}
	}
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"toposweep/explorer"
	"toposweep/internal/machine"
	"toposweep/internal/review"
	"toposweep/output"
	"toposweep/sweeps"
)

func init() { commands = append(commands, sweepCommand) }

// shownPerFront keeps a sweep's closing summary to about a screen for each front.
const shownPerFront = 24

type sweepFlags struct {
	output.Options
	dir          string
	slurm        int
	dryRun, json bool
}

func sweepCommand() *cobra.Command {
	var f sweepFlags
	cmd := &cobra.Command{
		Use:   "sweep SWEEP [-- SBATCH-ARGUMENTS...]",
		Short: "Run a sweep file, or a ready-made sweep, to its Pareto fronts",
		Long: `Run a sweep file, or a ready-made sweep by name (see 'toposweep list sweeps').

The folder gets designs.parquet, front.parquet, sweep.toml and report.html.
Results are saved as they come, so the same command goes on where a run stopped.`,
		Example: `  toposweep sweep quickstart
  toposweep sweep ours.toml --dry-run
  toposweep sweep million --slurm 16 -- --partition=cpu --cpus-per-task=8 --mem=16G`,
		Args: func(cmd *cobra.Command, args []string) error {
			if f.slurm > 0 && cmd.ArgsLenAtDash() >= 0 {
				args = args[:cmd.ArgsLenAtDash()]
			}
			return cobra.ExactArgs(1)(cmd, args)
		},
		ValidArgsFunction: cobra.FixedCompletions(sweeps.Names(), cobra.ShellCompDirectiveDefault),
		RunE:              f.run,
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.dir, "output", "o", "", "the results `folder` (default: results/NAME)")
	registerWorkers(cmd, &f.Workers)
	flags.Func("memory", "the memory `budget`, such as 4GiB (default: 80% of what this process is allowed)", f.parseMemory)
	flags.BoolVar(&f.dryRun, "dry-run", false, "print the designs, the expected time and the peak memory, and evaluate nothing")
	flags.BoolVar(&f.Update, "update", false, "take over a folder that holds a different sweep, and keep the rows that still hold")
	flags.Func("shard", "evaluate only shard `I/N`, with I from 0; a run without --shard merges them", f.parseShard)
	flags.Func("slurm", "submit `N` shards and their merge to Slurm; arguments after -- go to sbatch", positive(&f.slurm))
	flags.BoolVar(&f.json, "json", false, "print the rows on the fronts, one object a line")
	cmd.MarkFlagsMutuallyExclusive("shard", "slurm")
	return cmd
}

func (f *sweepFlags) parseMemory(text string) error {
	const least = 1 << 20
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes < least || bytes > math.MaxInt64 {
		return errors.New("expected a size of at least 1MiB, such as 512MiB or 4GiB")
	}
	f.Memory = int64(bytes)
	return nil
}

func (f *sweepFlags) parseShard(text string) error {
	shard, shards, _ := strings.Cut(text, "/")
	var errs [2]error
	f.Shard, errs[0] = strconv.Atoi(shard)
	f.Shards, errs[1] = strconv.Atoi(shards)
	if errors.Join(errs[:]...) != nil || f.Shard < 0 || f.Shard >= f.Shards {
		return errors.New("expected I/N with I from 0 to N-1, such as 0/4")
	}
	return nil
}

func (f *sweepFlags) run(cmd *cobra.Command, args []string) error {
	sweep, err := sweeps.Load(args[0])
	if err != nil {
		return err
	}
	// The collector's limit is a little lower, for the memory that it does not count.
	debug.SetMemoryLimit(cmp.Or(f.Memory, machine.Memory()) / 10 * 9)
	if f.Workers > 0 && f.Workers < runtime.GOMAXPROCS(0) {
		// The collector and the writing of files keep to those cores too.
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(f.Workers))
	}
	plan, err := explorer.NewPlan(sweep)
	if err != nil {
		return err
	}
	warn(cmd, plan.Warnings()...)
	f.dir = cmp.Or(f.dir, filepath.Join("results", sweep.Name))
	switch {
	case f.dryRun:
		return printForecast(cmd.OutOrStdout(), plan, f.Options.Options, f.json)
	case f.slurm > 0:
		return f.submit(cmd, plan, args[0], args[1:])
	}

	progress := startProgress(cmd.ErrOrStderr())
	f.Progress, f.Warn = progress.update, func(message string) { warn(cmd, message) }
	results, err := output.Run(cmd.Context(), plan, f.dir, f.Options)
	progress.stop()
	if errors.Is(err, context.Canceled) {
		return resumable{fmt.Sprintf("What was finished is saved in %s. Run the same command again to resume.", f.dir)}
	}
	if err != nil {
		return err
	}
	if results == nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "Shard %d/%d is saved in %s. When all are, run the command without --shard to write the results.\n", f.Shard, f.Shards, f.dir)
		if stages := plan.Stages(); stages > 1 {
			fmt.Fprintf(cmd.ErrOrStderr(), "The sweep has %d stages, and a shard works on one. To share out the next too, first run all shards again.\n", stages)
		}
		return nil
	}
	return f.summarise(cmd, results, !progress.started.IsZero())
}

func (f *sweepFlags) summarise(cmd *cobra.Command, results *output.Results, worked bool) error {
	fronts, err := explorer.Rank(results.Rows, explorer.CriteriaOf(results.Sweep))
	if err != nil {
		return err
	}
	failed := 0
	for _, r := range results.Rows {
		if r.Status == explorer.StatusFailed {
			failed++
		}
	}
	if failed > 0 {
		warn(cmd, review.Count(failed, "design")+" failed; the notes column says why, and the next run tries again")
	}
	w := cmd.OutOrStdout()
	warn(cmd, review.Uncovered(results.Coverage)...)
	warn(cmd, review.MixedJobs(fronts)...)
	searched := review.Covered(results.Coverage)
	if f.json {
		if worked {
			fmt.Fprintln(cmd.ErrOrStderr(), searched)
		}
		return printRows(w, bestRows(fronts))
	}
	printFronts(w, fronts, results.Sweep, listing{maxRows: shownPerFront})
	fmt.Fprintln(w, searched)
	fmt.Fprintf(w, "%s, %s on the fronts. %s has designs.parquet, front.parquet and report.html.\n",
		review.Count(len(results.Rows), "design"), review.Text(int64(len(bestRows(fronts)))), f.dir)
	return nil
}

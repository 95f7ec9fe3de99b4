package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"

	"toposweep/explorer"
	"toposweep/internal/input"
	"toposweep/internal/work"
	"toposweep/topology"
)

func init() { commands = append(commands, inventCommand) }

const (
	usualSeconds = 10
	// usualChipDegree is that of a mesh.
	usualChipDegree = 4
)

type inventFlags struct {
	explorer.Invention
	file    exportFlags
	seconds float64
	json    bool
}

func inventCommand() *cobra.Command {
	f := inventFlags{Invention: explorer.Invention{Seed: new(uint64)}}
	cmd := &cobra.Command{
		Use:   "invent",
		Short: "Search for a network with shorter distances than any family has",
		Long: `Search for the network of so many routers and links with the least diameter, and then the least mean distance.

With --grid, the routers have fixed places, and --reach limits the length of a link. The search is
then for the fewest hops with a wide bisection, and the file keeps the places.

Ctrl-C stops the search and keeps its best network. The command that is printed makes the same
network again on any machine: it has --effort in place of --seconds.`,
		Example: `  toposweep invent --routers 1024 --degree 8 --seconds 60 -o fabric.edges
  toposweep invent --grid 5x4 --reach 2 --one-way -o chip.graphml`,
		Args: cobra.NoArgs,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.Func("routers", "the `number` of routers (default: the grid's)", positive(&f.Routers))
	flags.Func("degree", "the most `links` on a router; with --one-way, so many in and so many out (default: 4 on a grid)", positive(&f.Degree))
	flags.Func("endpoints-per-router", "the `number` of endpoints that the file gives each router, beside its links (default: 1)", positive(&f.EndpointsPerRouter))
	flags.Func("grid", "the routers' `COLUMNSxROWS`, such as 5x4 (default: none, or the squarest for --reach and --one-way)", f.setGrid)
	flags.Func("reach", "the longest link, in `pitches` of the grid, as the crow flies (default: no limit)", f.setReach)
	flags.BoolVar(&f.OneWay, "one-way", false, "make each link one channel")
	flags.Float64Var(&f.seconds, "seconds", usualSeconds, "how long to search; with --effort, there is no limit unless this is given")
	flags.Func("effort", "how many `operations` to search for, or quick or normal", f.setEffort)
	flags.Uint64Var(f.Seed, "seed", 1, "the seed of every random choice")
	registerWorkers(cmd, &f.Workers)
	flags.StringVarP(&f.file.path, "output", "o", "", "the `file` to write, or - for standard output (default: none)")
	flags.StringVar(&f.file.format, "format", "", strings.Join(networkFormats(), ", ")+" (default: by the extension of -o)")
	flags.BoolVar(&f.json, "json", false, "print the figures as JSON")
	completeFlag(cmd, "format", networkFormats()...)
	cmd.MarkFlagsOneRequired("routers", "grid")
	cmd.MarkFlagsOneRequired("degree", "grid")
	return cmd
}

func (f *inventFlags) setGrid(text string) error {
	columns, rows, _ := strings.Cut(strings.ToLower(text), "x")
	if positive(&f.Columns)(columns) != nil || positive(&f.Rows)(rows) != nil {
		return errors.New("expected columns and rows, such as 5x4")
	}
	return nil
}

func (f *inventFlags) setReach(text string) error {
	reach, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(reach) || math.IsInf(reach, 0) {
		return errors.New("expected a number of pitches, such as 2 or 2.3")
	}
	f.Reach = &reach
	return nil
}

func (f *inventFlags) setEffort(text string) error {
	if named, err := work.ParseEffort(text); err == nil && named != work.Exact {
		f.Effort = new(int64(named))
		return nil
	}
	operations, err := input.Count(text)
	f.Effort = &operations
	return err
}

func (f *inventFlags) run(cmd *cobra.Command, _ []string) error {
	const mostSeconds = 1e9
	if !(f.seconds > 0 && f.seconds <= mostSeconds) {
		return input.Errorf("--seconds must be above 0 and at most %s, not %g", input.Figure(mostSeconds), f.seconds)
	}
	if f.Effort == nil || cmd.Flags().Changed("seconds") {
		f.Time = max(1, time.Duration(f.seconds*float64(time.Second)))
	}
	if f.Degree == 0 {
		f.Degree = int(min(usualChipDegree, float64(f.Columns)*float64(f.Rows)-1))
	}
	if err := f.checkFile(cmd); err != nil {
		return err
	}
	progress := newInventProgress(cmd.ErrOrStderr(), f.Routers)
	f.Progress = progress.update
	found, stopped := explorer.Invent(cmd.Context(), f.Invention)
	progress.end()
	if stopped != nil && !errors.Is(stopped, context.Canceled) {
		return stopped
	}
	// The figures come first: their command makes the network again, should the file fail.
	figures := cmd.OutOrStdout()
	if f.file.path == "-" {
		figures = cmd.ErrOrStderr()
	}
	if err := f.print(figures, found, progress.last); err != nil || f.file.path == "" {
		return errors.Join(err, stopped)
	}
	if err := f.file.exportNetwork(cmd, found.Shape); err != nil {
		return err
	}
	if stopped != nil && f.file.path != "-" {
		return resumable{fmt.Sprintf("The best network so far is in %s.", f.file.path)}
	}
	return stopped
}

// checkFile finds what would keep the network from being written, before the search.
func (f *inventFlags) checkFile(cmd *cobra.Command) error {
	path := f.file.path
	if path == "" {
		if f.file.format != "" {
			return input.Errorf("--format needs -o FILE, or -o - for standard output")
		}
		return nil
	}
	format, err := f.file.networkFormat()
	if err != nil {
		return err
	}
	if slices.Contains([]string{bookSimFormat, matrixFormat, routesFormat, lftsFormat}, format) {
		return input.Errorf("%s holds more than a network; write a file of edges, and give that to export --format %[1]s", format)
	}
	alike, err := topology.Parse(fmt.Sprintf("ring:n=3,directed=%t", f.OneWay))
	if err != nil {
		return err
	}
	if err := topology.Export(io.Discard, alike, format); err != nil {
		return err
	}
	if format == "anynet" && (f.Columns > 0 || f.Reach != nil) {
		warn(cmd, "anynet has no place for the routers' positions, which are left out")
	}
	info, err := os.Stat(path)
	switch {
	case path == "-":
		return nil
	case err != nil:
		err = unix.Access(filepath.Dir(path)+"/", unix.W_OK)
	case info.IsDir():
		err = unix.EISDIR
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// again is the command that makes the same network.
func (f *inventFlags) again(found explorer.Invented) string {
	words := []string{"toposweep", "invent"}
	add := func(flag string, value any) { words = append(words, flag, fmt.Sprint(value)) }
	if found.Columns > 0 {
		add("--grid", gridName(found))
	} else {
		add("--routers", f.Routers)
	}
	add("--degree", f.Degree)
	if f.EndpointsPerRouter > 1 {
		add("--endpoints-per-router", f.EndpointsPerRouter)
	}
	if f.Reach != nil {
		add("--reach", *f.Reach)
	}
	if f.OneWay {
		words = append(words, "--one-way")
	}
	add("--seed", *f.Seed)
	add("--effort", found.Effort)
	if f.file.format != "" {
		add("--format", f.file.format)
	}
	if f.file.path != "" {
		add("-o", f.file.path)
	}
	return shellquote.Join(words...)
}

func gridName(found explorer.Invented) string { return fmt.Sprintf("%dx%d", found.Columns, found.Rows) }

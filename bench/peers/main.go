// Command peers times toposweep beside other programs, in one run and on one
// thread, and checks that their answers agree. Each figure is the least of
// several runs, with loading left out. No side is told of any symmetry.
//
// -tasks and -graphs pick what is run, as in -tasks load -graphs '^random-4096-16$'.
//
// It knows igraph and gpmetis. Any other program that finds all distances can
// join with -peer NAME=PROGRAM. It is run as
//
//	PROGRAM EDGES SOURCES
//
// where the file EDGES has two router numbers a line, counted from 0. It
// searches from that many sources, and prints the seconds that took. If those
// are all routers, it may add the diameter and the mean distance, to be checked.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"gonum.org/v1/gonum/stat"

	"toposweep/internal/input"
)

type options struct {
	tasks           []string
	graphs          *regexp.Regexp
	runs            int
	patience        float64
	python, gpmetis string
	// programs holds the further peers by name.
	programs map[string]string
}

// A task returns toposweep's contender for a graph, then the peers', or none if it leaves the graph out.
type task func(o *options, s *subject) ([]*contender, error)

var tasks = map[string]task{"distance": distanceTask, "load": loadTask, "bisection": bisectionTask}

func main() {
	runtime.GOMAXPROCS(1)
	o, err := parse(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "peers:", err)
		os.Exit(2)
	}
	if err := run(o, subjects, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "peers:", err)
		os.Exit(1)
	}
}

func parse(args []string) (*options, error) {
	o := &options{programs: map[string]string{}}
	flags := flag.NewFlagSet("peers", flag.ExitOnError)
	taskList := flags.String("tasks", "distance,load,bisection", "what to measure")
	graphs := flags.String("graphs", "", "a regular `expression` for the graphs' names")
	flags.IntVar(&o.runs, "runs", 3, "the most turns of each program")
	flags.Float64Var(&o.patience, "patience", 20, "the `seconds` after which a program is not run again; a peer that needs more is scaled from a sample")
	flags.StringVar(&o.python, "python", "python3", "a Python that has igraph, or empty to leave it out")
	flags.StringVar(&o.gpmetis, "gpmetis", "gpmetis", "METIS's program, or empty to leave it out")
	flags.Func("peer", "a further peer for distances, as `NAME=PROGRAM`; may be repeated", func(text string) error {
		name, program, ok := strings.Cut(text, "=")
		if !ok {
			return errors.New("expected NAME=PROGRAM")
		}
		o.programs[name] = program
		return nil
	})
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	if flags.NArg() > 0 || o.runs < 1 || o.patience <= 0 {
		return nil, errors.New("expected only flags, with -runs and -patience above 0")
	}
	o.tasks = strings.Split(*taskList, ",")
	for _, name := range o.tasks {
		if tasks[name] == nil {
			return nil, input.Unknown("task", name, slices.Sorted(maps.Keys(tasks)))
		}
	}
	var err error
	o.graphs, err = regexp.Compile(*graphs)
	return o, err
}

func run(o *options, subjects []subject, out, progress io.Writer) error {
	dir, err := os.MkdirTemp("", "peers")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	results := table.NewWriter()
	results.AppendHeader(table.Row{"task", "graph", "toposweep, s", "peer", "peer, s", "times faster", "answers"})
	lowDiameterGains := map[string][]float64{}
	for _, s := range subjects {
		if !o.graphs.MatchString(s.name) {
			continue
		}
		if err := s.prepare(dir); err != nil {
			return err
		}
		for _, name := range o.tasks {
			fmt.Fprintln(progress, name, "on", s.name)
			field, err := tasks[name](o, &s)
			if err == nil {
				err = race(o, field)
			}
			if err != nil {
				return fmt.Errorf("%s on %s: %w", name, s.name, err)
			}
			for _, peer := range field[min(1, len(field)):] {
				gain := peer.seconds / field[0].seconds
				results.AppendRow(table.Row{name, s.name, field[0], peer.name, peer, fmt.Sprintf("%.1f", gain), peer.verdict})
				if name == "distance" && s.lowDiameter {
					lowDiameterGains[peer.name] = append(lowDiameterGains[peer.name], gain)
				}
			}
		}
	}
	if results.Length() == 0 {
		return errors.New("these tasks, graphs and peers leave nothing to compare")
	}
	fmt.Fprintf(out, "%s\n\n~ scaled from a sample of sources\n", results.RenderMarkdown())
	for _, name := range slices.Sorted(maps.Keys(lowDiameterGains)) {
		gains := lowDiameterGains[name]
		fmt.Fprintf(out, "distances on %d low-diameter graphs: %.1f times %s in the geometric mean\n", len(gains), stat.GeometricMean(gains, nil), name)
	}
	return nil
}

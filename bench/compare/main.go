// Command compare runs the benchmarks of a base revision and of the working tree
// in turn, and fails if one has become slower.
//
// Among dozens of benchmarks on a busy machine, some look slower by chance. So a
// first pass only names suspects, and a second pass on fresh samples judges them.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

type settings struct {
	base, bench, skip, benchtime string
	rounds                       int
	percent                      float64
}

func main() {
	var s settings
	flag.StringVar(&s.base, "base", "", "the git `revision` to compare with")
	flag.StringVar(&s.bench, "bench", ".", "the benchmarks to run, as for go test")
	flag.StringVar(&s.skip, "skip", "", "the benchmarks to leave out")
	flag.StringVar(&s.benchtime, "benchtime", "200ms", "the length of one sample")
	flag.IntVar(&s.rounds, "rounds", 6, "samples of each revision in the first pass; the second takes twice as many")
	flag.Float64Var(&s.percent, "percent", 10, "the least slowdown that counts")
	flag.Parse()
	if err := compare(s); err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

func compare(s settings) error {
	if s.base == "" {
		return errors.New("name the revision to compare with, as in make bench-compare BASE=main")
	}
	if s.rounds < 6 {
		return errors.New("benchstat needs at least 6 rounds")
	}
	scratch, err := os.MkdirTemp("", "toposweep-compare")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	pair, err := buildPair(scratch, s.base)
	if err != nil {
		return err
	}

	suspects, err := pair.slower(s, s.bench, s.rounds)
	if err == nil && len(suspects) > 0 {
		fmt.Printf("\nMeasuring again: %s\n", strings.Join(suspects, ", "))
		suspects, err = pair.slower(s, only(suspects), 2*s.rounds)
	}
	if err != nil {
		return err
	}
	if len(suspects) > 0 {
		return fmt.Errorf("over %g%% slower than %s: %s", s.percent, s.base, strings.Join(suspects, ", "))
	}
	fmt.Printf("\nNothing is over %g%% slower than %s.\n", s.percent, s.base)
	return nil
}

// revision is a compiled benchmark suite, with the tree that it came from.
type revision struct{ name, tree, program string }

type pair struct {
	scratch   string
	revisions [2]revision
}

func buildPair(scratch, base string) (*pair, error) {
	baseTree, archive := filepath.Join(scratch, "tree"), filepath.Join(scratch, "base.tar")
	if _, err := run(".", "git", "archive", "--prefix=tree/", "-o", archive, "--end-of-options", base); err != nil {
		return nil, err
	}
	if _, err := run(scratch, "tar", "-xf", archive); err != nil {
		return nil, err
	}
	p := &pair{scratch, [2]revision{
		{"base", baseTree, filepath.Join(scratch, "base.test")},
		{"tree", ".", filepath.Join(scratch, "tree.test")},
	}}
	for _, r := range p.revisions {
		if _, err := run(r.tree, "go", "test", "-c", "-trimpath", "-o", r.program, "./bench"); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// slower samples both revisions, prints benchstat's table, and returns the benchmarks that it finds slower.
func (p *pair) slower(s settings, bench string, rounds int) ([]string, error) {
	var samples [2][]byte
	for round := range rounds {
		fmt.Fprintf(os.Stderr, "round %d of %d\n", round+1, rounds)
		for turn := range 2 {
			side := (round + turn) % 2 // neither always goes first
			r := p.revisions[side]
			printed, err := run(filepath.Join(r.tree, "bench"), r.program,
				"-test.run=^$", "-test.bench="+bench, "-test.skip="+s.skip, "-test.benchtime="+s.benchtime, "-test.benchmem")
			if err != nil {
				return nil, err
			}
			samples[side] = append(samples[side], printed...)
		}
	}
	var files []string
	for side, r := range p.revisions {
		path := filepath.Join(p.scratch, r.name+".txt")
		if err := os.WriteFile(path, samples[side], 0o666); err != nil {
			return nil, err
		}
		files = append(files, r.name+"="+path)
	}
	table, err := benchstat("-filter=.unit:(sec/op OR allocs/op)", files[0], files[1])
	if err != nil {
		return nil, err
	}
	fmt.Printf("%s", table)
	times, err := benchstat("-filter=.unit:sec/op", "-format=csv", files[0], files[1])
	if err != nil {
		return nil, err
	}
	return slowdowns(times, s.percent)
}

// run returns what a program prints, which is also part of its error.
func run(dir, program string, args ...string) ([]byte, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	printed, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %w\n%s%s", cmd, err, printed, exit.Stderr)
	}
	return printed, err
}

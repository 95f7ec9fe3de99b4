package report

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"toposweep/explorer"
	"toposweep/internal/atomicfile"
	"toposweep/internal/review"
)

// figure is a file in the folder of figures. It is drawn only when it is written.
type figure struct {
	name  string
	slide func() slide
}

// WriteFigures writes the plots into a folder, and removes those of an earlier report that no longer apply.
func (r *Report) WriteFigures(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var writers errgroup.Group
	writers.SetLimit(runtime.GOMAXPROCS(0))
	written := map[string]bool{}
	for _, f := range r.figures() {
		name := freeName(f.name, written)
		written[name] = true
		writers.Go(func() error { return atomicfile.WriteText(filepath.Join(dir, name), f.slide().svg()+signature(name)) })
	}
	return errors.Join(writers.Wait(), removeStale(dir, written))
}

func (r *Report) figures() []figure {
	var figures []figure
	for _, a := range r.answers {
		place := "unsized " + a.Technology
		if a.TargetEndpoints > 0 {
			place = fmt.Sprint(a.TargetEndpoints, " ", a.Technology)
		}
		if a.Scenario != review.BaseScenario {
			place += " " + a.Scenario
		}
		add := func(kind string, x, y explorer.Column) {
			if anyHas(a.Rows, x) && anyHas(a.Rows, y) {
				figures = append(figures, figure{kind + " " + place, func() slide { return r.scatterSlide(a, x, y) }})
			}
		}
		x, y := axesOf(a.Front)
		add("front", x, y)
		if latency := review.Latency(a.Front); latency != x && latency != y {
			add("latency", x, latency)
		}
		add("simulated", review.Column("throughput_gbps"), review.Column("sim_throughput_gbps"))
	}
	for i, g := range r.growth {
		place := g.technology
		if i > 0 && r.growth[i-1].technology == g.technology {
			place += " " + g.tag()
		}
		for _, column := range plotted {
			if rows := g.having(column); len(rows) > 0 {
				figures = append(figures, figure{"growth " + column.Name + " " + place, func() slide { return growthSlide(g, column, rows) }})
			}
		}
	}
	return figures
}

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// freeName makes a file's name of words that may hold anything, such as a technology's path.
func freeName(words string, taken map[string]bool) string {
	stem := notInNames.ReplaceAllString(strings.ToLower(words), "-")
	stem = strings.Trim(stem[:min(len(stem), 120)], "-")
	name := stem + ".svg"
	for n := 2; taken[name]; n++ {
		name = stem + "-" + strconv.Itoa(n) + ".svg"
	}
	return name
}

// signature ends a figure. It has the file's name, so that a copy under another name counts as the user's own.
func signature(name string) string { return "<!-- toposweep report: " + name + " -->\n" }

func removeStale(dir string, written map[string]bool) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); !written[name] && strings.HasSuffix(name, ".svg") {
			path := filepath.Join(dir, name)
			if text, _ := os.ReadFile(path); bytes.HasSuffix(text, []byte(signature(name))) {
				err = errors.Join(err, os.Remove(path))
			}
		}
	}
	return err
}

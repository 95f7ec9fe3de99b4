// Package workload reads what a training step sends, and times it on a fabric.
//
// A Workload is a file of phases, whose sizes may be formulas of the parallel degrees. It becomes a
// Job once the number of GPUs is known (job.go), and a Step on one network (step.go).
package workload

import (
	"embed"
	"errors"
	"io/fs"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"toposweep/internal/collective"
	"toposweep/internal/input"
)

//go:embed shipped/*.toml
var shipped embed.FS

// Workload is a checked file, with the changes that its name makes. It is read-only.
type Workload struct {
	// Name is as the user gave it, and Text is the file's.
	Name, Description, Text string
	// IsFile says that it is not one of those that are built in.
	IsFile bool

	// The degrees data and gpus are 0 where they are left open.
	tensor, pipeline, expert, data, gpus int
	// order lists the axes, the one through which ranks count first at the front.
	order     []axis
	placement collective.Placement
	model     map[string]float64
	compute   formula
	// required holds the conditions that the degrees and the model must meet.
	required []string
	phases   []phaseRule

	// jobs holds a *Job by its endpoints and its domain, since every design of a sweep asks for one.
	jobs sync.Map
}

// phaseRule is a [[phase]] table.
type phaseRule struct {
	name, over, algorithm                      string
	operation                                  collective.Operation
	bytes, count, overlapSeconds, overlapShare formula
}

// Names lists the workloads that are built in.
func Names() []string {
	entries, _ := shipped.ReadDir("shipped") // embedded, so it is there
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".toml")
	}
	return names
}

var withChanges = regexp.MustCompile(`^(.*?)[:,]\s*(\w+\s*=.*)$`)

// Load reads a built-in workload's name or a file's path, which may go on as :KEY=VALUE,KEY=VALUE
// to change its degrees and its model's numbers. A relative path starts at dir.
func Load(dir, name string) (*Workload, error) {
	w := &Workload{Name: strings.TrimSpace(name)}
	source, changes := w.Name, ""
	if parts := withChanges.FindStringSubmatch(w.Name); parts != nil {
		source, changes = strings.TrimSpace(parts[1]), parts[2]
	}
	text, err := shipped.ReadFile("shipped/" + strings.ToLower(source) + ".toml")
	if err != nil {
		w.IsFile = true
		text, err = input.ReadText(dir, source, input.MaxSettingsBytes)
	}
	if source == "" || errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(source, "./") {
		return nil, input.Unknown("workload", source, Names())
	}
	if err != nil {
		return nil, err
	}
	w.Text = string(text)
	if !filepath.IsAbs(source) {
		dir = filepath.Join(dir, filepath.Dir(source))
	} else {
		dir = filepath.Dir(source)
	}
	if err := w.parse(source, dir); err != nil {
		return nil, err
	}
	if err := w.change(changes); err != nil {
		return nil, input.Errorf("workload %s: %w", w.Name, err)
	}
	return w, nil
}

// Digest identifies all that a step depends on.
func (w *Workload) Digest() string {
	return input.Digest([]byte(w.Name + "\x00" + w.Text + "\x00" + w.placement.Digest()))
}

func (w *Workload) degrees() map[string]*int {
	return map[string]*int{"tensor": &w.tensor, "pipeline": &w.pipeline, "expert": &w.expert, "data": &w.data, "gpus": &w.gpus}
}

// change applies KEY=VALUE,KEY=VALUE. A new size of the job, by gpus or by data, replaces both of the file's.
func (w *Workload) change(changes string) error {
	changed := map[string]bool{}
	for change := range strings.FieldsFuncSeq(changes, func(r rune) bool { return r == ',' }) {
		key, value, _ := strings.Cut(change, "=")
		key = strings.TrimSpace(key)
		if changed[key] {
			return input.Errorf("%s is given twice", key)
		}
		changed[key] = true
		if err := w.set(key, strings.TrimSpace(value)); err != nil {
			return err
		}
	}
	if changed["gpus"] && !changed["data"] {
		w.data = 0
	}
	if changed["data"] && !changed["gpus"] {
		w.gpus = 0
	}
	return nil
}

func (w *Workload) set(key, value string) error {
	if degree := w.degrees()[key]; degree != nil {
		if err := readDegree(degree)(value); err != nil {
			return input.Errorf("%s: %w", key, err)
		}
		return nil
	}
	if _, known := w.model[key]; !known {
		return input.Unknown("key", key, slices.Concat(slices.Sorted(maps.Keys(w.degrees())), slices.Sorted(maps.Keys(w.model))))
	}
	number, err := strconv.ParseFloat(strings.ReplaceAll(value, "_", ""), 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return input.Errorf("%s: expected a number, got %q", key, value)
	}
	w.model[key] = number
	return nil
}

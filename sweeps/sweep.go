// Package sweeps reads and writes sweep files, and holds the ready-made sweeps.
// A Sweep only says what to explore: package explorer checks its names and runs it.
// The keys are described in docs/sweeps.md.
package sweeps

import (
	"fmt"

	"toposweep/topology"
)

// MinVCs stands in Sweep.VCs for the fewest VCs that are proved free of deadlock.
const MinVCs = 0

// Sweep is a sweep file, with a field for each key. Start from New, Load or
// Parse, which fill in the defaults.
type Sweep struct {
	// Name is the file's name without its extension.
	Name        string
	Description string
	// Dir is where relative paths start.
	Dir string

	Endpoints []int
	Slack     float64
	// MaxRadix is 0 where it was not given: families are then sized to radix 64,
	// and topologies named outright have no limit.
	MaxRadix int
	// Families may hold "usual", the technology's usual ones, and "all".
	Families   []string
	Topologies []string
	// Shapes are networks defined in Go. They are treated like Topologies, but
	// no file can name them.
	Shapes   []topology.Shape
	Baseline string
	// Search says which shapes of each family are evaluated: "spread", "front" or "all".
	Search string
	// Tolerance is the share by which one design may be worse than another, and
	// still stand for it in the search and in the shortlist.
	Tolerance float64

	// Routings may hold "usual", each family's own, and "all".
	Routings []string
	VCs      []int
	// BufferFlits is empty for the technology's depth.
	BufferFlits  []int
	Technologies []string
	Vary         map[string][]string
	Scenarios    map[string]map[string]string

	Traffic string
	Stress  []string
	// Protocol is empty or "none", "request-reply", or a longer chain of messages.
	Protocol string

	// Workload, unless it is empty, is the name or file of the training step to time. A scenario may name another.
	Workload string

	// Minimize and Maximize are both empty for the default objectives.
	Minimize, Maximize []string
	Where              string

	Effort string
	Seed   uint64
	// Simulate is nil where the sweep has no simulation stage.
	Simulate *Simulate
	// Faults is nil where the sweep has no fault trials.
	Faults *Faults

	file  string
	lines map[string]int
}

// Simulate is the [simulate] table.
type Simulate struct {
	// MaxRouters is the size of the largest shape that is simulated.
	MaxRouters int
	// Margin is the share by which a design may trail the front in every
	// objective, and still have its shape simulated.
	Margin float64
}

// New returns a sweep with every default, and nothing to explore yet.
func New(name string) *Sweep {
	return &Sweep{
		Name:         name,
		Slack:        0.25,
		Search:       "front",
		Tolerance:    0.03,
		Routings:     []string{"all"},
		VCs:          []int{1, 2, 4, 8},
		Technologies: []string{"datacenter"},
		Traffic:      "uniform",
		Stress:       []string{"shift", "permutation", "adversary"},
		Effort:       "normal",
		Seed:         1,
	}
}

// Position says where a key such as "vcs" or "vary.link_bits" was given, as
// "FILE:LINE: KEY", for the start of an error message.
func (s *Sweep) Position(key string) string {
	if line, ok := s.lines[key]; ok {
		return fmt.Sprintf("%s:%d: %s", s.file, line, key)
	}
	if s.file != "" {
		return s.file + ": " + key
	}
	return key
}

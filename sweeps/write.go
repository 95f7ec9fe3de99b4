package sweeps

import (
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"toposweep/internal/input"
)

// file is a Sweep in the order and the types of its TOML.
type file struct {
	Description  string                    `toml:"description,omitempty"`
	BaseDir      string                    `toml:"base_dir,omitempty"`
	Endpoints    []int                     `toml:"endpoints,omitempty"`
	Slack        float64                   `toml:"slack"`
	MaxRadix     int                       `toml:"max_radix,omitempty"`
	Families     []string                  `toml:"families,omitempty"`
	Topologies   []string                  `toml:"topologies,omitempty"`
	Baseline     string                    `toml:"baseline,omitempty"`
	Search       string                    `toml:"search,omitempty"`
	Tolerance    float64                   `toml:"tolerance"`
	Routings     []string                  `toml:"routings"`
	VCs          []any                     `toml:"vcs"`
	BufferFlits  []int                     `toml:"buffer_flits,omitempty"`
	Technologies []string                  `toml:"technologies"`
	Traffic      string                    `toml:"traffic"`
	Stress       []string                  `toml:"stress"`
	Protocol     string                    `toml:"protocol,omitempty"`
	Workload     string                    `toml:"workload,omitempty"`
	Minimize     []string                  `toml:"minimize,omitempty"`
	Maximize     []string                  `toml:"maximize,omitempty"`
	Where        string                    `toml:"where,omitempty"`
	Effort       string                    `toml:"effort"`
	Seed         uint64                    `toml:"seed"`
	Vary         map[string][]any          `toml:"vary,omitempty"`
	Scenarios    map[string]map[string]any `toml:"scenarios,omitempty"`
	Simulate     map[string]any            `toml:"simulate,omitempty"`
	Faults       map[string]any            `toml:"faults,omitempty"`
}

// String returns the sweep as a file that Parse reads back, but for its Shapes.
func (s *Sweep) String() string {
	f := file{
		Description: s.Description, BaseDir: s.Dir,
		Endpoints: s.Endpoints, Slack: s.Slack, MaxRadix: s.MaxRadix,
		Families: s.Families, Topologies: s.Topologies, Baseline: s.Baseline,
		Search: s.Search, Tolerance: s.Tolerance,
		Routings: s.Routings, BufferFlits: s.BufferFlits, Technologies: s.Technologies,
		Traffic: s.Traffic, Stress: s.Stress, Workload: s.Workload, Protocol: s.Protocol,
		Minimize: s.Minimize, Maximize: s.Maximize, Where: s.Where, Effort: s.Effort, Seed: s.Seed,
		Vary: map[string][]any{}, Scenarios: map[string]map[string]any{},
	}
	if s.Dir == "." {
		f.BaseDir = ""
	}
	for _, vcs := range s.VCs {
		if vcs == MinVCs {
			f.VCs = append(f.VCs, "min")
		} else {
			f.VCs = append(f.VCs, vcs)
		}
	}
	for key, values := range s.Vary {
		for _, value := range values {
			f.Vary[key] = append(f.Vary[key], typed(value))
		}
	}
	for name, settings := range s.Scenarios {
		f.Scenarios[name] = map[string]any{}
		for key, value := range settings {
			f.Scenarios[name][key] = typed(value)
		}
	}
	if s.Simulate != nil {
		f.Simulate = map[string]any{"max_routers": s.Simulate.MaxRouters, "margin": s.Simulate.Margin}
	}
	if t := s.Faults; t != nil {
		f.Faults = map[string]any{"links": t.Links, "routers": t.Routers, "trials": t.Trials, "max_routers": t.MaxRouters, "margin": t.Margin}
	}
	text, err := toml.Marshal(f)
	if err != nil {
		return "# " + err.Error() + "\n"
	}
	return string(text)
}

// typed writes a constant as a number or a list where that reads back as the same text.
func typed(constant string) any {
	if whole, err := strconv.ParseInt(constant, 10, 64); err == nil && strconv.FormatInt(whole, 10) == constant {
		return whole
	}
	if number, err := strconv.ParseFloat(constant, 64); err == nil && strconv.FormatFloat(number, 'f', -1, 64) == constant {
		return number
	}
	if document, err := input.DecodeTOML("", "v = "+constant); err == nil && strings.HasPrefix(constant, "[") {
		if text, _ := readConstant(document["v"]); text == constant {
			return document["v"]
		}
	}
	return constant
}

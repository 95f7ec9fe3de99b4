package sweeps

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"toposweep/internal/input"
)

// Parse reads the text of a sweep file. The path names the sweep, and is where
// its relative paths start; the file need not exist.
func Parse(path, text string) (*Sweep, error) {
	document, lines, err := input.TOML(path, text)
	if err != nil {
		return nil, err
	}
	s := New(stem(path))
	s.Dir, s.file, s.lines = filepath.Dir(path), path, lines
	if err := s.readTable("", document, s.keys()); err != nil {
		return nil, err
	}
	return s, nil
}

// A setter stores one key's value.
type setter func(value any) error

func set[T any](field *T, read func(any) (T, error)) setter {
	return func(value any) (err error) {
		*field, err = read(value)
		return err
	}
}

func (s *Sweep) keys() map[string]setter {
	return map[string]setter{
		"description":  set(&s.Description, readText),
		"base_dir":     s.readBaseDir,
		"endpoints":    s.readEndpoints,
		"slack":        set(&s.Slack, readShare),
		"max_radix":    set(&s.MaxRadix, readPositive),
		"families":     set(&s.Families, someOf(readName)),
		"topologies":   set(&s.Topologies, listOf(readText)),
		"baseline":     set(&s.Baseline, readText),
		"search":       set(&s.Search, readChoice),
		"tolerance":    set(&s.Tolerance, readTolerance),
		"routings":     set(&s.Routings, someOf(readText)),
		"vcs":          set(&s.VCs, someOf(readVCs)),
		"buffer_flits": set(&s.BufferFlits, someOf(readPositive)),
		"technologies": set(&s.Technologies, someOf(readText)),
		"traffic":      set(&s.Traffic, readText),
		"stress":       set(&s.Stress, listOf(readText)),
		"protocol":     set(&s.Protocol, readText),
		"workload":     set(&s.Workload, readText),
		"minimize":     set(&s.Minimize, listOf(readName)),
		"maximize":     set(&s.Maximize, listOf(readName)),
		"where":        set(&s.Where, readText),
		"effort":       set(&s.Effort, readName),
		"seed":         set(&s.Seed, readSeed),
		"vary":         s.readVary,
		"scenarios":    s.readScenarios,
		"simulate":     s.readSimulate,
		"faults":       s.readFaults,
	}
}

// placed is an error that already says where it is.
type placed struct{ error }

func (p placed) Unwrap() error { return p.error }

// eachKey visits a table's keys in order, and adds the position to an error.
func (s *Sweep) eachKey(prefix string, value any, visit func(key string, value any) error) error {
	table, ok := value.(map[string]any)
	if !ok {
		return expected(fmt.Sprintf("a table, [%s]", strings.TrimSuffix(prefix, ".")), value)
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		err := visit(key, table[key])
		if _, isPlaced := err.(placed); isPlaced { //nolint:errorlint // it is never wrapped
			return err
		}
		if err != nil {
			return placed{input.Errorf("%s: %w", s.Position(prefix+key), err)}
		}
	}
	return nil
}

func (s *Sweep) readTable(prefix string, table any, keys map[string]setter) error {
	return s.eachKey(prefix, table, func(key string, value any) error {
		if store, ok := keys[key]; ok {
			return store(value)
		}
		if _, topLevel := s.keys()[key]; topLevel {
			return fmt.Errorf("%s belongs above the first table", key)
		}
		return input.Unknown("key", key, slices.Sorted(maps.Keys(keys)))
	})
}

func (s *Sweep) readBaseDir(value any) error {
	dir, err := readText(value)
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(s.Dir, dir)
	}
	s.Dir = dir
	return err
}

func (s *Sweep) readEndpoints(value any) error {
	if _, isRange := value.(map[string]any); !isRange {
		return set(&s.Endpoints, listOf(readSize))(value)
	}
	var from, to, steps int
	err := s.readTable("endpoints.", value, map[string]setter{
		"from": set(&from, readSize), "to": set(&to, readSize), "steps": set(&steps, readPositive),
	})
	if err != nil {
		return err
	}
	s.Endpoints, err = spacedByRatio(from, to, steps)
	return err
}

func (s *Sweep) readVary(table any) error {
	s.Vary = map[string][]string{}
	return s.eachKey("vary.", table, func(key string, value any) (err error) {
		s.Vary[key], err = readChoices(value)
		return err
	})
}

func (s *Sweep) readScenarios(table any) error {
	s.Scenarios = map[string]map[string]string{}
	return s.eachKey("scenarios.", table, func(name string, settings any) error {
		scenario := map[string]string{}
		s.Scenarios[name] = scenario
		return s.eachKey("scenarios."+name+".", settings, func(key string, value any) (err error) {
			scenario[key], err = readConstant(value)
			return err
		})
	})
}

func (s *Sweep) readSimulate(table any) error {
	s.Simulate = &Simulate{MaxRouters: 1024, Margin: 0.05}
	return s.readTable("simulate.", table, map[string]setter{
		"max_routers": set(&s.Simulate.MaxRouters, readPositive),
		"margin":      set(&s.Simulate.Margin, readShare),
	})
}

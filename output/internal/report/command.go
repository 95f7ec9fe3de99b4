package report

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"toposweep/explorer"
	"toposweep/sweeps"
	"toposweep/topology"
)

// commands writes the eval commands that reproduce a sweep's rows.
type commands struct {
	sweep *sweeps.Sweep
	// varied are the keys of [vary], in the order of a row's settings.
	varied []string
	// conditions are the flags that all rows share.
	conditions []string
	// nameable holds the families that a command line can name.
	nameable map[string]bool
}

func newCommands(sweep *sweeps.Sweep) *commands {
	c := &commands{sweep: sweep, varied: slices.Sorted(maps.Keys(sweep.Vary)), nameable: map[string]bool{}}
	for _, family := range topology.Families() {
		c.nameable[family.Name] = true
	}
	defaults := sweeps.New("")
	if sweep.Traffic != defaults.Traffic {
		c.conditions = append(c.conditions, "--traffic", sweep.Traffic)
	}
	if len(sweep.Stress) == 0 {
		c.conditions = append(c.conditions, "--stress", "none")
	} else if !slices.Equal(sweep.Stress, defaults.Stress) {
		for _, pattern := range sweep.Stress {
			c.conditions = append(c.conditions, "--stress", pattern)
		}
	}
	if sweep.Effort != defaults.Effort {
		c.conditions = append(c.conditions, "--effort", sweep.Effort)
	}
	if sweep.Seed != defaults.Seed {
		c.conditions = append(c.conditions, "--seed", strconv.FormatUint(sweep.Seed, 10))
	}
	return c
}

// start returns a row's command up to its flags. Many rows share each half, which keeps the page small.
// It is empty for a row that is no whole design, and for a network that was defined in Go.
func (c *commands) start(r *explorer.Result) string {
	if r.Routing == nil || r.VCs == nil || r.BufferFlits == nil || !c.nameable[r.Family] {
		return ""
	}
	name := r.Topology
	if strings.IndexAny(name, "-#=") == 0 { // a flag, a comment, or in zsh a program's path
		name = "file:path=" + name
	}
	command := shellquote.Join("toposweep", "eval", name)
	if c.sweep.Dir != "" {
		return shellquote.Join("cd", c.sweep.Dir) + " && " + command
	}
	return command
}

// flags returns the rest of a row's command.
func (c *commands) flags(r *explorer.Result) string {
	words := []string{
		"--routing", orZero(r.Routing),
		"--vcs", strconv.FormatInt(orZero(r.VCs), 10),
		"--buffer-flits", strconv.FormatInt(orZero(r.BufferFlits), 10),
		"--technology", r.Technology,
	}
	for _, setting := range append(c.splitSettings(orZero(r.Settings)), whatIfs(c.sweep, r.Scenario)...) {
		words = append(words, "--set", setting)
	}
	return shellquote.Join(append(words, c.conditions...)...)
}

// splitSettings cuts before each key, since a value may hold commas of its own.
func (c *commands) splitSettings(settings string) []string {
	if settings == "" {
		return nil
	}
	var pairs []string
	for _, key := range c.varied {
		if end := strings.Index(settings, ","+key+"="); end >= 0 {
			pairs, settings = append(pairs, settings[:end]), settings[end+1:]
		}
	}
	return append(pairs, settings)
}

// whatIfs returns a scenario's constants as KEY=VALUE.
func whatIfs(sweep *sweeps.Sweep, scenario string) []string {
	var pairs []string
	for key, value := range sweep.Scenarios[scenario] {
		pairs = append(pairs, key+"="+value)
	}
	slices.Sort(pairs)
	return pairs
}

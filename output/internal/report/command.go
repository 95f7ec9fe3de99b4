package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"toposweep/explorer"
	"toposweep/sweeps"
	"toposweep/topology"
)

// commands writes the command lines that reproduce a sweep's rows, from the folder in which its paths start.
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
	if sweep.Effort != defaults.Effort {
		c.conditions = append(c.conditions, "--effort", sweep.Effort)
	}
	if sweep.Seed != defaults.Seed {
		c.conditions = append(c.conditions, "--seed", strconv.FormatUint(sweep.Seed, 10))
	}
	return c
}

// reproducers are the commands that give a row's figures again, each with its flags beyond the design's. ok is false where one has nothing to give.
var reproducers = []struct {
	verb  string
	flags func(s *sweeps.Sweep, r *explorer.Result) (flags []string, ok bool)
}{
	{"eval", evalFlags},
	{"simulate", func(_ *sweeps.Sweep, r *explorer.Result) ([]string, bool) { return nil, r.SimThroughput != nil }},
	{"faults", trialFlags},
}

var usualStress = sweeps.New("").Stress

func evalFlags(s *sweeps.Sweep, r *explorer.Result) (flags []string, ok bool) {
	if len(s.Stress) == 0 {
		flags = []string{"--stress", "none"}
	} else if !slices.Equal(s.Stress, usualStress) {
		for _, pattern := range s.Stress {
			flags = append(flags, "--stress", pattern)
		}
	}
	if r.Workload != nil && r.StepGPUs != nil {
		flags = append(flags, "--workload", sizedWorkload(*r.Workload, *r.StepGPUs))
	}
	return flags, true
}

// sizedWorkload names the job's GPUs, since eval would otherwise use the spare endpoints too.
func sizedWorkload(name string, gpus int64) string {
	switch {
	case strings.Contains(name, "gpus=") || strings.Contains(name, "data="):
		return name
	case strings.Contains(name, ":"):
		return fmt.Sprint(name, ",gpus=", gpus)
	}
	return fmt.Sprint(name, ":gpus=", gpus)
}

func trialFlags(s *sweeps.Sweep, r *explorer.Result) (flags []string, ok bool) {
	if r.Survival == nil || s.Faults == nil {
		return nil, false
	}
	return damageFlags(s.Faults, 1)
}

// damageFlags asks for a sweep's trials at multiples of its share. It has none
// for trials that remove both links and routers, since the command removes one kind at a time.
func damageFlags(f *sweeps.Faults, multiples ...float64) (flags []string, ok bool) {
	kind := "--links"
	if f.Routers > 0 {
		kind = "--routers"
	}
	var shares []string
	for _, multiple := range multiples {
		shares = append(shares, fmt.Sprint(multiple*max(f.Links, f.Routers)))
	}
	return []string{kind, strings.Join(shares, ","), "--trials", strconv.Itoa(f.Trials), "--worst", "0"}, min(f.Links, f.Routers) == 0
}

// line returns a whole command on a row's design, or is empty where argument is.
func (c *commands) line(verb string, r *explorer.Result, more ...string) string {
	argument := c.argument(r)
	if argument == "" {
		return ""
	}
	return strings.Join([]string{"toposweep", verb, argument, c.flags(r, more)}, " ")
}

// argument names a row's topology to a shell. It is empty for a row that is no whole design, and for a network that was defined in Go.
func (c *commands) argument(r *explorer.Result) string {
	if r.Routing == nil || r.VCs == nil || r.BufferFlits == nil || !c.nameable[r.Family] {
		return ""
	}
	name := r.Topology
	if strings.IndexAny(name, "-#=") == 0 { // a flag, a comment, or in zsh a program's path
		name = "file:path=" + name
	}
	return shellquote.Join(name)
}

// flags returns those that describe a row's design, and then some more. Many rows share them, which keeps the page small.
func (c *commands) flags(r *explorer.Result, more []string) string {
	words := []string{
		"--routing", orZero(r.Routing),
		"--vcs", strconv.FormatInt(orZero(r.VCs), 10),
		"--buffer-flits", strconv.FormatInt(orZero(r.BufferFlits), 10),
		"--technology", r.Technology,
	}
	if r.Protocol != nil {
		words = append(words, "--protocol", *r.Protocol)
	}
	for _, setting := range append(c.splitSettings(orZero(r.Settings)), whatIfs(c.sweep, r.Scenario)...) {
		if !strings.HasPrefix(setting, "workload=") { // which is no constant
			words = append(words, "--set", setting)
		}
	}
	return shellquote.Join(slices.Concat(words, c.conditions, more)...)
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

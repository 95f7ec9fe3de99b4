package explorer

import (
	"strings"
	"testing"

	"toposweep/internal/input"
	"toposweep/sweeps"
)

func TestABadSweepIsRefusedWithItsLineAndCause(t *testing.T) {
	for line, want := range map[string]string{
		`families = "tours"`:    `test.toml:2: families|"torus"`,
		`routings = "dorr"`:     `test.toml:2: routings|"dor"`,
		`technologies = "wafr"`: `test.toml:2: technologies|wafer`,
		`traffic = "unifrom"`:   `test.toml:2: traffic|uniform`,
		`search = "frnot"`:      `test.toml:2: search|"front"`,
		`search = ""`:           `test.toml:2: search|empty`,
		`tolerance = 3`:         `test.toml:2: tolerance|0.03 for 3%`,
		"search = 'all'\nbuffer_flits = [8, 9, 10, 11, 12, 13, 14, 15]\nslack = 99\nvcs = [1, 2, 3, 4, 5, 6, 7, 8]": `test.toml:2: search|at least 2|2,000,000|"front"`,
		`effort = "fast"`:                                     `test.toml:2: effort|quick`,
		`minimize = "costs"`:                                  `test.toml:2: minimize|"cost"`,
		`minimize = "family"`:                                 `not a number`,
		`maximize = "sim_throughput"`:                         `test.toml:2: maximize|[simulate]`,
		"minimize = 'cost'\nmaximize = 'cost'":                `both minimized and maximized`,
		`where = "diametre < 3"`:                              `test.toml:2: where|diameter`,
		`topologies = "torus:dim=4x4"`:                        `test.toml:2: topologies|dims`,
		`topologies = "missing.edges"`:                        `test.toml:2: topologies|missing.edges`,
		`baseline = "slimfly:q=28"`:                           `test.toml:2: baseline|27|29`,
		"[vary]\nlink_bit = [1]":                              `test.toml:3: vary.link_bit|link_bits`,
		"[scenarios.a]\noptical_price_scale = -1":             `scenarios.a|optical_price_scale`,
		"[scenarios.base]\nlink_bits = 8":                     `another name`,
		`topologies = "mesh:dims={2..999}x{2..999}"`:          `2,000,000`,
		"[vary]\nlink_bits = 8\n[scenarios.a]\nlink_bits = 4": `in [vary] too`,
	} {
		sweep, err := sweeps.Parse("test.toml", "endpoints = 16\n"+line)
		if err == nil {
			_, err = NewPlan(sweep)
		}
		for part := range strings.SplitSeq(want, "|") {
			if !input.IsInvalid(err) || !strings.Contains(err.Error(), part) {
				t.Errorf("%s: got %v, want %s", line, err, part)
			}
		}
	}
}

func TestEveryReadyMadeSweepHasAPlanThatItsOwnFileRepeats(t *testing.T) {
	for _, name := range sweeps.Names() {
		text, _ := sweeps.Text(name)
		plan := planOf(t, text)
		again := planOf(t, plan.Sweep().String())
		if plan.designs == 0 || again.designs != plan.designs || again.Sweep().String() != plan.Sweep().String() {
			t.Errorf("%s has %d designs, and %d as\n%s", name, plan.designs, again.designs, plan.Sweep())
		}
	}
}

func TestAClusterSweepHoldsEverySeriousCandidate(t *testing.T) {
	shapes := map[string]int{}
	for _, line := range planOf(t, "endpoints = 100000\nmax_radix = 64").Forecast(Options{}).Lines {
		shapes[line.Family] = line.Shapes
	}
	for _, family := range []string{"dragonfly", "megafly", "clos", "hyperx", "jellyfish", "torus"} {
		if shapes[family] < 2 {
			t.Errorf("%s has %d shapes", family, shapes[family])
		}
	}
}

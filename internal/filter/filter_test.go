package filter

import (
	"strings"
	"testing"

	"toposweep/internal/input"
)

var columns = map[string]any{"vcs": 0, "diameter": 0, "cost": 0.0, "family": "", "symmetric": false}

func TestNullsBehaveAsInSQL(t *testing.T) {
	row := map[string]any{"vcs": 2, "cost": 1.5, "family": "torus"}
	for condition, want := range map[string]bool{
		"":                                    true,
		"vcs * 4 == 8 and cost < 2":           true,
		"(vcs + 1) * 2 == 6 && cost < 1e6":    true,
		"vcs / 4 == 0.5":                      true,
		"family in ['mesh', 'torus']":         true,
		"family not in ['mesh', 'torus']":     false,
		"diameter <= 6":                       false,
		"diameter != 6":                       false,
		"not (diameter > 6)":                  false,
		"not symmetric":                       false,
		"diameter <= 6 or family == 'torus'":  true,
		"not (diameter <= 6 and vcs == 1)":    true,
		"diameter == null":                    true,
		"diameter != nil or vcs == nil":       false,
		"(diameter ?? 0) < 1 and vcs in 1..3": true,
	} {
		passes, err := Compile(condition, columns)
		if err != nil {
			t.Errorf("%s: %v", condition, err)
		} else if got := passes(func(column string) any { return row[column] }); got != want {
			t.Errorf("%s: got %v, want %v", condition, got, want)
		}
	}
}

func TestBadConditionsAreRefused(t *testing.T) {
	for condition, want := range map[string]string{
		"diamter < 3":     `did you mean "diameter"`,
		"family == torus": "text goes in quotes",
		"cost + 1":        "not a condition",
		"family < 3":      "not a condition",
		"vcs = 3":         "unexpected token",
	} {
		if _, err := Compile(condition, columns); !input.IsInvalid(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", condition, err, want)
		}
	}
}

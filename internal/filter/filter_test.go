package filter

import (
	"math"
	"strings"
	"testing"

	"toposweep/internal/input"
)

var columns = map[string]any{"vcs": 0, "diameter": 0, "cost": 0.0, "family": "", "symmetric": false}

func TestNullsBehaveAsInSQL(t *testing.T) {
	row := map[string]any{"vcs": 2, "cost": 1.5, "family": "torus"}
	for condition, want := range map[string]bool{
		"":                                 true,
		"vcs * 4 == 8 and cost < 2":        true,
		"(vcs + 1) * 2 == 6 && cost < 1e6": true,
		"cost * 1M == 1500k and 0.001K < vcs and vcs < 1B": true,
		"cost >= 1.4M": false,
		"len('1M') + len(\"2k\") == 4 and 0x1B == 27": true,
		"vcs / 4 == 0.5":                                      true,
		"family in ['mesh', 'torus']":                         true,
		"family not in ['mesh', 'torus']":                     false,
		"diameter <= 6":                                       false,
		"diameter != 6":                                       false,
		"not (diameter > 6)":                                  false,
		"not symmetric":                                       false,
		"diameter <= 6 or family == 'torus'":                  true,
		"not (diameter <= 6 and vcs == 1)":                    true,
		"diameter == null":                                    true,
		"diameter != nil or vcs == nil":                       false,
		"(diameter ?? 7) + vcs == 9":                          true,
		"((diameter * 2) ?? 1.5) == cost":                     true,
		"(vcs ?? 0) != diameter":                              false,
		"symmetric ?? true":                                   true,
		"not (symmetric ?? false)":                            true,
		"(diameter < 3) ?? true":                              true,
		"(symmetric ? 1 : 2) == vcs":                          true,
		"diameter in [nil, 3]":                                true,
		"diameter > 1 or all([1, 2], # > 0 and # * 1 <= vcs)": true,
		"vcs == 2 or 1 % (vcs - 2) > 0":                       true,
		"vcs * 1.0 * 4294967296 * 4294967296 > 0":             true,
		"vcs * 4294967296 * 4294967296 > 0":                   true,
		"vcs * 3 % 4 == 2":                                    true,
		"(diameter ?? 0) < 1 and vcs in 1..3":                 true,
	} {
		passes, err := Compile(condition, columns)
		if err != nil {
			t.Errorf("%s: %v", condition, err)
		} else if got, err := passes(func(column string) any { return row[column] }); got != want || err != nil {
			t.Errorf("%s: got %v, %v; want %v", condition, got, err, want)
		}
	}
}

func TestBadConditionsAreRefused(t *testing.T) {
	for condition, want := range map[string]string{
		"diamter < 3":       `did you mean "diameter"`,
		"family == torus":   "text goes in quotes",
		"cost + 1":          "not a condition",
		"family < 3":        "not a condition",
		"family == “torus”": `type it as: family == "torus"`,
		"cost < 100m":       "without its unit",
		"vcs = 3":           "unexpected token",
	} {
		if _, err := Compile(condition, columns); !input.IsInvalid(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", condition, err, want)
		}
	}
}

func TestAConditionThatFailsIsAnError(t *testing.T) {
	for _, condition := range []string{"1 % (vcs - vcs) > 0", "diameter > 1 or not (1 % (vcs - 2) > 0)"} {
		passes, err := Compile(condition, columns)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := passes(func(column string) any { return map[string]any{"vcs": 2}[column] }); !input.IsInvalid(err) || !strings.Contains(err.Error(), "divide by zero") {
			t.Errorf("%s: got %v", condition, err)
		}
	}
}

func TestAMissIsTheWorstGap(t *testing.T) {
	row := map[string]any{"vcs": 2, "cost": 1000.0, "family": "torus"}
	for condition, want := range map[string]float64{
		"cost <= 1k": 0, "cost <= 750": 0.25, "750 > cost and vcs * 2 >= 8": 0.5, "cost <= 750 or vcs >= 4": 0.25,
		"family == 'torus' and (diameter ?? 4) < 3": 0.25, "family == 'mesh' and cost < 1": math.Inf(1), "diameter < 3": math.Inf(1),
	} {
		miss, err := CompileMiss(condition)
		if err != nil {
			t.Fatal(err)
		}
		if got := miss(func(column string) any { return row[column] }); got != want {
			t.Errorf("%s: got %v, want %v", condition, got, want)
		}
	}
}

func FuzzCondition(f *testing.F) {
	for _, condition := range []string{"(diameter ?? 0) * vcs % 3 < cost", "not symmetric or family in ['a']", "any([vcs], # == nil)"} {
		f.Add(condition)
	}
	f.Fuzz(func(t *testing.T, condition string) {
		passes, err := Compile(condition, columns)
		if err == nil {
			_, err = passes(func(column string) any { return map[string]any{"vcs": 2, "cost": 1.5}[column] })
		}
		if err != nil && !input.IsInvalid(err) {
			t.Errorf("not an input error: %v", err)
		}
	})
}

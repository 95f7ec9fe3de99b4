package costmodel

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"toposweep/internal/input"
	"toposweep/topology"
)

// A reader stores a decoded TOML value, or says in the user's words what it expected.
type reader func(value any) (expected string)

type keyTable []struct {
	name string
	read reader
}

func (keys keyTable) names() []string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.name
	}
	return names
}

func (keys keyTable) reader(name string) (reader, bool) {
	for _, key := range keys {
		if key.name == name {
			return key.read, true
		}
	}
	return nil, false
}

// longestQuote is the most of a bad value that a message repeats.
const longestQuote = 60

func complaint(key, expected, got string) string {
	got = strings.TrimSpace(got)
	if len(got) > longestQuote || strings.Contains(got, "\n") {
		return fmt.Sprintf("%s must be %s", key, expected)
	}
	if got == "" {
		got = "nothing"
	}
	return fmt.Sprintf("%s must be %s; got %s", key, expected, got)
}

// These bounds keep every product of constants finite, and every count in range.
const (
	largestCount   = 1 << 24
	largestNumber  = 1e12
	smallestNumber = 1e-9
)

// number is NaN, which passes no comparison, for anything but a number.
func number(value any) float64 {
	switch v := value.(type) {
	case int64:
		return float64(v)
	case float64:
		return v
	}
	return math.NaN()
}

func between(into *float64, least float64, expected string) reader {
	return func(value any) string {
		switch v := number(value); {
		case v >= least && v <= largestNumber:
			*into = math.Abs(v) // -0.0 is a TOML number
			return ""
		case v > 0:
			return fmt.Sprintf("a number from %g to %g", least, largestNumber)
		}
		return expected
	}
}

func amount(into *float64) reader { return between(into, 0, "a number that is 0 or more") }

func positive(into *float64) reader { return between(into, smallestNumber, "a number above 0") }

func fraction(into *float64) reader {
	return func(value any) string {
		if positive(into)(value) != "" || *into > 1 {
			return "a number above 0, and at most 1"
		}
		return ""
	}
}

func positiveOrAuto(into *float64) reader {
	return func(value any) string {
		if word, _ := value.(string); strings.EqualFold(word, "auto") {
			*into = 0
			return ""
		}
		return between(into, smallestNumber, `a number above 0, or "auto"`)(value)
	}
}

func count(into *int) reader {
	return func(value any) string {
		v := number(value)
		if v >= 1 && v <= largestCount && v == math.Trunc(v) {
			*into = int(v)
			return ""
		}
		return "a whole number from 1 to " + humanize.Comma(largestCount)
	}
}

func words(into *string) reader {
	return func(value any) string {
		if *into, _ = value.(string); *into == "" {
			return "text in quotes"
		}
		return ""
	}
}

func oneOf(into *string, choices ...string) reader {
	return func(value any) string {
		word, _ := value.(string)
		if *into = strings.ToLower(strings.TrimSpace(word)); !slices.Contains(choices, *into) {
			return `one of "` + strings.Join(choices, `", "`) + `"`
		}
		return ""
	}
}

func familyNames(into *[]string) reader {
	return func(value any) string {
		const expected = `a list of families, such as ["mesh", "torus"]`
		list, ok := value.([]any)
		if !ok {
			list = []any{value}
		}
		var known []string
		for _, family := range topology.Families() {
			known = append(known, family.Name)
		}
		*into = nil
		for _, item := range list {
			name, ok := item.(string)
			if !ok {
				return expected
			}
			if name = strings.ToLower(strings.TrimSpace(name)); !slices.Contains(known, name) {
				return fmt.Sprintf("a list of families (%v)", input.Unknown("family", name, known))
			}
			*into = append(*into, name)
		}
		if len(list) == 0 {
			return expected
		}
		return ""
	}
}

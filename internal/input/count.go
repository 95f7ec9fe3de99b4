package input

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

var countSyntax = regexp.MustCompile(`^\d+(_\d+)*(\.\d+)?([eE]\+?\d+|\^\d+)?$`)

// Count reads a whole number that is not negative, written 1000000, 1_000_000, 1e6 or 2^20.
func Count(text string) (int64, error) {
	text = strings.TrimSpace(text)
	if !countSyntax.MatchString(text) {
		return 0, Errorf("expected a whole number such as 1000, 1_000, 1e3 or 2^10, got %q", text)
	}
	base, exponent, isPower := strings.Cut(strings.ReplaceAll(text, "_", ""), "^")
	// The syntax is sound, so ParseFloat can only overflow, to +Inf.
	value, _ := strconv.ParseFloat(base, 64)
	if isPower {
		power, _ := strconv.ParseFloat(exponent, 64)
		value = math.Pow(value, power)
	}
	if value >= 1<<53 {
		return 0, Errorf("%s is too large: a count must be below 2^53", text)
	}
	if value != math.Trunc(value) {
		return 0, Errorf("expected a whole number, got %q", text)
	}
	return int64(value), nil
}

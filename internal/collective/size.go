package collective

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"toposweep/internal/input"
)

// MaxBytes is the largest vector, below which a float64 counts every byte.
const MaxBytes = 1 << 53

var sizeSyntax = regexp.MustCompile(`^(\d+(?:_\d+)*(?:\.\d+)?(?:[eE]\+?\d+)?|\d+\^\d+)[\s\x{a0}]*([A-Za-z]*)$`)

// IsSize reports whether a text is a number with or without a unit, which ParseSize may yet refuse.
func IsSize(text string) bool { return sizeSyntax.MatchString(strings.TrimSpace(text)) }

// ParseSize reads a number of bytes, such as 4096, 1e9, 1GB or 1GiB. It refuses a unit that may mean bits, or either base.
func ParseSize(text string) (int64, error) {
	parts := sizeSyntax.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return 0, input.Errorf("expected a size such as 4096, 256MiB or 1GB, got %q", text)
	}
	number, unit := parts[1], parts[2]
	// The syntax is sound, so ParseFloat can only overflow, to +Inf.
	base, exponent, isPower := strings.Cut(strings.ReplaceAll(number, "_", ""), "^")
	value, _ := strconv.ParseFloat(base, 64)
	if isPower {
		power, _ := strconv.ParseFloat(exponent, 64)
		value = math.Pow(value, power)
	}
	factor, err := bytesIn(number, unit)
	if err != nil {
		return 0, err
	}
	bytes := math.Round(value * factor)
	if bytes < 1 || bytes >= MaxBytes {
		return 0, input.Errorf("expected a size from 1 byte to below 8PiB, got %q", text)
	}
	return int64(bytes), nil
}

func bytesIn(number, unit string) (float64, error) {
	if unit == "" || unit == "B" {
		return 1, nil
	}
	prefix := strings.ToUpper(unit[:1])
	power := float64(strings.Index("KMGTP", prefix) + 1)
	rest := unit[1:]
	switch lower := strings.ToLower(rest); {
	case power == 0:
	case rest == "B":
		return math.Pow(1000, power), nil
	case rest == "iB" || rest == "IB":
		return math.Pow(1024, power), nil
	case lower == "" || lower == "i":
		return 0, input.Errorf("%s%s does not say which unit is meant; write %[1]s%[3]sB for powers of 1000, or %[1]s%[3]siB for powers of 1024", number, unit, prefix)
	case strings.HasPrefix(strings.TrimPrefix(lower, "i"), "b") && !strings.Contains(lower, "byte"):
		return 0, input.Errorf("%s%s is in bits, and a size is in bytes; write %[1]s%[3]sB or %[1]s%[3]siB", number, unit, prefix)
	}
	return 0, input.Errorf("unknown unit of size %q; expected B, kB, MB, GB or TB, or KiB, MiB, GiB or TiB", unit)
}

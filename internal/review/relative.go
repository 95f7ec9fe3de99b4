package review

import (
	"fmt"
	"math"

	"toposweep/explorer"
)

// Relative sets a row's figure against another's: "the same", "23% less", "40% more" or "2.5 times as much".
// Where one is a bound, so is the answer, as in "at least 23% less". It is empty where either has none, the other's is 0, or the two cannot be compared.
func Relative(column explorer.Column, r, other *explorer.Result) string {
	value, known := column.Number(r)
	reference, _ := column.Number(other)
	if !known || reference == 0 || !canCompare(column, r, other) {
		return ""
	}
	ratio := value / reference
	words := ratioWords(ratio)
	mayBeHigher, mayBeLower := mayDiffer(column, r, other)
	switch {
	case mayBeHigher && mayBeLower:
		return words + ", going by bounds"
	case !mayBeHigher && !mayBeLower:
		return words
	case math.Abs(ratio-1) < 0.01 && mayBeHigher:
		return words + ", or more"
	case math.Abs(ratio-1) < 0.01:
		return words + ", or less"
	case mayBeHigher == (ratio > 1):
		return "at least " + words
	}
	return "up to " + words
}

// mayDiffer says in which ways the true ratio of a row's figure to another's may differ from that of their bounds.
func mayDiffer(column explorer.Column, r, other *explorer.Result) (higher, lower bool) {
	own, others := Mark(column, r), Mark(column, other)
	return own == AtLeast || others == AtMost, own == AtMost || others == AtLeast
}

// mayDoWorse reports whether a row may stand worse against another in a figure than their bounds suggest.
func mayDoWorse(figure explorer.Objective, r, other *explorer.Result) bool {
	higher, lower := mayDiffer(figure.Column, r, other)
	if figure.Maximize {
		return lower
	}
	return higher
}

func ratioWords(ratio float64) string {
	percent, direction := math.Abs(ratio-1)*100, "more"
	if ratio < 1 {
		direction = "less"
	}
	switch {
	case ratio == 1:
		return "the same"
	case ratio >= 2:
		return Text(math.Round(ratio*10)/10) + " times as much"
	case percent < 1:
		return "under 1% " + direction
	case percent > 99 && 0 < ratio && ratio < 1:
		return "over 99% less"
	}
	return fmt.Sprintf("%.0f%% %s", percent, direction)
}

package review

import (
	"fmt"
	"math"
	"strings"

	"toposweep/explorer"
)

// scale has the words for a figure that is higher than another, lower, and some times as high.
type scale struct{ higher, lower, times string }

// scaleOf calls a worst case better or worse, since more of it would read as bad news.
func scaleOf(column explorer.Column) scale {
	if isWorstCase(column) {
		return scale{"better", "worse", "good"}
	}
	return scale{"more", "less", "much"}
}

// Relative sets a row's figure against another's: "the same", "23% less", "40% more" or "2.5 times as much".
// Where one is a bound, so is the answer, as in "at least 23% less", and where one rests on a sampled load it is "about 23% less".
// It is empty where either has none, the other's is 0, or the two cannot be compared.
func Relative(column explorer.Column, r, other *explorer.Result) string {
	value, known := column.Number(r)
	reference, _ := column.Number(other)
	if !known || reference == 0 || !canCompare(column, r, other) {
		return ""
	}
	ratio, scale := value/reference, scaleOf(column)
	words := scale.words(ratio)
	ownError, isSampled := samplingError(column, r)
	otherError, otherIsSampled := samplingError(column, other)
	sampled := isSampled || otherIsSampled
	switch {
	case sampled && math.Abs(ratio-1) <= max(ownError+otherError, 0.01):
		words = "about the same"
	case sampled && !strings.HasPrefix(words, "over"):
		words = "about " + words
	}
	mayBeHigher, mayBeLower := mayDiffer(column, r, other)
	switch {
	case !mayBeHigher && !mayBeLower:
		return words
	case isWorstCase(column) && (sampled || mayBeHigher && mayBeLower):
		return words + " in the traffic that was tried"
	case mayBeHigher && mayBeLower:
		return words + ", if both bounds are the true figures"
	case math.Abs(ratio-1) < 0.01 && mayBeHigher:
		return words + ", or " + scale.higher
	case math.Abs(ratio-1) < 0.01:
		return words + ", or " + scale.lower
	case mayBeHigher == (ratio > 1):
		return "at least " + words
	}
	return "up to " + words
}

// mayDiffer says in which ways the true ratio of a row's figure to another's may differ from that of their bounds.
func mayDiffer(column explorer.Column, r, other *explorer.Result) (higher, lower bool) {
	own, others := Mark(column, r), Mark(column, other)
	return own == AtLeast || strings.HasPrefix(others, AtMost), strings.HasPrefix(own, AtMost) || others == AtLeast
}

// mayDoWorse reports whether a row may stand worse against another in a figure than their bounds suggest.
func mayDoWorse(figure explorer.Objective, r, other *explorer.Result) bool {
	higher, lower := mayDiffer(figure.Column, r, other)
	if figure.Maximize {
		return lower
	}
	return higher
}

func (s scale) words(ratio float64) string {
	percent, direction := math.Abs(ratio-1)*100, s.higher
	if ratio < 1 {
		direction = s.lower
	}
	switch {
	case ratio == 1:
		return "the same"
	case ratio >= 2:
		return Text(math.Round(ratio*10)/10) + " times as " + s.times
	case percent < 1:
		return "under 1% " + direction
	case percent > 99 && 0 < ratio && ratio < 1:
		return "over 99% " + s.lower
	}
	return fmt.Sprintf("%.0f%% %s", percent, direction)
}

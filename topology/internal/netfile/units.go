package netfile

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// isRateName matches the attributes and columns that hold a link's rate.
var isRateName = regexp.MustCompile(`(?i)^((link|port|cable)[ _]?)?(rate|speed|speedraw|bandwidth|bw|capacity|[kmgt]b(ps|(it)?/s))([^a-z]|$)`).MatchString

// laneGbps gives a lane of InfiniBand its rate, by the names under which it is sold.
var laneGbps = map[string]float64{"SDR": 2.5, "DDR": 5, "QDR": 10, "FDR10": 10, "FDR": 14, "EDR": 25, "HDR": 50, "NDR": 100, "XDR": 200}

const rateUnit = `([kmgt]?)(?:(b|bits?|bytes?)(?:ps|/s|/sec|e)?)?`

var (
	laneRate          = regexp.MustCompile(`(?i)^(?:(\d{1,2})x ?)?([a-z]DR)(\d{2,3})?$`)
	numberRate        = regexp.MustCompile(`(?i)^(\d*\.?\d+(?:e[+-]?\d+)?)\.? ?` + rateUnit + `(?:base-?\w+)?$`)
	mayGroupThousands = regexp.MustCompile(`^[1-9]\d{0,2}\.\d00(\D|$)`)
	headingUnit       = regexp.MustCompile(`(?i)(?:^|[^a-z])` + rateUnit + `[)\] ]*$`)
)

// The rates that are taken for real, in Gb/s.
const slowestRate, fastestRate = 1e-6, 1e9

// gbpsOf returns the Gb/s in a unit's prefix and word, or 0 if there is neither.
func gbpsOf(prefix, word, whole string) float64 {
	if prefix == "" && word == "" {
		return 0
	}
	gbps := map[string]float64{"": 1e-9, "k": 1e-6, "m": 1e-3, "g": 1, "t": 1e3}[strings.ToLower(prefix)]
	// As on data sheets, b is bits and B bytes, but GBPS and GBE are bits in capitals.
	if strings.HasPrefix(strings.ToLower(word), "byte") || word == "B" && !strings.Contains(whole, "BPS") && !strings.Contains(whole, "BE") {
		return 8 * gbps
	}
	return gbps
}

// unitOfHeading returns the Gb/s in one of a heading's numbers, or 0 if it does not say.
func unitOfHeading(heading string) float64 {
	if strings.HasSuffix(strings.ToLower(heading), "speedraw") { // the Internet Topology Zoo's
		return 1e-9
	}
	if match := headingUnit.FindStringSubmatch(heading); match != nil {
		return gbpsOf(match[1], match[2], heading)
	}
	return 0
}

// readRate reads 400G, 25 Gb/s or 4xNDR, and a bare number in the unit given. It returns 0 for anything else.
func readRate(text string, unit float64) (gbps float64) {
	text = strings.TrimSpace(text)
	if match := laneRate.FindStringSubmatch(text); match != nil {
		const usualLanes = "4"
		lanes, _ := strconv.ParseFloat(cmp.Or(match[1], usualLanes), 64)
		if lane, known := laneGbps[strings.ToUpper(match[2]+match[3])]; known || match[1] != "" {
			return lanes * lane
		}
		gbps, _ = strconv.ParseFloat(match[3], 64) // as in HDR100
		return gbps
	}
	if match := numberRate.FindStringSubmatch(text); match != nil && !mayGroupThousands.MatchString(text) {
		number, _ := strconv.ParseFloat(match[1], 64)
		gbps = number * cmp.Or(gbpsOf(match[2], match[3], text), unit)
		// Rounding keeps 100Gbps and 1e11 the same rate.
		gbps, _ = strconv.ParseFloat(strconv.FormatFloat(gbps, 'g', 12, 64), 64)
	}
	if gbps < slowestRate || gbps > fastestRate {
		return 0
	}
	return gbps
}

func formatRate(gbps float64) string { return strconv.FormatFloat(gbps, 'f', -1, 64) }

package demand

import (
	"fmt"
	"regexp"
	"strings"

	"toposweep/internal/input"
)

// RatesOfRequests goes with every answer on a matrix of rates under a protocol.
const RatesOfRequests = "the matrix's rates are those of the requests, and their answers come on top"

// rateUnit is what a matrix's amounts are in. It is zero unless that is a rate.
type rateUnit struct {
	name string
	gbps float64
	// doubt is the text of a rate that may be in bits or in bytes.
	doubt string
}

// rateSpelling matches the end of a heading: a prefix, bits or bytes, and per second.
var rateSpelling = regexp.MustCompile(`(?i)([kmgt]i?|kilo|mega|giga|tera)?[ _-]?(bits?|bytes?|b)(ps|[ _-]?(?:/|per|_)?[ _-]?s(?:ec(?:ond)?)?)[)\]\s]*$`)

// endsLikeAPrefix matches the words whose last letter would pass for tera.
var endsLikeAPrefix = regexp.MustCompile(`(?i)throughput|weight|amount|count`)

// unitOf reads a heading such as gbps, bandwidth_MBps or "Rate (GB/s)". As on data sheets, b is bits and B bytes.
func unitOf(heading string) rateUnit {
	heading = endsLikeAPrefix.ReplaceAllString(input.VisibleName(heading), " ")
	match := rateSpelling.FindStringSubmatch(heading)
	if match == nil {
		return rateUnit{}
	}
	prefix, what, per := strings.ToLower(match[1]), match[2], match[3]
	if strings.EqualFold(per, "s") && (prefix == "" || len(what) > 1) {
		return rateUnit{} // a plural, as in bytes
	}
	isBytes := strings.HasPrefix(strings.ToLower(what), "byte") || what == "B" && per != "PS"
	// Only bps is bits in any case. Otherwise the case counts, if the writer has kept to one.
	spelling := strings.TrimLeft(match[0], " _-")
	isOneCase := spelling == strings.ToLower(spelling) && prefix != "" && prefix != "k" || spelling == strings.ToUpper(spelling)
	if len(what) == 1 && !strings.EqualFold(per, "ps") && isOneCase {
		return rateUnit{doubt: strings.TrimRight(spelling, ")] ")}
	}
	unit := rateUnit{name: "b/s", gbps: 1e-9}
	if isBytes {
		unit = rateUnit{name: "B/s", gbps: 8e-9}
	}
	if prefix == "" {
		return unit
	}
	step, symbol := 1000.0, strings.Replace(strings.ToUpper(prefix[:1]), "K", "k", 1)
	if prefix[1:] == "i" {
		step, symbol = 1024, strings.ToUpper(symbol)+"i"
	}
	for range 1 + strings.Index("kmgt", prefix[:1]) {
		unit.gbps *= step
	}
	unit.name = symbol + unit.name
	return unit
}

// unitAbove finds a unit in the corner of a square matrix, or in its title.
func unitAbove(sheet *input.Sheet, square input.Square) (unit rateUnit) {
	for _, row := range sheet.Top {
		if row.Line < square.Top[0].Line && unit == (rateUnit{}) {
			unit = unitOf(row.Cell(0))
		}
	}
	return unit
}

// String says how the amounts are read.
func (u rateUnit) String() string {
	const scaled = "the matrix is scaled so that its busiest sender offers one link's worth"
	switch {
	case u.gbps > 0:
		return "the matrix's amounts are read as " + u.name
	case u.doubt != "":
		return fmt.Sprintf("%s, since %q may be bits or bytes: write Gb/s or GB/s to learn whether it fits", scaled, u.doubt)
	}
	return scaled + ": head its amounts with a rate, such as gbps, to learn whether it fits"
}

// Scaling says how a matrix's amounts are read, and is empty for the other patterns.
func (p Pattern) Scaling() string {
	if p.unit == nil {
		return ""
	}
	return p.unit.String()
}

// IsMatrix says that the pattern comes from a file.
func (p Pattern) IsMatrix() bool { return p.unit != nil }

// HasUnit says that the pattern is a matrix of rates, so that Traffic.Gbps is known.
func (p Pattern) HasUnit() bool { return p.unit != nil && p.unit.gbps > 0 }

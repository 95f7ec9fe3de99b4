package netfile

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"toposweep/internal/input"
)

// isNumber reports whether a name is a number, or numbers such as Graph Golf's x,y.
func isNumber(name string) bool {
	for i := range len(name) {
		if !isDigit(name[i]) && (i == 0 || name[i] != ',' && name[i] != '.') {
			return false
		}
	}
	return name != ""
}

// plainName spells a whole number that was saved as a float, such as 7.0 or 7E+00, as 7.
func plainName(name string) string {
	whole, fraction, isFloat := strings.Cut(name, ".")
	if whole != "" && isDigit(whole[0]) && (isFloat && strings.Trim(fraction, "0") == "" || strings.Contains(name, "+")) {
		if value, err := strconv.ParseFloat(name, 64); err == nil && value < 1e9 && value == float64(int(value)) {
			return strconv.Itoa(int(value))
		}
	}
	return name
}

// visibleName makes names that look the same equal: it drops characters without
// width, and has one form for an accent, a blank and a wide letter.
func visibleName(name string) string {
	for i := range len(name) {
		if name[i] > unicode.MaxASCII {
			return strings.TrimSpace(norm.NFKC.String(invisible.Replace(name)))
		}
	}
	return name
}

var (
	invisible = strings.NewReplacer("\ufeff", "", "\u200b", "", "\u200e", "", "\u200f", "", "\u00ad", "")
	// groupedNumber matches a number whose thousands are set off.
	groupedNumber = regexp.MustCompile(`^[1-9]\d{0,2}([.,' ’]\d{3})+$`)
)

// groupsThousands reports whether a name such as 1.000 or 1,100 is in the
// thousands. It is not in a column of floats, or among names such as 1,2.
func (t *table) groupsThousands() bool {
	floats := [2]bool{true, true}
	for _, r := range t.sample {
		a, b, _ := t.namesIn(r.cells)
		for i, name := range [2]string{a, b} {
			if isNumber(name) && strings.ContainsAny(name, ",.") && !groupedNumber.MatchString(name) {
				return false
			}
			floats[i] = floats[i] && strings.HasSuffix(name, ".000")
		}
	}
	return !floats[0] && !floats[1]
}

func withoutGrouping(name string) string {
	if len(name) < len("1,000") || !isDigit(name[0]) || isDigit(name[len(name)-4]) || !groupedNumber.MatchString(name) {
		return name
	}
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}

// isMissing reports whether a cell stands for no value. Taken as a name, it would join unrelated routers.
func isMissing(name string) bool {
	switch name {
	case "", "-", "?", "=", "n/a", "N/A", "nan", "NaN", "null", "NULL", "None", "<NA>":
		return true
	}
	return name[0] == '#' && input.SpreadsheetError.MatchString(name)
}

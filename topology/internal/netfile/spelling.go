package netfile

import (
	"regexp"
	"strings"
	"unicode"

	"toposweep/internal/input"
)

// groupedNumber matches a number whose thousands are set off.
var groupedNumber = regexp.MustCompile(`^[1-9]\d{0,2}([.,' ’]\d{3})+$`)

// groupsThousands reports whether a name such as 1.000 or 1,100 is in the
// thousands. It is not in a column of floats, or among names such as 1,2.
func (l *edgeLayout) groupsThousands() bool {
	floats := [2]bool{true, true}
	for _, r := range l.sample {
		a, b, _ := l.namesIn(r)
		for i, name := range [2]string{a, b} {
			if input.IsNumber(name) && strings.ContainsAny(name, ",.") && !groupedNumber.MatchString(name) {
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

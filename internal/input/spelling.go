package input

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

func isDigit(c byte) bool { return c-'0' < 10 }

// IsNumber reports whether a name is a number, or numbers such as Graph Golf's x,y.
func IsNumber(name string) bool {
	for i := range len(name) {
		if !isDigit(name[i]) && (i == 0 || name[i] != ',' && name[i] != '.') {
			return false
		}
	}
	return name != ""
}

// PlainName spells a whole number that was saved as a float, such as 7.0 or 7E+00, as 7.
func PlainName(name string) string {
	if name == "" || !isDigit(name[0]) {
		return name
	}
	_, fraction, isFloat := strings.Cut(name, ".")
	if isFloat && strings.Trim(fraction, "0") == "" || strings.Contains(name, "+") {
		value, err := strconv.ParseFloat(name, 64)
		if err == nil && value < 1e9 && value == math.Trunc(value) {
			return strconv.Itoa(int(value))
		}
	}
	return name
}

var invisible = strings.NewReplacer("\ufeff", "", "\u200b", "", "\u200e", "", "\u200f", "", "\u00ad", "")

// VisibleName makes names that look the same equal: it drops characters without
// width, and has one form for an accent, a blank and a wide letter.
func VisibleName(name string) string {
	for i := range len(name) {
		if name[i] > unicode.MaxASCII {
			return strings.TrimSpace(norm.NFKC.String(invisible.Replace(name)))
		}
	}
	return name
}

// Whole reads 12, and 12.0 as a data frame writes it, but not 12.000, which may be thousands. It takes up to nine digits.
func Whole(cell string) (value int, ok bool) {
	const maxDigits = 9
	length := 0
	for length < min(len(cell), maxDigits) && isDigit(cell[length]) {
		value = 10*value + int(cell[length]-'0')
		length++
	}
	switch rest := cell[length:]; {
	case length == 0:
		return 0, false
	case rest == "", rest == ".0", rest == ",0", rest == ".00", rest == ",00":
		return value, true
	case strings.Contains(rest, "+") && PlainName(cell) != cell:
		return Whole(PlainName(cell))
	}
	return 0, false
}

// thousands matches 1,234 and 1.234, where the mark may group digits or start the decimals.
var thousands = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)

// Amount reads a cell as a number of 0 or more, with a decimal point or a
// decimal comma. It refuses a mark that may as well group thousands.
func (r Row) Amount(place int) (float64, error) {
	cell := VisibleName(r.Cell(place))
	if (r.Separator == ';' || strings.Contains(cell, ",")) && thousands.MatchString(cell) {
		return 0, Errorf("%q may have decimals or thousands: write it without the mark, or with another number of decimals", cell)
	}
	number, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || !(number >= 0) || math.IsInf(number, 0) {
		return 0, Errorf("expected an amount of 0 or more, such as 1500 or 0.25, got %.40q", cell)
	}
	return number, nil
}

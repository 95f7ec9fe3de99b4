package input

import (
	"errors"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// Sheet is a text parted into rows of cells, as a program, a spreadsheet or a
// person may have saved it: with any usual separator, quotes, comments and empty rows.
type Sheet struct {
	text string
	// Separator is a blank where any run of white space parts the cells.
	Separator byte
	// Top holds the first rows, from which the layout is worked out.
	Top []Row
	// margin counts the empty columns on the left, which rows leave out.
	margin int
	// blanks says whether blanks may part cells.
	blanks bool
}

// Row is a line that is no comment, with its cells trimmed.
type Row struct {
	Line      int
	Text      string
	Cells     []string
	Separator byte
}

// Cell is empty where the row has none at that place.
func (r Row) Cell(place int) string {
	if place < 0 || place >= len(r.Cells) {
		return ""
	}
	return r.Cells[place]
}

const (
	// TopRows is the most that Sheet.Top holds.
	TopRows = 200
	// MostTitleRows bounds what is passed over above a table.
	MostTitleRows = 20
	// maxLineBytes bounds a row, and maxTopBytes those of the top together, since cells take many times their text.
	maxLineBytes = 1 << 20
	maxTopBytes  = 1 << 20
)

var separatorNames = map[byte]string{' ': "blanks", '\t': "a tab", ';': "a semicolon", ',': "a comma", '|': "a bar"}

// SeparatorName words the separator for a message.
func (s *Sheet) SeparatorName() string { return separatorNames[s.Separator] }

// NewSheet finds the separator from the first rows.
func NewSheet(text string) *Sheet { return newSheet(text, true) }

func newSheet(text string, blanks bool) *Sheet {
	s := &Sheet{text: joinBrokenCells(PlainLineEnds(text)), blanks: blanks}
	size := 0
	for number, line := range Lines(s.text) {
		if isRemark(line) {
			continue
		}
		if len(s.Top) == TopRows || size > maxTopBytes || len(line) > maxLineBytes {
			break
		}
		s.Top = append(s.Top, Row{Line: number, Text: line})
		size += len(line)
	}
	s.Separator = s.commonSeparator()
	var margins []int
	for i, row := range s.Top {
		cells, _ := s.split(nil, row.Text) // Each reports an open quote
		s.Top[i].Cells, s.Top[i].Separator = cells, s.Separator
		if len(cells) > 0 {
			margins = append(margins, slices.IndexFunc(cells, isFilled))
		}
	}
	if len(margins) > 0 {
		s.margin = max(0, slices.Min(margins))
	}
	for i, row := range s.Top {
		s.Top[i].Cells = row.Cells[min(s.margin, len(row.Cells)):]
	}
	return s
}

func isFilled(cell string) bool { return cell != "" }

// Each calls visit for each row from a line on, and adds the line to its error. It reuses the cells.
func (s *Sheet) Each(firstLine int, visit func(Row) error) error {
	var cells []string
	for number, line := range Lines(s.text) {
		if number < firstLine || isRemark(line) {
			continue
		}
		if len(line) > maxLineBytes {
			return AtLine(number, "it has %s bytes; the limit for a row is %s", Figure(float64(len(line))), Figure(maxLineBytes))
		}
		var closed bool
		cells, closed = s.split(cells[:0], line)
		if !closed {
			return AtLine(number, "a quote is not closed in %.60q", line)
		}
		margin := min(s.margin, len(cells))
		if slices.ContainsFunc(cells[:margin], isFilled) {
			return AtLine(number, "%.60q starts to the left of the rows above it", line)
		}
		if err := visit(Row{number, line, cells[margin:], s.Separator}); err != nil {
			return withLine(number, err)
		}
	}
	return nil
}

func withLine(line int, err error) error {
	if _, hasLine := errors.AsType[*LineError](err); hasLine {
		return err
	}
	return AtLine(line, "%w", err)
}

// Remarks yields the comments and the empty rows, with their lines.
func (s *Sheet) Remarks() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for number, line := range Lines(s.text) {
			if isRemark(line) && !yield(number, line) {
				return
			}
		}
	}
}

func (s *Sheet) split(cells []string, line string) (_ []string, closed bool) {
	separator := s.Separator
	if separator == '\t' && s.blanks && strings.IndexByte(line, '\t') < 0 {
		separator = ' '
	}
	if plain, isPlain := splitPlain(cells, line, separator); isPlain {
		return plain, true
	}
	return splitCells(cells, line, separator)
}

// commonSeparator returns the separator that most rows have, and the later rows at a tie.
func (s *Sheet) commonSeparator() byte {
	votes, best := map[byte]int{}, byte(',')
	if s.blanks {
		best = ' '
	}
	for _, row := range s.Top {
		separator, found := s.separatorOf(row.Text)
		if !found {
			continue
		}
		votes[separator]++
		if votes[separator] >= votes[best] {
			best = separator
		}
	}
	best = s.unanimous(best)
	if best == ',' && s.blanks && s.hasCommasInNames() {
		return ' '
	}
	return best
}

// unanimous prefers a separator that every row has, the header too, to one that only stands in some names.
func (s *Sheet) unanimous(usual byte) byte {
	partsAll := func(separator byte) bool {
		return !slices.ContainsFunc(s.Top, func(row Row) bool { return !parts(row.Text, separator) })
	}
	if usual == ' ' || partsAll(usual) {
		return usual
	}
	for _, separator := range []byte(separators) {
		if partsAll(separator) && hasOneWidth(s.Top, separator) {
			return separator
		}
	}
	return usual
}

func hasOneWidth(rows []Row, separator byte) bool {
	width := func(row Row) int {
		cells, _ := splitCells(nil, row.Text, separator)
		return len(cells)
	}
	return !slices.ContainsFunc(rows, func(row Row) bool { return width(row) != width(rows[0]) })
}

// separators is in the order of preference.
const separators = "\t;,|"

// insideName matches where a separator's character belongs to a name: between quotes,
// and in the start of a Mellanox switch's description, such as MF0;leaf1:MQM9700/U1.
var insideName = regexp.MustCompile(`"[^"]*"|\bMF\d;`)

// parts reports whether a separator stands between two cells of a line.
func parts(line string, separator byte) bool {
	if separator != ' ' {
		line = insideName.ReplaceAllString(line, "x")
	}
	cells, closed := splitCells(nil, line, separator)
	return closed && len(slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })) >= 2
}

// blankParted matches rows that blanks part although they hold other separators:
// two numbers, two of Graph Golf's x,y, or NetworkX's attributes or tuples.
var blankParted = regexp.MustCompile(`^\s*(?:(?:\d+ +\d+|\d+(?:,\d+)+ +\d+(?:,\d+)+)(?:\s|$)|[^\s,;]+\t\t+[^\s,;]+\s*$|[^\s,;]+ [^\s,;]+ [{#]|\([^()]*\) +\()`)

func (s *Sheet) separatorOf(line string) (separator byte, found bool) {
	if s.blanks && blankParted.MatchString(line) {
		return ' ', true
	}
	for _, separator := range []byte(separators) {
		if parts(line, separator) {
			return separator, true
		}
	}
	return ' ', s.blanks && parts(line, ' ')
}

// hasCommasInNames reports whether, with blanks as the separator, a name such
// as Paris,+France stands first in one row and second in another.
func (s *Sheet) hasCommasInNames() bool {
	first, second := map[string]bool{}, []string{}
	for _, row := range s.Top {
		cells, _ := splitCells(nil, row.Text, ' ')
		if len(cells) < 2 {
			return false
		}
		first[cells[0]] = true
		second = append(second, cells[1])
	}
	return slices.ContainsFunc(second, func(name string) bool { return first[name] && strings.Contains(name, ",") })
}

package input

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// SpreadsheetError matches what a spreadsheet shows for a failed formula, which is no comment.
var SpreadsheetError = regexp.MustCompile(`^#(N/A|NV\b|[A-Z]+(/0)?[!?])`)

// Sheet describes the columns of a CSV file. Without a header they stand in this order.
type Sheet struct {
	// Headings lists, for each column, the lower-case words that its heading may start with.
	Headings [][]string
	// Required is how many of the first columns must be there.
	Required int
}

// layout is where a file has a Sheet's columns, or -1, in rows of up to width cells.
type layout struct {
	separator rune
	places    []int
	width     int
}

// Row has one trimmed cell for each of a Sheet's columns.
type Row struct {
	Line      int
	Cells     []string
	Separator rune
}

// Read calls visit for each row, whose cells it reuses, and adds the line to
// its error. It takes the file as a spreadsheet may have saved it: with any usual
// separator, titles above the header, empty rows, and columns in any order.
func (s Sheet) Read(text []byte, visit func(Row) error) error {
	if !bytes.ContainsRune(text, '\n') {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	l, above, text := s.findRows(text)
	number := above
	for line := range bytes.Lines(text) {
		if number++; line[0] == '#' && SpreadsheetError.Match(line) {
			return fmt.Errorf("line %d: expected a value, got the spreadsheet's error %s", number, SpreadsheetError.Find(line))
		}
	}
	reader, cells := l.reader(text), make([]string, len(s.Headings))
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf("line %d: %w", above+broken.StartLine, broken.Err)
		}
		line, _ := reader.FieldPos(0)
		if record = trimmed(record); len(record) > l.width {
			return fmt.Errorf("line %d: expected at most %d cells, got %d", above+line, l.width, len(record))
		} else if len(record) == 0 {
			continue
		}
		for i, place := range l.places {
			if cells[i] = ""; place >= 0 && place < len(record) {
				cells[i] = record[place]
			}
		}
		if err := visit(Row{above + line, cells, l.separator}); err != nil {
			return fmt.Errorf("line %d: %w", above+line, err)
		}
	}
}

// findRows returns the layout, the number of lines up to and with the header, and the rest.
// Without a header, no line is passed over.
func (s Sheet) findRows(text []byte) (l layout, above int, rows []byte) {
	const mostTitles = 20
	plain := layout{width: len(s.Headings)}
	for place := range s.Headings {
		plain.places = append(plain.places, place)
	}
	rows = text
	for line := range bytes.Lines(text) {
		if above, rows = above+1, rows[len(line):]; above > mostTitles && plain.separator != 0 {
			break
		}
		for _, l.separator = range ",;\t| " {
			record, _ := l.reader(line).Read() // a line that is not CSV is a title
			if record = trimmed(record); len(record) < s.Required {
				continue
			}
			if l.places, l.width = s.placesIn(record), len(record); l.places != nil {
				return l, above, rows
			}
			if plain.separator == 0 {
				plain.separator = l.separator
			}
		}
	}
	if plain.separator == 0 {
		plain.separator = ','
	}
	return plain, 0, text
}

// placesIn finds the columns in a header, and returns nil if the record is not one.
// Of two headings for a column, the one that is listed first is taken.
func (s Sheet) placesIn(record []string) []int {
	firstWords := make([]string, len(record))
	for i, cell := range record {
		if words := strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return !unicode.IsLetter(r) }); len(words) > 0 {
			firstWords[i] = words[0]
		}
	}
	places := make([]int, len(s.Headings))
	for i, headings := range s.Headings {
		for _, heading := range headings {
			if places[i] = slices.Index(firstWords, heading); places[i] >= 0 {
				break
			}
		}
		if places[i] < 0 && i < s.Required {
			return nil
		}
	}
	return places
}

func (l layout) reader(text []byte) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.Comment = l.separator, '#'
	reader.FieldsPerRecord, reader.ReuseRecord, reader.TrimLeadingSpace = -1, true, l.separator != '\t'
	return reader
}

// trimmed trims the cells, and drops the empty ones at the end.
func trimmed(record []string) []string {
	for i, cell := range record {
		record[i] = strings.TrimSpace(cell)
	}
	for len(record) > 0 && record[len(record)-1] == "" {
		record = record[:len(record)-1]
	}
	return record
}

package traffic

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"toposweep/internal/graph"
)

// columnNames are the headings of the source, the destination and the amount.
var columnNames = [3][]string{
	{"source", "src", "from", "sender"},
	{"destination", "dst", "dest", "to", "target", "receiver"},
	{"amount", "weight", "rate", "bytes", "traffic", "flow"},
}

// thousands matches 1,234 and 1.234, where the mark may group digits or start the decimals.
var thousands = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)

// sheet is the layout of a matrix file.
type sheet struct {
	separator rune
	// columns holds the places of the source, the destination and the amount, in rows of width cells.
	columns [3]int
	width   int
}

// readMatrix reads rows of source, destination and amount, as a spreadsheet may have saved them.
func readMatrix(text []byte) (*matrix, error) {
	if !bytes.ContainsRune(text, '\n') {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	layout, above, rows := findRows(text)
	reader := layout.reader(rows)
	m := &matrix{highest: -1}
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, fmt.Errorf("line %d: %w", above+broken.StartLine, broken.Err)
		}
		if record = tidy(record); len(record) == 0 {
			continue
		}
		line, _ := reader.FieldPos(0)
		e, err := layout.entry(record)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", above+line, err)
		}
		if highest := max(e.source, e.destination); highest > m.highest {
			m.highest, m.highestLine = highest, above+line
		}
		if e.amount > 0 {
			m.entries = append(m.entries, e)
		}
	}
	if len(m.entries) == 0 {
		return nil, errors.New("no traffic: expected rows of source,destination,amount with endpoints' numbers, as in 0,5,1.5")
	}
	m.normalize()
	return m, nil
}

// findRows skips titles and the header, and returns how many lines those were, and the rest.
func findRows(text []byte) (layout sheet, above int, rows []byte) {
	rows = text
	for line := range bytes.Lines(text) {
		layout = sheet{separator: ' ', columns: [3]int{0, 1, 2}, width: 3}
		for _, separator := range ",\t;" {
			if bytes.ContainsRune(line, separator) {
				layout.separator = separator
			}
		}
		record, _ := layout.reader(line).Read() // a line that is not CSV is a title
		record = tidy(record)
		if slices.ContainsFunc(record, isNumber) && (layout.separator != ' ' || isNumber(record[0])) {
			break
		}
		above, rows = above+1, rows[len(line):]
		if layout.separator != ' ' || len(record) == 3 {
			if layout.readHeader(record) {
				break
			}
		}
	}
	return layout, above, rows
}

func isNumber(cell string) bool {
	_, err := strconv.ParseFloat(cell, 64)
	return err == nil
}

// readHeader finds the columns by their headings. Of three columns, one may have any heading.
func (s *sheet) readHeader(record []string) bool {
	columns, missing := [3]int{}, []int{}
	for i, names := range columnNames {
		columns[i] = slices.IndexFunc(record, func(cell string) bool {
			words := strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return !unicode.IsLetter(r) })
			return len(words) > 0 && slices.Contains(names, words[0])
		})
		if columns[i] < 0 {
			columns[i], missing = 0, append(missing, i)
		}
	}
	if len(missing) == 1 && len(record) == 3 {
		columns[missing[0]] = 3 - columns[0] - columns[1] - columns[2]
	} else if len(missing) > 0 {
		return false
	}
	s.columns, s.width = columns, len(record)
	return true
}

func (s sheet) reader(text []byte) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.Comment = s.separator, '#'
	reader.FieldsPerRecord, reader.ReuseRecord, reader.TrimLeadingSpace = -1, true, s.separator != '\t'
	return reader
}

// tidy trims the cells, and drops the empty ones at the end.
func tidy(record []string) []string {
	for i, cell := range record {
		record[i] = strings.TrimSpace(cell)
	}
	for len(record) > 0 && record[len(record)-1] == "" {
		record = record[:len(record)-1]
	}
	return record
}

func (s sheet) entry(record []string) (entry, error) {
	if len(record) <= slices.Max(s.columns[:]) || len(record) > s.width {
		return entry{}, fmt.Errorf("expected %d cells, with a source, a destination and an amount, got %d", s.width, len(record))
	}
	var ends [2]int32
	for i := range ends {
		cell := record[s.columns[i]]
		number, err := s.number(cell)
		if err != nil || number != math.Trunc(number) || number >= graph.MaxEndpoints {
			return entry{}, fmt.Errorf("expected the %s as an endpoint's number, from 0 and below 2^24, got %q", columnNames[i][0], cell)
		}
		ends[i] = int32(number)
	}
	amount, err := s.number(record[s.columns[2]])
	return entry{ends[0], ends[1], amount}, err
}

// number reads a decimal point or a decimal comma, and refuses a mark that may as well group thousands.
func (s sheet) number(cell string) (float64, error) {
	if (s.separator == ';' || strings.Contains(cell, ",")) && thousands.MatchString(cell) {
		return 0, fmt.Errorf("%q may have decimals or thousands: write it without the mark, or with another number of decimals", cell)
	}
	number, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || !(number >= 0) || math.IsInf(number, 0) {
		return 0, fmt.Errorf("expected an amount of 0 or more, such as 1500 or 0.25, got %q", cell)
	}
	return number, nil
}

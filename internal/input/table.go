package input

import (
	"slices"
	"strings"
)

// Table describes a kind of table: an edge list, traffic, routes. Its columns
// are found by their whole headings, or else by their order.
type Table struct {
	Columns []Column
	// Strict refuses a heading that is no column's. Other tables pass over it.
	Strict bool
	// Ragged lets a row have more cells than the header, or than there are columns.
	Ragged bool
	// BlanksInNames keeps blanks from parting cells, for a table whose rows may be one name.
	BlanksInNames bool
	// RowBytes is the memory that the caller keeps of a row, if that is more than 128 bytes.
	RowBytes int64
}

// Column is one of a Table's.
type Column struct {
	// Name is what messages call it. As a heading, it wins over all others, unless Fit rates it.
	Name string
	// Headings are the others that it may have. Case, punctuation and a unit in brackets do not count.
	Headings []string
	// Fit rates headings that are too many to list: 0 is no fit, Listed is as good as one of Headings.
	Fit func(Heading) int
	// TakesUnit hides a remark in brackets from Fit. Otherwise it counts, and "From (rack)" is no "From".
	TakesUnit bool
	// Optional columns come last. One that is also OnlyHeaded is never found by its order.
	Optional, OnlyHeaded bool
}

// Layout is where a Sheet has a Table's columns.
type Layout struct {
	table Table
	sheet *Sheet
	// Places has each column's place in a row, or -1.
	Places []int
	// Header is the row of headings. Without one, its Line is 0.
	Header Row
	// FirstLine is the first that may hold a row. Above it are titles and the header.
	FirstLine int
}

// CutColumns parts an argument such as flows.csv,columns=src/dst/bytes.
func CutColumns(argument string) (path, columns string) {
	path, columns, _ = strings.Cut(argument, ",columns=")
	return path, columns
}

// Open is Find for a text.
func (t Table) Open(text, columns string) (Layout, error) {
	return t.Find(newSheet(text, !t.BlanksInNames), columns)
}

// Find works out the layout, and refuses a header that lacks a column or has
// two candidates for one. columns is what the user gave as columns=, if
// anything: for the first columns in turn, a heading, a number from 1, or - for none.
func (t Table) Find(s *Sheet, columns string) (Layout, error) {
	choices, err := t.readChoices(columns)
	if err != nil {
		return Layout{}, err
	}
	l := Layout{table: t, sheet: s}
	header, matched := t.findHeader(s, choices)
	if matched == nil {
		l.table.Ragged = t.Ragged || len(choices) > 0
		l.Places, err = t.placesByOrder(s, choices)
		return l, err
	}
	l.Header, l.FirstLine, l.Places = header, header.Line+1, matched.places
	return l, t.check(header, matched, len(choices) > 0)
}

// Has reports whether the file has a column.
func (l Layout) Has(column int) bool { return l.Places[column] >= 0 }

// Heading is a column's, as the file spells it. It is empty without a header.
func (l Layout) Heading(column int) string { return l.Header.Cell(l.Places[column]) }

// Each calls visit for each row, with one cell for each of the Table's columns,
// and adds the line to its error. The cells are reused, and point into the text.
func (l Layout) Each(visit func(Row) error) error {
	const usualRowBytes = 128
	budget, used := MemoryBudget(), int64(len(l.sheet.text))
	cells := make([]string, len(l.Places))
	return l.EachWhole(func(row Row) error {
		used += max(l.table.RowBytes, usualRowBytes)
		if err := budget.Check(used); err != nil {
			return err
		}
		for column, place := range l.Places {
			cell := row.Cell(place)
			if strings.HasPrefix(cell, "#") && SpreadsheetError.MatchString(cell) {
				return Errorf("expected a value, got the spreadsheet's error %s", SpreadsheetError.FindString(cell))
			}
			cells[column] = cell
		}
		row.Cells = cells
		return visit(row)
	})
}

// EachWhole is Each for a caller that picks the cells by Places, and counts its own memory.
func (l Layout) EachWhole(visit func(Row) error) error {
	width := max(len(l.Header.Cells), slices.Max(l.Places)+1)
	if err := l.checkRemarks(); err != nil {
		return err
	}
	return l.sheet.Each(l.FirstLine, func(row Row) error {
		if len(row.Cells) == 0 || l.Header.Line > 0 && repeats(row, l.Header) {
			return nil
		}
		if len(row.Cells) > width && !l.table.Ragged {
			return Errorf("expected at most %d cells, got %d in %.60q", width, len(row.Cells), row.Text)
		}
		return visit(row)
	})
}

// checkRemarks refuses a comment that may be a row whose first cell, in a column that is not read, is such as #7.
func (l Layout) checkRemarks() error {
	if l.Header.Line == 0 || l.sheet.Separator == ' ' || slices.Contains(l.Places, 0) {
		return nil
	}
	for number, line := range l.sheet.Remarks() {
		if number < l.FirstLine || len(line) < 2 || len(line) > maxLineBytes || line[0] != '#' || !isDigit(line[1]) {
			continue
		}
		if cells, _ := l.sheet.split(nil, line); len(cells) == len(l.Header.Cells) {
			return AtLine(number, "%.60q may be a row or a comment; put its first cell in quotes, or a blank after the #", line)
		}
	}
	return nil
}

// repeats reports whether a row is the header again, as in files that were joined.
func repeats(row, header Row) bool {
	last := len(header.Cells) - 1
	return len(row.Cells) == len(header.Cells) && row.Cells[last] == header.Cells[last] && !IsNumber(row.Cells[last]) &&
		slices.EqualFunc(row.Cells, header.Cells, func(a, b string) bool { return VisibleName(a) == VisibleName(b) })
}

// required counts the columns that are not optional.
func (t Table) required() int {
	if first := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Optional }); first >= 0 {
		return first
	}
	return len(t.Columns)
}

func (t Table) names(count int) []string {
	var names []string
	for _, c := range t.Columns[:count] {
		names = append(names, c.Name)
	}
	return names
}

// choice is what columns= says of one column: a heading, a place, or with neither, that there is none.
type choice struct {
	heading string
	place   int
}

func (t Table) readChoices(columns string) ([]choice, error) {
	var choices []choice
	for word := range strings.FieldsFuncSeq(columns, func(r rune) bool { return r == '/' || r == ',' }) {
		c := choice{place: -1}
		if number, isNumber := Whole(strings.TrimSpace(word)); isNumber {
			c.place = number - 1
		} else if strings.TrimSpace(word) != "-" {
			c.heading = word
		}
		isNone := c.heading == "" && c.place < 0
		if isNone && len(choices) < t.required() || !isNone && slices.Contains(choices, c) || len(choices) == len(t.Columns) {
			return nil, Errorf("columns=%s: expected different headings, or numbers from 1, for %s", columns, strings.Join(t.names(len(t.Columns)), "/"))
		}
		choices = append(choices, c)
	}
	return choices, nil
}

func (t Table) placesByOrder(s *Sheet, choices []choice) ([]int, error) {
	places := slices.Repeat([]int{-1}, len(t.Columns))
	if len(choices) > 0 && len(choices) < t.required() {
		return nil, Errorf("without a header, columns= needs a number for each of %s", strings.Join(t.names(t.required()), "/"))
	}
	for i, c := range choices {
		if c.heading != "" {
			first := ""
			if len(s.Top) > 0 {
				first = s.Top[0].Text
			}
			return nil, Errorf("columns= names %q, but no header has all of its headings; the first row is %.100q", c.heading, first)
		}
		places[i] = c.place
	}
	for i, c := range t.Columns {
		if len(choices) == 0 && !c.OnlyHeaded {
			places[i] = i
		}
	}
	return places, nil
}

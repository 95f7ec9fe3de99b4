package netfile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"toposweep/internal/input"
)

// Without headings that name them, a link's ends are the first two columns. The
// checks in this file look at the first rows, and refuse where that is in doubt.

// column is what the first rows have at one place.
type column struct {
	cells []string
	names map[string]bool
}

func (l *edgeLayout) columns() []column {
	var columns []column
	for _, row := range l.sample {
		for place, cell := range dataCells(row) {
			if place == len(columns) {
				columns = append(columns, column{names: map[string]bool{}})
			}
			if cell != "" {
				columns[place].cells = append(columns[place].cells, cell)
				columns[place].names[cell] = true
			}
		}
	}
	return columns
}

// dataCells leaves out NetworkX's attributes in braces.
func dataCells(row input.Row) []string {
	if brace := slices.IndexFunc(row.Cells, func(cell string) bool { return strings.HasPrefix(cell, "{") }); brace >= 2 {
		return row.Cells[:brace]
	}
	return row.Cells
}

func (c column) isNumbers() bool { return every(c.cells, isNumeric) }
func (c column) isPorts() bool   { return every(c.cells, portName.MatchString) }
func (c column) isUnique() bool  { return len(c.names) == len(c.cells) }

// isDevices reports whether the cells are several names that are no ports'.
func (c column) isDevices() bool {
	startsWithLetter := func(cell string) bool { return unicode.IsLetter([]rune(cell)[0]) }
	return len(c.names) > 1 && every(c.cells, startsWithLetter) && !c.isPorts()
}

func (c column) shares(other column) bool {
	return slices.ContainsFunc(c.cells, func(cell string) bool { return other.names[cell] })
}

func (c column) sharesWord(other column) bool {
	return slices.ContainsFunc(c.cells, func(cell string) bool { return !isNumeric(cell) && other.names[cell] })
}

func (r *edgeReader) checkColumns() error {
	if r.isChosen || len(r.sample) == 0 {
		return nil
	}
	for _, row := range r.sample {
		if a, b, _ := r.namesIn(row); hostRange.MatchString(a) || hostRange.MatchString(b) {
			return input.AtLine(row.Line, "%.60q has a range of names; write one link on each row, or if it is one name, add %s", row.Text, input.ColumnsOption(r.Header, r.from, r.to))
		}
	}
	if err := r.checkCrossTable(); err != nil || r.Header.Line > 0 || r.ports[0] >= 0 {
		return err
	}
	for _, row := range r.sample {
		if a, b, _ := r.namesIn(row); isMarkup(a) || isMarkup(b) {
			return input.AtLine(row.Line, "expected two routers' names, got %.60q; if the file is a list of links, add columns=1/2", row.Text)
		}
	}
	columns := r.columns()
	if err := r.checkPair(columns); err != nil || len(columns) <= 2 {
		return err
	}
	first := r.sample[0]
	if err := r.checkWidths(); err != nil {
		return err
	}
	if r.isNeighbourList(columns) {
		return input.AtLine(first.Line, "each row may be a router and its neighbours, which is not read, or a link with more columns; if it is a link, add columns=1/2")
	}
	if r.isBrokenMatrix(columns) {
		return input.AtLine(first.Line, "this looks like an adjacency matrix, but not a square one; it may be cut off. If the first two columns are a link, add columns=1/2")
	}
	if a, b, inDoubt := r.otherEnds(columns); inDoubt {
		if header, hasHeader := r.unknownHeader(); hasHeader {
			return errUnknownHeader(header)
		}
		reading := func(a, b int) string {
			return fmt.Sprintf("columns=%d/%d for %.30q to %.30q", a+1, b+1, columns[a].cells[0], columns[b].cells[0])
		}
		return input.AtLine(first.Line, "no header says which columns are the routers; add %s, or %s", reading(a, b), reading(0, 1))
	}
	return nil
}

var hostRange = regexp.MustCompile(`\[\d+-\d+[\],]`)

// checkPair refuses unknown headings that show the first two columns to hold different
// things: only one heads routers, as in switch,rack, or names stand beside numbers.
func (r *edgeReader) checkPair(columns []column) error {
	header, hasHeader := r.unknownHeader()
	if !hasHeader || len(columns) < 2 {
		return nil
	}
	headsRouters := func(place int) bool {
		heading := input.HeadingOf(header.Cell(place))
		return input.FromFit(heading)+input.ToFit(heading) > 0
	}
	if headsRouters(0) != headsRouters(1) || columns[0].isNumbers() != columns[1].isNumbers() && !columns[0].shares(columns[1]) {
		return errUnknownHeader(header)
	}
	return nil
}

// unknownHeader returns the last title, if it has a cell for each column.
func (l *edgeLayout) unknownHeader() (input.Row, bool) {
	if l.Header.Line > 0 || len(l.titles) == 0 || len(l.sample) == 0 {
		return input.Row{}, false
	}
	last := l.titles[len(l.titles)-1]
	return last, last.Line+1 == l.sample[0].Line && len(last.Cells) >= len(l.sample[0].Cells) && (l.sheet.Separator != ' ' || len(last.Cells) == len(l.sample[0].Cells))
}

func errUnknownHeader(header input.Row) error {
	return input.AtLine(header.Line, "the header %.100q does not name two routers; if two of its columns are a link's ends, name them in the form %s",
		header.Text, input.ColumnsOption(header, 0, 1))
}

// linkHeading matches the key of a column that names the links themselves.
var linkHeading = regexp.MustCompile(`^(link|edge|cable)?(id|name|label)?$`)

// checkCrossTable refuses a table with a row for each of some routers, and a column for each of their peers.
// Headings such as spine1 and spine2 would pass for a link's two ends.
func (r *edgeReader) checkCrossTable() error {
	header, hasHeader := r.unknownHeader()
	if r.Header.Line > 0 {
		header, hasHeader = r.Header, r.from > 0 && r.to > 0 && endsInOrdinal(r.Heading(fromColumn)) && endsInOrdinal(r.Heading(toColumn))
	}
	if !hasHeader {
		return nil
	}
	corner := input.HeadingOf(header.Cell(0))
	_, isRectangle := r.sheet.Rectangle()
	switch {
	case isRectangle && (corner.Key() == "" || !linkHeading.MatchString(corner.Key())):
		return input.AtLine(header.Line, "this may be a table of the links between its rows and its columns; if so, add format=matrix,entries=%s; "+
			"if each row is a link, add %s", LinkEntries, input.ColumnsOption(header, r.from, r.to))
	case r.Header.Line > 0 && input.FromFit(corner) > 0 && !r.columns()[0].isNumbers():
		return input.AtLine(header.Line, "%q, %q and %q could each be a link's end; write one link on each row, or choose with %s or %s", header.Cell(0),
			r.Heading(fromColumn), r.Heading(toColumn), input.ColumnsOption(header, 0, r.from), input.ColumnsOption(header, r.from, r.to))
	}
	return nil
}

func endsInOrdinal(cell string) bool {
	heading := input.HeadingOf(cell)
	return len(heading) > 1 && len(heading[len(heading)-1]) == 1
}

// isMarkup reports whether a cell is a piece of some other syntax, such as key=value.
func isMarkup(cell string) bool {
	return strings.ContainsAny(cell, "={}") || strings.HasSuffix(cell, ":") || strings.HasPrefix(cell, "<") && !isMissing(cell)
}

// checkWidths refuses rows of whole numbers under a line of counts, or of different lengths.
func (r *edgeReader) checkWidths() error {
	isWhole := func(cell string) bool {
		_, ok := wholeNumber(cell)
		return ok
	}
	first, body := r.sample[0], r.sample[1:]
	if len(body) == 0 || !every(r.sample, func(row input.Row) bool { return every(dataCells(row), isWhole) }) {
		return nil
	}
	width := len(dataCells(first))
	if width == 3 && len(body) > 1 && every(body, func(row input.Row) bool { return len(dataCells(row)) == 2 }) {
		return input.AtLine(first.Line, "three numbers stand above rows of two, as in Graph Golf's hosts and switches or Matrix Market without its banner, "+
			"which are not read; if this line is a link, add columns=1/2")
	}
	for _, row := range body {
		if other := len(dataCells(row)); other != width && max(other, width) > 3 {
			return input.AtLine(row.Line, "it has %d numbers, and line %d has %d; for lists of neighbours under a line of counts, add format=metis, "+
				"or format=adj if they count from 0; if the first two columns are a link, add columns=1/2", other, first.Line, width)
		}
	}
	return nil
}

// isNeighbourList reports whether each row starts with another router, and the routers that it names name it back.
func (r *edgeReader) isNeighbourList(columns []column) bool {
	if !columns[0].isUnique() {
		return false
	}
	rowOf := map[string][]string{}
	for _, row := range r.sample {
		rowOf[row.Cell(0)] = dataCells(row)
	}
	isWhole := len(r.sheet.Top) < input.TopRows
	for _, row := range r.sample {
		cells := dataCells(row)
		for i, neighbour := range cells[min(1, len(cells)):] {
			back, hasRow := rowOf[neighbour]
			isRouter := hasRow || !isWhole && isNumeric(neighbour) == isNumeric(cells[0])
			if !isRouter || hasRow && !slices.Contains(back[min(1, len(back)):], cells[0]) || i > 0 && neighbour == cells[0] {
				return false
			}
		}
	}
	return isWhole || len(columns[2].names) > len(columns[2].cells)/4
}

func (r *edgeReader) isBrokenMatrix(columns []column) bool {
	loops := 0
	for _, row := range r.sample {
		if a, b, _ := r.namesIn(row); a == b {
			loops++
		}
	}
	isBit := func(cell string) bool { return cell == "0" || cell == "1" }
	isBits := every(columns, func(c column) bool { return every(c.cells, isBit) })
	return len(columns) > 3 && every(columns, column.isNumbers) && (isBits && len(r.sample) > 1 || 4*loops > len(r.sample))
}

// otherEnds returns two columns that are as likely to be the routers as the first two.
func (r *edgeReader) otherEnds(columns []column) (a, b int, found bool) {
	first, second := columns[0], columns[1]
	if len(first.cells) == 0 || len(second.cells) == 0 {
		return 0, 0, false
	}
	if isIndexed(columns) {
		return 1, 2, true
	}
	for place := 2; place < len(columns); place++ {
		later := columns[place]
		switch {
		case len(later.cells) == 0:
		case later.sharesWord(first):
			return 0, place, true
		case first.shares(second) && !later.sharesWord(second):
		case later.isDevices() && (second.isPorts() || second.isNumbers() && !first.isNumbers()):
			return 0, place, true
		case later.sharesWord(second) && !second.isPorts():
			return 1, place, true
		case later.isDevices() && every(later.cells, hasDigit) && (first.isNumbers() && !second.isNumbers() || first.isUnique() && len(first.cells) > 2):
			return 1, place, true
		}
	}
	isMixed := first.isNumbers() != second.isNumbers() && !first.shares(second) || second.isPorts() && !first.isPorts()
	return 0, 2, isMixed && len(columns[2].cells) > 0
}

// isIndexed reports whether the first column numbers the rows, and the next two hold fewer routers than there are rows.
func isIndexed(columns []column) bool {
	index, from, to := columns[0], columns[1], columns[2]
	start, _ := wholeNumber(index.cells[0])
	if start > 1 || len(index.cells) < 4 || len(from.cells) != len(index.cells) || len(to.cells) != len(index.cells) {
		return false
	}
	routers := map[string]bool{}
	for i, cell := range index.cells {
		if cell != strconv.Itoa(start+i) || from.cells[i] == to.cells[i] {
			return false
		}
		routers[from.cells[i]], routers[to.cells[i]] = true, true
	}
	hasLoop := index.cells[0] == from.cells[0]
	return to.shares(from) && 2*len(to.names) >= len(routers) && (hasLoop || len(routers) < len(index.cells))
}

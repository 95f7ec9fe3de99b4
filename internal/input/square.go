package input

import (
	"regexp"
	"slices"
	"strconv"
)

// Square is a Sheet that holds a square matrix of numbers, perhaps under a
// title, and perhaps with labels above it, to its left, or both.
type Square struct {
	Size int
	// Labels names the rows, or is nil. Columns are reported in the same order.
	Labels []string
	// Top holds the first rows, without their labels.
	Top []Row

	sheet *Sheet
	// left is 1 where rows start with a label.
	left int
	// width is the number of columns, which is Size unless it is a Rectangle.
	width int
	// isTransposed says that the corner, as in to\from, has the columns as the sources.
	isTransposed bool
	// columnOf gives each column's place among the Labels, where they are in another order.
	columnOf []int
}

// Square reports whether the sheet has such a shape. Whether it means a matrix is for the caller to judge.
func (s *Sheet) Square() (Square, bool) {
	if len(s.Top) == 0 {
		return Square{}, false
	}
	widest := len(slices.MaxFunc(s.Top, func(a, b Row) int { return len(a.Cells) - len(b.Cells) }).Cells)
	rows := s.countRows(widest + MostTitleRows)
	var plain Square
	for start := range min(len(s.Top), MostTitleRows) {
		var above []string
		if start > 0 {
			above = s.Top[start-1].Cells
		}
		for left := range 2 {
			q := Square{Size: rows - start, width: rows - start, sheet: s, left: left}
			if q.Size > widest || !q.takeRows(s.Top[start:]) || !q.takeLabels(above, s.Top[start].Line) {
				continue
			}
			// Numbers as labels, with an empty corner, would also pass for a larger matrix.
			if q.HasBothLabels() {
				return q, true
			}
			if plain.Size == 0 {
				plain = q
			}
		}
		if start > 0 && isNumbers(above) {
			break // it is no title
		}
	}
	return plain, plain.Size > 0
}

// countRows stops soon after a bound.
func (s *Sheet) countRows(bound int) (rows int) {
	for _, line := range Lines(s.text) {
		if !isRemark(line) {
			rows++
		}
		if rows > bound {
			break
		}
	}
	return rows
}

func isNumbers(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool {
		_, err := strconv.ParseFloat(cell, 64)
		return cell != "" && err != nil && !IsNumber(VisibleName(cell))
	})
}

// takeRows lets a row be short only where an empty cell can be told from a missing one.
func (q *Square) takeRows(rows []Row) bool {
	widest := 0
	for _, row := range rows {
		row.Cells = row.Cells[min(q.left, len(row.Cells)):]
		isShort := len(row.Cells) < q.Size && (q.left == 0 || row.Separator == ' ')
		if isShort || !isNumbers(row.Cells) {
			return false
		}
		widest = max(widest, len(row.Cells))
		q.Top = append(q.Top, row)
	}
	return q.Size >= 2 && widest <= q.Size && (widest == q.Size || q.left == 1)
}

func (q *Square) takeLabels(above []string, firstLine int) bool {
	var header []string
	// Labels without a corner need full rows below them. Three links can have that shape otherwise.
	isShort := func(row Row) bool { return len(row.Cells) < q.Size }
	isFull := !slices.ContainsFunc(q.Top, isShort)
	if extra := len(above) - q.Size; extra == 0 && isFull || extra == 1 && q.left == 1 && (!IsNumber(above[0]) || q.Size > 2) {
		for _, cell := range above[extra:] {
			header = append(header, PlainName(VisibleName(cell)))
		}
	}
	if q.left == 0 {
		if len(above) > 0 && isNumbers(above) && !isCounting(header) {
			return false
		}
		if len(IndexOf(header)) == q.Size {
			q.Labels = header
		}
		return true
	}
	_ = q.sheet.Each(firstLine, func(row Row) error { // a broken row leaves the labels short
		q.Labels = append(q.Labels, PlainName(VisibleName(row.Cell(0))))
		return nil
	})
	index := IndexOf(q.Labels)
	if len(index) != q.Size {
		return false
	}
	if header == nil {
		return !isNumbers(q.Labels) && isFull
	}
	for _, label := range header {
		place, found := index[label]
		if !found {
			return false
		}
		q.columnOf = append(q.columnOf, int(place))
	}
	q.isTransposed = len(above) > q.Size && transposingCorner.MatchString(above[0])
	return len(IndexOf(header)) == q.Size
}

var transposingCorner = regexp.MustCompile(`(?i)^(dst|dest\w*|to|target|receiver)\s*[\\/]\s*(src|source|from|sender)$`)

// Rectangle reports whether the sheet is a table of numbers with words above it and others to its
// left, such as leaves by spines. It is given as the part of a Square over all of those labels.
func (s *Sheet) Rectangle() (q Square, found bool) {
	isBody := func(row Row) bool { return isWord(row.Cell(0)) && isNumbers(row.Cells[1:]) }
	start := len(s.Top)
	for start > 0 && isBody(s.Top[start-1]) {
		start--
	}
	if start == 0 || start == len(s.Top) || start > MostTitleRows || s.countRows(maxRectangleRows) > maxRectangleRows {
		return q, false
	}
	header := s.Top[start-1].Cells
	if len(header) < 3 || slices.ContainsFunc(header[1:], func(cell string) bool { return !isWord(cell) }) {
		return q, false
	}
	q = Square{sheet: s, left: 1, width: len(header) - 1, Top: s.Top[start:], isTransposed: transposingCorner.MatchString(header[0])}
	var labels Labels
	rows := 0
	err := s.Each(s.Top[start].Line, func(row Row) error {
		labels.ID(row.Cell(0), row.Line)
		rows++
		return nil
	})
	if err != nil || len(labels.List) != rows || len(IndexOf(header[1:])) != q.width {
		return q, false
	}
	for _, cell := range header[1:] {
		q.columnOf = append(q.columnOf, int(labels.ID(cell, 0)))
	}
	for _, label := range labels.List {
		q.Labels = append(q.Labels, label.Text)
	}
	q.Size = len(q.Labels)
	return q, true
}

const maxRectangleRows = 100_000

// IsRectangle reports whether its rows and its columns have different labels.
func (q Square) IsRectangle() bool { return q.width < q.Size }

// isCounting reports whether labels are 0, 1, 2 and so on, or start at 1.
func isCounting(labels []string) bool {
	if len(labels) == 0 {
		return false
	}
	first, _ := Whole(labels[0])
	for i, label := range labels {
		if label != strconv.Itoa(first+i) {
			return false
		}
	}
	return first <= 1
}

// HasBothLabels reports whether the same labels stand above and to the left, which leaves no doubt that it is a matrix.
func (q Square) HasBothLabels() bool { return q.columnOf != nil }

// HasZeroDiagonal looks at the first rows.
func (q Square) HasZeroDiagonal() bool {
	for i, row := range q.Top {
		amount, err := row.Amount(i)
		if row.Cell(i) != "" && (err != nil || amount != 0) {
			return false
		}
	}
	return true
}

// Each calls visit for each entry that is neither empty nor 0, and adds the line to its error.
func (q Square) Each(visit func(line, row, column int, amount float64) error) error {
	at := -1
	return q.sheet.Each(q.Top[0].Line, func(row Row) error {
		at++
		row.Cells = row.Cells[min(q.left, len(row.Cells)):]
		if len(row.Cells) > q.width || len(row.Cells) < q.width && (q.left == 0 || row.Separator == ' ') {
			return Errorf("expected the %d numbers of a matrix's row, got %d", q.width, len(row.Cells))
		}
		for column, cell := range row.Cells {
			if cell == "" || cell == "0" {
				continue
			}
			amount, err := row.Amount(column)
			if q.columnOf != nil {
				column = q.columnOf[column]
			}
			from, to := at, column
			if q.isTransposed {
				from, to = to, from
			}
			if err == nil && amount != 0 {
				err = visit(row.Line, from, to, amount)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

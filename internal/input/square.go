package input

import (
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
	// columnOf gives each column's place among the Labels, where they are in another order.
	columnOf []int
}

// Square reports whether the sheet has such a shape. Whether it means a matrix is for the caller to judge.
func (s *Sheet) Square() (Square, bool) {
	if len(s.Top) == 0 {
		return Square{}, false
	}
	rows := s.countRows(len(s.Top[len(s.Top)-1].Cells) + TopRows)
	var plain Square
	for start := range min(len(s.Top), MostTitleRows) {
		var above []string
		if start > 0 {
			above = s.Top[start-1].Cells
		}
		for left := range 2 {
			q := Square{Size: rows - start, sheet: s, left: left}
			if !q.takeRows(s.Top[start:]) || !q.takeLabels(above, s.Top[start].Line) {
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
	if extra := len(above) - q.Size; extra == 0 || extra == q.left && (!IsNumber(above[0]) || q.Size > 2) {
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
		isShort := func(row Row) bool { return len(row.Cells) < q.Size }
		return !isNumbers(q.Labels) && !slices.ContainsFunc(q.Top, isShort)
	}
	for _, label := range header {
		place, found := index[label]
		if !found {
			return false
		}
		q.columnOf = append(q.columnOf, int(place))
	}
	return len(IndexOf(header)) == q.Size
}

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
		if len(row.Cells) > q.Size || len(row.Cells) < q.Size && (q.left == 0 || row.Separator == ' ') {
			return Errorf("expected the %d numbers of a square matrix's row, got %d", q.Size, len(row.Cells))
		}
		for column, cell := range row.Cells {
			if cell == "" || cell == "0" {
				continue
			}
			amount, err := row.Amount(column)
			if q.columnOf != nil {
				column = q.columnOf[column]
			}
			if err == nil && amount != 0 {
				err = visit(row.Line, at, column, amount)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

package netfile

import (
	"regexp"
	"strconv"
	"strings"

	"toposweep/internal/input"
)

// Matrix Market has a banner, a line of sizes, and then "row column [value]" for each
// entry, counted from 1. An array has every value instead, column by column. A
// matrix with a symmetry lists its lower half.
var marketFormat = format{name: "mtx", extensions: []string{".mtx"}, signature: headMatches(`(?i)\A\s*%+ ?MatrixMarket`), read: readMarket}

var marketBanner = regexp.MustCompile(`(?i)\A\s*%+ ?MatrixMarket +matrix +(coordinate|array) +\w+ +(general|symmetric|hermitian|skew-symmetric)`)

type marketReader struct {
	matrixEntries
	isArray bool
	// drawn is forward in a general matrix.
	drawn arrows
	// firstBelow is how far below the diagonal an array's columns start, if it has a symmetry.
	firstBelow                        int
	sizeLine, size, promised, entries int
	// row and column are those of an array's next value.
	row, column int
}

func readMarket(d *draft, text string) error {
	banner := marketBanner.FindStringSubmatch(strings.ToLower(headOf(text)))
	if banner == nil {
		return input.AtLine(1, "expected a banner such as %s", "%%MatrixMarket matrix coordinate pattern symmetric")
	}
	r := marketReader{matrixEntries: matrixEntries{draft: d, meaning: d.options.Entries}, isArray: banner[1] == "array"}
	switch banner[2] {
	case "general":
		r.drawn = forward
	case "skew-symmetric":
		r.firstBelow = 1
	}
	r.row = r.firstBelow
	lastLine := 1
	err := input.NewSheet(text).Each(0, func(row input.Row) error {
		lastLine = row.Line
		if r.sizeLine == 0 {
			return r.readSizes(row)
		}
		return r.readEntry(row)
	})
	if err != nil {
		return err
	}
	if r.sizeLine == 0 {
		return input.AtLine(lastLine, "the file ends before its line of sizes")
	}
	if r.entries < r.promised {
		return input.AtLine(lastLine, "the file ends after %d of the %d entries that line %d promises; it may be cut off", r.entries, r.promised, r.sizeLine)
	}
	if r.drawn != forward {
		d.mergeDirections()
	}
	r.finish()
	return nil
}

func (r *marketReader) readSizes(row input.Row) error {
	rows, hasRows := wholeNumber(row.Cell(0))
	columns, hasColumns := wholeNumber(row.Cell(1))
	entries, hasEntries := wholeNumber(row.Cell(2))
	if !hasRows || !hasColumns || hasEntries == r.isArray {
		return input.Errorf("expected the numbers of rows and columns, and unless it is an array of entries; got %.60q", row.Text)
	}
	if rows != columns {
		return input.Errorf("expected a square matrix, got %d rows and %d columns", rows, columns)
	}
	if err := r.checkSize(rows, entries); err != nil {
		return err
	}
	r.sizeLine, r.size, r.promised = row.Line, rows, entries
	if r.isArray && r.drawn != forward {
		half := rows - r.firstBelow
		r.promised = half * (half + 1) / 2
	} else if r.isArray {
		r.promised = rows * rows
	}
	r.bound = max(r.bound, rows+1)
	for router := range rows {
		r.number(router + 1)
	}
	return nil
}

func (r *marketReader) readEntry(line input.Row) error {
	r.entries++
	if r.entries > r.promised {
		return input.Errorf("line %d promises %d entries, but there are more", r.sizeLine, r.promised)
	}
	row, column, values := r.row+1, r.column+1, line.Cells
	if r.isArray {
		r.advance()
	} else {
		row, _ = wholeNumber(line.Cell(0))
		column, _ = wholeNumber(line.Cell(1))
		if min(row, column) < 1 || max(row, column) > r.size {
			return input.Errorf("expected a row and a column from 1 to %d, got %.60q", r.size, line.Text)
		}
		values = values[2:]
	}
	amount := 1.0
	for _, cell := range values { // a complex number has two
		var err error
		amount, err = strconv.ParseFloat(cell, 64)
		if err != nil {
			return input.Errorf("expected a number, got %.40q", cell)
		}
		if amount != 0 {
			break
		}
	}
	if amount == 0 {
		return nil
	}
	return r.add(line.Line, int32(row), int32(column), amount, r.drawn, row-column)
}

func (r *marketReader) advance() {
	r.row++
	if r.row < r.size {
		return
	}
	r.row, r.column = 0, r.column+1
	if r.drawn != forward {
		r.row = r.column + r.firstBelow
	}
}

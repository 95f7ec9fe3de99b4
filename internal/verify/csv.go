package verify

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// csvFile reads rows under a header. It keeps the first error, after which it has no more rows.
type csvFile struct {
	reader      *csv.Reader
	header, row []string
	line        int32
	err         error
}

func openCSV(text io.Reader) (*csvFile, error) {
	f := &csvFile{reader: csv.NewReader(text)}
	f.reader.Comment, f.reader.FieldsPerRecord, f.reader.ReuseRecord = '#', -1, true
	if !f.next() && f.err == nil {
		return nil, errors.New("it is empty, or its lines do not end in LF or CRLF")
	}
	for _, heading := range f.row {
		f.header = append(f.header, strings.ToLower(heading))
	}
	return f, f.err
}

// next moves to the next row that is neither empty nor a comment.
func (f *csvFile) next() bool {
	for f.err == nil {
		row, err := f.reader.Read()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				f.err = err
			}
			break
		}
		line, _ := f.reader.FieldPos(0)
		for i, cell := range row {
			row[i] = strings.TrimSpace(cell)
		}
		for len(row) > 0 && row[len(row)-1] == "" {
			row = row[:len(row)-1]
		}
		if len(row) > 0 && !strings.HasPrefix(row[0], "#") {
			f.row, f.line = row, int32(line)
			f.require(f.header == nil || len(row) <= len(f.header), "expected at most %d cells, got %d", len(f.header), len(row))
			return true
		}
	}
	return false
}

// require makes it an error of the current line if a condition does not hold.
func (f *csvFile) require(holds bool, format string, args ...any) {
	if !holds && f.err == nil {
		f.err = fmt.Errorf("line %d: %s", f.line, fmt.Sprintf(format, args...))
	}
}

// expect checks the header.
func (f *csvFile) expect(required, optional []string) error {
	for i, heading := range f.header {
		f.require(slices.Contains(required, heading) || slices.Contains(optional, heading),
			"unknown column %.60q; expected a header of %s, parted by commas", heading, strings.Join(required, ","))
		f.require(slices.Index(f.header, heading) == i, "the column %s is there twice", heading)
	}
	for _, column := range required {
		f.require(f.has(column), "the header has no column %s", column)
	}
	return f.err
}

func (f *csvFile) has(column string) bool { return slices.Contains(f.header, column) }

func (f *csvFile) cell(column string) string {
	if i := slices.Index(f.header, column); i >= 0 && i < len(f.row) {
		return f.row[i]
	}
	return ""
}

// integer also reads 12.0, as a data frame writes a column that has gaps.
func (f *csvFile) integer(column string) int64 {
	value, err := strconv.ParseInt(strings.TrimSuffix(f.cell(column), ".0"), 10, 64)
	if err != nil || value == unranked {
		f.require(false, "expected a whole number for %s, got %.40q", column, f.cell(column))
	}
	return value
}

func (f *csvFile) number(column string) int32 {
	value := f.integer(column)
	if value < 0 || value > math.MaxInt32 {
		f.require(false, "expected a %s from 0 to %d, got %d", column, math.MaxInt32, value)
	}
	return int32(value)
}

func (f *csvFile) numberOr(column string, otherwise int32) int32 {
	if f.cell(column) == "" {
		return otherwise
	}
	return f.number(column)
}

func (f *csvFile) truth(column string) bool {
	value, err := strconv.ParseBool(strings.ToLower(f.cell(column)))
	if err != nil {
		f.require(false, "expected true or false for %s, got %.40q", column, f.cell(column))
	}
	return value
}

package demand

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"toposweep/internal/input"
)

// matrixFile is a user's traffic before it meets a network: a table of flows, a
// square matrix, or Noxim's table. Its flows name their ends by their ids in labels.
type matrixFile struct {
	flows  []entry
	labels input.Labels
	// ends is what the headings say that the labels are.
	ends endKind
	// square is the size of a square matrix, whose labels' ids are its rows. hasLabels says that the file gives them.
	square    int
	hasLabels bool
	// mayBeSquare says that it is three flows, which on three endpoints may be meant as a matrix.
	mayBeSquare bool
	warnings    []string
	// unit is that of all rows, where a column gives it.
	unit string
	rate rateUnit
}

type endKind uint8

const (
	anyEnds endKind = iota
	routerEnds
	endpointEnds
)

const (
	sourceColumn = iota
	destinationColumn
	amountColumn
	unitColumn
)

var flowTable = input.Table{RowBytes: flowBytes, Columns: []input.Column{
	{Name: "source", Fit: wordsFit(`source|src|from|sender|origin`)},
	{Name: "destination", Fit: wordsFit(`destination|dst|dest|to|target|receiver`)},
	{Name: "amount", Fit: amountFit, TakesUnit: true},
	{Name: "unit", Headings: []string{"units"}, Optional: true, OnlyHeaded: true},
}}

// flowBytes is the most memory that a flow takes, with two labels of its own.
const flowBytes = 256

func wordsFit(words string) func(input.Heading) int {
	const noun = `(?:endpoint|node|host|server|rank|core|pe|task|gpu|nic|tile|ip|router|switch)?`
	pattern := regexp.MustCompile(`^` + noun + `(?:` + words + `)` + noun + `(?:id|name|number|index)?$`)
	return func(heading input.Heading) int {
		if pattern.MatchString(heading.Key()) {
			return input.Listed
		}
		return 0
	}
}

// amountHeading matches words for an amount with any unit, such as total_bytes or bandwidth_gbps, and a unit alone.
var amountHeading = func() *regexp.Regexp {
	const (
		before = `(?:total|avg|average|mean|num|flow|data|traffic|message|msg|packet|byte|bit|injection)?`
		amount = `(?:amount|weight|rate|bandwidth|bw|throughput|traffic|load|volume|demand|size|packets|flits|messages|count|value|pir)`
		unit   = `(?:[kmgt]?i?(?:bps|bits?|bytes?)|[kmgt]i?b)(?:s|sec|pers|persec|persecond|sent)?`
	)
	return regexp.MustCompile(`^` + before + `(?:` + amount + `(?:(?:in)?` + unit + `)?|` + unit + `)$`)
}()

func amountFit(heading input.Heading) int {
	switch key := heading.Key(); {
	case amountHeading.MatchString(key):
		return input.Listed
	case key == "flow" || key == "flows": // beside a better heading, it numbers the flows
		return 1
	}
	return 0
}

func readMatrix(text, columns string) (*matrixFile, error) {
	sheet := input.NewSheet(text)
	layout, err := flowTable.Find(sheet, columns)
	if err != nil {
		return nil, err
	}
	f := &matrixFile{}
	if layout.Header.Line > 0 || columns != "" {
		f.ends, err = endsUnder(layout)
		if err != nil {
			return nil, err
		}
		err = layout.Each(func(row input.Row) error { return f.addRow(row, true) })
		f.rate = unitOf(cmp.Or(f.unit, layout.Heading(amountColumn)))
	} else {
		err = f.readWithoutHeader(sheet, layout)
	}
	if err == nil && len(f.flows) == 0 {
		err = errors.New("no traffic: expected rows of source,destination,amount, as in 0,5,1.5, or a square matrix")
	}
	return f, err
}

func endsUnder(layout input.Layout) (endKind, error) {
	keys := input.HeadingOf(layout.Heading(sourceColumn)).Key() + " " + input.HeadingOf(layout.Heading(destinationColumn)).Key()
	hasRouters, hasEndpoints := strings.Contains(keys, "router") || strings.Contains(keys, "switch"), strings.Contains(keys, "endpoint")
	switch {
	case hasRouters && hasEndpoints:
		return anyEnds, input.AtLine(layout.Header.Line, "one end is headed as a router and the other as an endpoint; head both alike")
	case hasRouters:
		return routerEnds, nil
	case hasEndpoints:
		return endpointEnds, nil
	}
	return anyEnds, nil
}

func (f *matrixFile) readWithoutHeader(sheet *input.Sheet, layout input.Layout) error {
	square, isSquare := sheet.Square()
	isNoxim := len(sheet.Top) > 0 && !slices.ContainsFunc(sheet.Top, func(row input.Row) bool { return !isNoximRow(row) })
	switch {
	case isSquare && (square.HasBothLabels() || square.HasZeroDiagonal() && square.Size == 2):
		return f.readSquare(sheet, square)
	case isNoxim:
		return f.readNoxim(sheet)
	case isSquare && square.Size == 3 && mayBeFlows(square) && !square.HasZeroDiagonal():
		f.mayBeSquare = square.Labels == nil
	case isSquare && square.Size == 3 && mayBeFlows(square) && square.Labels == nil:
		return errors.New("three rows of three numbers may be a square matrix or three flows; " +
			"head a matrix with 0,1,2, or for flows add columns=1/2/3 after the file's name and a comma")
	case isSquare && (square.HasZeroDiagonal() || square.Size > 2 && !numbersItsRows(square) && !mayBeWideFlows(square)):
		return f.readSquare(sheet, square)
	}
	if rectangle, isRectangle := sheet.Rectangle(); isRectangle {
		return f.readSquare(sheet, rectangle)
	}
	if len(sheet.Top) > 1 && len(sheet.Top[0].Cells) == unitColumn && !strings.ContainsAny(sheet.Top[0].Cell(amountColumn), "0123456789") {
		return input.AtLine(sheet.Top[0].Line, "%.60q has no amount, and is no known header; if it heads source, destination and amount, add %s after the file's name and a comma",
			sheet.Top[0].Text, input.ColumnsOption(sheet.Top[0], sourceColumn, destinationColumn, amountColumn))
	}
	if len(sheet.Top) > 0 && len(sheet.Top[0].Cells) > unitColumn {
		return input.AtLine(sheet.Top[0].Line, "%.60q is no header; head a square matrix with its endpoints' numbers, or after the file's name "+
			"and a comma, name the columns of source, destination and amount, as in columns=1/2/3", sheet.Top[0].Text)
	}
	return layout.Each(func(row input.Row) error { return f.addRow(row, true) })
}

func joinsNumbers(row input.Row) bool {
	_, hasSource := input.Whole(row.Cell(sourceColumn))
	_, hasDestination := input.Whole(row.Cell(destinationColumn))
	return hasSource && hasDestination
}

func mayBeFlows(square input.Square) bool {
	return !slices.ContainsFunc(square.Top, func(row input.Row) bool { return !joinsNumbers(row) })
}

// mayBeWideFlows reports whether each row of a few starts with two different endpoints and an amount.
func mayBeWideFlows(square input.Square) bool {
	const maxColumns = 8
	isNoFlow := func(row input.Row) bool {
		return !joinsNumbers(row) || row.Cell(sourceColumn) == row.Cell(destinationColumn) || row.Cell(amountColumn) == "0"
	}
	return square.Labels == nil && square.Size <= maxColumns && !slices.ContainsFunc(square.Top, isNoFlow)
}

// numbersItsRows reports whether the first column counts up, as one of ids does.
func numbersItsRows(square input.Square) bool {
	first, _ := input.Whole(square.Top[0].Cell(0))
	for i, row := range square.Top {
		if row.Cell(0) != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// isNoximRow matches "source destination [rate [rate after a packet [on [off [period]]]]]", where a rate is a probability.
func isNoximRow(row input.Row) bool {
	const maxCells = 7
	rate, err := row.Amount(amountColumn)
	isRate := len(row.Cells) == 2 || err == nil && rate <= 1 && (rate > 0 || strings.Contains(row.Cell(amountColumn), "."))
	isBlank := row.Separator == ' ' || row.Separator == '\t'
	return isBlank && joinsNumbers(row) && row.Cell(sourceColumn) != row.Cell(destinationColumn) && isRate && len(row.Cells) <= maxCells
}

func (f *matrixFile) readNoxim(sheet *input.Sheet) error {
	table := flowTable
	table.Ragged = true
	layout, err := table.Find(sheet, "")
	if err != nil {
		return err
	}
	hasRates := slices.ContainsFunc(sheet.Top, func(row input.Row) bool { return len(row.Cells) > 2 })
	if slices.ContainsFunc(sheet.Top, func(row input.Row) bool { return len(row.Cells) > 3 }) {
		f.warnings = append(f.warnings, "it is read as Noxim's table, by its injection rates; its bursts and times are ignored")
	}
	return layout.Each(func(row input.Row) error {
		if !hasRates && row.Cell(amountColumn) != "" {
			return errors.New("this row has a rate, and those at the top have none")
		}
		return f.addRow(row, hasRates)
	})
}

func (f *matrixFile) addRow(row input.Row, hasAmount bool) (err error) {
	var ends [2]int32
	for column := range ends {
		if row.Cells[column] == "" {
			return fmt.Errorf("the %s is missing in %.60q", flowTable.Columns[column].Name, row.Text)
		}
		ends[column] = f.labels.ID(row.Cells[column], row.Line)
	}
	if unit := row.Cells[unitColumn]; f.unit == "" {
		f.unit = unit
	} else if unit != f.unit {
		return fmt.Errorf("the unit is %.20q here and %.20q above; give all amounts in one unit", unit, f.unit)
	}
	amount := 1.0
	if hasAmount {
		amount, err = row.Amount(amountColumn)
	}
	if amount > 0 {
		f.flows = append(f.flows, entry{ends[0], ends[1], amount})
	}
	return err
}

func (f *matrixFile) readSquare(sheet *input.Sheet, square input.Square) error {
	f.rate = unitAbove(sheet, square)
	f.square, f.hasLabels = square.Size, square.Labels != nil
	for row := range square.Size {
		label := strconv.Itoa(row)
		if f.hasLabels {
			label = square.Labels[row]
		}
		f.labels.ID(label, square.Top[0].Line+row)
	}
	budget := input.MemoryBudget()
	return square.Each(func(_, row, column int, amount float64) error {
		f.flows = append(f.flows, entry{int32(row), int32(column), amount})
		return budget.Check(int64(len(f.flows)) * entryBytes)
	})
}

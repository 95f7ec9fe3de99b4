package demand

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

var matrixColumns = input.Sheet{
	Headings: [][]string{
		{"source", "src", "from", "sender"},
		{"destination", "dst", "dest", "to", "target", "receiver"},
		{"amount", "weight", "rate", "bytes", "traffic", "flow", "load", "volume", "demand", "packets", "count", "value"},
	},
	Required: 3,
}

// readMatrix reads rows of source, destination and amount.
func readMatrix(text []byte) (*matrix, error) {
	m := &matrix{highest: -1}
	err := matrixColumns.Read(text, func(row input.Row) error {
		e, err := entryIn(row)
		if highest := max(e.source, e.destination); highest > m.highest {
			m.highest, m.highestLine = highest, row.Line
		}
		if e.amount > 0 {
			m.entries = append(m.entries, e)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(m.entries) == 0 {
		return nil, errors.New("no traffic: expected rows of source,destination,amount with endpoints' numbers, as in 0,5,1.5")
	}
	m.normalize()
	return m, nil
}

func entryIn(row input.Row) (entry, error) {
	var ends [2]int32
	for i := range ends {
		number, err := amountIn(row, i)
		if err != nil || number != math.Trunc(number) || number >= graph.MaxEndpoints {
			return entry{}, fmt.Errorf("expected the %s as an endpoint's number, from 0 and below 2^24, got %.40q", matrixColumns.Headings[i][0], row.Cells[i])
		}
		ends[i] = int32(number)
	}
	amount, err := amountIn(row, 2)
	return entry{ends[0], ends[1], amount}, err
}

// thousands matches 1,234 and 1.234, where the mark may group digits or start the decimals.
var thousands = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)

// amountIn reads a decimal point or a decimal comma, and refuses a mark that may as well group thousands.
func amountIn(row input.Row, column int) (float64, error) {
	cell := row.Cells[column]
	if (row.Separator == ';' || strings.Contains(cell, ",")) && thousands.MatchString(cell) {
		return 0, fmt.Errorf("%q may have decimals or thousands: write it without the mark, or with another number of decimals", cell)
	}
	number, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || !(number >= 0) || math.IsInf(number, 0) {
		return 0, fmt.Errorf("expected an amount of 0 or more, such as 1500 or 0.25, got %.40q", cell)
	}
	return number, nil
}

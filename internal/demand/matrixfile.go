package demand

import (
	"errors"
	"fmt"
	"math"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

var matrixColumns = input.Table{Columns: []input.Column{
	{Name: "source", Headings: []string{"src", "from", "sender"}},
	{Name: "destination", Headings: []string{"dst", "dest", "to", "target", "receiver"}},
	{Name: "amount", Headings: []string{"weight", "rate", "bytes", "bandwidth", "traffic", "flow", "load", "volume", "demand", "packets", "count", "value"}},
}}

// readMatrix reads rows of source, destination and amount.
func readMatrix(text []byte) (*matrix, error) {
	m := &matrix{highest: -1}
	err := matrixColumns.Read(string(text), "", func(row input.Row) error {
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
		number, err := row.Amount(i)
		if err != nil || number != math.Trunc(number) || number >= graph.MaxEndpoints {
			return entry{}, fmt.Errorf("expected the %s as an endpoint's number, from 0 and below 2^24, got %.40q", matrixColumns.Columns[i].Name, row.Cells[i])
		}
		ends[i] = int32(number)
	}
	amount, err := row.Amount(2)
	return entry{ends[0], ends[1], amount}, err
}

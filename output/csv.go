package output

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"

	"toposweep/explorer"
	"toposweep/internal/input"
)

// WriteCSV writes the rows with a header. A null is an empty cell. Text that a
// spreadsheet would run as a formula gets an apostrophe in front.
func (r *Results) WriteCSV(w io.Writer) error {
	columns := explorer.Columns()
	record := make([]string, len(columns))
	for i, column := range columns {
		record[i] = column.Name
	}
	writer := csv.NewWriter(w)
	_ = writer.Write(record) // Error reports the first failure
	for i := range r.Rows {
		for j, column := range columns {
			record[j] = csvCell(column.Value(&r.Rows[i]))
		}
		_ = writer.Write(record)
	}
	writer.Flush()
	return writer.Error()
}

func csvCell(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case string:
		return input.TextCell(value)
	}
	return fmt.Sprint(value)
}

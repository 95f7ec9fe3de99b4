package report

import (
	"slices"
	"strconv"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// column is one column of the page's table of designs. web/data.js reads it.
type column struct {
	explorer.Column
	Heading string `json:"heading"`
	// Priced says that the unit is the technology's unit of cost.
	Priced bool `json:"priced"`
	// A column has each of its values once, unrounded, as a number or as a text.
	Numbers []float64 `json:"numbers,omitempty"`
	Texts   []string  `json:"texts,omitempty"`
	// Codes holds for each row its value's place among those, or -1 for a null number.
	Codes steps `json:"codes,omitempty"`
	// Marked holds for each row the place among Marks of the one before its figure. The first is empty.
	Marks  []string `json:"marks,omitempty"`
	Marked steps    `json:"marked,omitempty"`
}

// steps is a list of whole numbers.
type steps []int32

// MarshalText writes the steps from each to the next, which compress well. As text, they cost the page nothing until a column is used.
func (s steps) MarshalText() ([]byte, error) {
	text, last := make([]byte, 0, 2*len(s)), int32(0)
	for i, value := range s {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(text, int64(value-last), 10)
		last = value
	}
	return text, nil
}

// storedColumns returns the columns of the results. One in which every row is null has no codes.
func storedColumns(rows []*explorer.Result) []column {
	var columns []column
	for _, stored := range explorer.Columns() {
		switch {
		case stored.Name == "fingerprint" || stored.Name == "step_phases":
		case !anyHas(rows, stored):
			columns = append(columns, textColumn(stored, nil, nil))
		case stored.Type == "int64" || stored.Type == "float64":
			columns = append(columns, numberColumn(stored, rows))
		default:
			columns = append(columns, textColumn(stored, rows, func(r *explorer.Result) string { return wordOf(stored.Value(r)) }))
		}
	}
	return columns
}

func wordOf(value any) string {
	if truth, ok := value.(bool); ok {
		return strconv.FormatBool(truth)
	}
	word, _ := value.(string)
	return word
}

func anyHas(rows []*explorer.Result, column explorer.Column) bool {
	for _, r := range rows {
		if column.Value(r) != nil {
			return true
		}
	}
	return false
}

func numberColumn(stored explorer.Column, rows []*explorer.Result) column {
	priced := review.Unit(stored, &explorer.Result{CostUnit: new("any")}) != stored.Unit
	c := column{Column: stored, Heading: review.Heading(stored), Priced: priced}
	c.Numbers, c.Codes = dictionaryOf(rows, stored.Number)
	marks, marked := []string{""}, make(steps, len(rows))
	for i, r := range rows {
		mark := review.Mark(stored, r)
		if !slices.Contains(marks, mark) {
			marks = append(marks, mark)
		}
		marked[i] = int32(slices.Index(marks, mark))
	}
	if len(marks) > 1 {
		c.Marks, c.Marked = marks, marked
	}
	return c
}

func textColumn(described explorer.Column, rows []*explorer.Result, textOf func(*explorer.Result) string) column {
	c := column{Column: described, Heading: review.Heading(described)}
	c.Texts, c.Codes = dictionaryOf(rows, func(r *explorer.Result) (string, bool) { return textOf(r), true })
	return c
}

// dictionaryOf returns the rows' distinct values, and for each row its value's place among them, or -1 if it has none.
func dictionaryOf[T comparable](rows []*explorer.Result, valueOf func(*explorer.Result) (T, bool)) (values []T, codes steps) {
	codes = make(steps, len(rows))
	places := map[T]int32{}
	for i, r := range rows {
		value, ok := valueOf(r)
		if !ok {
			codes[i] = -1
			continue
		}
		place, known := places[value]
		if !known {
			place = int32(len(values))
			places[value] = place
			values = append(values, value)
		}
		codes[i] = place
	}
	return values, codes
}

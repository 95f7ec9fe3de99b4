package report

import (
	"math"
	"strconv"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// column is one column of the page's table of designs. web/data.js reads it.
type column struct {
	explorer.Column
	Heading string `json:"heading"`
	// Priced says that the unit is the technology's unit of cost.
	Priced  bool    `json:"priced"`
	Numbers numbers `json:"numbers,omitempty"`
	// A column of text has each text once, and for each row its place among them.
	Texts []string `json:"texts,omitempty"`
	Codes []int    `json:"codes,omitempty"`
	// Mark stands before the figure in the rows of Marked, which holds the steps from one to the next.
	Mark   string `json:"mark,omitempty"`
	Marked []int  `json:"marked,omitempty"`
}

// numbers holds NaN for a null.
type numbers []float64

// MarshalJSON rounds as review.Text does: the page has no use for more digits than it shows.
func (n numbers) MarshalJSON() ([]byte, error) {
	text := append(make([]byte, 0, 8*len(n)), '[')
	for i, value := range n {
		if i > 0 {
			text = append(text, ',')
		}
		switch {
		case math.IsNaN(value):
			text = append(text, "null"...)
		case math.Abs(value) >= 1e4 || value == math.Trunc(value):
			text = strconv.AppendFloat(text, math.Round(value), 'f', -1, 64)
		default:
			text = strconv.AppendFloat(text, value, 'g', 5, 64)
		}
	}
	return append(text, ']'), nil
}

// storedColumns returns the columns of the results. One in which every row is null has neither numbers nor codes.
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
	c := column{Column: stored, Heading: review.Heading(stored), Priced: priced, Numbers: make(numbers, len(rows))}
	lastMarked := 0
	for i, r := range rows {
		value, ok := stored.Number(r)
		if !ok {
			value = math.NaN()
		}
		c.Numbers[i] = value
		if mark := review.Mark(stored, r); mark != "" {
			c.Mark, c.Marked, lastMarked = mark, append(c.Marked, i-lastMarked), i
		}
	}
	return c
}

func textColumn(described explorer.Column, rows []*explorer.Result, textOf func(*explorer.Result) string) column {
	c := column{Column: described, Heading: review.Heading(described), Codes: make([]int, len(rows))}
	codes := map[string]int{}
	for i, r := range rows {
		text := textOf(r)
		code, known := codes[text]
		if !known {
			code = len(c.Texts)
			codes[text], c.Texts = code, append(c.Texts, text)
		}
		c.Codes[i] = code
	}
	return c
}

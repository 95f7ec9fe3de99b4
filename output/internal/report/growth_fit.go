package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// fit is a power law: a figure grows as the endpoints to an exponent.
type fit struct {
	exponent float64
	// rSquared is NaN for a figure that never changes.
	rSquared float64
	// inexact says that some of the points are bounds or sampled.
	inexact bool
}

// having returns the rows whose figure a logarithmic axis can show.
func (s series) having(column explorer.Column) []*explorer.Result {
	return slices.DeleteFunc(slices.Clone(s.rows), func(r *explorer.Result) bool {
		value, _ := column.Number(r)
		return value <= 0
	})
}

func (g growth) having(column explorer.Column) (rows []*explorer.Result) {
	for _, s := range g.drawn() {
		rows = append(rows, s.having(column)...)
	}
	return rows
}

// leastFitted points can show that they lie on no line. Any two lie on one.
const leastFitted = 3

// fit draws the least-squares line through the logarithms.
func (s series) fit(column explorer.Column) (f fit, ok bool) {
	rows := s.having(column)
	if len(rows) < leastFitted || !spansEnough(rows) {
		return f, false
	}
	var x, y []float64
	for _, r := range rows {
		value, _ := column.Number(r)
		x, y = append(x, math.Log(float64(*r.Endpoints))), append(y, math.Log(value))
		f.inexact = f.inexact || review.Mark(column, r) != ""
	}
	f.rSquared = math.NaN()
	if slices.Min(y) == slices.Max(y) {
		return f, true
	}
	var intercept float64
	intercept, f.exponent = stat.LinearRegression(x, y, nil, false)
	f.rSquared = stat.RSquared(x, y, nil, intercept, f.exponent)
	return f, true
}

// String writes the exponent with its mark, and never as -0.00.
func (f fit) String() string {
	text := strings.Replace(fmt.Sprintf("%.2f", f.exponent), "-0.00", "0.00", 1)
	if f.inexact {
		return review.Sampled + text
	}
	return text
}

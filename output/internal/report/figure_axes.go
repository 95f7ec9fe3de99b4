package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"toposweep/explorer"
	"toposweep/internal/review"
)

// logRatio is the span of values from which an axis is logarithmic, as in web/axes.js.
const logRatio = 20

// newPlot returns axes around rows that all have both values. With alwaysLog, these must be positive.
func newPlot(x, y explorer.Column, rows []*explorer.Result, alwaysLog bool) *plot.Plot {
	p := plot.New()
	fitAxis(&p.X, x, rows, alwaysLog)
	fitAxis(&p.Y, y, rows, alwaysLog)
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = rgb(0xe2e6ec, 1), rgb(0xe2e6ec, 1)
	p.Add(grid)
	return p
}

func fitAxis(axis *plot.Axis, column explorer.Column, rows []*explorer.Result, alwaysLog bool) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, r := range rows {
		value := valueOf(column, r)
		low, high = min(low, value), max(high, value)
	}
	if len(rows) == 0 {
		low, high = 1, 10
	}
	axis.Label.Text = review.ShortHeading(column) // the title has the heading, which may be longer than the axis
	if unit := unitOf(column, rows); unit != "" {
		axis.Label.Text += " (" + printable(unit) + ")"
	}
	margin := cmp.Or((high-low)*0.07, low*0.1, 1)
	axis.Min, axis.Max = low-margin, high+margin
	ticks := evenTicks
	if alwaysLog || low > 0 && high >= logRatio*low {
		ratio := max(1.1, math.Pow(high/low, 0.07))
		axis.Min, axis.Max, axis.Scale = low/ratio, high*ratio, plot.LogScale{}
		axis.Label.Text += ", log scale"
		if axis.Max > 8*axis.Min {
			ticks = ratioTicks
		}
	}
	var marks plot.ConstantTicks
	for _, value := range ticks(max(axis.Min, 0), axis.Max) {
		if column.Type != "int64" || value == math.Trunc(value) {
			marks = append(marks, plot.Tick{Value: value, Label: tickLabel(value)})
		}
	}
	axis.Tick.Marker, axis.Tick.Length, axis.Padding = marks, 3, 0
	axis.Color, axis.Tick.Color = rgb(0xaab3c0, 1), rgb(0xaab3c0, 1)
	axis.Tick.Label.Font, axis.Tick.Label.Color = regular(11, quiet).Font, quiet
}

// valueOf returns a number that the row is known to have.
func valueOf(column explorer.Column, r *explorer.Result) float64 {
	value, _ := column.Number(r)
	return value
}

const mostTicks = 8

func evenTicks(low, high float64) (ticks []float64) {
	rough := (high - low) / mostTicks
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	factors := []float64{1, 2, 5, 10, 20}
	step := power * factors[slices.IndexFunc(factors, func(factor float64) bool { return factor*power >= rough })]
	for i := math.Ceil(low / step); i*step <= high; i++ {
		ticks = append(ticks, i*step)
	}
	return ticks
}

func ratioTicks(low, high float64) (ticks []float64) {
	factors := []float64{1}
	if decades := math.Log10(high / low); decades <= 3 {
		factors = []float64{1, 2, 5}
	} else if decades <= 4.5 {
		factors = []float64{1, 3}
	}
	for power := int(math.Floor(math.Log10(low))); math.Pow10(power) <= high; power++ {
		for _, factor := range factors {
			if tick := factor * math.Pow10(power); low <= tick && tick <= high {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

// tickLabel writes 2,500,000 as 2.5M.
func tickLabel(value float64) string {
	suffix := ""
	for _, next := range []string{"K", "M", "B", "T"} {
		if value >= 1000 {
			value, suffix = value/1000, next
		}
	}
	return strconv.FormatFloat(math.Abs(value), 'g', 7, 64) + suffix
}

// marksNotes says, for each column, how many of the rows' values are not exact.
func marksNotes(rows []*explorer.Result, columns ...explorer.Column) (notes []string) {
	for _, column := range slices.Compact(columns) {
		counts := map[string]int{}
		for _, r := range rows {
			counts[review.Mark(column, r)]++
		}
		delete(counts, "")
		for _, mark := range slices.Sorted(maps.Keys(counts)) {
			share := "every point"
			if counts[mark] < len(rows) {
				share = review.Text(int64(counts[mark])) + " of the points"
			}
			notes = append(notes, fmt.Sprintf("%s %s is %s for %s.", mark, review.Heading(column), review.Meanings[mark], share))
		}
	}
	return notes
}

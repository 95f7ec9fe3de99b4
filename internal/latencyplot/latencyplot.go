// Package latencyplot draws simulated latency against offered load.
package latencyplot

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"toposweep/internal/atomicfile"
	"toposweep/internal/flitsim"
	"toposweep/internal/input"
)

var (
	blue   = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	orange = color.RGBA{0xd5, 0x5e, 0x00, 0xff}
)

// Figure is one design's curve.
type Figure struct {
	Title  string
	Points []flitsim.Point
	// Saturation is the saturation load, or 0 if it is not known.
	Saturation float64
}

// CheckPath refuses a file whose name does not end in a format that can be drawn.
func CheckPath(path string) error {
	if !slices.Contains([]string{"svg", "png", "pdf"}, formatOf(path)) {
		return input.Errorf("cannot plot to %s: the name must end in .svg, .png or .pdf", path)
	}
	return nil
}

func formatOf(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

// Save writes the figure in the format that the path ends in.
func (f Figure) Save(path string) error {
	p, err := f.plot()
	if err != nil {
		return err
	}
	picture, err := draw.NewFormattedCanvas(20*vg.Centimeter, 13*vg.Centimeter, formatOf(path))
	if err != nil {
		return err
	}
	const margin = 4 * vg.Millimeter
	whole := draw.New(picture)
	whole.FillPolygon(color.White, []vg.Point{whole.Min, {X: whole.Max.X}, whole.Max, {Y: whole.Max.Y}})
	p.Draw(draw.Crop(whole, margin, -margin, margin, -margin))
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := picture.WriteTo(w)
		return err
	})
}

// steady is the points below saturation, by load, with their intervals.
type steady struct {
	plotter.XYs
	plotter.YErrors
}

func (f Figure) plot() (*plot.Plot, error) {
	p := plot.New()
	p.Title.Text, p.Title.Padding = f.Title, 8
	p.X.Label.Text, p.Y.Label.Text = "offered load (flits per endpoint and cycle)", "mean latency (cycles)"
	p.Legend.Top, p.Legend.Left, p.Legend.XOffs, p.Legend.YOffs = true, true, 8, -4
	p.Legend.Padding = 4
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.TickerFunc(roundTicks), plot.TickerFunc(roundTicks)
	for _, face := range []*font.Font{
		&p.Title.TextStyle.Font, &p.Legend.TextStyle.Font,
		&p.X.Label.TextStyle.Font, &p.Y.Label.TextStyle.Font, &p.X.Tick.Label.Font, &p.Y.Tick.Label.Font,
	} {
		face.Variant = "Sans"
	}
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{Y: 0xe4}, color.Gray{Y: 0xe4}
	p.Add(grid)

	var curve steady
	var saturated, deadlocked []float64
	right, top := 0.0, 1.0
	for _, point := range slices.SortedFunc(slices.Values(f.Points), func(a, b flitsim.Point) int { return cmp.Compare(a.Offered, b.Offered) }) {
		right = max(right, point.Offered)
		switch {
		case point.Deadlock != nil && point.Dropped == 0:
			deadlocked = append(deadlocked, point.Offered)
		case point.Saturated:
			saturated = append(saturated, point.Offered)
		case point.Packets > 0:
			curve.XYs = append(curve.XYs, plotter.XY{X: point.Offered, Y: point.Latency})
			curve.YErrors = append(curve.YErrors, struct{ Low, High float64 }{point.LatencyError, point.LatencyError})
			top = max(top, 1.25*(point.Latency+point.LatencyError))
		}
	}
	err := errors.Join(
		addCurve(p, curve),
		addSaturation(p, f.Saturation, top),
		addMarks(p, "past saturation", draw.PyramidGlyph{}, saturated, top),
		addMarks(p, "deadlocked", draw.CrossGlyph{}, deadlocked, top),
	)
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1.05*right, 0, top
	return p, err
}

// roundTicks marks an axis from 0 in at most ten steps of 1, 2 or 5 times a power of ten.
func roundTicks(_, end float64) (ticks []plot.Tick) {
	power := math.Pow10(int(math.Floor(math.Log10(end))) - 1)
	steps := []float64{power, 2 * power, 5 * power, 10 * power}
	step := steps[slices.IndexFunc(steps, func(step float64) bool { return end/step < 10.5 })]
	for i := 0.0; i*step <= end; i++ {
		ticks = append(ticks, plot.Tick{Value: i * step, Label: fmt.Sprintf("%.6g", i*step)})
	}
	return ticks
}

func addCurve(p *plot.Plot, curve steady) error {
	if curve.Len() == 0 {
		return nil
	}
	line, dots, err := plotter.NewLinePoints(curve)
	if err != nil {
		return err
	}
	bars, err := plotter.NewYErrorBars(curve)
	if err != nil {
		return err
	}
	line.Color, line.Width, bars.Color = blue, 1.5, blue
	dots.GlyphStyle = draw.GlyphStyle{Color: blue, Radius: 2.5, Shape: draw.CircleGlyph{}}
	p.Add(line, bars, dots)
	p.Legend.Add("latency, with its 95% interval", line, dots)
	return nil
}

func addSaturation(p *plot.Plot, load, top float64) error {
	if load == 0 {
		return nil
	}
	line, err := plotter.NewLine(plotter.XYs{{X: load}, {X: load, Y: top}})
	if err != nil {
		return err
	}
	line.Color, line.Dashes = orange, []vg.Length{4, 3}
	p.Add(line)
	p.Legend.Add(fmt.Sprint("saturation: ", load), line)
	return nil
}

// addMarks puts the loads that have no steady latency on the upper edge.
func addMarks(p *plot.Plot, label string, shape draw.GlyphDrawer, loads []float64, top float64) error {
	if len(loads) == 0 {
		return nil
	}
	var places plotter.XYs
	for _, load := range loads {
		places = append(places, plotter.XY{X: load, Y: top})
	}
	marks, err := plotter.NewScatter(places)
	if err != nil {
		return err
	}
	marks.GlyphStyle = draw.GlyphStyle{Color: orange, Radius: 4, Shape: shape}
	p.Add(marks)
	p.Legend.Add(label, marks)
	return nil
}

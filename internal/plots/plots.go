// Package plots draws one design's curves: latency against load, and what is left against damage.
package plots

import (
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
	"toposweep/internal/input"
)

var (
	blue   = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	orange = color.RGBA{0xd5, 0x5e, 0x00, 0xff}
)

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

// save writes panels one above the other, in the format that the path ends in.
func save(path string, panels ...*plot.Plot) error {
	const margin, firstHeight, furtherHeight = 4 * vg.Millimeter, 13 * vg.Centimeter, 4 * vg.Centimeter
	picture, err := draw.NewFormattedCanvas(20*vg.Centimeter, firstHeight+furtherHeight*vg.Length(len(panels)-1), formatOf(path))
	if err != nil {
		return err
	}
	whole := draw.New(picture)
	whole.FillPolygon(color.White, []vg.Point{whole.Min, {X: whole.Max.X}, whole.Max, {Y: whole.Max.Y}})
	tiles := draw.Tiles{Rows: len(panels), Cols: 1, PadY: margin}
	areas := plot.Align(slices.Collect(slices.Chunk(panels, 1)), tiles, draw.Crop(whole, margin, -margin, margin, -margin))
	for i, p := range panels {
		p.Draw(areas[i][0])
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := picture.WriteTo(w)
		return err
	})
}

func newPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.Title.Padding = title, 8
	p.X.Label.Text, p.Y.Label.Text = x, y
	p.Legend.Top, p.Legend.Left = true, true
	p.Legend.XOffs, p.Legend.YOffs = 8, -4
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

	return p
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

// curve is points with their intervals.
type curve struct {
	plotter.XYs
	plotter.YErrors
}

func addCurve(p *plot.Plot, c curve, colour color.Color, label string) error {
	if c.Len() == 0 {
		return nil
	}
	line, dots, err := plotter.NewLinePoints(c)
	if err != nil {
		return err
	}
	bars, err := plotter.NewYErrorBars(c)
	if err != nil {
		return err
	}
	line.Color, line.Width, bars.Color = colour, 1.5, colour
	dots.GlyphStyle = draw.GlyphStyle{Color: colour, Radius: 2.5, Shape: draw.CircleGlyph{}}
	p.Add(line, bars, dots)
	if label != "" {
		p.Legend.Add(label, line, dots)
	}
	return nil
}

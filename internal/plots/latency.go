package plots

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"toposweep/internal/flitsim"
)

// Latency is one design's simulated latency against offered load.
type Latency struct {
	Title  string
	Points []flitsim.Point
	// Saturation is the saturation load, or 0 if it is not known.
	Saturation float64
}

// Save writes the figure in the format that the path ends in.
func (f Latency) Save(path string) error {
	p, err := f.plot()
	if err != nil {
		return err
	}
	return save(path, p)
}

func (f Latency) plot() (*plot.Plot, error) {
	p := newPlot(f.Title, "offered load (flits per endpoint and cycle)", "mean latency (cycles)")
	// steady is the points below saturation, by load.
	var steady curve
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
			steady.XYs = append(steady.XYs, plotter.XY{X: point.Offered, Y: point.Latency})
			steady.YErrors = append(steady.YErrors, struct{ Low, High float64 }{point.LatencyError, point.LatencyError})
			top = max(top, 1.25*(point.Latency+point.LatencyError))
		}
	}
	err := errors.Join(
		addCurve(p, steady, blue, "latency, with its 95% interval"),
		addSaturation(p, f.Saturation, top),
		addMarks(p, "past saturation", draw.PyramidGlyph{}, saturated, top),
		addMarks(p, "deadlocked", draw.CrossGlyph{}, deadlocked, top),
	)
	p.X.Min, p.X.Max = 0, 1.05*right
	p.Y.Min, p.Y.Max = 0, top
	return p, err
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

package plots

import (
	"errors"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
)

// Estimate is a figure at one share of damage, with its 95% interval.
type Estimate struct{ Share, Value, Low, High float64 }

// Decay is the curves for one kind of damage.
type Decay struct {
	// Kind is what is removed.
	Kind                           string
	Survival, Throughput, Diameter []Estimate
}

// Faults is a design under more and more damage.
type Faults struct {
	Title  string
	Decays []Decay
}

// Save writes a panel for each figure, in the format that the path ends in.
func (f Faults) Save(path string) error {
	survival, throughput, diameter := newPlot(f.Title, "", "survival"), newPlot("", "", "mean throughput"), newPlot("", "removed (%)", "mean diameter")
	var err error
	for i, decay := range f.Decays {
		colour := []color.Color{blue, orange}[i%2]
		err = errors.Join(err,
			addCurve(survival, inPercent(decay.Survival), colour, decay.Kind+", with 95% intervals"),
			addCurve(throughput, inPercent(decay.Throughput), colour, ""),
			addCurve(diameter, inPercent(decay.Diameter), colour, ""))
	}
	if err != nil {
		return err
	}
	survival.Legend.Top, survival.Legend.YOffs, survival.Y.Max = false, 4, 1
	right := 1.05 * max(survival.X.Max, 0.01)
	panels := []*plot.Plot{survival, throughput, diameter}
	for _, p := range panels {
		p.X.Min, p.X.Max = 0, right
		p.Y.Min, p.Y.Max = 0, 1.08*max(p.Y.Max, 1e-9)
	}
	return save(path, panels...)
}

func inPercent(estimates []Estimate) (c curve) {
	for _, e := range estimates {
		c.XYs = append(c.XYs, plotter.XY{X: 100 * e.Share, Y: e.Value})
		c.YErrors = append(c.YErrors, struct{ Low, High float64 }{e.Value - e.Low, e.High - e.Value})
	}
	return c
}

package cli

import (
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"

	"toposweep/explorer"
)

// inventedFigures has the names of the columns, where there are such.
type inventedFigures struct {
	Routers int      `json:"routers"`
	Degree  int      `json:"degree"`
	Links   int64    `json:"links"`
	Grid    *string  `json:"grid"`
	Reach   *float64 `json:"reach"`
	OneWay  bool     `json:"one_way"`

	Diameter          *int64   `json:"diameter"`
	DiameterExact     *bool    `json:"diameter_exact"`
	MooreDiameter     int      `json:"moore_diameter"`
	MeanDistance      *float64 `json:"mean_distance"`
	MeanDistanceError *float64 `json:"mean_distance_error"`
	MooreMeanDistance float64  `json:"moore_mean_distance"`
	SumOfHops         *int64   `json:"sum_of_hops"`
	BisectionLower    *int64   `json:"bisection_lower"`
	BisectionUpper    *int64   `json:"bisection_upper"`
	Notes             *string  `json:"notes"`

	Seed        uint64 `json:"seed"`
	Effort      int64  `json:"effort"`
	Evaluations int64  `json:"evaluations"`
	Command     string `json:"command"`
}

func (f *inventFlags) print(w io.Writer, found explorer.Invented, searched explorer.InventionProgress) error {
	row := found.Result
	figures := inventedFigures{
		Routers: found.Shape.Routers(), Degree: f.Degree, Links: found.Shape.Links(), Reach: f.Reach, OneWay: f.OneWay,
		Diameter: row.Diameter, DiameterExact: row.DiameterExact, MooreDiameter: found.MooreDiameter,
		MeanDistance: row.MeanDistance, MeanDistanceError: row.MeanDistanceError, MooreMeanDistance: found.MooreMeanDistance,
		BisectionLower: row.BisectionLower, BisectionUpper: row.BisectionUpper, Notes: row.Notes,
		Seed: *f.Seed, Effort: found.Effort, Evaluations: found.Evaluations, Command: f.again(found),
	}
	if found.Columns > 0 {
		figures.Grid = new(gridName(found))
	}
	if row.MeanDistance != nil && *row.MeanDistanceError == 0 {
		// Up to here, rounding the product gives the whole number that the mean came from.
		const mostExact = 1 << 50
		if hops := *row.MeanDistance * float64(figures.Routers) * float64(figures.Routers-1); hops < mostExact {
			figures.SumOfHops = new(int64(math.Round(hops)))
		}
	}
	if f.json {
		return printJSON(w, figures)
	}
	figures.print(w)
	f.advise(w, found, searched)
	fmt.Fprintf(w, "\nThe search tried %s graphs. This command makes the same network again:\n  %s\n", humanize.Comma(found.Evaluations), figures.Command)
	return nil
}

// advise says where another network may serve better than the one that was found.
func (f *inventFlags) advise(w io.Writer, found explorer.Invented, searched explorer.InventionProgress) {
	if found.Columns > 0 {
		return
	}
	if diameter := found.Result.Diameter; searched.Routers < f.Routers && diameter != nil && *diameter > int64(searched.Diameter) {
		fmt.Fprintf(w, "\nThe search reached a diameter of %d on %s routers, and splicing in the rest raised it. To keep it, ask for --routers %d.\n",
			searched.Diameter, humanize.Comma(int64(searched.Routers)), searched.Routers)
	}
	fmt.Fprintf(w, "\nThe search goes by distances alone, so invented:n=%d,degree=%d may carry more traffic. 'toposweep eval' compares the two.\n", f.Routers, f.Degree)
}

func (v inventedFigures) print(w io.Writer) {
	t := newTable(w, "figure", "value", "Moore bound")
	add := func(cells ...any) { t.AppendRow(cells) }
	add("routers", v.Routers, "")
	add("links", v.Links, "")
	if v.Grid != nil {
		add("grid", *v.Grid, "")
	}
	if v.Diameter != nil {
		diameter, mean := fmt.Sprint(*v.Diameter), fmt.Sprintf("%.6f", *v.MeanDistance)
		if !*v.DiameterExact {
			diameter = "at least " + diameter
		}
		if *v.MeanDistanceError > 0 {
			mean += fmt.Sprintf(" ± %.2g, sampled", *v.MeanDistanceError)
		}
		add("diameter", diameter, v.MooreDiameter)
		add("mean_distance", mean, fmt.Sprintf("%.6f", v.MooreMeanDistance))
	}
	if v.SumOfHops != nil {
		add("sum_of_hops", *v.SumOfHops, "")
	}
	if v.BisectionUpper != nil {
		width := fmt.Sprint(*v.BisectionUpper)
		if *v.BisectionLower < *v.BisectionUpper {
			width = fmt.Sprintf("%d to %s", *v.BisectionLower, width)
		}
		add("bisection", width, "")
	}
	t.Render()
	if v.Notes != nil {
		fmt.Fprintln(w, "\n"+*v.Notes)
	}
}

// inventProgress shows the best network so far: in one line on a terminal, and in a log when it has improved, or now and then.
type inventProgress struct {
	w              io.Writer
	terminal       bool
	started, drawn time.Time
	shown          string
	// routers are those that were asked for.
	routers int
	last    explorer.InventionProgress
}

func newInventProgress(w io.Writer, routers int) *inventProgress {
	file, ok := w.(*os.File)
	return &inventProgress{w: w, terminal: ok && term.IsTerminal(int(file.Fd())), started: time.Now(), routers: routers}
}

func (p *inventProgress) update(now explorer.InventionProgress) {
	p.last = now
	best := fmt.Sprintf("diameter %d, mean distance %.6f", now.Diameter, now.MeanDistance)
	if now.Routers < p.routers {
		best += fmt.Sprintf(" on %s of the routers", humanize.Comma(int64(now.Routers)))
	}
	period := logPeriod
	if p.terminal {
		period = redraw
	} else if best != p.shown {
		period = time.Second
	}
	if now.Diameter == 0 || time.Since(p.drawn) < period {
		return
	}
	p.drawn, p.shown = time.Now(), best
	line := fmt.Sprintf("%v: %s, after %s graphs", time.Since(p.started).Round(time.Second), best, humanize.Comma(now.Evaluations))
	if p.terminal {
		fmt.Fprintf(p.w, "\r%s\x1b[K", line)
	} else {
		fmt.Fprintln(p.w, line)
	}
}

func (p *inventProgress) end() {
	if p.terminal && p.shown != "" {
		fmt.Fprintln(p.w)
	}
}

package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"toposweep/explorer"
	"toposweep/internal/review"
)

var standingNames = [...]string{onFront: "on the front", dominated: "dominated", unsafe: "unsafe", leftOut: "left out"}

// scatter is the designs of one front that have both values.
type scatter struct {
	x, y     explorer.Column
	rows     []*explorer.Result
	tags     []tag
	families map[string]marker
}

func (r *Report) scatterSlide(a review.Answer, x, y explorer.Column) slide {
	lacks := func(row *explorer.Result) bool {
		_, hasX := x.Number(row)
		_, hasY := y.Number(row)
		return !hasX || !hasY
	}
	s := scatter{x, y, slices.DeleteFunc(slices.Clone(a.Rows), lacks), slices.DeleteFunc(tagsOf(a), func(t tag) bool { return lacks(t.row) }), r.families}
	farOff := s.closeIn(x) + s.closeIn(y)
	p := newPlot(x, y, s.rows, false)
	if x.Name == "throughput_gbps" && y.Name == "sim_throughput_gbps" {
		p.Add(equalityLine(max(p.X.Min, p.Y.Min), min(p.X.Max, p.Y.Max)))
	} else {
		p.Add(painter(s.paintSteps))
	}
	p.Add(painter(s.paintPoints), painter(s.paintTags))

	var notes []string
	if len(a.Best) == 0 {
		notes = append(notes, a.Verdict[0].String())
	}
	for _, t := range s.tags {
		notes = append(notes, fmt.Sprintf("%s: %s (%s, %s)", t.text, review.Label(t.row), review.Marked(x, t.row), review.Marked(y, t.row)))
	}
	if marks := marksNotes(s.rows, x, y); len(marks) > 0 {
		notes = append(notes, strings.Join(marks, " "))
	}
	subtitle := fmt.Sprintf("%s of %s on the front.", review.Text(int64(len(a.Best))), review.Count(len(a.Rows), "design"))
	if farOff > 0 {
		notes = append(notes, fmt.Sprintf("Not drawn: %s more than %d times past the front.", review.Count(farOff, "design"), farRatio))
	}
	if slices.ContainsFunc(s.tags, func(t tag) bool { return strings.Contains(t.text, "%") }) {
		subtitle += " A percentage marks the pick at that share of the best " + review.ShortName(a.Goal.Column) + "."
	}
	title := fmt.Sprintf("%s against %s: %s", review.Heading(y), review.LowerHeading(x), review.Title(a.Front))
	return slide{title, subtitle, p, s.legend(), notes}
}

const farRatio = 10

// closeIn drops the rows so far from the front that they would squeeze it into a corner, and counts them.
func (s *scatter) closeIn(axis explorer.Column) int {
	var front []float64
	for _, r := range s.rows {
		if r.Pareto {
			front = append(front, valueOf(axis, r))
		}
	}
	if len(front) == 0 {
		return 0
	}
	low, high, before := slices.Min(front)/farRatio, slices.Max(front)*farRatio, len(s.rows)
	s.rows = slices.DeleteFunc(s.rows, func(r *explorer.Result) bool {
		isTagged := slices.ContainsFunc(s.tags, func(t tag) bool { return t.row == r })
		return !isTagged && (valueOf(axis, r) < low || valueOf(axis, r) > high)
	})
	return before - len(s.rows)
}

// legend lists the standings, and then the families, those on the front first.
func (s scatter) legend() []legendEntry {
	var present [len(standingNames)]bool
	best := map[string]int{}
	for _, r := range s.rows {
		standing := standingOf(r)
		present[standing] = true
		if held, ok := best[r.Family]; !ok || standing < held {
			best[r.Family] = min(standing, dominated)
		}
	}
	var legend []legendEntry
	for standing, name := range standingNames {
		if present[standing] {
			legend = append(legend, legendEntry{name, &glyph{marker{colour: 0x64748b}, standing}})
		}
	}
	legend = append(legend, legendEntry{})
	for _, family := range slices.SortedFunc(maps.Keys(best), func(a, b string) int { return cmp.Or(best[a]-best[b], cmp.Compare(a, b)) }) {
		legend = append(legend, legendEntry{family, &glyph{s.families[family], best[family]}})
	}
	return legend
}

// paintPoints paints the front last and whole. Of other points that would lie on top of each other, it paints one.
func (s scatter) paintPoints(c draw.Canvas, place func(x, y float64) vg.Point) {
	const cellSize = 3
	type cell struct{ x, y, standing int }
	taken := map[cell]bool{}
	var centres [len(standingNames)]map[string][]vg.Point
	for standing := range centres {
		centres[standing] = map[string][]vg.Point{}
	}
	for _, r := range s.rows {
		at, standing := place(valueOf(s.x, r), valueOf(s.y, r)), standingOf(r)
		if spot := (cell{int(at.X / cellSize), int(at.Y / cellSize), standing}); standing == onFront || !taken[spot] {
			taken[spot], centres[standing][r.Family] = true, append(centres[standing][r.Family], at)
		}
	}
	for standing, families := range slices.Backward(centres[:]) {
		radius := vg.Length(2.2)
		if standing == onFront {
			radius = 4
		}
		for _, family := range slices.Sorted(maps.Keys(families)) {
			glyph{s.families[family], standing}.paint(c, radius, families[family]...)
		}
	}
}

// paintSteps follows the best that the front offers in the two axes alone.
func (s scatter) paintSteps(c draw.Canvas, place func(x, y float64) vg.Point) {
	sign := map[string]vg.Length{"lower": 1, "higher": -1}
	across, up := sign[s.x.Better], sign[s.y.Better]
	if across == 0 || up == 0 {
		return
	}
	var best, steps []vg.Point
	for _, r := range s.rows {
		if r.Pareto {
			best = append(best, place(valueOf(s.x, r), valueOf(s.y, r)))
		}
	}
	slices.SortFunc(best, func(a, b vg.Point) int {
		return cmp.Or(cmp.Compare(across*a.X, across*b.X), cmp.Compare(up*a.Y, up*b.Y))
	})
	for _, at := range best {
		if len(steps) == 0 {
			steps = append(steps, at)
		} else if last := steps[len(steps)-1]; up*at.Y < up*last.Y {
			steps = append(steps, vg.Point{X: at.X, Y: last.Y}, at)
		}
	}
	c.StrokeLines(draw.LineStyle{Color: rgb(0x7b8696, 1), Width: 0.9}, steps)
}

// equalityLine shows where a simulated figure would equal the calculated one.
func equalityLine(low, high float64) painter {
	return func(c draw.Canvas, place func(x, y float64) vg.Point) {
		if low >= high {
			return
		}
		const pieces = 64 // it curves where only one axis is logarithmic
		var line []vg.Point
		for i := range pieces + 1 {
			share := float64(i*i) / (pieces * pieces)
			line = append(line, place(low+share*(high-low), low+share*(high-low)))
		}
		c.StrokeLines(draw.LineStyle{Color: quiet, Width: 0.7, Dashes: []vg.Length{4, 3}}, line)
		style := regular(10, quiet)
		style.XAlign = draw.XRight
		c.FillText(style, line[pieces*9/10].Add(vg.Point{X: -4}), "as calculated")
	}
}

// paintTags gives each label the first place around its point that is in the frame and clear of the others.
func (s scatter) paintTags(c draw.Canvas, place func(x, y float64) vg.Point) {
	style := bold(11)
	var taken []vg.Rectangle
	isFree := func(box vg.Rectangle) bool {
		return c.Contains(box.Min) && c.Contains(box.Max) && !slices.ContainsFunc(taken, func(other vg.Rectangle) bool {
			return box.Min.X < other.Max.X && other.Min.X < box.Max.X && box.Min.Y < other.Max.Y && other.Min.Y < box.Max.Y
		})
	}
	for _, t := range s.tags {
		at := place(valueOf(s.x, t.row), valueOf(s.y, t.row))
		size := vg.Point{X: style.Width(t.text) + 4, Y: 13}
		var boxes []vg.Rectangle
		for _, dy := range []vg.Length{5, -20, 19, -34, 33, -48} {
			for _, dx := range []vg.Length{-9 - size.X, 9} {
				boxes = append(boxes, vg.Rectangle{Max: size}.Add(at.Add(vg.Point{X: dx, Y: dy})))
			}
		}
		box := boxes[max(0, slices.IndexFunc(boxes, isFree))]
		taken = append(taken, box)
		c.StrokeLine2(draw.LineStyle{Color: ink, Width: 0.6}, at.X, at.Y, min(max(at.X, box.Min.X), box.Max.X), box.Min.Y+size.Y/2)
		c.SetColor(rgb(0xffffff, 0.8))
		c.Fill(box.Path())
		c.FillText(style, box.Min.Add(vg.Point{X: 2, Y: 1}), t.text)
	}
}

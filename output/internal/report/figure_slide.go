package report

import (
	"image/color"
	"math"
	"strings"
	"unicode"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A slide is 16 by 9. These are in points.
const (
	slideWidth, slideHeight = 800, 450
	slideMargin             = 20
	legendWidth             = 150
	lineHeight              = 15
)

var (
	ink   = rgb(0x111827, 1)
	quiet = rgb(0x5b6575, 1)
)

func rgb(colour uint32, opacity float64) color.NRGBA {
	return color.NRGBA{uint8(colour >> 16), uint8(colour >> 8), uint8(colour), uint8(255 * opacity)}
}

func lettering(size vg.Length, colour color.Color, weight xfont.Weight) text.Style {
	return text.Style{Color: colour, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size, Weight: weight}, Handler: plot.DefaultTextHandler}
}

func regular(size vg.Length, colour color.Color) text.Style {
	return lettering(size, colour, xfont.WeightNormal)
}

func bold(size vg.Length) text.Style { return lettering(size, ink, xfont.WeightBold) }

// slide is a plot under a title, with a legend on its right and notes below.
type slide struct {
	title, subtitle string
	plot            *plot.Plot
	legend          []legendEntry
	notes           []string
}

// legendEntry is a line of the legend. Without a glyph it is a heading.
type legendEntry struct {
	text  string
	glyph *glyph
}

func (s slide) svg() string {
	canvas := vgsvg.New(slideWidth, slideHeight)
	c := draw.New(canvas)
	c.SetColor(color.White)
	c.Fill(c.Path())
	const fullWidth = slideWidth - 2*slideMargin
	writeLine(c, bold(17), slideMargin, slideHeight-34, fullWidth, s.title)
	writeLine(c, regular(12, quiet), slideMargin, slideHeight-52, fullWidth, s.subtitle)
	bottom := vg.Length(10 + lineHeight*len(s.notes))
	for i, note := range s.notes {
		writeLine(c, regular(10.5, quiet), slideMargin, bottom-vg.Length(lineHeight*(i+1)), fullWidth, note)
	}
	s.drawPlot(draw.Crop(c, slideMargin, -legendWidth-slideMargin, bottom+4, -68))
	s.drawLegend(draw.Crop(c, slideWidth-legendWidth, -8, bottom, -68))

	var svg strings.Builder
	_, _ = canvas.WriteTo(&svg) // a Builder does not fail
	// Arial has the same widths, and is there where Liberation is not.
	return strings.ReplaceAll(svg.String(), "font-family:Liberation Sans;", "font-family:Liberation Sans,Arial,Helvetica,sans-serif;")
}

// drawPlot writes the axes' labels itself. On a log scale, gonum leaves room for them in the wrong place.
func (s slide) drawPlot(c draw.Canvas) {
	const labelRoom = 20
	across, up := s.plot.X.Label.Text, s.plot.Y.Label.Text
	s.plot.X.Label.Text, s.plot.Y.Label.Text = "", ""
	frame := draw.Crop(c, labelRoom, 0, labelRoom, 0)
	s.plot.Draw(frame)
	style := bold(12)
	style.XAlign = draw.XCenter
	c.FillText(style, vg.Point{X: frame.Center().X, Y: c.Min.Y + 2}, across)
	style.Rotation = math.Pi / 2
	c.FillText(style, vg.Point{X: c.Min.X + 12, Y: frame.Center().Y}, up)
}

// drawLegend makes its lines smaller if there are too many.
func (s slide) drawLegend(c draw.Canvas) {
	step := min(17, c.Size().Y/vg.Length(len(s.legend)))
	size := min(11, step*0.85)
	for i, entry := range s.legend {
		y := c.Max.Y - step*vg.Length(i+1)
		if entry.glyph == nil {
			writeLine(c, regular(size, quiet), c.Min.X, y, c.Size().X, entry.text)
			continue
		}
		entry.glyph.paint(c, size/3, vg.Point{X: c.Min.X + 4, Y: y + size*0.55})
		writeLine(c, regular(size, ink), c.Min.X+14, y, c.Size().X-14, entry.text)
	}
}

// writeLine cuts a line to a width, and replaces the characters that XML cannot hold.
func writeLine(c draw.Canvas, style text.Style, x, y, width vg.Length, line string) {
	line = printable(line)
	for letters := []rune(line); len(letters) > 0 && style.Width(line) > width; {
		letters = letters[:min(len(letters)-1, int(vg.Length(len(letters))*width/style.Width(line)))]
		line = string(letters) + "…"
	}
	c.FillText(style, vg.Point{X: x, Y: y}, line)
}

func printable(line string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, line)
}

// glyph is the look of a point.
type glyph struct {
	marker
	standing int
}

// paint draws all the points as one path, which keeps the file small.
func (g glyph) paint(c draw.Canvas, radius vg.Length, centres ...vg.Point) {
	var path vg.Path
	for _, centre := range centres {
		g.trace(&path, centre, radius)
	}
	opacity := map[int]float64{onFront: 1, dominated: 0.35, unsafe: 0.55, leftOut: 0.55}[g.standing]
	c.SetLineStyle(draw.LineStyle{Color: rgb(g.colour, opacity), Width: 0.7})
	if g.standing == onFront || g.standing == dominated {
		c.Fill(path)
	}
	if g.standing == onFront {
		c.SetColor(ink)
	}
	if g.standing != dominated {
		c.Stroke(path)
	}
}

func (g glyph) trace(path *vg.Path, centre vg.Point, radius vg.Length) {
	at := func(x, y float64) vg.Point {
		return centre.Add(vg.Point{X: vg.Length(x), Y: vg.Length(y)}.Scale(radius))
	}
	switch {
	case g.standing == unsafe:
		path.Move(at(-1, -1))
		path.Line(at(1, 1))
		path.Move(at(-1, 1))
		path.Line(at(1, -1))
	case g.outline == nil:
		path.Move(at(1, 0))
		path.Arc(centre, radius, 0, 2*math.Pi)
		path.Close()
	default:
		path.Move(at(g.outline[0][0], g.outline[0][1]))
		for _, corner := range g.outline[1:] {
			path.Line(at(corner[0], corner[1]))
		}
		path.Close()
	}
}

// painter makes a function a plot.Plotter.
type painter func(c draw.Canvas, place func(x, y float64) vg.Point)

func (paint painter) Plot(c draw.Canvas, p *plot.Plot) {
	across, up := p.Transforms(&c)
	paint(c, func(x, y float64) vg.Point { return vg.Point{X: across(x), Y: up(y)} })
}

// Package picture draws networks as SVG: on their floor plans, as a textbook's
// diagrams, as stages of switches that are set for a permutation, or as small
// sketches that leave most of a large network out.
package picture

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// Past these a picture is a blot, and too heavy for a browser.
const (
	maxRouters = 10_000
	maxLinks   = 50_000
)

// Check refuses a network that is too large to draw, before it is built.
func Check(bp *graph.Blueprint) error {
	if c := bp.Held().Counts; c.Routers > maxRouters || c.Links > maxLinks {
		return input.Errorf("%s is too large to draw: it has %s routers and %s links, and a picture holds %s and %s; draw a smaller one of its kind",
			bp.Name, humanize.Comma(c.Routers), humanize.Comma(c.Links), humanize.Comma(maxRouters), humanize.Comma(maxLinks))
	}
	return nil
}

// Caption is the text above a picture.
type Caption struct {
	Title string
	Lines []string
}

const (
	pageWidth = 960.0
	margin    = 32.0
	textSize  = 14.0

	ink    = "#1f2933"
	muted  = "#616e7c"
	faint  = "#cbd2d9"
	ground = "#f3f5f7"
	blue   = "#2563a8"
	amber  = "#d98e04"
	red    = "#d1242f"
	teal   = "#00857a"
	violet = "#8a2be2"
	blush  = "#fde3e3"
	white  = "#ffffff"
)

// canvas is a page that grows downwards.
type canvas struct {
	body  bytes.Buffer
	title string
	// bottom is where the next part starts.
	bottom float64
}

func newCanvas(caption Caption) *canvas {
	c := &canvas{title: caption.Title, bottom: margin - 8}
	c.paragraph(caption.Title, 20, `font-weight="bold" fill="`+ink+`"`)
	for _, line := range caption.Lines {
		c.paragraph(line, textSize, `fill="`+muted+`"`)
	}
	c.bottom += 24
	return c
}

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(&c.body, format+"\n", args...) }

// textWidth is a generous estimate, since the viewer picks the font.
func textWidth(text string, size float64) float64 {
	return 0.56 * size * float64(utf8.RuneCountInString(text))
}

// paragraph writes text across the page, and breaks it at a blank where it can.
func (c *canvas) paragraph(text string, size float64, style string) {
	most := int((pageWidth - 2*margin) / textWidth("x", size))
	for rest := []rune(text); len(rest) > 0; {
		line := string(rest[:min(most, len(rest))])
		if blank := strings.LastIndexByte(line, ' '); len(rest) > most && blank > 0 {
			line = line[:blank+1]
		}
		rest = rest[utf8.RuneCountInString(line):]
		c.bottom += 1.5 * size
		c.printf(`<text x="%g" y="%.1f" font-size="%g" %s>%s</text>`, margin, c.bottom, size, style, escape(line))
	}
}

// label writes text whose middle is at the height of p. anchor is start, middle or end.
func (c *canvas) label(p point, text string, size float64, anchor, colour string) {
	c.printf(`<text x="%.1f" y="%.1f" font-size="%.1f" text-anchor="%s" fill="%s">%s</text>`,
		p.x, p.y+0.35*size, size, anchor, colour, escape(text))
}

func (c *canvas) line(from, to point, colour string, width float64) {
	c.printf(`<path d="M%vL%v" stroke="%s" stroke-width="%.2f"/>`, from, to, colour, width)
}

func (c *canvas) dot(at point, radius float64, fill, stroke string) {
	c.printf(`<circle cx="%.1f" cy="%.1f" r="%.2f" fill="%s" stroke="%s" stroke-width="%.2f"/>`, at.x, at.y, radius, fill, stroke, min(radius/3, 1.5))
}

// arrow draws an arrowhead whose middle is at a point.
func (c *canvas) arrow(at, towards point, colour string, size float64) {
	ahead := towards.unit().times(size)
	aside := point{ahead.y, -ahead.x}.times(0.8)
	c.printf(`<path d="M%vL%vL%vZ" fill="%s"/>`, at.plus(ahead), at.minus(ahead).plus(aside), at.minus(ahead).minus(aside), colour)
}

func (c *canvas) box(corner, size point, fill, stroke string) {
	c.printf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="2" fill="%s" stroke="%s"/>`,
		corner.x, corner.y, size.x, size.y, fill, stroke)
}

// key is an entry of a legend: a sample, drawn round a point, and what it means.
type key struct {
	sample  func(at point)
	meaning string
}

func (c *canvas) lineKey(colour string, width float64, meaning string) key {
	return key{func(at point) { c.line(at.minus(point{9, 0}), at.plus(point{9, 0}), colour, width) }, meaning}
}

func (c *canvas) boxKey(fill, stroke, meaning string) key {
	return key{func(at point) { c.box(at.minus(point{7, 7}), point{14, 14}, fill, stroke) }, meaning}
}

func (c *canvas) legend(keys []key) {
	x := pageWidth
	for _, k := range keys {
		width := 28 + textWidth(k.meaning, textSize-1) + 12
		if x+width > pageWidth {
			x, c.bottom = margin, c.bottom+26
		}
		k.sample(point{x + 10, c.bottom})
		c.label(point{x + 28, c.bottom}, k.meaning, textSize-1, "start", ink)
		x += width
	}
}

const rootStyle = `font-family="Helvetica, Arial, sans-serif" fill="none" stroke-linecap="round" stroke-linejoin="round"`

func (c *canvas) svg() []byte {
	height := math.Ceil(c.bottom + margin)
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" role="img" %[6]s>
<title>%[3]s</title>
<rect width="%[1]g" height="%[2]g" fill="%[4]s"/>
%[5]s</svg>
`, pageWidth, height, escape(c.title), white, c.body.Bytes(), rootStyle)
}

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder cannot fail
	return escaped.String()
}

// enclose draws a frame that is in pixels.
func (c *canvas) enclose(f frame) {
	size := f.high.minus(f.low)
	rounding := 2.0
	if f.round {
		rounding = size.x / 2
	}
	c.printf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%.4g" fill="%s" stroke="%s"/>`, f.low.x, f.low.y, size.x, size.y, rounding, ground, faint)
}

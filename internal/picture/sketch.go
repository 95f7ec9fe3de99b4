package picture

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"toposweep/internal/graph"
	"toposweep/topology"
)

// A sketch has its drawing above two lines of text.
const (
	sketchWidth, sketchHeight = 480.0, 300.0
	sketchMargin              = 8.0
	drawingHeight             = 240.0
)

// A network within these is sketched whole.
const (
	mostSketchedRouters = 80
	mostSketchedLinks   = 200
)

// sketch is a small canvas, with the network that goes on it.
type sketch struct {
	*canvas
	*graph.Blueprint
	// built has the network's traits from before any damage.
	built *graph.Traits
	// drawn counts one of its copies.
	drawn graph.Counts
}

// sketchers are tried in turn. One draws the network and returns a line that describes
// it, or draws nothing and returns "" if the network is not of its kind.
var sketchers = []func(s sketch) string{
	sketch.oneSwitch, sketch.whole, sketch.miniature, sketch.levels, sketch.grid, sketch.groups, sketch.placed, sketch.circle,
}

// Sketch draws a network of any size as a small SVG element, which can stand in a page many times.
// A small network is drawn whole. Of a large one it shows the pattern, with dots for
// what is left out, and builds nothing that is not in memory already.
func Sketch(bp *graph.Blueprint) string {
	s := sketch{&canvas{bottom: sketchMargin}, bp, bp.AsBuilt(), bp.Held().Counts}
	var pattern string
	for i := 0; pattern == ""; i++ {
		pattern = sketchers[i](s)
	}
	size := fmt.Sprintf("%s, %s, %s", count(bp.Counts.Endpoints, "endpoint"), count(bp.Counts.Routers, "router"), count(bp.Counts.Links, "link"))
	if bp.Intact != nil {
		size += ", before damage"
	}
	if copies := Copies(&bp.Traits); copies != "" {
		size += ", in " + copies + "; one is drawn"
	}
	for i, line := range []struct{ text, colour string }{{pattern, ink}, {size, muted}} {
		fitting := (sketchWidth - 2*sketchMargin) / textWidth(line.text, 0.95)
		s.label(point{sketchWidth / 2, sketchHeight - 32 + 20*float64(i)}, line.text, min(textSize, fitting), "middle", line.colour)
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" class="sketch" viewBox="0 0 %g %g" role="img" %s>`+"\n<title>%s</title>\n%s</svg>\n",
		sketchWidth, sketchHeight, rootStyle, escape(bp.Name+": "+pattern+"; "+size), s.body.Bytes())
}

// Copies says how many copies of a network a machine has, as in "8 planes". It is empty for one.
func Copies(t *graph.Traits) string {
	var parts []string
	if t.RailCount() > 1 {
		parts = append(parts, count(t.RailCount(), "rail network"))
	}
	if t.PlaneCount() > 1 {
		parts = append(parts, count(t.PlaneCount(), "plane"))
	}
	return strings.Join(parts, " of ")
}

func count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return humanize.Comma(int64(n)) + " " + noun + "s"
}

func (s sketch) whole() string {
	if s.drawn.Routers > mostSketchedRouters || s.drawn.Links > mostSketchedLinks || !s.drawWhole(s.Blueprint) {
		return ""
	}
	return "Every router and link; filled routers have endpoints"
}

// drawWhole draws a network's diagram, unless it cannot be built.
func (s sketch) drawWhole(bp *graph.Blueprint) bool {
	g, err := bp.Build()
	if err != nil {
		return false
	}
	p := Network{Graph: g, Family: bp.Family}.newPainter()
	p.canvas, p.small = s.canvas, true
	p.paint(point{sketchWidth - 2*sketchMargin, drawingHeight}, sketchWidth/2)
	return true
}

// miniatures stand for the families whose pattern shows best in a small member.
var miniatures = map[string]string{
	"star":        "n=13",
	"tree":        "levels=4",
	"fattree":     "levels=4",
	"multiring":   "rings=5,n=6",
	"hypercube":   "dim=4",
	"slimfly":     "q=3",
	"polarfly":    "q=3",
	"hammingmesh": "board=2x2,dims=3x2",
	"omega":       "n=16",
	"multicube":   "n=16",
	"benes":       "n=8",
	"multistage":  "a=2,b=2,stages=4,wiring=butterfly",
}

func (s sketch) miniature() string {
	keys, ok := miniatures[s.Family]
	if !ok {
		return ""
	}
	shape, err := topology.Parse(s.Family + ":" + keys)
	if err != nil || !s.drawWhole(graph.BlueprintOf(shape)) {
		return ""
	}
	return "A small one of its kind. The design itself has"
}

// slots spreads up to so many of some things evenly over a stretch. If that leaves any out,
// the slot before the last is a gap for them.
type slots struct {
	at     []float64
	elided bool
	gap    float64
}

func spread(things, most int, from, to float64) slots {
	s := slots{elided: things > most}
	n := min(things, most+1)
	for i := range n {
		at := from + (float64(i)+0.5)*(to-from)/float64(n)
		if s.elided && i == n-2 {
			s.gap = at
		} else {
			s.at = append(s.at, at)
		}
	}
	return s
}

// skipsBefore reports whether the gap lies before slot i.
func (s slots) skipsBefore(i int) bool { return s.elided && i == len(s.at)-1 }

func (s sketch) node(at point, radius float64, endpoints bool) {
	fill := white
	if endpoints {
		fill = ink
	}
	s.dot(at, radius, fill, ink)
}

// wire draws a link, or dashed a stretch that is left out.
func (s sketch) wire(curve bezier, elided bool) {
	dashes := ""
	if elided {
		dashes = ` stroke-dasharray="2 5"`
	}
	s.printf(`<path d="%v" stroke="%s" stroke-width="1.2"%s/>`, curve, blue, dashes)
}

// ellipsis draws three dots in a direction.
func (s sketch) ellipsis(at, direction point) {
	for i := -1.0; i <= 1; i++ {
		s.dot(at.plus(direction.unit().times(5.5*i)), 1.3, ink, ink)
	}
}

func joinSizes(axes []graph.Axis) string {
	var sizes []string
	for _, axis := range axes {
		sizes = append(sizes, humanize.Comma(int64(axis.Size)))
	}
	return strings.Join(sizes, " × ")
}

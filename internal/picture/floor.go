package picture

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"

	"toposweep/internal/floorplan"
	"toposweep/internal/graph"
)

// Floor is a network on its floor plan. At most one of Load and Side is set.
type Floor struct {
	Caption
	Graph *graph.Graph
	Plan  *floorplan.Plan
	// Load colours each link by the load of its busier channel.
	Load []float64
	// Side parts the routers in two. The links between the sides are marked.
	Side []bool
}

type floorPainter struct {
	*canvas
	Floor
	// A position is drawn at origin + position * scale.
	origin point
	scale  float64
	// at, spacing and radius are in pixels.
	at              []point
	spacing, radius float64
	// built has the position of every router of the intact network, and dead the strokes of its dead links.
	built []point
	dead  []curve
	// peak is the greatest load.
	peak float64
}

// SVG draws the picture, to scale.
func (f Floor) SVG() []byte {
	p := &floorPainter{canvas: newCanvas(f.Caption), Floor: f}
	for _, load := range f.Load {
		p.peak = max(p.peak, load)
	}
	boxes := f.Plan.Boxes()
	strokes := p.fit(boxes)
	for _, box := range boxes {
		corner := p.onPage(point{box.Min.X, box.Min.Y})
		p.box(corner, p.onPage(point{box.Max.X, box.Max.Y}).minus(corner), ground, faint)
	}
	p.damage()
	p.links(strokes)
	for r := range p.at {
		p.router(int32(r))
	}
	p.explain(strokes)
	return p.svg()
}

func (p *floorPainter) onPage(metres point) point { return p.origin.plus(metres.times(p.scale)) }

// fit scales the floor and the links that bow out of it to the page, and returns the links.
func (p *floorPainter) fit(boxes []floorplan.Box) []curve {
	at, spacing := spreadOut(cmp.Or(p.Plan.Intact, p.Plan), boxes)
	strokes := curves(p.Graph.Whole(), at, spacing)
	low, high := point{}, point{p.Plan.Size.X, p.Plan.Size.Y}
	for _, s := range strokes {
		middle := at[s.a].plus(at[s.b]).times(0.5).plus(s.bow)
		low, high = point{min(low.x, middle.x), min(low.y, middle.y)}, point{max(high.x, middle.x), max(high.y, middle.y)}
	}
	size := high.minus(low)
	p.scale = min((pageWidth-2*margin)/size.x, tallest/size.y, widestSpacing/spacing)
	p.origin = point{(pageWidth - size.x*p.scale) / 2, p.bottom}.minus(low.times(p.scale))
	p.bottom += size.y*p.scale + 8
	for r := range at {
		at[r] = p.onPage(at[r])
	}
	p.at, p.spacing = at, spacing*p.scale
	p.radius = min(max(0.2*p.spacing, min(0.42*p.spacing, 3), 0.6), 16)
	if p.Graph.Mask != nil {
		return p.survivors(strokes)
	}
	return strokes
}

// weight is a stroke's load, or 1 if it is cut. Heavier strokes are drawn over lighter ones.
func (p *floorPainter) weight(s curve) float64 {
	if p.Side != nil && p.Side[s.a] != p.Side[s.b] {
		return 1
	}
	load := 0.0
	if p.Load != nil {
		first, end := p.Graph.Between(s.a, s.b)
		load = slices.Max(p.Load[first:end])
		if !p.Graph.OneWay {
			first, end = p.Graph.Between(s.b, s.a)
			load = max(load, slices.Max(p.Load[first:end]))
		}
	}
	return load
}

func (p *floorPainter) links(strokes []curve) {
	slices.SortStableFunc(strokes, func(a, b curve) int { return cmp.Compare(p.weight(a), p.weight(b)) })
	// The more wire there is on the page, the thinner and paler each link, so that density shows.
	wire := 1.0
	for _, s := range strokes {
		wire += p.at[s.a].distance(p.at[s.b])
	}
	thin := min(max(45_000/wire, 0.5), 2.2, max(0.16*p.spacing, 0.4))
	opacity := min(max(math.Sqrt(60_000/wire), 0.12), 1)
	for _, s := range strokes {
		colour, width, opacity := blue, thin*math.Sqrt(float64(min(s.links, 36))), opacity
		switch weight := p.weight(s); {
		case p.Load != nil:
			share := weight / cmp.Or(p.peak, 1)
			colour, width, opacity = heat(share), width*(1+share), max(opacity, 0.5)
		case weight > 0:
			colour, width, opacity = red, width*1.4, max(opacity, 0.3)
		case p.Side != nil:
			colour, opacity = muted, opacity/2
		}
		from, to := p.at[s.a], p.at[s.b]
		middle, bow := from.plus(to).times(0.5), s.bow.times(p.scale)
		p.printf(`<path class="link" d="M%vQ%v %v" stroke="%s" stroke-width="%.2f" stroke-opacity="%.2f"/>`,
			from, middle.plus(bow.times(2)), to, colour, width, opacity)
		if p.Graph.OneWay && p.radius >= 4 {
			// Two thirds of the way, since links cross in the middle.
			tip := from.plus(to.times(2)).times(1.0 / 3).plus(bow.times(8.0 / 9))
			p.arrow(tip, to.minus(from).minus(bow.times(4.0/3)), colour, 2+1.3*width)
		}
	}
}

func (c *canvas) arrow(at, towards point, colour string, size float64) {
	ahead := towards.times(size / towards.distance(point{}))
	aside := point{ahead.y, -ahead.x}.times(0.8)
	c.printf(`<path d="M%vL%vL%vZ" fill="%s"/>`, at.plus(ahead), at.minus(ahead).plus(aside), at.minus(ahead).minus(aside), colour)
}

func (p *floorPainter) hasEndpoints(r int32) bool { return p.Graph.Senders[r]+p.Graph.Receivers[r] > 0 }

func (p *floorPainter) router(r int32) {
	colour := ink
	if p.Side != nil {
		if colour = blue; p.Side[r] {
			colour = amber
		}
	}
	number := strconv.Itoa(int(p.Graph.InWhole(r)))
	name := "router " + number
	if p.Graph.Whole().Names != nil {
		name += ": " + p.Graph.Names[r]
	}
	p.printf(`<g class="router"><title>%s</title>`, escape(name))
	fill, text := colour, white
	if !p.hasEndpoints(r) {
		fill, text = white, ink
	}
	p.dot(p.at[r], p.radius, fill, colour)
	if p.radius >= 8 && len(p.at) <= 1000 {
		p.label(p.at[r], number, p.radius*min(1, 2.7/float64(len(number))), "middle", text)
	}
	p.printf(`</g>`)
}

func (c *canvas) dot(at point, radius float64, fill, stroke string) {
	c.printf(`<circle cx="%.1f" cy="%.1f" r="%.2f" fill="%s" stroke="%s" stroke-width="%.2f"/>`, at.x, at.y, radius, fill, stroke, min(radius/3, 1.5))
}

// explain draws the legend, the scale and the colours of the load.
func (p *floorPainter) explain(strokes []curve) {
	dot := func(fill, stroke, meaning string) key {
		return key{func(at point) { p.dot(at, 6, fill, stroke) }, meaning}
	}
	keys := []key{dot(ink, ink, "router with endpoints")}
	if p.Side != nil {
		keys = []key{dot(blue, blue, "one half"), dot(amber, amber, "the other half"), p.lineKey(red, 3, "link across the cut")}
	}
	for r := range p.at {
		if !p.hasEndpoints(int32(r)) {
			keys = append(keys, dot(white, ink, "router without endpoints"))
			break
		}
	}
	if slices.ContainsFunc(strokes, func(s curve) bool { return s.links > 1 }) {
		keys = append(keys, p.lineKey(muted, 5, "thicker: parallel links"))
	}
	keys = append(keys, p.damageKeys()...)
	if p.Plan.BoxName != "" {
		keys = append(keys, p.boxKey(ground, faint, p.Plan.BoxName))
	}
	p.legend(keys)
	p.bottom += 34
	p.scaleBar()
	if p.Load != nil {
		p.heatBar()
	}
}

func (p *floorPainter) scaleBar() {
	most := 160 / p.scale
	metres := math.Pow(10, math.Floor(math.Log10(most)))
	for _, multiple := range []float64{5, 2} {
		if multiple*metres <= most {
			metres *= multiple
		}
	}
	left, right := point{margin, p.bottom}, point{margin + metres*p.scale, p.bottom}
	p.printf(`<path d="M%vv5H%.1fv-5" stroke="%s" stroke-width="1.5"/>`, left.minus(point{0, 2}), right.x, ink)
	p.label(right.plus(point{8, 0}), Length(metres), textSize-1, "start", ink)
}

// Length writes metres in the unit that suits them.
func Length(metres float64) string {
	if metres > 0 && metres < 1 {
		return humanize.Commaf(math.Round(metres*1e6)/1e3) + " mm"
	}
	return humanize.Commaf(math.Round(metres*100)/100) + " m"
}

func (p *floorPainter) heatBar() {
	const width = 280.0
	left := point{pageWidth - margin - width - 12, p.bottom}
	p.printf(`<linearGradient id="heat">`)
	for i := range heatStops {
		share := float64(i) / float64(len(heatStops)-1)
		p.printf(`<stop offset="%g" stop-color="%s"/>`, share, heat(share))
	}
	p.printf(`</linearGradient>`)
	p.box(left.minus(point{0, 6}), point{width, 12}, "url(#heat)", "none")
	p.label(left.minus(point{10, 0}), "load of the busier direction, in link rates", textSize-1, "end", ink)
	p.bottom += 18
	for _, share := range []float64{0, 0.5, 1} {
		p.label(point{left.x + share*width, p.bottom}, fmt.Sprintf("%.4g", share*p.peak), textSize-2, "middle", muted)
	}
}

// heatStops darken steadily, so the order survives grey print and colour blindness.
var heatStops = [][3]float64{{203, 213, 225}, {240, 190, 80}, {235, 115, 55}, {190, 35, 85}, {75, 15, 95}}

func heat(share float64) string {
	at := share * float64(len(heatStops)-1)
	i := min(int(at), len(heatStops)-2)
	colour := "#"
	for k, low := range heatStops[i] {
		colour += fmt.Sprintf("%02x", int(math.Round(low+(heatStops[i+1][k]-low)*(at-float64(i)))))
	}
	return colour
}

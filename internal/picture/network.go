package picture

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"toposweep/internal/floorplan"
	"toposweep/internal/graph"
)

// Network is a picture of routers and links. At most one of Load, Side and Cycle is set.
type Network struct {
	Caption
	Graph *graph.Graph
	// Plan is the floor to draw it on. Without one it is drawn as a diagram, in the way that is usual for its Family.
	Plan   *floorplan.Plan
	Family string
	// Load colours each link by the load of its busier channel.
	Load []float64
	// Side parts the routers in two. The links between the sides are marked.
	Side []bool
	// Cycle is a deadlock: the packet on each hop waits for the next hop, and the last for the first.
	Cycle []Hop
}

const (
	tallest = 820.0
	// widestSpacing keeps a handful of routers from filling the page.
	widestSpacing = 150.0
)

type painter struct {
	*canvas
	Network
	*layout
	// A position of the layout is drawn at origin + position * scale.
	origin point
	scale  float64
	// pitch is the layout's spacing in pixels, and radius a router's.
	pitch, radius float64
	// The curves of these strokes are in pixels.
	alive, dead []stroke
	// loads is zero without a Load.
	loads loadRange
	// small says that it is for a sketch, which has finer lines and dots, and fills its room.
	small bool
}

// SVG draws the picture.
func (n Network) SVG() []byte {
	p := n.newPainter()
	if p.legendLine != "" {
		p.Lines = slices.Concat(p.Lines, []string{p.legendLine})
	}
	p.canvas = newCanvas(p.Caption)
	p.paint(point{pageWidth - 2*margin, tallest}, pageWidth/2)
	p.explain()
	return p.svg()
}

func (n Network) newPainter() *painter {
	p := &painter{Network: n}
	if n.Plan != nil {
		p.layout = onFloor(n.Graph.Whole(), cmp.Or(n.Plan.Intact, n.Plan))
	} else {
		p.layout = diagram(n.Graph.Whole(), n.Family)
	}
	return p
}

// paint draws the network below what the canvas holds, within so much room, and centred on an x.
func (p *painter) paint(room point, centre float64) {
	strokes := p.strokes(p.Graph.Whole())
	p.fit(strokes, room, centre)
	for _, s := range strokes {
		for i := range s.curve {
			s.curve[i] = p.onPage(s.curve[i])
		}
	}
	p.sortOutDamage(strokes)
	for _, f := range p.frames {
		p.enclose(frame{p.onPage(f.low), p.onPage(f.high), f.round})
	}
	p.links()
	p.deadLinks()
	p.cycle()
	for r := range int32(p.Graph.Routers()) {
		p.router(r)
	}
	p.deadRouters()
	p.names()
}

func (p *painter) onPage(position point) point { return p.origin.plus(position.times(p.scale)) }

// fit scales the layout, with the links that bow out of it, to the room.
func (p *painter) fit(strokes []stroke, room point, centre float64) {
	points := slices.Clone(p.corners)
	for _, f := range p.frames {
		points = append(points, f.low, f.high)
	}
	for _, s := range strokes {
		low, high := bounds(s.curve.outline())
		points = append(points, low, high)
	}
	low, high := bounds(points)
	size := high.minus(low)
	p.scale = min(room.x/size.x, room.y/size.y, widestSpacing/p.spacing)
	p.origin = point{centre - size.x*p.scale/2, p.bottom}.minus(low.times(p.scale))
	p.bottom += size.y*p.scale + 8
	p.pitch = p.spacing * p.scale
	p.radius = min(max(p.dotShare*p.pitch, min(0.42*p.pitch, 3), 0.6), 16)
	if p.small {
		p.radius = min(p.radius, switchSize)
		p.origin.y += (room.y - size.y*p.scale) / 2
	}
}

// weight is a stroke's load, or 1 if it is cut. Heavier strokes are drawn over lighter ones.
func (p *painter) weight(s stroke) float64 {
	a, b := p.Graph.FromWhole(s.a), p.Graph.FromWhole(s.b)
	if p.Side != nil && p.Side[a] != p.Side[b] {
		return 1
	}
	load := 0.0
	if p.Load != nil {
		first, end := p.Graph.Between(a, b)
		load = slices.Max(p.Load[first:end])
		if !p.Graph.OneWay {
			first, end = p.Graph.Between(b, a)
			load = max(load, slices.Max(p.Load[first:end]))
		}
	}
	return load
}

// pen returns the width and opacity of single links. The more wire there is on the
// page, the thinner and paler each link, so that density shows.
func (p *painter) pen(strokes []stroke) (width, opacity float64) {
	wire := 1.0
	for _, s := range strokes {
		wire += s.curve.chord().length()
	}
	if p.small {
		wire *= 8
	}
	thinnest := 0.5
	if len(strokes) <= 2*len(p.at) {
		thinnest = 0.9 // too few to crowd each other
	}
	return min(max(45_000/wire, thinnest), 2.2, max(0.16*p.pitch, 0.4)), min(max(math.Sqrt(60_000/wire), 0.12), 1)
}

func (p *painter) links() {
	slices.SortStableFunc(p.alive, func(a, b stroke) int { return cmp.Compare(p.weight(a), p.weight(b)) })
	if p.Load != nil && len(p.alive) > 0 {
		p.loads = loadRange{p.weight(p.alive[0]), p.weight(p.alive[len(p.alive)-1])}
	}
	if p.loads.isUneven() {
		p.loadedLinks()
		return
	}
	thin, pale := p.pen(p.alive)
	for _, s := range p.alive {
		colour, width, opacity := blue, thin, pale
		if pale < 1 && s.curve.chord().length() < 1.01*p.pitch {
			// No other link lies over one between neighbours to darken it.
			width, opacity = 1.5*thin, min(2.5*pale, 1)
		}
		switch {
		case p.Side != nil && p.weight(s) > 0:
			colour, width, opacity = red, width*1.4, max(opacity, 0.3)
		case p.Side != nil || p.Cycle != nil:
			colour, opacity = muted, opacity/2
		}
		p.link(s, colour, width, opacity)
	}
}

// link draws a stroke, given the width of a single link at the reference rate.
func (p *painter) link(s stroke, colour string, width, opacity float64) {
	const widestTrunk = 36
	width *= math.Sqrt(min(s.capacity, widestTrunk))
	p.printf(`<path class="link" d="%v" stroke="%s" stroke-width="%.2f" stroke-opacity="%.2f"/>`, s.curve, colour, width, opacity)
	if p.Graph.OneWay && p.radius >= 4 {
		// Two thirds of the way, since links cross in the middle.
		tip, direction := s.curve.at(2.0 / 3)
		p.arrow(tip, direction, colour, 2+1.3*width)
	}
}

func (p *painter) router(r int32) {
	colour := ink
	switch {
	case p.Side != nil && p.Side[r]:
		colour = amber
	case p.Side != nil:
		colour = blue
	}
	built := p.Graph.InWhole(r)
	p.printf(`<g class="router"><title>%s</title>`, escape(p.routerName(built)))
	fill, text := colour, white
	if !hasEndpoints(p.Graph, r) {
		fill, text = white, ink
	}
	at := p.onPage(p.at[built])
	p.dot(at, p.radius, fill, colour)
	if number := strconv.Itoa(int(built)); p.radius >= 8 && len(p.at) <= 1000 {
		p.label(at, number, p.radius*min(1, 2.7/float64(len(number))), "middle", text)
	}
	p.printf(`</g>`)
}

// routerName gives the number of a router of the intact network, and its name in a file.
func (p *painter) routerName(built int32) string {
	name := "router " + strconv.Itoa(int(built))
	if names := p.Graph.Whole().Names; names != nil {
		name += ": " + names[built]
	}
	return name
}

// names writes a file's names under the routers of a diagram, if all of them fit and they are more than the numbers.
func (p *painter) names() {
	const size = 11
	names, numbered := p.Graph.Whole().Names, true
	for r, name := range names {
		if textWidth(name, size) > min(p.pitch, 2*margin+2*p.radius) {
			return
		}
		numbered = numbered && name == strconv.Itoa(r)
	}
	if numbered || p.Plan != nil || p.small {
		return
	}
	for r, name := range names {
		at, half := p.onPage(p.at[r]).plus(point{0, p.radius + size}), point{textWidth(name, size), size + 2}.times(0.5)
		p.box(at.minus(half), half.times(2), white, "none")
		p.label(at, name, size, "middle", ink)
	}
	p.bottom += size
}

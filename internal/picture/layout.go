package picture

import "toposweep/internal/graph"

// layout says where the routers and links of an intact network go, in units of its own.
type layout struct {
	at []point
	// spacing is about the least distance between two routers, and dotShare a router's radius as a share of that.
	spacing, dotShare float64
	// route gives the curve of the links from a to b. With none, all links are straight.
	route func(a, b int32) bezier
	// frames enclose routers that belong together, and frameName says what one is.
	frames    []frame
	frameName string
	// corners are further points that the picture must hold.
	corners []point
	// legendLine is a sentence on how to read a diagram.
	legendLine string
}

// Routers are small where links must pass between them.
const (
	smallDots = 0.2
	largeDots = 0.3
)

// frame is a rectangle behind some routers, or the circle within it.
type frame struct {
	low, high point
	round     bool
}

// frameRound returns the rectangle that leaves so much room round some points.
func frameRound(points []point, room float64) frame {
	low, high := bounds(points)
	return frame{low: low.minus(point{room, room}), high: high.plus(point{room, room})}
}

// stroke is one curve for all the parallel links from router a to router b of the intact network.
type stroke struct {
	a, b  int32
	links int
	// capacity is the sum of the links' rates, as a multiple of the reference rate.
	capacity float64
	curve    bezier
}

// strokes routes every link. One-way links that run both ways between two routers each keep to their left.
func (l *layout) strokes(g *graph.Graph) []stroke {
	var list []stroke
	g.EachLink(func(channel, a, b int32) {
		if last := len(list) - 1; last >= 0 && list[last].a == a && list[last].b == b {
			list[last].links++
			list[last].capacity += g.ChannelRate(channel)
			return
		}
		curve := straight(l.at[a], l.at[b])
		if l.route != nil {
			curve = l.route(a, b)
		}
		if g.OneWay && linksBetween(g, b, a) > 0 {
			curve = curve.aside(0.12 * l.spacing)
		}
		list = append(list, stroke{a, b, 1, g.ChannelRate(channel), curve})
	})
	return list
}

func linksBetween(g *graph.Graph, a, b int32) int {
	first, end := g.Between(a, b)
	return int(end - first)
}

func hasEndpoints(g *graph.Graph, r int32) bool { return g.Senders[r]+g.Receivers[r] > 0 }

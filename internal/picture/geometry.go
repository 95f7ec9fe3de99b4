package picture

import (
	"fmt"
	"math"
	"slices"
)

// point is a position or a direction. As on a page, y grows downwards.
type point struct{ x, y float64 }

func (p point) plus(q point) point       { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point      { return point{p.x - q.x, p.y - q.y} }
func (p point) times(by float64) point   { return point{p.x * by, p.y * by} }
func (p point) dot(q point) float64      { return p.x*q.x + p.y*q.y }
func (p point) length() float64          { return math.Hypot(p.x, p.y) }
func (p point) distance(q point) float64 { return p.minus(q).length() }
func (p point) String() string           { return fmt.Sprintf("%.1f %.1f", p.x, p.y) }

// towards returns the point that lies a share of the way from p to q.
func (p point) towards(q point, share float64) point { return p.plus(q.minus(p).times(share)) }

// unit returns p's direction with a length of 1, or zero for zero.
func (p point) unit() point {
	if p == (point{}) {
		return p
	}
	return p.times(1 / p.length())
}

// left returns the unit direction to the left of one who walks along p.
func (p point) left() point { return point{p.y, -p.x}.unit() }

// onDial returns the point of a circle round the origin that lies so many turns clockwise from its top.
func onDial(radius, turns float64) point {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return point{radius * sin, -radius * cos}
}

// dialRadius is that of the circle on which n points lie evenly and 1 apart.
func dialRadius(n int) float64 {
	if n < 2 {
		return 0
	}
	return 0.5 / math.Sin(math.Pi/float64(n))
}

// bounds returns the corners of the least upright rectangle that holds the points.
func bounds(points []point) (low, high point) {
	low, high = points[0], points[0]
	for _, p := range points {
		low = point{min(low.x, p.x), min(low.y, p.y)}
		high = point{max(high.x, p.x), max(high.y, p.y)}
	}
	return low, high
}

// bezier is a curve: its start, one or two control points, and its end.
type bezier []point

func straight(from, to point) bezier { return bowed(from, to, point{}) }

// bowed is the curve whose middle lies so far from the straight line's.
func bowed(from, to, bow point) bezier {
	return bezier{from, from.towards(to, 0.5).plus(bow.times(2)), to}
}

// bowHeight is how far a link bows to pass routers that are so far apart. Longer links bow further, so that they nest.
func bowHeight(length, spacing float64) float64 {
	return 0.26 * spacing * math.Pow(length/spacing, 0.4)
}

// at returns the point for t from 0 to 1, and the curve's direction there, by de Casteljau's algorithm.
func (b bezier) at(t float64) (p, direction point) {
	points := slices.Clone(b)
	for ; len(points) > 2; points = points[:len(points)-1] {
		for i := range len(points) - 1 {
			points[i] = points[i].towards(points[i+1], t)
		}
	}
	return points[0].towards(points[1], t), points[1].minus(points[0])
}

// outline returns enough of the curve's points to bound it.
func (b bezier) outline() []point {
	const steps = 8
	points := make([]point, steps+1)
	for i := range points {
		points[i], _ = b.at(float64(i) / steps)
	}
	return points
}

func (b bezier) chord() point { return b[len(b)-1].minus(b[0]) }

// aside returns the curve with the same ends whose middle lies about so much further to its left.
func (b bezier) aside(distance float64) bezier {
	moved := slices.Clone(b)
	for i := 1; i < len(b)-1; i++ {
		moved[i] = b[i].plus(b.chord().left().times(2 * distance))
	}
	return moved
}

func (b bezier) reversed() bezier {
	back := slices.Clone(b)
	slices.Reverse(back)
	return back
}

// String is the curve as an SVG path.
func (b bezier) String() string {
	if len(b) == 3 {
		return fmt.Sprintf("M%vQ%v %v", b[0], b[1], b[2])
	}
	return fmt.Sprintf("M%vC%v %v %v", b[0], b[1], b[2], b[3])
}

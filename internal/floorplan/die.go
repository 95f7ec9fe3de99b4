package floorplan

import (
	"math"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// Grid is an open floor with routers Pitch metres apart. Endpoints take no room.
type Grid struct {
	Pitch  float64
	Folded bool
}

func (s Grid) place(b work.Budget, g *graph.Graph) (*Plan, error) {
	l, err := arrange(b, g, s.Folded)
	if err != nil {
		return nil, err
	}
	centre := func(i int) float64 { return (float64(i) + 0.5) * s.Pitch }
	plan := &Plan{
		Size:  Point{float64(l.width) * s.Pitch, float64(l.height) * s.Pitch},
		At:    l.positions(centre, centre),
		Drops: allDrops(g, 0),
		Boxes: func() []Box { return nil },
	}
	plan.measure(g)
	return plan, nil
}

// Die is a square with the area of one tile, of side Tile, for each endpoint.
// The routers are spread evenly over it. A wafer is also cut by a Gap after
// each Field of silicon; with a zero Field it is all one piece.
type Die struct {
	Tile   float64
	Field  Point
	Gap    float64
	Folded bool
}

func (s Die) place(b work.Budget, g *graph.Graph) (*Plan, error) {
	l, err := s.arrange(b, g)
	if err != nil {
		return nil, err
	}
	l = l.snaked()
	side := s.Tile * math.Sqrt(float64(max(len(g.SendAt), len(g.ReceiveAt), 1)))
	field := s.Field
	if field == (Point{}) {
		field = Point{side, side}
	}
	// gapped moves a coordinate on the silicon past the gaps before it.
	gapped := func(at, field float64) float64 { return at + float64(max(math.Ceil(at/field)-1, 0)*s.Gap) }
	plan := &Plan{
		Size: Point{gapped(side, field.X), gapped(side, field.Y)},
		At: l.positions(
			func(i int) float64 { return gapped(centre(i, l.width, side), field.X) },
			func(i int) float64 { return gapped(centre(i, l.height, side), field.Y) }),
	}
	plan.BoxName, plan.Boxes = "die", func() []Box { return fields(plan.Size, field, s.Gap) }
	sent, longestSent := l.spread(g.Senders, side)
	received, longestReceived := l.spread(g.Receivers, side)
	plan.Drops = allDrops(g, (sent+received)/float64(max(len(g.SendAt)+len(g.ReceiveAt), 1)))
	plan.LongestDrop = max(longestSent, longestReceived)
	plan.EdgeChannels = l.tiles(g).busiestEdge(g)
	plan.measure(g)
	return plan, nil
}

// arrange is the usual lattice, except that a lone folded ring goes out in one
// lane and comes back in the next, since a die has room for both.
func (s Die) arrange(b work.Budget, g *graph.Graph) (lattice, error) {
	axes, n := g.Layout.Axes, int32(g.Routers())
	if !s.Folded || len(axes) != 1 || !isRing(axes[0]) {
		return arrange(b, g, s.Folded)
	}
	return points(int(n), func(r int32) (x, y int32) { return min(r, n-1-r), 2 * r / n }), nil
}

func centre(i, cells int, side float64) float64 { return (float64(i) + 0.5) * side / float64(cells) }

// spread returns the total and the greatest distance from the routers to their
// endpoints, which cover the square evenly. Each axis is matched on its own, in
// order. That is exact for full rows and columns, and otherwise a lower bound.
func (l lattice) spread(endpoints []int32, side float64) (total, longest float64) {
	columns, rows := make([]int, l.width), make([]int, l.height)
	all := 0
	for r, c := range l.cells {
		columns[c.x] += int(endpoints[r])
		rows[c.y] += int(endpoints[r])
		all += int(endpoints[r])
	}
	share := side / float64(all)
	for _, counts := range [][]int{columns, rows} {
		before, farthest := 0, 0.0
		for i, count := range counts {
			if count == 0 {
				continue
			}
			router := centre(i, len(counts), side)
			from := float64(float64(before)*share) - router
			before += count
			to := float64(float64(before)*share) - router
			total += (float64(to*math.Abs(to)) - float64(from*math.Abs(from))) / (2 * share)
			farthest = max(farthest, math.Abs(from), math.Abs(to))
		}
		longest += farthest
	}
	return total, longest
}

// mostFields bounds the dies that are listed: a picture could not show more.
const mostFields = 10_000

func fields(size, field Point, gap float64) []Box {
	if size.X/(field.X+gap)*size.Y/(field.Y+gap) > mostFields {
		return []Box{{Max: size}}
	}
	var boxes []Box
	for y := 0.0; y < size.Y; y += field.Y + gap {
		for x := 0.0; x < size.X; x += field.X + gap {
			boxes = append(boxes, Box{Point{x, y}, Point{min(x+field.X, size.X), min(y+field.Y, size.Y)}})
		}
	}
	return boxes
}

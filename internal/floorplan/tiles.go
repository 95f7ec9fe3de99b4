package floorplan

import (
	"cmp"
	"math"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// tiling cuts a die into rows and columns of tiles, and says which tile each router and endpoint is in.
type tiling struct {
	columns, rows      int
	routers, endpoints []cell
}

// tiles gives each endpoint a tile of its own. Where every router has one endpoint, the tiles are the lattice's cells.
// Otherwise they form a square, and the endpoints fill its columns in the order of their routers.
func (l lattice) tiles(g *graph.Graph) tiling {
	isNotOne := func(count int32) bool { return count != 1 }
	if !slices.ContainsFunc(g.Receivers, isNotOne) {
		return tiling{l.width, l.height, l.cells, graph.Pick(l.cells, g.ReceiveAt)}
	}
	n := len(g.ReceiveAt)
	t := tiling{columns: ceilSqrt(float64(n)), routers: make([]cell, len(l.cells)), endpoints: make([]cell, n)}
	t.rows = max(1, ceilDiv(n, t.columns))
	for r, c := range l.cells {
		t.routers[r] = cell{rescale(int(c.x), l.width, t.columns), rescale(int(c.y), l.height, t.rows)}
	}
	type seat struct {
		cell
		// turn counts the earlier endpoints of the same router, so that a router's are dealt over the columns that it spans.
		turn, endpoint int32
	}
	seats, seated := make([]seat, n), make([]int32, len(l.cells))
	for e, r := range g.ReceiveAt {
		seats[e] = seat{l.cells[r], seated[r], int32(e)}
		seated[r]++
	}
	slices.SortFunc(seats, func(a, b seat) int { return int(cmp.Or(a.x-b.x, a.turn-b.turn, a.y-b.y)) })
	for x := range t.columns {
		column := seats[x*n/t.columns : (x+1)*n/t.columns]
		slices.SortFunc(column, func(a, b seat) int { return int(cmp.Or(a.y-b.y, a.endpoint-b.endpoint)) })
		for i, s := range column {
			t.endpoints[s.endpoint] = cell{int32(x), rescale(i, len(column), t.rows)}
		}
	}
	return t
}

// rescale returns the part, of so many along a side, that holds the centre of cell i.
func rescale(i, cells, parts int) int32 { return int32((2*i + 1) * parts / (2 * cells)) }

// busiestEdge returns the most channels that cross one edge of one tile, the endpoints' own included.
// One at twice the reference rate counts as two. A channel runs along its source's row, and then along its target's column.
func (t tiling) busiestEdge(g *graph.Graph) float64 {
	if g.Medium {
		return 1 // a bus is one channel, which passes every tile
	}
	// Each holds differences: a channel is added at the first edge that it crosses, and taken off after the last.
	alongRows, alongColumns := make([]float64, t.columns*t.rows), make([]float64, t.columns*t.rows)
	lay := func(from, to cell, channels float64) {
		row, column := alongRows[int(from.y)*t.columns:], alongColumns[int(to.x)*t.rows:]
		row[min(from.x, to.x)] += channels
		row[max(from.x, to.x)] -= channels
		column[min(from.y, to.y)] += channels
		column[max(from.y, to.y)] -= channels
	}
	copies, planes := float64(g.Copies()), float64(g.PlaneCount())
	for r, from := range t.routers {
		for channel := g.Offsets[r]; channel < g.Offsets[r+1]; channel++ {
			lay(from, t.routers[g.Targets[channel]], copies*g.ChannelRate(channel))
		}
	}
	for e := range min(len(g.SendAt), len(g.ReceiveAt)) {
		channels := planes * g.EndpointRate(int32(e))
		lay(t.endpoints[e], t.routers[g.SendAt[e]], channels)
		lay(t.routers[g.ReceiveAt[e]], t.endpoints[e], channels)
	}
	var most, crossing float64
	for _, differences := range [][]float64{alongRows, alongColumns} {
		for _, difference := range differences {
			crossing += difference
			most = max(most, crossing)
		}
	}
	return most
}

// EndpointsNear lays a network on a die, and returns a different endpoint for each spot: the one whose tile is nearest,
// and of those the one nearest to the die's centre. A spot is in shares of the die's side. There must be enough endpoints.
func EndpointsNear(b work.Budget, g *graph.Graph, folded bool, spots []Point) ([]int32, error) {
	l, err := Die{Folded: folded}.arrange(b, g)
	if err != nil {
		return nil, err
	}
	t := l.snaked().tiles(g)
	tiles := lattice{t.endpoints, t.columns, t.rows}.positions(
		func(x int) float64 { return centre(x, t.columns, 1) },
		func(y int) float64 { return centre(y, t.rows, 1) })
	chosen, taken := make([]int32, len(spots)), make([]bool, len(tiles))
	for i, spot := range spots {
		chosen[i] = nearestFree(tiles, taken, spot)
		taken[chosen[i]] = true
		if err := b.Context.Err(); err != nil {
			return nil, err
		}
	}
	return chosen, nil
}

func nearestFree(tiles []Point, taken []bool, spot Point) int32 {
	const rounding = 1e-12
	middle := Point{0.5, 0.5}
	best, least := 0, math.Inf(1)
	for e, tile := range tiles {
		distance := tile.distance(spot)
		if taken[e] || distance > least+rounding {
			continue
		}
		if distance < least-rounding || tile.distance(middle) < tiles[best].distance(middle)-rounding {
			best, least = e, distance
		}
	}
	return int32(best)
}

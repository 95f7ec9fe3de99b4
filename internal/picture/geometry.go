package picture

import (
	"cmp"
	"math"
	"slices"

	"toposweep/internal/floorplan"
	"toposweep/internal/graph"
)

const (
	tallest = 820.0
	// widestSpacing keeps a handful of routers from filling the page.
	widestSpacing = 150.0
)

// spreadOut returns each router's position in metres, with those that share a
// rack side by side in it, and about the least distance between two.
func spreadOut(plan *floorplan.Plan, boxes []floorplan.Box) (at []point, spacing float64) {
	sharing, most := map[floorplan.Point]int{}, 1
	at = make([]point, len(plan.At))
	for r, p := range plan.At {
		at[r] = point{p.X, p.Y}
		sharing[p]++
		most = max(most, sharing[p])
	}
	spacing = min(leastGap(at, func(p point) float64 { return p.x }), leastGap(at, func(p point) float64 { return p.y }), plan.Size.X, plan.Size.Y)
	if most == 1 {
		return at, spacing
	}
	rack := point{boxes[0].Max.X - boxes[0].Min.X, boxes[0].Max.Y - boxes[0].Min.Y}.times(0.9)
	placed := map[floorplan.Point]int{}
	for r, p := range plan.At {
		columns := min(max(1, int(math.Round(math.Sqrt(float64(sharing[p])*rack.x/rack.y)))), sharing[p])
		rows := (sharing[p] + columns - 1) / columns
		step, i := point{rack.x / float64(columns), rack.y / float64(rows)}, placed[p]
		at[r] = at[r].minus(rack.times(0.5)).plus(point{(float64(i%columns) + 0.5) * step.x, (float64(i/columns) + 0.5) * step.y})
		spacing = min(spacing, step.x, step.y)
		placed[p]++
	}
	return at, spacing
}

func leastGap(points []point, coordinate func(point) float64) float64 {
	values := make([]float64, len(points))
	for i, p := range points {
		values[i] = coordinate(p)
	}
	slices.Sort(values)
	values = slices.Compact(values)
	gap := math.Inf(1)
	for i := 1; i < len(values); i++ {
		gap = min(gap, values[i]-values[i-1])
	}
	return gap
}

// curve is one stroke for all the parallel links from router a to router b.
type curve struct {
	a, b  int32
	links int
	// bow is how far the middle lies from the straight line.
	bow point
}

// curves lists the strokes. One that would run through other routers bows round them.
func curves(g *graph.Graph, at []point, spacing float64) []curve {
	inRow := ranks(at, func(a, b point) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) })
	inColumn := ranks(at, func(a, b point) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.y, b.y)) })
	var list []curve
	g.EachLink(func(_, a, b int32) {
		if last := len(list) - 1; last >= 0 && list[last].a == a && list[last].b == b {
			list[last].links++
			return
		}
		span := at[b].minus(at[a])
		length := at[a].distance(at[b])
		height := 0.26 * spacing * math.Pow(length/spacing, 0.4)
		var bow point
		switch first, end := g.Between(b, a); {
		case span.y == 0 && apart(inRow, a, b):
			bow.y = height * side(inRow, a, b)
		case span.x == 0 && apart(inColumn, a, b):
			bow.x = height * side(inColumn, a, b)
		case g.OneWay && first < end, g.Stages == nil && span.x != 0 && span.y != 0 && length > 2*spacing:
			bow = point{span.y, -span.x}.times(height / length)
		}
		list = append(list, curve{a, b, 1, bow})
	})
	return list
}

func ranks(at []point, order func(a, b point) int) []int {
	routers := make([]int, len(at))
	for r := range routers {
		routers[r] = r
	}
	slices.SortFunc(routers, func(a, b int) int { return order(at[a], at[b]) })
	rank := make([]int, len(at))
	for i, r := range routers {
		rank[r] = i
	}
	return rank
}

func apart(rank []int, a, b int32) bool { return max(rank[a]-rank[b], rank[b]-rank[a]) > 1 }

// side sends bows that start at neighbours opposite ways, which parts the two halves of a folded ring.
func side(rank []int, a, b int32) float64 { return float64(min(rank[a], rank[b])%2*2 - 1) }

package picture

import (
	"cmp"
	"math"
	"slices"

	"toposweep/internal/floorplan"
	"toposweep/internal/graph"
)

// onFloor lays an intact network out as its floor plan has it, in metres.
func onFloor(g *graph.Graph, plan *floorplan.Plan) *layout {
	boxes := plan.Boxes()
	l := &layout{dotShare: smallDots, frameName: plan.BoxName, corners: []point{{}, {plan.Size.X, plan.Size.Y}}}
	l.at, l.spacing = spreadOut(plan, boxes)
	for _, box := range boxes {
		l.frames = append(l.frames, frame{low: point{box.Min.X, box.Min.Y}, high: point{box.Max.X, box.Max.Y}})
	}
	l.route = l.roundRouters(g.Stages == nil)
	// In a larger or denser picture nobody follows a single link.
	const mostRouters, mostLinksEach = 256, 2
	if routers := int64(g.Routers()); routers <= mostRouters && g.Links() <= mostLinksEach*routers {
		l.route = l.dodging(l.route)
	}
	return l
}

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

// roundRouters routes links among routers that stand in rows and columns. One that would
// run through other routers of its row or column bows round them. So may long diagonals.
func (l *layout) roundRouters(bowDiagonals bool) func(a, b int32) bezier {
	inRow := ranks(l.at, func(a, b point) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) })
	inColumn := ranks(l.at, func(a, b point) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.y, b.y)) })
	return func(a, b int32) bezier {
		from, to := l.at[a], l.at[b]
		span, length := to.minus(from), from.distance(to)
		height := bowHeight(length, l.spacing)
		var bow point
		switch {
		case span.y == 0 && apart(inRow, a, b):
			bow.y = height * side(inRow, a, b)
		case span.x == 0 && apart(inColumn, a, b):
			bow.x = height * side(inColumn, a, b)
		case bowDiagonals && span.x != 0 && span.y != 0 && length > 2*l.spacing:
			bow = span.left().times(height)
		}
		return bowed(from, to, bow)
	}
}

// dodging bends a link whose usual curve runs through a router, by the least that clears them all, if a little does.
func (l *layout) dodging(usual func(a, b int32) bezier) func(a, b int32) bezier {
	const step, mostSteps = 0.2, 8
	// A bend has the distances of a cubic's two control points from its chord.
	var bends []point
	for first := -mostSteps; first <= mostSteps; first++ {
		for second := -mostSteps; second <= mostSteps; second++ {
			bends = append(bends, point{float64(first), float64(second)}.times(step))
		}
	}
	slices.SortStableFunc(bends, func(a, b point) int { return cmp.Compare(a.length(), b.length()) })
	return func(a, b int32) bezier {
		curve := usual(a, b)
		if l.isClear(curve) {
			return curve
		}
		from, to := l.at[a], l.at[b]
		// A long link leaves its ends at a flat angle, so it must bend farther.
		left := curve.chord().left().times(max(l.spacing, from.distance(to)/mostSteps))
		for _, bend := range bends {
			bent := bezier{from, from.towards(to, 1.0/3).plus(left.times(bend.x)), from.towards(to, 2.0/3).plus(left.times(bend.y)), to}
			if l.isClear(bent) {
				return bent
			}
		}
		return curve
	}
}

// isClear reports whether a link keeps away from all routers but its ends.
func (l *layout) isClear(curve bezier) bool {
	clearance := 1.25 * l.dotShare * l.spacing
	from, chord := curve[0], curve.chord()
	return !slices.ContainsFunc(l.at, func(router point) bool {
		// Bows and bends advance evenly along their chords.
		t := router.minus(from).dot(chord) / chord.dot(chord)
		if t <= 0 || t >= 1 || router == curve[len(curve)-1] {
			return false
		}
		beside, direction := curve.at(t)
		return math.Abs(router.minus(beside).dot(direction.left())) < clearance
	})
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

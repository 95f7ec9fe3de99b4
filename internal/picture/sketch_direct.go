package picture

import (
	"cmp"
	"fmt"
	"slices"

	"toposweep/internal/graph"
)

var sketchCentre = point{sketchWidth / 2, sketchMargin + drawingHeight/2}

// oneSwitch sketches a bus as a line with taps, and any other single router as crosspoints.
func (s sketch) oneSwitch() string {
	if s.drawn.Routers > 1 {
		return ""
	}
	n := int(s.Counts.Endpoints)
	if s.Medium {
		for _, end := range s.row(spread(n, 8, 60, sketchWidth-60), 165) {
			s.wire(straight(end, point{end.x, 95}), false)
			s.box(end.minus(point{6, 6}), point{12, 12}, muted, "none")
		}
		s.line(point{60, 95}, point{sketchWidth - 60, 95}, ink, 6)
		return "One shared medium, which carries one transfer at a time"
	}
	inside := frame{low: point{140, 14}, high: point{350, 218}}
	s.enclose(inside)
	rows, columns := spread(n, 5, inside.low.y, inside.high.y), spread(n, 5, inside.low.x, inside.high.x)
	left, bottom := inside.low.x-20, inside.high.y+20
	for _, output := range s.row(columns, bottom) {
		s.wire(straight(point{output.x, rows.at[0]}, output), false)
		s.box(output.minus(point{4, 4}), point{8, 8}, muted, "none")
	}
	for _, y := range rows.at {
		s.wire(straight(point{left, y}, point{columns.at[len(columns.at)-1], y}), false)
		s.box(point{left - 4, y - 4}, point{8, 8}, muted, "none")
		for _, x := range columns.at {
			s.node(point{x, y}, 4, false)
		}
	}
	if rows.elided {
		s.ellipsis(point{left, rows.gap}, point{0, 1})
	}
	return "One switch, which joins any input to any output"
}

// grid sketches one plane of a grid, with the others stacked behind it.
func (s sketch) grid() string {
	if s.built.Grid == nil {
		return ""
	}
	axes := slices.DeleteFunc(slices.Clone(s.built.Grid.Axes), func(axis graph.Axis) bool { return axis.Size == 1 })
	if len(axes) == 1 && axes[0].Kind != graph.Line {
		return ""
	}
	plane := frame{low: point{70, 30}, high: point{410, 246}}
	if len(axes) > 2 {
		for behind := 2.0; behind >= 0; behind-- {
			shift := point{12, -10}.times(behind)
			s.enclose(frame{low: plane.low.plus(shift), high: plane.high.plus(shift)})
		}
	}
	across, down := axes[0], graph.Axis{Size: 1}
	if len(axes) > 1 {
		down = axes[1]
	}
	columns, rows := spread(across.Size, 5, plane.low.x+10, plane.high.x), spread(down.Size, 4, plane.low.y+10, plane.high.y)
	for _, y := range rows.at {
		s.axis(across, columns, func(x float64) point { return point{x, y} }, point{0, -1})
	}
	for _, x := range columns.at {
		s.axis(down, rows, func(y float64) point { return point{x, y} }, point{-1, 0})
	}
	for _, y := range rows.at {
		for _, x := range columns.at {
			s.node(point{x, y}, switchSize, true)
		}
	}
	return describeGrid(axes, s.built.Grid.Twisted)
}

// axis draws the links of one row or column. Those that pass routers do so outwards.
func (s sketch) axis(axis graph.Axis, places slots, at func(place float64) point, outwards point) {
	last := len(places.at) - 1
	for j := 1; j <= last; j++ {
		to := at(places.at[j])
		s.wire(straight(at(places.at[j-1]), to), places.skipsBefore(j))
		for i := 0; i < j-1 && axis.Kind == graph.Clique; i++ {
			s.wire(bowed(at(places.at[i]), to, outwards.times(2+4.5*float64(j-i))), false)
		}
	}
	if axis.Kind == graph.Ring || axis.Kind == graph.OneWayRing {
		s.wire(wrap(at(places.at[0]), at(places.at[last]), outwards.times(14)), false)
	}
}

func describeGrid(axes []graph.Axis, twisted bool) string {
	text := "A grid of " + joinSizes(axes)
	hasAxis := func(kind graph.AxisKind) bool {
		return slices.ContainsFunc(axes, func(axis graph.Axis) bool { return axis.Kind == kind })
	}
	switch {
	case len(axes) == 1:
		return "A row of " + count(axes[0].Size, "router")
	case twisted:
		text += " that wraps round with a twist"
	case hasAxis(graph.Clique):
		text += ", with each row fully joined"
	case hasAxis(graph.Ring):
		text += " that wraps round"
	}
	if len(axes) > 2 {
		text += "; one plane is shown"
	}
	return text
}

// round returns up to so many of some things' places on an ellipse, and marks the gap for the others.
func (s sketch) round(things, most int, centre, radii point) (places []point, elided bool) {
	at := func(turns float64) point {
		direction := onDial(1, turns)
		return centre.plus(point{direction.x * radii.x, direction.y * radii.y})
	}
	turns := spread(things, most, 0, 1)
	for _, turn := range turns.at {
		places = append(places, at(turn))
	}
	if turns.elided {
		s.ellipsis(at(turns.gap), at(turns.gap+0.01).minus(at(turns.gap-0.01)))
	}
	return places, turns.elided
}

// groups sketches a dragonfly or a Megafly: a few groups of a few routers, with a link between any two groups.
func (s sketch) groups() string {
	g := s.built.Groups
	if g == nil {
		return ""
	}
	const radius = 37
	centres, _ := s.round(g.Count, 5, sketchCentre, point{140, 86})
	var routers []point
	holders := make([][]point, len(centres))
	for i, centre := range centres {
		circle := frameRound([]point{centre}, radius)
		circle.round = true
		s.enclose(circle)
		if g.Leaves == 0 {
			holders[i], _ = s.round(g.Size, 5, centre, point{radius - 11, radius - 11})
			s.clique(holders[i])
			continue
		}
		leaves := s.row(spread(g.Leaves, 2, centre.x-30, centre.x+30), centre.y+16)
		holders[i] = s.row(spread(g.Size-g.Leaves, 2, centre.x-30, centre.x+30), centre.y-16)
		s.joinAll(leaves, holders[i], false)
		routers = append(routers, leaves...)
	}
	// Each link takes the nearest router, but one that has fewer links first.
	const crowding = 25
	links := map[point]float64{}
	port := func(from, to int) point {
		cost := func(at point) float64 { return at.distance(centres[to]) + crowding*links[at] }
		best := slices.MinFunc(holders[from], func(a, b point) int { return cmp.Compare(cost(a), cost(b)) })
		links[best]++
		return best
	}
	for i := range centres {
		for j := range i {
			from, to := port(i, j), port(j, i)
			curve := bowed(from, to, sketchCentre.minus(from.towards(to, 0.5)).times(0.2))
			s.printf(`<path d="%v" stroke="%s" stroke-width="1.6"/>`, curve, amber)
		}
	}
	for _, at := range slices.Concat(holders...) {
		s.node(at, 4.5, g.Leaves == 0)
	}
	for _, at := range routers {
		s.node(at, 4.5, true)
	}
	return fmt.Sprintf("%s of %s, with %s between any two groups", count(g.Count, "group"), count(g.Size, "router"), count(g.Trunk, "link"))
}

func (s sketch) clique(routers []point) {
	for i := range routers {
		s.joinAll(routers[:i], routers[i:i+1], false)
	}
}

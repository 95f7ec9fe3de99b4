package picture

import "github.com/dustin/go-humanize"

// madeUp ends the description of a sketch whose links are only an impression.
const madeUp = "; the wiring shown is not the real one"

func (s sketch) isComplete() bool { return s.Naming == nil && s.Counts.DegreeMin >= s.drawn.Routers-1 }

// degrees says how many links a router has, as in "3 to 4 links".
func (s sketch) degrees() string {
	if s.Counts.DegreeMin < s.Counts.DegreeMax {
		return humanize.Comma(s.Counts.DegreeMin) + " to " + count(s.Counts.DegreeMax, "link")
	}
	return count(s.Counts.DegreeMax, "link")
}

// placed sketches a network that was designed for routers in rows, as a corner of them with short links.
func (s sketch) placed() string {
	if s.built.Layout.Point == nil || s.built.Stages != nil || s.isComplete() {
		return ""
	}
	const columns, rows, pitch = 6, 4, 56
	at := func(cell point) point { return point{86, 28}.plus(cell.times(pitch)) }
	steps := []point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {2, 1}, {-1, 2}, {1, 0}}
	var routers []point
	for i := range columns * rows {
		cell := point{float64(i % columns), float64(i / columns)}
		routers = append(routers, at(cell))
		for _, step := range []point{steps[i%len(steps)], steps[(3*i+2)%len(steps)], steps[2*(i%2)]} {
			if far := cell.plus(step); far.x >= 0 && far.x < columns && far.y < rows {
				s.wire(straight(at(cell), at(far)), false)
			}
		}
	}
	for _, router := range routers {
		s.node(router, switchSize, true)
	}
	s.ellipsis(at(point{columns - 0.4, (rows - 1) / 2.0}), point{1, 0})
	s.ellipsis(at(point{(columns - 1) / 2.0, rows - 0.4}), point{0, 1})
	return "Routers in rows, with " + s.degrees() + madeUp
}

// circle sketches any network as some of its routers on a circle: a complete graph, a ring with or without chords, or a tangle.
func (s sketch) circle() string {
	n, degree := s.drawn.Routers, s.Counts.DegreeMax
	radius := drawingHeight/2 - 8
	routers, elided := s.round(int(n), 13, sketchCentre, point{radius, radius})
	shown := len(routers)
	var pattern string
	switch {
	case s.isComplete():
		s.clique(routers)
		pattern = "Every router is joined to every other"
	case s.built.Layout.Axes != nil:
		for i, at := range routers {
			if !elided || i != shown-2 {
				s.wire(straight(at, routers[(i+1)%shown]), false)
			}
			if degree > 3 || degree == 3 && i%2 == 0 {
				s.wire(straight(at, routers[(i+3)%shown]), false)
			}
		}
		pattern = "A ring"
		if degree > 2 {
			pattern = "A ring with chords, " + s.degrees() + " on each router"
		}
	default:
		for i, at := range routers {
			// Any rule will do that shows no pattern.
			s.wire(straight(at, routers[(3*i+5)%shown]), false)
			s.wire(straight(at, routers[(7*i+3)%shown]), false)
		}
		pattern = "Each router has " + s.degrees() + madeUp
	}
	for _, at := range routers {
		s.node(at, switchSize, true)
	}
	return pattern
}

package picture

import (
	"strconv"

	"toposweep/internal/graph"
)

// survivors takes the intact network's strokes and positions, sets aside what is
// dead, and returns the strokes that are left, between the damaged network's routers.
func (p *floorPainter) survivors(strokes []curve) (alive []curve) {
	mask := p.Graph.Mask
	p.built, p.at = p.at, graph.Pick(p.at, mask.Router)
	for _, whole := range strokes {
		left := curve{a: mask.Survivor[whole.a], b: mask.Survivor[whole.b], bow: whole.bow}
		if left.a != graph.Dead && left.b != graph.Dead {
			first, end := p.Graph.Between(left.a, left.b)
			left.links = int(end - first)
		}
		if left.links > 0 {
			alive = append(alive, left)
		} else {
			p.dead = append(p.dead, whole)
		}
	}
	return alive
}

// damage draws the dead links dashed, and the dead routers as crosses.
func (p *floorPainter) damage() {
	for _, s := range p.dead {
		from, to := p.built[s.a], p.built[s.b]
		control := from.plus(to).times(0.5).plus(s.bow.times(2 * p.scale))
		p.deadLink("dead-link", from, control, to)
	}
	for r, at := range p.built {
		if p.Graph.Mask.Survivor[r] != graph.Dead {
			continue
		}
		name := "dead router " + strconv.Itoa(r)
		if names := p.Graph.Whole().Names; names != nil {
			name += ": " + names[r]
		}
		p.printf(`<g class="dead-router"><title>%s</title>`, escape(name))
		p.cross(at, max(p.radius, 2))
		p.printf(`</g>`)
	}
}

func (c *canvas) deadLink(class string, from, control, to point) {
	c.printf(`<path class="%s" d="M%vQ%v %v" stroke="%s" stroke-width="1" stroke-dasharray="3 3"/>`, class, from, control, to, red)
}

func (c *canvas) cross(at point, radius float64) {
	arm := 0.7 * radius
	c.line(at.minus(point{arm, arm}), at.plus(point{arm, arm}), red, min(radius/2, 3))
	c.line(at.minus(point{arm, -arm}), at.plus(point{arm, -arm}), red, min(radius/2, 3))
}

func (p *floorPainter) damageKeys() (keys []key) {
	if len(p.built) > len(p.at) {
		keys = append(keys, key{func(at point) { p.cross(at, 6) }, "dead router"})
	}
	if len(p.dead) > 0 {
		half := point{9, 0}
		keys = append(keys, key{func(at point) { p.deadLink("key", at.minus(half), at, at.plus(half)) }, "dead link"})
	}
	return keys
}

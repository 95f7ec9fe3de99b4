package picture

import "toposweep/internal/graph"

// sortOutDamage parts the intact network's strokes into the alive and the dead.
// Parallel links of which only some are dead are both, side by side.
func (p *painter) sortOutDamage(strokes []stroke) {
	for _, whole := range strokes {
		left := whole
		left.links = 0
		if a, b := p.Graph.FromWhole(whole.a), p.Graph.FromWhole(whole.b); a != graph.Dead && b != graph.Dead {
			left.links = linksBetween(p.Graph, a, b)
		}
		if left.links > 0 {
			left.capacity *= float64(left.links) / float64(whole.links)
			p.alive = append(p.alive, left)
			whole.curve = whole.curve.aside(min(0.2*p.pitch, 12))
		}
		if left.links < whole.links {
			p.dead = append(p.dead, whole)
		}
	}
}

// deadLinks go over the live ones, among which they would be lost.
func (p *painter) deadLinks() {
	width, opacity := p.pen(p.dead)
	width = min(width, 1.6)
	if _, live := p.pen(p.alive); live < 1 && opacity == 1 {
		// A white edge parts a few dead links from a crowd of live ones.
		for _, s := range p.dead {
			p.printf(`<path d="%v" stroke="%s" stroke-width="%.2f"/>`, s.curve, white, 2.5*width)
		}
	}
	for _, s := range p.dead {
		p.deadLink("dead-link", s.curve, width, max(opacity, 0.5))
	}
}

// deadLink is dashed and red, or teal where live links may be red.
func (p *painter) deadLink(class string, curve bezier, width, opacity float64) {
	colour := red
	if p.Load != nil || p.Side != nil {
		colour = teal
	}
	p.printf(`<path class="%s" d="%v" stroke="%s" stroke-width="%.2f" stroke-opacity="%.2f" stroke-dasharray="4 4"/>`, class, curve, colour, width, opacity)
}

func (p *painter) deadRouters() {
	for r, at := range p.at {
		if p.Graph.FromWhole(int32(r)) == graph.Dead {
			p.printf(`<g class="dead-router"><title>dead %s</title>`, escape(p.routerName(int32(r))))
			p.cross(p.onPage(at), max(p.radius, min(0.6*p.pitch, 5), 2))
			p.printf(`</g>`)
		}
	}
}

func (c *canvas) cross(at point, radius float64) {
	arm := 0.7 * radius
	c.line(at.minus(point{arm, arm}), at.plus(point{arm, arm}), red, min(radius/2, 3))
	c.line(at.minus(point{arm, -arm}), at.plus(point{arm, -arm}), red, min(radius/2, 3))
}

func (p *painter) damageKeys() (keys []key) {
	if len(p.at) > p.Graph.Routers() {
		keys = append(keys, key{func(at point) { p.cross(at, 6) }, "dead router"})
	}
	if len(p.dead) > 0 {
		half := point{9, 0}
		keys = append(keys, key{func(at point) { p.deadLink("key", straight(at.minus(half), at.plus(half)), 1.5, 1) }, "dead link"})
	}
	return keys
}

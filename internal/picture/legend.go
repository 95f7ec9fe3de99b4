package picture

import (
	"math"
	"slices"

	"github.com/dustin/go-humanize"
)

// explain draws the legend, the scale and the colours of the load.
func (p *painter) explain() {
	dot := func(fill, stroke, meaning string) key {
		return key{func(at point) { p.dot(at, 6, fill, stroke) }, meaning}
	}
	keys := []key{dot(ink, ink, "router with endpoints")}
	if p.Side != nil {
		keys = []key{dot(blue, blue, "one half"), dot(amber, amber, "the other half"), p.lineKey(red, 3, "link across the cut")}
	}
	for r := range int32(p.Graph.Routers()) {
		if !hasEndpoints(p.Graph, r) {
			keys = append(keys, dot(white, ink, "router without endpoints"))
			break
		}
	}
	if _, common := p.Graph.CommonChannelRate(); !common {
		keys = append(keys, p.lineKey(muted, 5, "thicker: parallel or faster links"))
	} else if slices.ContainsFunc(p.alive, func(s stroke) bool { return s.links > 1 }) {
		keys = append(keys, p.lineKey(muted, 5, "thicker: parallel links"))
	}
	if p.Load != nil && !p.loads.isUneven() {
		keys = append(keys, p.lineKey(blue, 2, "every link has a load of "+loadText(p.loads.most)))
	}
	keys = append(keys, p.damageKeys()...)
	if p.Cycle != nil {
		keys = append(keys, p.lineKey(violet, 4, "channel on the deadlock's cycle"))
	}
	if p.frameName != "" {
		keys = append(keys, p.boxKey(ground, faint, p.frameName))
	}
	p.legend(keys)
	if p.Plan != nil || p.loads.isUneven() {
		p.bottom += 34
	}
	if p.Plan != nil {
		p.scaleBar()
	}
	if p.loads.isUneven() {
		p.heatBar()
	}
}

func (p *painter) scaleBar() {
	most := 160 / p.scale
	metres := math.Pow(10, math.Floor(math.Log10(most)))
	for _, multiple := range []float64{5, 2} {
		if multiple*metres <= most {
			metres *= multiple
		}
	}
	left, right := point{margin, p.bottom}, point{margin + metres*p.scale, p.bottom}
	p.printf(`<path d="M%vv5H%.1fv-5" stroke="%s" stroke-width="1.5"/>`, left.minus(point{0, 2}), right.x, ink)
	p.label(right.plus(point{8, 0}), Length(metres), textSize-1, "start", ink)
}

// Length writes metres in the unit that suits them.
func Length(metres float64) string {
	if metres > 0 && metres < 1 {
		return humanize.Commaf(math.Round(metres*1e6)/1e3) + " mm"
	}
	return humanize.Commaf(math.Round(metres*100)/100) + " m"
}

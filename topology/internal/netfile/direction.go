package netfile

import (
	"slices"

	"toposweep/internal/graph"
)

// arrows says at which ends a file draws an arrow on the line from a source to a target.
type arrows struct{ atSource, atTarget bool }

// forward is the usual arrow.
var forward = arrows{atTarget: true}

// drawnLink adds a one-way link for one arrow, and a two-way link for none or two.
func (d *draft) drawnLink(line int, source, target int32, drawn arrows) {
	switch {
	case source == target || drawn.atSource == drawn.atTarget:
		d.link(line, source, target)
	case drawn.atTarget:
		d.arcs = append(d.arcs, [2]int32{source, target})
	default:
		d.arcs = append(d.arcs, [2]int32{target, source})
	}
}

// stateDrawnRates takes in the attributes of what drawnLink has added.
func (d *draft) stateDrawnRates(source, target int32, drawn arrows, attributes []attribute) {
	if drawn.atSource && !drawn.atTarget {
		source, target = target, source
	}
	for _, a := range attributes {
		d.stateRate(source, target, a.key, a.value)
	}
}

// settleDirection makes the network two-way, if each arc has an opposite one
// with which it makes a link, or else one-way. It leaves all in d.links.
func (d *draft) settleDirection() {
	twoWay, arcs := d.links, d.arcs
	d.arcs = nil
	switch {
	case d.options.TwoWay:
		d.oneWay, d.links = false, arcs
		d.mergeDirections()
		d.links = append(twoWay, d.links...)
	case len(arcs) == 0 && !d.oneWay:
	case !d.oneWay && d.mirroringOf(arcs).others == 0:
		d.warn("each one-way link has an opposite one, and the two count as one two-way link; add directed=true to keep them apart")
		d.links = append(twoWay, slices.DeleteFunc(arcs, isDownward)...)
	default:
		if len(twoWay) > 0 {
			d.warn("some links are one-way, so each of the %d two-way links counts as two one-way links", len(twoWay))
		}
		for _, link := range twoWay {
			arcs = append(arcs, link, [2]int32{link[1], link[0]})
		}
		d.oneWay, d.links = true, arcs
	}
}

// looksTwoWay reports whether a one-way network would be read back as two-way, unless its file says otherwise.
func looksTwoWay(g *graph.Graph) bool {
	if !g.OneWay {
		return false
	}
	back := g.Backward()
	return slices.Equal(g.Offsets, back.Offsets) && slices.Equal(g.Targets, back.Targets)
}

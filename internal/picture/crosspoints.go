package picture

import (
	"strconv"

	"toposweep/internal/multistage"
)

// Crosspoints draws a network of one switch from within: a row for each input, a column
// for each output, and a crosspoint wherever two meet. A closed crosspoint is filled.
func (s Stages) Crosspoints() []byte {
	p := &stagePainter{canvas: newCanvas(s.Caption), Stages: s}
	n := s.Network
	p.pitch = min(760/float64(max(n.Senders, n.Receivers)), 56)
	p.stroke = min(0.12*p.pitch, 2.4)
	size := point{float64(n.Receivers), float64(n.Senders)}.times(p.pitch)
	corner := point{(pageWidth - size.x) / 2, p.bottom}
	const stub = 20
	meeting := func(input, output int) point {
		return corner.plus(point{float64(output) + 0.5, float64(input) + 0.5}.times(p.pitch))
	}
	input := func(i int) point { return point{corner.x - stub, meeting(i, 0).y} }
	output := func(o int) point { return point{meeting(0, o).x, corner.y + size.y + stub} }

	p.frameSwitch(0, 0, corner, size)
	for i := range n.Senders {
		p.straightWire(input(i), meeting(i, n.Receivers-1))
		p.terminal(input(i), i, p.colourOf(int32(i)), point{-10, 0}, "end")
	}
	for o := range n.Receivers {
		p.straightWire(meeting(0, o), output(o))
		p.terminal(output(o), o, p.colourOf(p.senderTo(o)), point{0, 14}, "middle")
	}
	for i := range n.Senders * n.Receivers {
		at := meeting(i/n.Receivers, i%n.Receivers)
		p.printf(`<circle class="crosspoint" cx="%.1f" cy="%.1f" r="%.2f" fill="%s" stroke="%s" stroke-width="%.2f"/>`,
			at.x, at.y, 0.13*p.pitch, white, muted, 0.5*p.stroke)
	}
	for o := range n.Receivers {
		if colour := p.colourOf(p.senderTo(o)); colour != "" {
			i := int(p.senderTo(o))
			p.printf(`<path class="connection" d="M%vL%vL%v" stroke="%s" stroke-width="%.2f"/>`, input(i), meeting(i, o), output(o), colour, p.stroke)
			p.dot(meeting(i, o), 0.2*p.pitch, colour, colour)
		}
	}
	p.label(point{corner.x - stub + 4, corner.y - 6}, "input", textSize-2, "end", muted)
	p.label(point{corner.x + size.x + 8, output(0).y + 14}, "output", textSize-2, "start", muted)
	p.bottom = output(0).y + 24
	keys := []key{{func(at point) { p.dot(at, 5, white, muted) }, "open crosspoint"}}
	if s.Settings != nil {
		keys = append(keys, key{func(at point) { p.dot(at, 6, blue, blue) }, "closed crosspoint"})
	}
	p.legend(keys)
	p.explain()
	return p.svg()
}

// Bus draws a shared medium as one line, with a tap for each endpoint.
func (s Stages) Bus() []byte {
	p := &stagePainter{canvas: newCanvas(s.Caption), Stages: s}
	const tap, thickness = 60, 10
	n := s.Network.Senders
	p.pitch = min((pageWidth-2*margin)/float64(n), 72)
	p.stroke = min(0.12*p.pitch, 2.4)
	corner := point{(pageWidth - p.pitch*float64(n)) / 2, p.bottom}
	onBus := func(i int) point { return corner.plus(point{(float64(i) + 0.5) * p.pitch, thickness / 2}) }
	end := func(i int) point { return onBus(i).plus(point{0, tap}) }
	for i := range n {
		p.straightWire(onBus(i), end(i))
	}
	p.frameSwitch(0, 0, corner, point{p.pitch * float64(n), thickness})
	for o := range n {
		if colour := p.colourOf(p.senderTo(o)); colour != "" {
			i := int(p.senderTo(o))
			p.printf(`<path class="connection" d="M%vL%vL%vL%v" stroke="%s" stroke-width="%.2f"/>`, end(i), onBus(i), onBus(o), end(o), colour, p.stroke)
		}
	}
	for i := range n {
		p.terminal(end(i), i, p.colourOf(int32(i)), point{0, 16}, "middle")
	}
	p.bottom += tap + 30
	p.explain()
	return p.svg()
}

// senderTo returns the input that the request joins to an output, or multistage.Idle.
func (p *stagePainter) senderTo(output int) int32 {
	if p.Request == nil {
		return multistage.Idle
	}
	return p.Request[output]
}

func (p *stagePainter) straightWire(from, to point) {
	p.printf(`<path class="link" d="M%vL%v" stroke="%s" stroke-width="%.2f"/>`, from, to, p.idleColour(), 0.7*p.stroke)
}

// terminal draws an input or an output, with its number so far off. Where numbers would collide, only some are written.
func (p *stagePainter) terminal(at point, number int, colour string, offset point, anchor string) {
	const size = textSize - 2
	if colour == "" {
		colour = muted
	}
	p.dot(at, min(0.2*p.pitch, 4), colour, colour)
	every := 1
	for float64(every)*p.pitch < textWidth(strconv.Itoa(p.Network.Receivers), size)+3 {
		every *= 2
	}
	if number%every == 0 {
		p.label(at.plus(offset), strconv.Itoa(number), size, anchor, ink)
	}
}

package picture

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"toposweep/internal/input"
	"toposweep/internal/multistage"
)

// maxLines is the most inputs or outputs whose numbers stay legible.
const maxLines = 256

// CheckStages refuses a dynamic network that is too large to draw switch by switch.
func CheckStages(name string, n *multistage.Network) error {
	if max(n.Senders, n.Receivers) > maxLines {
		return input.Errorf("%s is too large to draw by stages: it has %d inputs and %d outputs, and a picture holds %d of each; 'toposweep switch' lists the settings of any size",
			name, n.Senders, n.Receivers, maxLines)
	}
	return nil
}

// Stages is a dynamic network, from its inputs on the left to its outputs on the right.
type Stages struct {
	Caption
	Network *multistage.Network
	Ports   multistage.Ports
	// A Request comes with the Settings that carry it, or the Conflict that blocks it.
	Request  multistage.Request
	Settings *multistage.Settings
	Conflict *multistage.Conflict
}

type stagePainter struct {
	*canvas
	Stages
	// The lines fill height from top, at least pitch apart.
	top, height, pitch float64
	// Each stage has a lane, in which its switches are so wide.
	left, lane, switchWidth float64
	stroke                  float64
}

// SVG draws the picture.
func (s Stages) SVG() []byte {
	p := &stagePainter{canvas: newCanvas(s.Caption), Stages: s}
	n := s.Network
	lines := float64(max(n.Senders, n.Receivers))
	p.pitch = min(max(760/lines, 11), 44)
	p.top, p.height, p.stroke = p.bottom+18, lines*p.pitch, min(0.12*p.pitch, 2.4)
	p.lane = min((pageWidth-2*margin-120)/(float64(n.Depth())+0.6), 300)
	p.switchWidth = min(0.4*p.lane, 0.9*p.pitch*float64(max(n.Inputs, n.Outputs))+8)
	p.left = (pageWidth - 40 - p.lane*float64(n.Depth()+1) + p.switchWidth) / 2

	p.headings()
	p.eachWire(func(from, to point) { p.wire(from, to, p.idleColour(), p.stroke*0.7) })
	p.switches()
	switch {
	case s.Settings != nil:
		p.connections()
	case s.Conflict != nil:
		p.collision()
	}
	p.endpoints()
	p.bottom = p.top + p.height
	p.explain()
	return p.svg()
}

func (p *stagePainter) idleColour() string {
	if p.Request == nil {
		return blue
	}
	return faint
}

func (p *stagePainter) stageOf(router int32) int {
	after, _ := slices.BinarySearch(p.Network.First, router+1)
	return after - 1
}

func (p *stagePainter) switchLeft(stage int) float64 {
	return p.left + float64(stage+1)*p.lane - p.switchWidth
}

// middle is the height of place i, of so many that are spread evenly.
func (p *stagePainter) middle(i, places int) float64 {
	return p.top + (float64(i)+0.5)*p.height/float64(places)
}

// port is where a wire meets the switch that has so many ports on that side.
func (p *stagePainter) port(port int32, ports int, inset float64) point {
	router := port / int32(ports)
	stage := p.stageOf(router)
	centre := p.middle(int(router-p.Network.First[stage]), p.Network.Switches(stage))
	return point{p.switchLeft(stage) + inset, centre + (float64(port%int32(ports))-float64(ports-1)/2)*p.pitch}
}

func (p *stagePainter) input(port int32) point { return p.port(port, p.Network.Inputs, 0) }
func (p *stagePainter) output(port int32) point {
	return p.port(port, p.Network.Outputs, p.switchWidth)
}

func (p *stagePainter) sender(i int) point { return point{p.left, p.middle(i, p.Network.Senders)} }

func (p *stagePainter) receiver(i int) point {
	return point{p.switchLeft(p.Network.Depth()), p.middle(i, p.Network.Receivers)}
}

func (p *stagePainter) eachWire(visit func(from, to point)) {
	for i, port := range p.Ports.Entry {
		visit(p.sender(i), p.input(port))
	}
	for port, next := range p.Ports.Ahead {
		visit(p.output(int32(port)), p.input(next))
	}
	for i, port := range p.Ports.Exit {
		visit(p.output(port), p.receiver(i))
	}
}

// bend is the path on from one point to another: level at both ends, and straight between.
func bend(from, to point) string {
	stub := point{0.12 * (to.x - from.x), 0}
	return fmt.Sprintf("L%vL%vL%v", from.plus(stub), to.minus(stub), to)
}

func (p *stagePainter) wire(from, to point, colour string, width float64) {
	p.printf(`<path class="link" d="M%v%s" stroke="%s" stroke-width="%.2f"/>`, from, bend(from, to), colour, width)
}

func (p *stagePainter) headings() {
	n, y := p.Network, p.top-14
	p.label(point{p.left - 8, y}, "input", textSize-2, "end", muted)
	p.label(point{p.receiver(0).x + 8, y}, "output", textSize-2, "start", muted)
	for stage := 0; stage < n.Depth() && n.Depth() > 1; stage++ {
		p.label(point{p.switchLeft(stage) + p.switchWidth/2, y}, "stage "+strconv.Itoa(stage), min(textSize-2, p.lane/5), "middle", muted)
	}
}

func (p *stagePainter) switches() {
	n := p.Network
	ports := max(n.Inputs, n.Outputs)
	size := point{p.switchWidth, (float64(ports) - 0.35) * p.pitch}
	for stage := range n.Depth() {
		for number := range n.Switches(stage) {
			p.frameSwitch(stage, number, point{p.switchLeft(stage), p.middle(number, n.Switches(stage)) - size.y/2}, size)
		}
	}
}

// frameSwitch draws a switch's box, with its setting or its conflict as its title.
func (p *stagePainter) frameSwitch(stage, number int, corner, size point) {
	name, fill, stroke := fmt.Sprintf("stage %d, switch %d", stage, number), ground, muted
	if p.Settings != nil {
		name += ": " + p.Settings.State(p.Network.First[stage]+int32(number))
	} else if c := p.Conflict; c != nil && c.Stage == stage && c.Switch == number {
		name, fill, stroke = c.Reason, blush, red
	}
	p.printf(`<g class="switch"><title>%s</title>`, escape(name))
	p.box(corner, size, fill, stroke)
	p.printf(`</g>`)
}

// connections follows each output back through the switches as they are set.
func (p *stagePainter) connections() {
	n := p.Network
	for receiver, sender := range p.Request {
		if sender != multistage.Idle {
			p.connection(receiver, p.stroke, func(out int32) int32 {
				router := out / int32(n.Outputs)
				return router*int32(n.Inputs) + p.Settings.Joins(router)[out%int32(n.Outputs)]
			})
		}
	}
}

func (p *stagePainter) colliding() []int32 {
	inputs := p.Conflict.Inputs
	return slices.Compact(inputs[:])
}

// collision draws the ways that the two inputs need, unless there is a choice of ways.
func (p *stagePainter) collision() {
	n := p.Network
	if int(math.Round(math.Pow(float64(n.Inputs), float64(n.Depth())))) != n.Senders {
		return
	}
	// The first is the wider, and shows on both sides of the second where they share a link.
	for i, sender := range p.colliding() {
		// reached gives the input port by which the sender gets to each switch.
		reached := map[int32]int32{p.Ports.Entry[sender] / int32(n.Inputs): p.Ports.Entry[sender]}
		for out, in := range p.Ports.Ahead {
			if _, ok := reached[int32(out/n.Outputs)]; ok {
				reached[in/int32(n.Inputs)] = in
			}
		}
		for receiver := range p.Request {
			if p.Request[receiver] == sender {
				p.connection(receiver, p.stroke*(2.4-1.4*float64(i)), func(out int32) int32 { return reached[out/int32(n.Outputs)] })
			}
		}
	}
}

// connection draws the way to a receiver. joined gives the input port behind an output port.
func (p *stagePainter) connection(receiver int, width float64, joined func(out int32) int32) {
	at, out := p.receiver(receiver), p.Ports.Exit[receiver]
	path := "M" + at.String()
	on := func(to point) { path, at = path+bend(at, to), to }
	for stage := p.Network.Depth() - 1; stage >= 0; stage-- {
		in := joined(out)
		on(p.output(out))
		on(p.input(in))
		if out = p.Ports.Behind[in]; stage == 0 {
			on(p.sender(slices.Index(p.Ports.Entry, in)))
		}
	}
	p.printf(`<path class="connection" d="%s" stroke="%s" stroke-width="%.2f"/>`, path, p.colourOf(p.Request[receiver]), width)
}

// colourOf is the colour of an input's connections, or "" where none is drawn.
func (p *stagePainter) colourOf(sender int32) string {
	switch {
	case p.Settings != nil && sender != multistage.Idle && slices.Contains(p.Request, sender):
		return distinct[int(sender)%len(distinct)]
	case p.Conflict != nil && sender == p.Conflict.Inputs[0]:
		return blue
	case p.Conflict != nil && sender == p.Conflict.Inputs[1]:
		return amber
	}
	return ""
}

// distinct are colours that are easy to tell apart. They are odd in number, so
// that inputs a power of two apart, which meet in a switch, differ.
var distinct = []string{blue, amber, "#1a8a5a", red, "#7c4dbe", "#0e9bb5", "#8a5a2b", "#d6509b", "#6f8a12"}

func (p *stagePainter) endpoints() {
	size := min(0.85*p.pitch, textSize)
	mark := func(at point, number int, colour, anchor string, offset float64) {
		if colour == "" {
			colour = muted
		}
		p.dot(at, min(0.2*p.pitch, 4), colour, colour)
		p.label(at.plus(point{offset, 0}), strconv.Itoa(number), size, anchor, ink)
	}
	for i := range p.Network.Senders {
		mark(p.sender(i), i, p.colourOf(int32(i)), "end", -10)
	}
	for i := range p.Network.Receivers {
		if p.Request == nil || p.Request[i] == multistage.Idle {
			mark(p.receiver(i), i, "", "start", 10)
			continue
		}
		mark(p.receiver(i), i, p.colourOf(p.Request[i]), "start", 10)
		beyond := 18 + textWidth(strconv.Itoa(p.Network.Receivers-1), size)
		p.label(p.receiver(i).plus(point{beyond, 0}), fmt.Sprint("from ", p.Request[i]), size*0.9, "start", muted)
	}
}

func (p *stagePainter) explain() {
	if p.Conflict == nil {
		return
	}
	var keys []key
	for _, sender := range p.colliding() {
		keys = append(keys, p.lineKey(p.colourOf(sender), 3, fmt.Sprint("input ", sender)))
	}
	p.legend(append(keys, p.boxKey(blush, red, "where the request is blocked")))
}

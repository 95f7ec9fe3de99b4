package picture

// Hop is a channel that a blocked packet holds.
type Hop struct {
	From, To int32
	// Packet describes the packet, for a reader who points at the hop.
	Packet string
}

// cycle draws an arrow along each hop of the deadlock. Hops on the same link lie side by side.
func (p *painter) cycle() {
	if p.Cycle == nil {
		return
	}
	curves := map[[2]int32]bezier{}
	for _, s := range p.alive {
		a, b := p.Graph.FromWhole(s.a), p.Graph.FromWhole(s.b)
		curves[[2]int32{a, b}] = s.curve
		if !p.Graph.OneWay {
			curves[[2]int32{b, a}] = s.curve.reversed()
		}
	}
	width := min(max(0.12*p.pitch, 2.5), 4.5)
	uses := map[[2]int32]int{}
	for _, hop := range p.Cycle {
		uses[[2]int32{hop.From, hop.To}]++
	}
	drawn := map[[2]int32]int{}
	for _, hop := range p.Cycle {
		ends := [2]int32{hop.From, hop.To}
		lane := drawn[ends]
		drawn[ends]++
		if uses[[2]int32{hop.To, hop.From}] > 0 {
			lane++
		}
		curve := curves[ends].aside(2 * width * float64(lane))
		p.printf(`<g class="cycle"><title>%s</title>`, escape(hop.Packet))
		p.printf(`<path d="%v" stroke="%s" stroke-width="%.2f"/>`, curve, violet, width)
		tip, direction := curve.at(0.55)
		p.arrow(tip, direction, violet, 2*width)
		p.printf(`</g>`)
	}
}

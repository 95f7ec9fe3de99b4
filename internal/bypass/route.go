package bypass

import "math"

// Memory is what a packet remembers. It is 0, or says that the packet has taken
// the wrap link of the heading that it serves, or names its next step in a bypass.
type Memory uint16

// Below firstInBypass a memory is one more than the heading whose wrap link the
// packet has taken. From there on it is twice a step's label, plus 1 past the wrap link.
const (
	firstInBypass = 128
	maxLabels     = (math.MaxUint16 - firstInBypass) / 2
)

// PastWrap returns the heading whose wrap link a packet outside any bypass has taken, if there is one.
func (m Memory) PastWrap() (h Heading, past bool) { return Heading(m - 1), m > 0 && m < firstInBypass }

// Move is a hop to a neighbour, and the packet's memory there.
type Move struct {
	To     int32
	Class  int32
	Memory Memory
	// Share is the move's part of the flow.
	Share float64
}

// Classes returns the number of classes.
func (p *Plan) Classes() int {
	classes := 3
	if len(p.Gaps) == 0 {
		classes = 1
	}
	if p.torus {
		classes *= 2
	}
	return classes
}

// Straight returns the open hop in a heading. past says that the packet has taken that heading's wrap link.
func (p *Plan) Straight(router int32, h Heading, past bool) Move {
	return p.Take(&Step{From: router, Along: h, Serves: h}, past)
}

// Enter returns the first move of one of a gap's bypasses. past is as for Straight, in the gap's First heading.
func (p *Plan) Enter(gap *Gap, bypass *Step, past bool) Move {
	return p.Take(bypass, past && bypass.Serves == gap.First)
}

// Take returns the move that makes a step. past is as for Straight, in the heading that the step serves.
func (p *Plan) Take(step *Step, past bool) Move {
	to, wraps := p.Step(step.From, step.Along)
	move := Move{To: to, Share: 1}
	if step.Along == step.Serves {
		past = past || wraps
	} else {
		move.Class = 1 + int32(step.Serves%2)
	}
	if p.torus {
		move.Class = 2*move.Class + oneIf(past)
	}
	if next := step.Next; next != nil {
		move.Memory = firstInBypass + Memory(2*next.label) + Memory(oneIf(past && next.Serves == step.Serves))
	} else if past {
		move.Memory = 1 + Memory(step.Serves)
	}
	return move
}

// Continue returns the next move of a packet that is in a bypass, and reports whether it is.
func (p *Plan) Continue(router int32, memory Memory) (move Move, inBypass bool) {
	if memory < firstInBypass {
		return Move{}, false
	}
	steps, place := p.steps[router], memory-firstInBypass
	if int(place/2) >= len(steps) {
		return Move{To: None}, true
	}
	return p.Take(steps[place/2], place%2 == 1), true
}

// Next appends the moves of a packet towards another router. There is none if either is cut off.
func (p *Plan) Next(moves []Move, router int32, memory Memory, destination int32) []Move {
	if move, inBypass := p.Continue(router, memory); inBypass {
		return append(moves, move)
	}
	gate := p.Gate[destination]
	if gate == None || p.Gate[router] == None {
		return moves
	}
	if gate == p.Gate[router] || !p.InCore(router) {
		return append(moves, Move{To: p.InTree(router, destination), Share: 1})
	}
	first, last, _ := p.Toward(router, gate)
	share := 1 / float64(1+last-first)
	wrapped, hasWrapped := memory.PastWrap()
	for h := first; h <= last; h++ {
		past := hasWrapped && wrapped == h
		if p.Open(router, h) {
			move := p.Straight(router, h, past)
			move.Share = share
			moves = append(moves, move)
			continue
		}
		var room [4]Crossing
		for _, crossing := range p.Crossings(room[:0], router, h, gate) {
			for _, bypass := range crossing.Bypasses {
				move := p.Enter(crossing.Gap, bypass, past)
				move.Share = share * crossing.Part / float64(len(crossing.Bypasses))
				moves = append(moves, move)
			}
		}
	}
	return moves
}

// InTree returns the next router from one in a pocket, or from the destination's
// gate: down if the destination hangs below it, and otherwise up.
func (p *Plan) InTree(router, destination int32) int32 {
	for below := destination; !p.InCore(below); below = p.Parent[below] {
		if p.Parent[below] == router {
			return below
		}
	}
	return p.Parent[router]
}

// Crossing is a gap with the part of a packet's flow that crosses it.
type Crossing struct {
	*Gap
	Part float64
}

// Crossings appends the gap that starts at a router on the ideal route to a gate,
// in a heading that is not open. There are several if the route splits within it.
func (p *Plan) Crossings(list []Crossing, router int32, h Heading, gate int32) []Crossing {
	return p.cross(list, Ends{From: router, To: router, First: h, Last: h}, gate, 1)
}

func (p *Plan) cross(list []Crossing, gap Ends, gate int32, part float64) []Crossing {
	a := p.Grid[gap.Last.Axis()]
	for {
		gap.To, _ = p.Step(gap.To, gap.Last)
		axisDone := a.Coordinate(gap.To) == a.Coordinate(gate)
		if p.InCore(gap.To) && (axisDone || p.Open(gap.To, gap.Last)) {
			return append(list, Crossing{p.gapOf[gap], part})
		}
		if axisDone {
			break
		}
	}
	first, last, _ := p.Toward(gap.To, gate)
	for gap.Last = first; gap.Last <= last; gap.Last++ {
		list = p.cross(list, gap, gate, part/float64(1+last-first))
	}
	return list
}

func oneIf(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}

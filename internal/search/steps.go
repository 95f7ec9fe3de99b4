package search

import "math"

// Step is a row's training step.
type Step struct {
	// Compute is its seconds of computing, and GPUCost the cost of its job's GPUs.
	Compute, GPUCost float64
	// Exposed returns its seconds of exposed communication, if the load on the channels grew by a factor.
	Exposed func(growth float64) float64
}

// stepFigures holds, for each column of a step, its value given the exposed seconds and the network's cost.
var stepFigures = map[string]func(s *Step, exposed, cost float64) float64{
	"step_exposed_seconds": func(_ *Step, exposed, _ float64) float64 { return exposed },
	"step_seconds":         func(s *Step, exposed, _ float64) float64 { return s.Compute + exposed },
	"step_cost":            func(s *Step, exposed, cost float64) float64 { return (s.Compute + exposed) * (s.GPUCost + cost) },
}

// stepScaling returns nil for a column that is not a step's. A job's flows may
// load a shape like uniform traffic or like the worst permutation, and the better guess counts.
func stepScaling(column string) scaling {
	figure := stepFigures[column]
	if figure == nil {
		return nil
	}
	return func(_ float64, row *Row, from, to *view) float64 {
		if row.Step == nil {
			return math.NaN()
		}
		growth := min(ratio(uniformLoad(to, row), uniformLoad(from, row)), ratio(worstLoad(to, row), worstLoad(from, row)))
		return figure(row.Step, row.Step.Exposed(growth), cost(0, row, from, to))
	}
}

// floor is the least that a minimized figure can be hoped to be, given its best prediction. A step is no quicker than if no channel
// were a limit. The margins are set by starved shapes, whose steps err the most, so they may take only a part of what is above that.
func (p prediction) floor(figure Figure, best, margins float64) float64 {
	// A shape may be cheaper than its nearest neighbour suggests by about costMargin, and less congested by congestionMargin.
	const costMargin, congestionMargin = 0.03, 1
	step, valueOf := p.model.Step, stepFigures[figure.Column]
	if step == nil || valueOf == nil {
		return math.Inf(-1)
	}
	least := valueOf(step, step.Exposed(0), p.cost/(1+float64(margins*costMargin)))
	return least + max(0, best-least)/(1+float64(margins*congestionMargin))
}

// networkShare is the part of a figure that the network's cost makes: in a step's cost, most is the GPUs'.
func (p prediction) networkShare(figure Figure) float64 {
	if step := p.model.Step; step != nil && figure.Column == "step_cost" {
		return ratio(p.cost, p.cost+step.GPUCost)
	}
	return 1
}

package search

// Step is a row's training step.
type Step struct {
	// Congested is the part of Seconds that waits for a link between routers.
	Seconds, Congested float64
	GPUCost            float64
}

// stepScalings holds those of the columns that a workload fills.
var stepScalings = map[string]scaling{
	"step_seconds":         stepTime,
	"step_exposed_seconds": stepTime,
	"step_cost": func(_ float64, row *Row, from, to *view) float64 {
		return stepTime(row.Step.Seconds, row, from, to) * (cost(0, row, from, to) + row.Step.GPUCost)
	},
}

// stepTime lets the congested part grow with the load, down to that which the endpoints' own links allow. A job's
// flows may load a shape like uniform traffic or like the worst permutation, and the better guess counts.
func stepTime(value float64, row *Row, from, to *view) float64 {
	growth := func(load func(*view, *Row) float64) float64 { return max(1, load(to, row)) / max(1, load(from, row)) }
	return value + float64(row.Step.Congested*(min(growth(uniformLoad), growth(worstLoad))-1))
}

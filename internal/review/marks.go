package review

import (
	"strings"

	"toposweep/explorer"
)

// The marks that stand before a figure that is not exact.
const (
	Sampled = "≈"
	AtLeast = "≥"
	AtMost  = "≤"
	// AtMostSampled is for the worst case that was found, where its load is sampled. That is no bound.
	AtMostSampled = AtMost + Sampled
)

// Meanings words each mark, to follow "is".
var Meanings = map[string]string{
	Sampled: "sampled", AtLeast: "a lower bound", AtMost: "an upper bound", AtMostSampled: "sampled, and only the worst found",
}

// Mark returns the mark of a row's figure, which is empty where it is exact or null.
func Mark(column explorer.Column, r *explorer.Result) string {
	mark, applies := "", false
	switch column.Name {
	case "diameter":
		mark, applies = AtLeast, r.DiameterExact != nil && !*r.DiameterExact
	case "mean_distance", "distance_p99":
		mark, applies = Sampled, says(r.DistanceMethod, "sampled")
	case "bisection_lower", "bisection_gbps", "bisection_ratio":
		mark, applies = AtLeast, bisectionIsOpen(r)
	case "bisection_upper":
		mark, applies = AtMost, bisectionIsOpen(r)
	case "min_vcs":
		mark, applies = AtMost, r.MinVCsExact != nil && !*r.MinVCsExact
	case "mean_hops":
		mark, applies = Sampled, says(r.LoadMethod, "sampled")
	case "latency_ns":
		mark, applies = Sampled, says(r.Notes, "in latency_ns are sampled")
	case "worst_throughput", "worst_throughput_gbps":
		// Unless the worst traffic is known, some other may be worse than any that was tried.
		mark, applies = AtMost, r.WorstExact == nil || !*r.WorstExact
	case "step_seconds", "step_exposed_seconds", "step_cost":
		mark, applies = Sampled, says(r.StepBalancing, "ecmp") || says(r.Notes, "loads are sampled")
	case "sim_throughput", "sim_throughput_gbps", "sim_latency_ns", "sim_transactions_per_us",
		"survival", "fault_diameter", "fault_throughput", "fault_throughput_gbps":
		mark, applies = Sampled, true
	}
	if !applies || column.Value(r) == nil {
		mark = ""
	}
	if _, sampled := samplingError(column, r); sampled && mark != Sampled {
		mark += Sampled
	}
	return mark
}

// Marked is Figure with its mark.
func Marked(column explorer.Column, r *explorer.Result) string {
	return Mark(column, r) + Figure(column, r)
}

func says(text *string, part string) bool { return text != nil && strings.Contains(*text, part) }

func bisectionIsOpen(r *explorer.Result) bool {
	return r.BisectionLower != nil && r.BisectionUpper != nil && *r.BisectionLower != *r.BisectionUpper
}

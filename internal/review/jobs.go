package review

import (
	"fmt"
	"slices"
	"strings"

	"toposweep/explorer"
)

// A step on twice the GPUs does twice the work, so only the steps of jobs of one size can be compared.

const sameJobAdvice = "to compare them, give one size, as in WORKLOAD:gpus=N"

func isOfStep(column explorer.Column) bool { return strings.HasPrefix(column.Name, "step_") }

// jobSizes returns the numbers of GPUs on which rows have a step, each once, ascending.
func jobSizes(rows ...*explorer.Result) (gpus []int64) {
	for _, r := range rows {
		if r.StepGPUs != nil {
			gpus = append(gpus, *r.StepGPUs)
		}
	}
	slices.Sort(gpus)
	return slices.Compact(gpus)
}

func runOneJob(rows ...*explorer.Result) bool { return len(jobSizes(rows...)) <= 1 }

// canCompare reports whether a figure means the same in two rows.
func canCompare(column explorer.Column, r, other *explorer.Result) bool {
	return !isOfStep(column) || runOneJob(r, other)
}

// MixedJobs warns of each front that ranks the steps of jobs of different sizes.
func MixedJobs(fronts []*explorer.Front) (warnings []string) {
	for _, front := range fronts {
		at := slices.IndexFunc(front.Objectives, func(o explorer.Objective) bool { return isOfStep(o.Column) })
		if gpus := jobSizes(candidatesOf(front)...); at >= 0 && len(gpus) > 1 {
			warnings = append(warnings, fmt.Sprintf("%s: %s ranks jobs of %s to %s, whose steps do different work; %s",
				Title(front), front.Objectives[at].Name, Text(gpus[0]), Count(slices.Max(gpus), "GPU"), sameJobAdvice))
		}
	}
	return warnings
}

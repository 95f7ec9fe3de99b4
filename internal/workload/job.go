package workload

import (
	"fmt"
	"slices"

	"toposweep/internal/collective"
	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// axis is one of a rank's four coordinates. The data degree is two of them: a rank's place in its expert group, and which of those groups that is.
type axis int

const (
	tensorAxis axis = iota
	pipelineAxis
	expertAxis
	replicaAxis
)

var (
	axisNames  = []string{"tensor", "pipeline", "expert", "data"}
	usualOrder = []axis{tensorAxis, pipelineAxis, expertAxis, replicaAxis}
	// groupAxes holds, for each value of a phase's over, the coordinates in which the ranks of one group differ.
	groupAxes = map[string][]axis{
		"tensor": {tensorAxis}, "pipeline": {pipelineAxis}, "expert": {expertAxis},
		"data": {expertAxis, replicaAxis}, "expert-data": {replicaAxis}, "all": usualOrder,
	}
)

// computeName is what a phase's formulas call the step's computing.
const computeName = "compute_seconds"

// mostSeconds and mostCount keep every product of a workload's numbers finite.
const mostSeconds, mostCount = 1e12, 1e12

// Job is a workload on a number of GPUs. It is read-only.
type Job struct {
	*Workload
	GPUs int
	// Compute is the seconds that a step takes with no communication.
	Compute float64
	sizes   [4]int
	phases  []phase
}

// phase is a phaseRule with its formulas worked out.
type phase struct {
	*phaseRule
	bytes, count, overlapSeconds, overlapShare float64
}

// Job fixes the degrees for a machine with so many endpoints, in domains of some size. A workload that gives
// neither data nor gpus gets the largest data degree that fits. Every error is the input's.
func (w *Workload) Job(endpoints, domain int) (*Job, error) {
	machine := [2]int{endpoints, domain}
	if known, isKnown := w.jobs.Load(machine); isKnown {
		return known.(*Job), nil
	}
	j := &Job{Workload: w}
	err := j.lay(endpoints, domain)
	if err == nil {
		err = j.evaluate()
	}
	if err != nil {
		return nil, input.Errorf("workload %s: %w", w.Name, err)
	}
	w.jobs.Store(machine, j)
	return j, nil
}

func (j *Job) lay(endpoints, domain int) error {
	replica, data := j.tensor*j.pipeline, j.data
	switch {
	case float64(replica)*float64(max(data, j.expert)) > graph.MaxEndpoints:
		return fmt.Errorf("its degrees multiply to more than the limit of %d (2^24) GPUs", graph.MaxEndpoints)
	case data > 0 && j.gpus > 0 && replica*data != j.gpus:
		return fmt.Errorf("tensor x pipeline x data is %d x %d x %d = %d, and gpus is %d", j.tensor, j.pipeline, data, replica*data, j.gpus)
	case j.gpus%replica != 0:
		return fmt.Errorf("gpus = %d is no multiple of tensor x pipeline, which is %d x %d = %d", j.gpus, j.tensor, j.pipeline, replica)
	case j.gpus > 0:
		data = j.gpus / replica
	case data == 0:
		data = max(1, endpoints/replica/j.expert) * j.expert
	}
	j.GPUs = replica * data
	if data%j.expert != 0 {
		return fmt.Errorf("the expert degree, %d, does not divide the data degree, %d", j.expert, data)
	}
	if j.GPUs > endpoints {
		return fmt.Errorf("tensor x pipeline x data is %d x %d x %d = %d GPUs, and there are only %d endpoints", j.tensor, j.pipeline, data, j.GPUs, endpoints)
	}
	if j.GPUs%domain != 0 {
		return fmt.Errorf("domain = %d does not divide the job's %d GPUs%s", domain, j.GPUs, smallerJob(j.GPUs, replica*j.expert, domain))
	}
	j.sizes = [...]int{j.tensor, j.pipeline, j.expert, data / j.expert}
	return nil
}

// smallerJob advises the largest number of GPUs, a multiple of some unit, that fills whole domains.
func smallerJob(gpus, unit, domain int) string {
	for ; gpus > 0; gpus -= unit {
		if gpus%domain == 0 {
			return fmt.Sprintf("; gpus=%d would do", gpus)
		}
	}
	return ""
}

func (j *Job) evaluate() (err error) {
	names := map[string]any{
		"tensor": float64(j.tensor), "pipeline": float64(j.pipeline), "expert": float64(j.expert),
		"data": float64(j.sizes[expertAxis] * j.sizes[replicaAxis]), "gpus": float64(j.GPUs),
	}
	for name, number := range j.model {
		names[name] = number
	}
	for _, condition := range j.required {
		if err := require(condition, names); err != nil {
			return err
		}
	}
	if j.Compute, err = j.compute.within(mostSeconds, names); err != nil {
		return fmt.Errorf("%s: %w", computeName, err)
	}
	names[computeName] = j.Compute
	overlap := 0.0
	for i := range j.Workload.phases {
		p, err := j.Workload.phases[i].evaluate(names)
		if err != nil {
			return fmt.Errorf("phase %d (%s): %w", i+1, p.name, err)
		}
		overlap += p.overlapSeconds
		j.phases = append(j.phases, p)
	}
	const rounding = 1e-9
	if overlap > j.Compute*(1+rounding) {
		return fmt.Errorf("the phases' overlap_seconds add up to %.6g, and %s is only %.6g; no computing can hide two phases at once", overlap, computeName, j.Compute)
	}
	return nil
}

func (rule *phaseRule) evaluate(names map[string]any) (p phase, err error) {
	p.phaseRule = rule
	for _, key := range []struct {
		name    string
		formula formula
		most    float64
		value   *float64
	}{
		{"bytes", rule.bytes, collective.MaxBytes, &p.bytes},
		{"count", rule.count, mostCount, &p.count},
		{"overlap_seconds", rule.overlapSeconds, mostSeconds, &p.overlapSeconds},
		{"overlap_share", rule.overlapShare, 1, &p.overlapShare},
	} {
		if *key.value, err = key.formula.within(key.most, names); err != nil {
			return p, fmt.Errorf("%s: %w", key.name, err)
		}
	}
	return p, nil
}

// groups returns the endpoints of each group of ranks, given that of each rank.
func (j *Job) groups(over string, endpoints []int32) [][]int32 {
	varies, size := groupAxes[over], 1
	for _, a := range varies {
		size *= j.sizes[a]
	}
	members := make([]int32, j.GPUs)
	for rank, e := range endpoints {
		// A rank's coordinates are the digits of its number. Some spell its place in its group, and the others the group.
		group, place, groups, places := 0, 0, 1, 1
		for _, a := range j.order {
			digit := rank % j.sizes[a]
			rank /= j.sizes[a]
			if slices.Contains(varies, a) {
				place += digit * places
				places *= j.sizes[a]
			} else {
				group += digit * groups
				groups *= j.sizes[a]
			}
		}
		members[group*size+place] = e
	}
	return slices.Collect(slices.Chunk(members, size))
}

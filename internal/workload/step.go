package workload

import (
	"fmt"
	"slices"

	"toposweep/internal/collective"
)

// Step is one training step on one fabric.
type Step struct {
	// Seconds is the job's computing, and Exposed, which is the communication that no computing hides.
	Seconds, Exposed float64
	Placement        string
	Phases           []PhaseTime
	Notes            []string
}

// PhaseTime is all the collectives of one phase in a step.
type PhaseTime struct {
	Name      string
	Operation collective.Operation
	Algorithm string
	// Ranks is the size of each group.
	Ranks            int
	Seconds, Exposed float64
	// OnChannels, Uncongested and Limit are as in collective.Timing.
	OnChannels, Uncongested float64
	Limit                   collective.Link
}

// Step times the job under the placement that makes it quickest. Phases take turns, so no two share a link.
func (j *Job) Step(f *collective.Fabric) (Step, error) {
	orders, err := f.Orders(j.placement, j.GPUs)
	if err != nil {
		return Step{}, err
	}
	step, order, err := collective.Quickest(orders, func(order collective.Order) (Step, float64, error) {
		step, err := j.stepOn(f, order.Endpoints)
		return step, step.Seconds, err
	})
	step.Placement = order.Name
	return step, err
}

// Exposed returns what no computing hides of a phase, counted from 0, that takes so many seconds.
func (j *Job) Exposed(phase int, seconds float64) float64 {
	p := &j.phases[phase]
	return seconds - min(p.overlapSeconds, float64(p.overlapShare*seconds))
}

func (j *Job) stepOn(f *collective.Fabric, endpoints []int32) (Step, error) {
	var step Step
	teams := map[string]*collective.Team{}
	for i, p := range j.phases {
		if teams[p.over] == nil {
			teams[p.over] = f.Team(j.groups(p.over, endpoints))
		}
		team := teams[p.over]
		timed, err := team.Time(p.operation, p.bytes, p.algorithm)
		if err != nil {
			return Step{}, fmt.Errorf("phase %s: %w", p.name, err)
		}
		seconds := float64(p.count * timed.Seconds)
		exposed := j.Exposed(i, seconds)
		step.Exposed += exposed
		step.Phases = append(step.Phases, PhaseTime{
			Name: p.name, Operation: p.operation, Algorithm: timed.Algorithm, Ranks: team.Ranks(), Seconds: seconds, Exposed: exposed,
			OnChannels: p.count * timed.OnChannels, Uncongested: p.count * timed.Uncongested, Limit: timed.Limit,
		})
		for _, note := range timed.Notes {
			if !slices.Contains(step.Notes, note) {
				step.Notes = append(step.Notes, note)
			}
		}
	}
	step.Seconds = j.Compute + step.Exposed
	return step, nil
}

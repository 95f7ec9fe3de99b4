package explorer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"toposweep/costmodel"
	"toposweep/internal/collective"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/timing"
	"toposweep/internal/workload"
)

// stepGroup is the columns that a workload fills.
const stepGroup = "step"

// Phase is all the collectives of one of a workload's phases, in one step.
type Phase struct {
	Name       string `json:"name"`
	Collective string `json:"collective"`
	// Ranks is the size of each group.
	Ranks     int     `json:"ranks"`
	Algorithm string  `json:"algorithm"`
	Seconds   float64 `json:"seconds"`
	// ExposedSeconds is the part of Seconds that no computing hides.
	ExposedSeconds float64 `json:"exposed_seconds"`
	// UncongestedSeconds is what Seconds would be if no link between routers were a limit. ChannelSeconds is the time that the fullest of those is busy.
	UncongestedSeconds float64 `json:"uncongested_seconds"`
	ChannelSeconds     float64 `json:"channel_seconds"`
	LimitingLink       string  `json:"limiting_link"`
	// Congested says that the limiting link is between routers, so that another network could be quicker.
	Congested bool `json:"congested"`
}

// Phases returns what the column step_phases holds, or nil.
func (r *Result) Phases() []Phase {
	var phases []Phase
	if json.Unmarshal([]byte(orZero(r.StepPhases)), &phases) != nil {
		return nil
	}
	return phases
}

// trainOn gives a variant its workload, unless that is nil.
func (v *variant) trainOn(w *workload.Workload) {
	if w != nil {
		v.workload, v.digest = w, digest(v.digest, w.Digest())
	}
}

func (v *variant) job(endpoints int) (*workload.Job, error) {
	return v.jobOn(&graph.Traits{}, endpoints)
}

// jobOn is job for one network, which may have domains of its own.
func (v *variant) jobOn(traits *graph.Traits, endpoints int) (*workload.Job, error) {
	return v.workload.Job(endpoints, traits.DomainIn(timing.Of(v.technology).Transport.Domain))
}

// withStep adds to a single design's groups those that its step needs. It refuses a workload
// that cannot be laid on the shape, as far as that is known before the shape is built.
func (v *variant) withStep(only groups, bp *graph.Blueprint) (groups, error) {
	if v.workload == nil {
		if only.has(stepGroup) {
			return nil, input.Errorf("the figures of a step need a workload, such as %s", workload.Names()[0])
		}
		return only, nil
	}
	if !bp.Provisional {
		if _, err := v.jobOn(&bp.Traits, int(bp.Counts.Endpoints)); err != nil {
			return nil, err
		}
	}
	return append(slices.Clone(only), "cost"), nil
}

// timedStep is a step that the designs with one signature share.
type timedStep struct {
	signature collective.Signature
	workload  *workload.Workload
	gpus      int
	step      workload.Step
	err       error
}

func (d design) hashesStep() bool {
	return d.variant.workload != nil && timing.Of(d.variant.technology).Transport.Hashed
}

// addStep comes after the cost. The designs of one size all run the same job, whatever endpoints they have to spare.
func (r *routed) addStep(row *Result, d design) error {
	if d.variant.workload == nil || r.route == nil {
		return nil
	}
	technology, g := d.variant.technology, r.study.Graph
	if checkDomains(technology, r.job.shape) != nil {
		return nil // the bill has said why
	}
	fabric, err := fabricOf(r.study, r.route.Routing, technology, d.vcs, d.bufferFlits)
	if err != nil {
		return row.noteDeclined("step time", err)
	}
	fabric.Share(&r.stepMemo)
	endpoints := g.Endpoints()
	if g.Mask != nil {
		endpoints = fabric.Usable()
	}
	job, err := d.variant.jobOn(&g.Traits, cmp.Or(int(d.target), endpoints))
	if err != nil {
		r.unfitJob = err
		row.note("no step time: " + err.Error())
		return nil
	}
	step, err := r.stepOf(job, fabric)
	if err != nil {
		if input.IsInvalid(err) {
			r.unfitJob = err
		}
		return row.noteDeclined("step time", err)
	}
	row.setStep(g, step)
	row.note(balancingCaveats(technology)...)
	row.StepGPUs, row.StepBalancing = new(int64(job.GPUs)), new(balancingOf(technology))
	switch price := timing.Of(technology).Transport.GPUPrice; {
	case !pricesGPUs(technology):
		row.note(fmt.Sprintf("no step_cost: technology %s has no price of a GPU, as gpu has", technology.Name()))
	case row.Cost != nil:
		row.StepCost = figure(step.Seconds * (*row.Cost + float64(float64(job.GPUs)*price)))
	}
	return nil
}

// pricesGPUs tells a price of 0 that a user has set, in a technology that has the keys of gpu, from none at all.
func pricesGPUs(technology costmodel.Technology) bool {
	transport := timing.Of(technology).Transport
	return transport.GPUPrice > 0 || transport.Protocols != nil
}

func (r *routed) stepOf(job *workload.Job, fabric *collective.Fabric) (workload.Step, error) {
	signature := fabric.Signature()
	at := slices.IndexFunc(r.steps, func(known timedStep) bool {
		return known.workload == job.Workload && known.gpus == job.GPUs && known.signature.Equal(signature)
	})
	if at < 0 {
		at = len(r.steps)
		step, err := job.Step(fabric)
		r.steps = append(r.steps, timedStep{signature, job.Workload, job.GPUs, step, err})
	}
	return r.steps[at].step, r.steps[at].err
}

func (r *Result) setStep(g *graph.Graph, step workload.Step) {
	r.StepSeconds, r.StepExposedSeconds, r.StepPlacement = figure(step.Seconds), figure(step.Exposed), &step.Placement
	r.note(step.Notes...)
	phases := make([]Phase, len(step.Phases))
	for i, p := range step.Phases {
		phases[i] = Phase{
			Name: p.Name, Collective: string(p.Operation), Ranks: p.Ranks, Algorithm: p.Algorithm,
			Seconds: orZero(figure(p.Seconds)), ExposedSeconds: orZero(figure(p.Exposed)),
			UncongestedSeconds: orZero(figure(p.Uncongested)), ChannelSeconds: orZero(figure(p.OnChannels)),
			LimitingLink: nameLink(g, p.Limit), Congested: p.Limit.Kind == collective.BetweenRouters,
		}
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(phases) // finite numbers and text always encode
	r.StepPhases = new(strings.TrimSpace(text.String()))
}

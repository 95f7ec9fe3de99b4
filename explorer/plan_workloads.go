package explorer

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"toposweep/costmodel"
	"toposweep/internal/collective"
	"toposweep/internal/graph"
	"toposweep/internal/search"
	"toposweep/internal/study"
	"toposweep/internal/timing"
	"toposweep/internal/workload"
)

// workloadKey is the one key of a scenario that is no constant of the technology.
const workloadKey = "workload"

// planWorkloads reads the workload of each scenario, once for each name.
func (p *Plan) planWorkloads() error {
	s := &p.sweep
	if s.Vary[workloadKey] != nil {
		return p.at("vary."+workloadKey, errors.New("steps of different workloads cannot compete on one front; give each its own [scenarios.NAME]"))
	}
	if s.Workload == "" && CriteriaOf(s).namesGroup(stepGroup) {
		return p.at(workloadKey, fmt.Errorf("it is missing, and the columns of a step need one, such as workload = %q", workload.Names()[0]))
	}
	p.workloads = map[string]*workload.Workload{}
	for _, scenario := range append([]string{baseScenario}, slices.Sorted(maps.Keys(s.Scenarios))...) {
		name, key := p.workloadOf(scenario)
		if name == "" || p.workloads[name] != nil {
			continue
		}
		w, err := workload.Load(s.Dir, name)
		if err != nil {
			return p.at(key, err)
		}
		p.workloads[name], p.inputs["workload "+w.Name] = w, w.Digest()
		p.readsFiles = p.readsFiles || w.IsFile
	}
	return nil
}

// judgeBySteps gives a sweep that has a workload, and names no objective, those of a buyer of GPUs.
func (p *Plan) judgeBySteps() error {
	s := &p.sweep
	if s.Workload == "" || len(s.Minimize)+len(s.Maximize) > 0 {
		return nil
	}
	s.Minimize = []string{"step_cost", "step_seconds"}
	if slices.ContainsFunc(p.technologies, func(t costmodel.Technology) bool { return !pricesGPUs(t) }) {
		s.Minimize[0] = "cost"
	}
	return nil
}

// workloadOf returns the name of a scenario's workload, which may be empty, and the key that gives it.
func (p *Plan) workloadOf(scenario string) (name, key string) {
	if name, given := p.sweep.Scenarios[scenario][workloadKey]; given {
		return name, "scenarios." + scenario + "." + workloadKey
	}
	return p.sweep.Workload, workloadKey
}

// train gives a variant its scenario's workload, which must fit each of the sweep's sizes.
func (p *Plan) train(v *variant) error {
	name, key := p.workloadOf(v.scenario)
	v.trainOn(p.workloads[name])
	if v.workload == nil {
		return nil
	}
	for _, size := range p.sweep.Endpoints {
		if _, err := v.job(size); err != nil {
			return p.at(key, err)
		}
	}
	return nil
}

// checkJobs refuses to rank by their steps the topologies of no target size, if none can run the job, or if they would run different ones.
func (p *Plan) checkJobs() error {
	if !CriteriaOf(&p.sweep).namesGroup(stepGroup) {
		return nil
	}
	var sizes []int
	for _, j := range p.jobs {
		if j.entries[0].target == 0 {
			sizes = append(sizes, int(graph.BlueprintOf(j.shape).Counts.Endpoints))
		}
	}
	slices.Sort(sizes)
	sizes = slices.Compact(sizes)
	for _, v := range slices.Concat(p.variants...) {
		if v.workload == nil {
			continue
		}
		var gpus []int
		var unfit error
		for _, size := range sizes {
			if job, err := v.job(size); err == nil {
				gpus = append(gpus, job.GPUs)
			} else {
				unfit = err
			}
		}
		_, key := p.workloadOf(v.scenario)
		switch {
		case gpus == nil && unfit != nil && len(p.sweep.Endpoints) == 0:
			return p.at(key, unfit)
		case gpus != nil && gpus[0] != gpus[len(gpus)-1]:
			return p.at(key, fmt.Errorf("the topologies would run jobs of %d to %d GPUs, whose steps cannot compete; give one size, as in WORKLOAD:gpus=%[1]d", gpus[0], gpus[len(gpus)-1]))
		}
	}
	return nil
}

// constantsOf returns what a scenario changes in the technology.
func (p *Plan) constantsOf(scenario string) map[string]string {
	constants := maps.Clone(p.sweep.Scenarios[scenario])
	delete(constants, workloadKey)
	return constants
}

// stepOperations estimates the work on the steps of a job's designs.
func stepOperations(j *job) (operations float64) {
	const perEndpoint, perChannel = 1000, 300
	counts := graph.BlueprintOf(j.shape).Held().Counts
	for _, contest := range j.entries {
		for _, v := range contest.variants {
			if v.workload != nil {
				operations += float64(len(j.routings)) * float64(perEndpoint*counts.Endpoints+perChannel*counts.Channels)
			}
		}
	}
	return operations
}

// memory estimates what a job's engines need, with its steps if it has any.
func (j *job) memory() study.Memory {
	bp := graph.BlueprintOf(j.shape)
	memory := study.MemoryOf(bp, j.routings...)
	if stepOperations(j) > 0 && memory.Shared > 0 {
		memory.Shared += collective.Memory(bp)
	}
	return memory
}

// searchStep returns what the search needs to predict a row's step on another shape, or nil if it has none.
func searchStep(row *Result, d design) *search.Step {
	phases := row.Phases()
	if phases == nil {
		return nil
	}
	job, _ := d.variant.job(int(d.target)) // the plan has checked it
	step := &search.Step{Compute: job.Compute, GPUCost: float64(job.GPUs) * timing.Of(d.variant.technology).Transport.GPUPrice}
	step.Exposed = func(growth float64) (exposed float64) {
		for i := range phases {
			p := &phases[i]
			// The rest is what the stages that no channel limits take, and the delays.
			rest := p.Seconds - max(p.ChannelSeconds, p.UncongestedSeconds)
			exposed += job.Exposed(i, max(p.UncongestedSeconds, float64(growth*p.ChannelSeconds)+rest))
		}
		return exposed
	}
	return step
}

package explorer

import (
	"fmt"
	"slices"
	"strings"

	"toposweep/internal/demand"
	"toposweep/internal/faults"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/study"
	"toposweep/internal/work"
	"toposweep/sweeps"
)

const faultsGroup = "faults"

// damaging runs seeded trials of damage. Its stand-ins are those of a design that loses nothing.
var damaging = refinement{
	name:  "damaging",
	table: "[faults]",
	asked: func(s *sweeps.Sweep) bool { return s.Faults != nil },
	fills: faultsGroup,
	state: func(r *Result) (status, reason **string) { return &r.FaultStatus, &r.FaultReason },
	standIn: func(r *Result) {
		r.Survival, r.SurvivalLow, r.FaultThroughputError = new(1.0), new(1.0), new(0.0)
		r.FaultThroughput, r.FaultThroughputGbps = r.Throughput, r.ThroughputGbps
		r.FaultRouting, r.FaultVCs, r.FaultDiameter = r.Routing, new(int64(1)), new(float64(orZero(r.Diameter)))
	},
	picks:      pickTrials,
	tasks:      trialTasks,
	operations: forecastTrials,
}

// pickTrials takes every candidate if the trials decide the front, since nothing calculated foretells them.
func pickTrials(p *Plan, front *Front) func(*Result) string {
	decisive := CriteriaOf(&p.sweep).namesGroup(faultsGroup)
	near := map[string]bool{p.baseline: true}
	for _, r := range front.nearBest(p.sweep.Faults.Margin) {
		near[r.Topology] = true
	}
	return func(r *Result) string {
		switch limit := p.sweep.Faults.MaxRouters; {
		case *r.Routers > int64(limit):
			return fmt.Sprintf("no fault trials: %d routers are past max_routers = %d", *r.Routers, limit)
		case graph.BlueprintOf(p.jobNamed[r.Topology].shape).Copies() > 1:
			return "no fault trials: rail networks and planes take no failures"
		case !decisive && !near[r.Topology]:
			return "no fault trials: its shape is far behind the front"
		}
		return ""
	}
}

func forecastTrials(p *Plan, j *job) (operations float64) {
	bp := graph.BlueprintOf(j.shape)
	if bp.Counts.Routers > int64(p.sweep.Faults.MaxRouters) || bp.Copies() > 1 {
		return 0
	}
	counted := map[string]bool{}
	for _, spec := range j.routings {
		if spec = spec.UnderDamage(&bp.Traits); !counted[spec.Name()] {
			counted[spec.Name()] = true
			operations += p.trialOperations(bp, spec)
		}
	}
	return operations
}

func (p *Plan) trialOperations(bp *graph.Blueprint, spec routing.Spec) float64 {
	return float64(p.sweep.Faults.Trials) * faults.Operations(bp, p.conditions.effort, spec, p.conditions.patterns[0])
}

// trialTasks has a task for each routing that the designs take under damage.
func trialTasks(f *refinement, p *Plan, j *job, picks []picked) []*task {
	type key struct {
		routing string
		// vcs is set where the routes depend on it.
		vcs     int
		traffic trafficKind
	}
	var tasks []*task
	bp, batches := graph.BlueprintOf(j.shape), map[key]*trials{}
	for _, pick := range picks {
		spec := pick.routing.UnderDamage(&bp.Traits).For(pick.vcs)
		k := key{routing: spec.Name(), traffic: p.conditions.trafficIn(pick.variant)}
		if spec.Tuned() {
			k.vcs = pick.vcs
		}
		t := batches[k]
		if t == nil {
			t = &trials{stage: f, plan: p, job: j, routing: spec, traffic: p.conditions.patternsOn(pick.variant)[0]}
			t.operations, t.memory = p.trialOperations(bp, spec), faults.Memory(bp)
			t.run, t.abandon = t.damage, t.giveUp
			batches[k] = t
			tasks = append(tasks, &t.task)
		}
		if pick.pending {
			t.builds = append(t.builds, faults.Build{Technology: pick.variant.technology, VCs: pick.vcs, BufferFlits: pick.bufferFlits})
			t.rows = append(t.rows, pick.row)
			t.missing++
		}
	}
	return tasks
}

// trials is the rows of one shape that share a routing under damage, each with its build.
type trials struct {
	task
	stage   *refinement
	plan    *Plan
	job     *job
	routing routing.Spec
	traffic demand.Pattern
	builds  []faults.Build
	rows    []Result
}

func (t *trials) giveUp(_, reason string) []Result {
	return t.leaveOut(statusAbandoned, "the fault trials did not finish: "+reason)
}

func (t *trials) leaveOut(why stageStatus, reason string) []Result {
	for i := range t.rows {
		t.stage.leaveOut(&t.rows[i], why, reason)
	}
	return t.rows
}

func (t *trials) damage(b work.Budget) ([]Result, error) {
	built, err := study.Build(b, t.job.shape)
	if err != nil {
		return nil, err
	}
	g, asked := built.Graph, t.plan.sweep.Faults
	experiment := faults.Experiment{Budget: b, Graph: g, Routing: t.routing, Traffic: t.traffic, Builds: t.builds}
	links, routers := graph.Portion(asked.Links, g.Links()), graph.Portion(asked.Routers, int64(g.Routers()))
	if links == 0 && routers == 0 {
		return t.leaveOut(statusRefused, "no fault trials: the share rounds to no link and no router"), nil
	}
	outcomes, err := experiment.Trials(links, routers, asked.Trials, t.plan.sweep.Seed)
	if work.IsDeclined(err) {
		return t.leaveOut(statusRefused, "no fault trials: "+err.Error()), nil
	}
	if err != nil {
		return nil, err
	}
	for i := range t.rows {
		t.stage.finish(&t.rows[i])
		t.fill(i, outcomes)
	}
	return t.rows, nil
}

func (t *trials) fill(i int, outcomes faults.Outcomes) {
	r := &t.rows[i]
	survival, low, _ := outcomes.Survival()
	r.Survival, r.SurvivalLow = figure(survival), figure(low)
	r.FaultRouting, r.FaultVCs = new(t.routing.Name()), orNull(int64(outcomes.VCs()))
	if diameter := outcomes.Diameter(); diameter != nil {
		r.FaultDiameter = figure(diameter.Mean)
	}
	notes, delivered := outcomes.Notes(), outcomes.Delivered(i)
	if orZero(r.Adaptive) { // so its notes have the caveat already
		notes = slices.DeleteFunc(notes, func(note string) bool { return note == routing.AdaptiveCaveat })
	}
	if safe := outcomes.VCs(); survival > 0 && (safe == 0 || safe > t.builds[i].VCs) {
		delivered = nil
		notes = append(notes, fmt.Sprintf("no fault_throughput: %s is not proved free under damage with vcs = %d", t.routing.Name(), t.builds[i].VCs))
	}
	r.FaultReason = orNull(strings.Join(notes, noteSeparator))
	if delivered == nil {
		return
	}
	r.FaultThroughput, r.FaultThroughputGbps = figure(delivered.Mean), figure(delivered.Mean**r.LinkGbps)
	if delivered.Low != nil {
		r.FaultThroughputError = figure(max(delivered.Mean-*delivered.Low, *delivered.High-delivered.Mean))
	}
}

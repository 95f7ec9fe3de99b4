package explorer

import (
	"context"
	"fmt"
	"slices"

	"toposweep/costmodel"
	"toposweep/internal/demand"
	"toposweep/internal/faults"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/study"
	"toposweep/internal/work"
	"toposweep/topology"
)

// Inspection holds what lies behind a row's figures, and is too much to keep for every row.
// A part that would take more than a few seconds is left empty.
type Inspection struct {
	// Bill adds up to the row's cost.
	Bill []costmodel.Item
	// Busiest has the highest loads under the sweep's traffic, falling from max_channel_load. Channels counts all channels.
	Busiest  []LoadLevel
	Channels int
	// Failures has the fault trials at rising shares, of which one is the sweep's own.
	Failures []FailurePoint
	// WorstGbps is the exact worst case, for a sweep that has no stress pattern. It is nil where that is out of reach.
	WorstGbps *float64 `json:",omitempty"`
}

// LoadLevel stands for all the channels that have one load.
type LoadLevel struct {
	Load     float64
	Channels int
	// First names one of them.
	First string
}

// FailurePoint is the outcome of the trials that remove a multiple of the sweep's shares. Its figures are
// those of the columns survival, survival_low, fault_throughput, fault_throughput_error and fault_vcs.
type FailurePoint struct {
	Multiple                    float64
	Survival, SurvivalLow       *float64
	Throughput, ThroughputError *float64
	VCs                         *int64
}

const (
	// inspectedOperations bounds the work on the loads, and on each further share of damage.
	inspectedOperations = 4e9
	// inspectedChannels bounds the networks that are built again.
	inspectedChannels = 1 << 24
	loadLevels        = 8
)

var failureMultiples = []float64{0.5, 1, 2, 4}

// Inspect looks closer at a candidate among the plan's rows.
func (p *Plan) Inspect(ctx context.Context, row *Result, options Options) (Inspection, error) {
	j, d, err := p.designOf(row)
	if err != nil {
		return Inspection{}, err
	}
	bp := graph.BlueprintOf(j.shape)
	budget := (&run{Plan: p, ctx: ctx, options: options}).budget()
	memory := study.MemoryOf(bp, *d.routing)
	if row.Survival != nil {
		memory.PerCore = max(memory.PerCore, faults.Memory(bp).PerCore)
	}
	budget.MaxCores, _ = memory.Cores(options.memoryForShapes(p)) // none, if it does not fit
	if budget.MaxCores == 0 || bp.Counts.Channels > inspectedChannels || row.Cost == nil {
		return Inspection{}, nil
	}
	built, err := study.Build(budget, j.shape)
	if err != nil {
		return Inspection{}, err
	}
	bill, err := d.variant.priced.Price(ctx, built.Network, d.vcs, d.bufferFlits)
	if err != nil {
		return Inspection{}, err
	}
	inspection := Inspection{Bill: bill.Items}
	if err := p.inspectLoads(&inspection, built, j, d); err != nil {
		return inspection, err
	}
	if inspection.WorstGbps, err = p.inspectWorst(built, j, d); err != nil {
		return inspection, err
	}
	if row.Survival != nil {
		inspection.Failures, err = p.failureCurve(built, d, row)
	}
	return inspection, err
}

// designOf finds the shape and the design behind a row. The shape may be one that a search added.
func (p *Plan) designOf(row *Result) (*job, design, error) {
	variants := slices.Concat(p.variants...)
	at := slices.IndexFunc(variants, func(v *variant) bool {
		return v.technology.Name() == row.Technology && v.scenario == row.Scenario && orZero(v.settings) == orZero(row.Settings)
	})
	if at < 0 || row.ExcludedBy != nil || row.Routing == nil {
		return nil, design{}, fmt.Errorf("%s is no candidate in this sweep", row.Topology)
	}
	j := p.jobNamed[row.Topology]
	if j == nil {
		shape, err := topology.Source{Dir: p.sweep.Dir, Seed: &p.sweep.Seed}.Parse(row.Topology)
		if err != nil {
			return nil, design{}, err
		}
		j = &job{shape: shape}
	}
	spec, err := routing.Parse(p.sweep.Dir, *row.Routing)
	spec = spec.Under(p.conditions.protocol)
	untrained := *variants[at]
	untrained.workload = nil // a row has its step's phases already
	return j, design{variant: &untrained, routing: &spec, vcs: int(*row.VCs), bufferFlits: int(*row.BufferFlits)}, err
}

func (p *Plan) inspectLoads(inspection *Inspection, built *study.Study, j *job, d design) error {
	unstressed := *p.conditions
	unstressed.patterns = unstressed.patterns[:1]
	if study.Operations(built.Blueprint, unstressed.effort, []routing.Spec{*d.routing}, unstressed.patterns) > inspectedOperations {
		return nil
	}
	a := newAssessment(&unstressed, j, groups{"load"})
	a.keepsLoad = true
	rows, err := a.rows(func() (*study.Study, error) { return built, nil }, []design{d})
	if err != nil || a.keptLoad == nil {
		return err
	}
	channels, err := a.channels(d.variant.technology, &rows[0])
	if err != nil {
		return err
	}
	inspection.Channels = len(channels.loads) * built.Graph.PlaneCount()
	var levels []LoadLevel
	for channel := range channels.All() {
		isNew := len(levels) == 0 || levels[len(levels)-1].Load != channel.Load
		if channel.Load == 0 || isNew && len(levels) == loadLevels {
			break
		}
		if isNew {
			levels = append(levels, LoadLevel{Load: channel.Load, First: channel.String()})
		}
		levels[len(levels)-1].Channels++
	}
	inspection.Busiest = levels
	return nil
}

// inspectWorst seeks the worst case that a sweep without stress patterns left out.
func (p *Plan) inspectWorst(built *study.Study, j *job, d design) (gbps *float64, err error) {
	stressed := *p.conditions
	if len(stressed.patterns) > 1 || stressed.patterns[0].IsAdversary() {
		return nil, nil
	}
	stressed.patterns = []demand.Pattern{stressed.patterns[0], demand.Adversary}
	if study.Operations(built.Blueprint, stressed.effort, []routing.Spec{*d.routing}, stressed.patterns) > inspectedOperations {
		return nil, nil
	}
	rows, err := newAssessment(&stressed, j, groups{"load"}).rows(func() (*study.Study, error) { return built, nil }, []design{d})
	if err != nil || !orZero(rows[0].WorstExact) || orZero(rows[0].LoadError) > 0 {
		return nil, err
	}
	return rows[0].WorstThroughputGbps, nil
}

// failureCurve repeats a row's trials with less damage and with more.
func (p *Plan) failureCurve(built *study.Study, d design, row *Result) ([]FailurePoint, error) {
	g, asked := built.Graph, p.sweep.Faults
	t := trials{
		routing: d.routing.UnderDamage(&built.Blueprint.Traits).For(d.vcs),
		builds:  []faults.Build{{Technology: d.variant.technology, VCs: d.vcs, BufferFlits: d.bufferFlits}},
	}
	if p.trialOperations(built.Blueprint, t.routing) > inspectedOperations {
		return nil, nil
	}
	experiment := faults.Experiment{Budget: built.Budget, Graph: g, Routing: t.routing, Traffic: p.conditions.patternsOn(d.variant)[0], Builds: t.builds}
	var curve []FailurePoint
	for _, multiple := range failureMultiples {
		if multiple*max(asked.Links, asked.Routers) > 1 {
			break
		}
		links, routers := graph.Portion(multiple*asked.Links, g.Links()), graph.Portion(multiple*asked.Routers, int64(g.Routers()))
		if links+routers == 0 {
			continue
		}
		outcomes, err := experiment.Trials(links, routers, asked.Trials, p.sweep.Seed)
		if work.IsDeclined(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		t.rows = []Result{*row}
		damaging.finish(&t.rows[0])
		t.fill(0, outcomes)
		r := &t.rows[0]
		curve = append(curve, FailurePoint{multiple, r.Survival, r.SurvivalLow, r.FaultThroughput, r.FaultThroughputError, r.FaultVCs})
	}
	return curve, nil
}

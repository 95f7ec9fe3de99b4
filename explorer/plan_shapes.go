package explorer

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/routing"
	"toposweep/topology"
)

func (p *Plan) planShapes() error {
	s := &p.sweep
	if len(s.Families) > 0 && len(s.Endpoints) == 0 {
		return p.at("families", errors.New("families are sized by endpoints, which is missing"))
	}
	if len(s.Endpoints)+len(s.Topologies)+len(s.Shapes) == 0 {
		return p.at("endpoints", errors.New("there is nothing to explore; give endpoints, such as endpoints = 1024, or topologies"))
	}
	source := p.source()
	if err := p.planNamed(source); err != nil {
		return err
	}
	for i, technology := range p.technologies {
		families, err := p.familiesOf(technology)
		if err != nil {
			return p.at("families", err)
		}
		if len(families) == 0 {
			continue
		}
		for _, size := range s.Endpoints {
			sized := sizing{entry: entry{int64(size), p.variants[i]}}
			for _, family := range families {
				sized.forms = append(sized.forms, p.formsOf(family, sized.entry)...)
			}
			p.sizings = append(p.sizings, sized)
		}
	}
	for _, sized := range p.sizings {
		for _, f := range sized.forms {
			if err := p.planSized(f, sized.entry); err != nil {
				return err
			}
		}
	}
	if p.designs == 0 {
		return input.Errorf("sweep %s has no designs: it needs a family or a topology, a routing, a VC count and a technology", s.Name)
	}
	return p.checkControllers()
}

// checkControllers refuses memory controllers that lie outside every shape.
func (p *Plan) checkControllers() error {
	traffic := p.conditions.patterns[0]
	applies := func(j *job) bool { return traffic.Check(graph.BlueprintOf(j.shape)) == nil }
	if !traffic.IsMemory() || len(p.jobs) == 0 || slices.ContainsFunc(p.jobs, applies) {
		return nil
	}
	return p.at("traffic", traffic.Check(graph.BlueprintOf(p.jobs[0].shape)))
}

// planNamed enters the topologies that are named outright, and the baseline.
func (p *Plan) planNamed(source topology.Source) error {
	s := &p.sweep
	var names []string
	for _, pattern := range s.Topologies {
		expanded, err := input.Expand(pattern)
		if err != nil {
			return p.at("topologies", err)
		}
		names = append(names, expanded...)
		if err := p.tooMany(float64(len(names)) * float64(p.buffersPerRouting()*len(slices.Concat(p.variants...)))); err != nil {
			return err
		}
	}
	for _, name := range names {
		shape, err := source.Parse(name)
		if unbuildable, ok := errors.AsType[*topology.UnbuildableError](err); ok {
			err = p.refuseNamed(unbuildable)
		} else if err != nil {
			return p.at("topologies", err)
		} else {
			err = p.enterNamed(shape)
		}
		if err != nil {
			return err
		}
	}
	shapes := s.Shapes
	if s.Baseline != "" {
		shape, err := source.Parse(s.Baseline)
		if err != nil {
			return p.at("baseline", err)
		}
		p.baseline = shape.String()
		shapes = append(slices.Clip(shapes), shape)
	}
	for _, shape := range shapes {
		if err := p.enterNamed(shape); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) refuseNamed(cause *topology.UnbuildableError) error {
	if p.jobNamed[cause.Name] != nil {
		return nil
	}
	p.jobNamed[cause.Name] = &job{}
	for _, variants := range p.variants {
		if err := p.refuse(Result{Topology: cause.Name, Family: cause.Family}, cause.Reason, entry{0, variants}); err != nil {
			return err
		}
	}
	return nil
}

// enterNamed enters a shape for each size that it fits, or else for none.
func (p *Plan) enterNamed(shape topology.Shape) error {
	bp := graph.BlueprintOf(shape)
	if known := p.jobNamed[bp.Name]; known != nil {
		if graph.BlueprintOf(known.shape).Digest != bp.Digest {
			return input.Errorf("two different networks are called %s", bp.Name)
		}
		return nil
	}
	p.noteInput(bp.Name, bp.Digest)
	p.warnings = append(p.warnings, bp.Warnings...)
	var targets []int64
	for _, size := range p.sweep.Endpoints {
		const rounding = 1e-6
		if extra := shape.Endpoints() - size; extra >= 0 && float64(extra) <= float64(float64(size)*p.sweep.Slack)+rounding {
			targets = append(targets, int64(size))
		}
	}
	if targets == nil {
		targets = []int64{0}
	}
	for _, variants := range p.variants {
		for _, target := range targets {
			if err := p.enter(shape, entry{target, variants}); err != nil {
				return err
			}
		}
	}
	return nil
}

// enter adds a shape's designs to one contest, unless they are in it already.
func (p *Plan) enter(shape topology.Shape, contest entry) error {
	bp := graph.BlueprintOf(shape)
	j := p.jobNamed[bp.Name]
	if j == nil {
		j = &job{shape: shape, routings: p.routingsOf(bp)}
		if limit := p.sweep.MaxRadix; limit > 0 && shape.Radix() > limit {
			j.overLimit = fmt.Sprintf("radix %d is past max_radix = %d", shape.Radix(), limit)
		}
		p.jobNamed[bp.Name] = j
		if len(j.routings) > 0 {
			p.jobs = append(p.jobs, j)
		}
	}
	if j.isIn(contest) {
		return nil
	}
	j.entries = append(j.entries, contest)
	if len(j.routings) == 0 {
		reason := cmp.Or(unevaluable(bp), "none of the sweep's routings applies; its usual one is "+routing.Usual(bp).Name())
		return p.refuse(counted(bp), reason, contest)
	}
	p.designs += p.designsIn(j, contest)
	return p.tooMany(float64(p.designs))
}

func (p *Plan) routingsOf(bp *graph.Blueprint) []routing.Spec {
	if unevaluable(bp) != "" {
		return nil
	}
	var specs []routing.Spec
	if p.usualRouting {
		specs = append(specs, routing.Usual(bp).Under(p.conditions.protocol))
	}
	for _, spec := range p.routings {
		if !slices.ContainsFunc(specs, func(s routing.Spec) bool { return s.NameOn(bp) == spec.NameOn(bp) }) && spec.Fits(bp) {
			specs = append(specs, spec.Under(p.conditions.protocol))
		}
	}
	return specs
}

// refuse leaves one skipped row on each front of a contest.
func (p *Plan) refuse(row Result, reason string, contest entry) error {
	row.reject(StatusSkipped, reason)
	row.Fingerprint = &p.conditions.digest
	for i, v := range contest.variants {
		if i == 0 || v.scenario != contest.variants[i-1].scenario {
			design{target: contest.target, variant: &variant{technology: v.technology, scenario: v.scenario}}.label(&row, p.conditions)
			p.refused = append(p.refused, row)
			p.designs++
		}
	}
	return p.tooMany(float64(p.designs))
}

func (p *Plan) buffersPerRouting() int { return len(p.sweep.VCs) * max(1, len(p.sweep.BufferFlits)) }

func (p *Plan) designsIn(j *job, contest entry) int {
	return len(j.routings) * len(contest.variants) * p.buffersPerRouting()
}

// designsOf lists a job's designs, those of one routing together.
func (p *Plan) designsOf(j *job) iter.Seq[design] {
	return func(yield func(design) bool) {
		for i := range j.routings {
			for _, contest := range j.entries {
				for _, v := range contest.variants {
					if !p.eachBuffer(design{target: contest.target, variant: v, routing: &j.routings[i]}, yield) {
						return
					}
				}
			}
		}
	}
}

func (p *Plan) eachBuffer(d design, yield func(design) bool) bool {
	depths := p.sweep.BufferFlits
	if len(depths) == 0 {
		depths = []int{d.variant.technology.BufferFlits()}
	}
	for _, d.vcs = range p.sweep.VCs {
		for _, d.bufferFlits = range depths {
			if !yield(d) {
				return false
			}
		}
	}
	return true
}

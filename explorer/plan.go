// Package explorer evaluates designs and runs sweeps.
//
// Evaluate gives every figure of one design. For a sweep, NewPlan turns the sweep
// file into shapes and their designs, and Plan.Run builds each shape once, on a
// pool with one budget of cores and memory, and saves rows to a Store as they
// come. Rank finds the Pareto fronts among rows, new or stored. Package output
// does all of this for a results folder.
//
// The same sweep gives the same rows, whatever the workers, shards,
// interruptions or vector instructions.
package explorer

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"toposweep/costmodel"
	"toposweep/internal/demand"
	"toposweep/internal/faults"
	"toposweep/internal/input"
	"toposweep/internal/protocol"
	"toposweep/internal/routing"
	"toposweep/internal/study"
	"toposweep/internal/work"
	"toposweep/internal/workload"
	"toposweep/sweeps"
)

const (
	maxDesigns      = 2_000_000
	defaultMaxRadix = 64
)

// Plan is a checked sweep, with the shapes that it starts from. Nothing has been built.
type Plan struct {
	sweep      sweeps.Sweep
	conditions *conditions
	// groups are those of the figures that every row gets.
	groups groups
	// variants holds those of each technology.
	variants     [][]*variant
	technologies []costmodel.Technology
	routings     []routing.Spec
	usualRouting bool
	// workloads holds those of the scenarios, by name.
	workloads map[string]*workload.Workload

	jobs     []*job
	jobNamed map[string]*job
	sizings  []sizing
	// spaceSizes is countSpaces, worked out once.
	spaceSizes func() []int
	// searchBytes is the memory that a run's searches hold.
	searchBytes int64
	// refused are the rows of what has no design to evaluate.
	refused    []Result
	designs    int
	baseline   string
	inputs     map[string]string
	readsFiles bool
	warnings   []string
}

// NewPlan checks a sweep and reads the files that it names.
func NewPlan(sweep *sweeps.Sweep) (*Plan, error) {
	p := &Plan{sweep: *sweep, jobNamed: map[string]*job{}, inputs: map[string]string{}}
	p.spaceSizes = sync.OnceValue(p.countSpaces)
	for _, step := range []func() error{p.checkSearch, p.checkCriteria, p.planConditions, p.planRoutings, p.planWorkloads, p.planVariants, p.judgeBySteps, p.planShapes, p.checkJobs} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Sweep returns the sweep, with those defaults filled in that are the same for all of its rows.
// Its Dir is absolute, or empty if it reads no file, so it runs from anywhere.
func (p *Plan) Sweep() *sweeps.Sweep {
	s := p.sweep
	s.Dir = ""
	if p.readsFiles {
		s.Dir, _ = filepath.Abs(p.sweep.Dir) // it fails only if the working directory is gone
	}
	named := len(s.Topologies)+len(s.Shapes) > 0 || s.Baseline != ""
	if !named || len(s.Endpoints) == 0 {
		criteria := CriteriaOf(&s).withDefaultObjectives(!named)
		s.Minimize, s.Maximize = criteria.Minimize, criteria.Maximize
	}
	if !named {
		s.MaxRadix = cmp.Or(s.MaxRadix, defaultMaxRadix)
	}
	if len(p.technologies) == 1 && len(s.Endpoints) > 0 {
		s.Families, _ = p.familiesOf(p.technologies[0]) // planShapes has checked them
	}
	if len(s.BufferFlits) == 0 {
		depths := map[int]bool{}
		for _, v := range slices.Concat(p.variants...) {
			depths[v.technology.BufferFlits()] = true
		}
		if len(depths) == 1 {
			s.BufferFlits = slices.Collect(maps.Keys(depths))
		}
	}
	return &s
}

// Technologies returns the sweep's technologies, before [vary] and the scenarios.
func (p *Plan) Technologies() []costmodel.Technology { return slices.Clone(p.technologies) }

// Inputs returns a digest of each technology, and of each file that the sweep reads, by name.
func (p *Plan) Inputs() map[string]string { return maps.Clone(p.inputs) }

// Warnings returns what the user should know before the sweep runs.
func (p *Plan) Warnings() []string { return slices.Clone(p.warnings) }

// CriteriaOf returns the criteria of a sweep's own fronts.
func CriteriaOf(s *sweeps.Sweep) Criteria {
	return Criteria{Minimize: s.Minimize, Maximize: s.Maximize, Where: s.Where, Tolerance: new(s.Tolerance)}
}

// at places an error at a key of the sweep file.
func (p *Plan) at(key string, err error) error {
	if err == nil {
		return nil
	}
	return input.Errorf("%s: %w", p.sweep.Position(key), err)
}

func (p *Plan) noteInput(name, digest string) {
	if digest != "" {
		p.inputs[name] = digest
		p.readsFiles = p.readsFiles || !slices.Contains(costmodel.Names(), strings.TrimPrefix(name, "technology "))
	}
}

// fork returns a copy to which a run can add shapes.
func (p *Plan) fork() *Plan {
	copied := *p
	copied.jobs, copied.refused = slices.Clone(p.jobs), slices.Clone(p.refused)
	copied.jobNamed = make(map[string]*job, len(p.jobNamed))
	for name, j := range p.jobNamed {
		copied.jobNamed[name] = new(*j)
		copied.jobNamed[name].entries = slices.Clip(j.entries)
	}
	for i, j := range p.jobs {
		copied.jobs[i] = copied.jobNamed[j.shape.String()]
	}
	return &copied
}

func (p *Plan) checkSearch() error {
	// A program may have made its Sweep without the default.
	p.sweep.Search = cmp.Or(p.sweep.Search, searchFront)
	if ways := []string{searchSpread, searchFront, searchAll}; !slices.Contains(ways, p.sweep.Search) {
		return p.at("search", input.Unknown("search", p.sweep.Search, ways))
	}
	_, err := CriteriaOf(&p.sweep).tolerance()
	return err
}

func (p *Plan) checkCriteria() error {
	if _, err := (Criteria{Minimize: p.sweep.Minimize}).objectives(); err != nil {
		return p.at("minimize", err)
	}
	objectives, err := CriteriaOf(&p.sweep).objectives()
	if err != nil {
		return p.at("maximize", err)
	}
	for _, objective := range objectives {
		if f := refinementOf(objective.Column); f != nil && !f.asked(&p.sweep) {
			key := map[bool]string{false: "minimize", true: "maximize"}[objective.Maximize]
			return p.at(key, fmt.Errorf("%s is only filled in by a sweep with a %s table", objective.Name, f.table))
		}
	}
	_, err = compileWhere(p.sweep.Where)
	return p.at("where", err)
}

func (p *Plan) planConditions() error {
	s := &p.sweep
	effort, err := work.ParseEffort(s.Effort)
	if err != nil {
		return p.at("effort", err)
	}
	main, err := demand.Parse(s.Dir, s.Traffic)
	if err != nil {
		return p.at("traffic", err)
	}
	chain, err := protocol.Parse(s.Protocol)
	if err != nil {
		return p.at("protocol", err)
	}
	if p.conditions, err = newConditions(s.Dir, main, s.Stress, chain, effort, s.Seed); err != nil {
		return p.at("stress", err)
	}
	p.groups = groupsOfFigures
	if CriteriaOf(s).namesGroup(optimalGroup) {
		p.groups = append(slices.Clone(p.groups), optimalGroup)
		p.conditions.digest = digest(p.conditions.digest, optimalGroup)
	}
	if f := s.Faults; f != nil {
		if f.Trials < 1 || f.Trials > faults.MaxTrials || !(min(f.Links, f.Routers) >= 0 && max(f.Links, f.Routers) <= 1) {
			return p.at("faults", input.Errorf("expected shares from 0 to 1, and 1 to %d trials", faults.MaxTrials))
		}
		p.conditions.digest = digest(p.conditions.digest, f.Links, f.Routers, f.Trials)
	}
	for _, pattern := range p.conditions.patterns {
		p.noteInput(pattern.Name(), pattern.Digest())
	}
	for _, vcs := range s.VCs {
		if err := study.CheckBuffers(vcs, 0); err != nil {
			return p.at("vcs", err)
		}
	}
	for _, flits := range s.BufferFlits {
		if err := study.CheckBuffers(0, flits); err != nil {
			return p.at("buffer_flits", err)
		}
	}
	return nil
}

func (p *Plan) planRoutings() error {
	for _, name := range p.sweep.Routings {
		switch strings.ToLower(name) {
		case "usual":
			p.usualRouting = true
		case "all":
			p.routings = append(p.routings, routing.All()...)
		default:
			spec, err := routing.Parse(p.sweep.Dir, name)
			if err != nil {
				return p.at("routings", err)
			}
			p.routings = append(p.routings, spec)
			if spec.Name() == "ugal" {
				// Which detour is the better one depends on the shape, so both are tried.
				byRouter, _ := routing.Parse("", "ugal-router") // it is built in
				p.routings = append(p.routings, byRouter)
			}
			p.noteInput(spec.Name(), spec.Digest())
		}
	}
	return nil
}

// tooMany refuses a sweep that is known to have at least so many designs.
func (p *Plan) tooMany(designs float64) error {
	if designs <= maxDesigns {
		return nil
	}
	if p.sweep.Search == searchAll && len(p.sizings) > 0 {
		return p.at("search", fmt.Errorf(`"all" has up to %d shapes, with at least %.0f designs, and the limit is 2,000,000 designs; use "front", or fewer families, sizes or ports`,
			p.searchedShapes(), designs))
	}
	return input.Errorf("sweep %s has at least %.0f designs, and the limit is 2,000,000; split it, or shorten its lists", p.sweep.Name, designs)
}

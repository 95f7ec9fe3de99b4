package explorer

import (
	"errors"
	"math"
	"slices"

	"toposweep/costmodel"
	"toposweep/internal/input"
	"toposweep/topology"
)

func (p *Plan) familiesOf(technology costmodel.Technology) ([]string, error) {
	names := p.sweep.Families
	if len(names) == 0 && len(p.sweep.Topologies)+len(p.sweep.Shapes) == 0 {
		names = []string{"usual"}
	}
	var all, families []string
	for _, family := range topology.Families() {
		if family.Name != "file" {
			all = append(all, family.Name)
		}
	}
	for _, name := range names {
		meant := map[string][]string{"all": all, "usual": technology.Families()}[name]
		if meant == nil {
			meant = []string{name}
		}
		for _, family := range meant {
			if !slices.Contains(all, family) {
				return nil, input.Unknown("family", family, all)
			}
			if !slices.Contains(families, family) {
				families = append(families, family)
			}
		}
	}
	return families, nil
}

func (p *Plan) source() topology.Source {
	return topology.Source{Dir: p.sweep.Dir, Seed: &p.conditions.seed}
}

// sourceFor sizes families for the shortest reach among a contest's variants.
func (p *Plan) sourceFor(contest entry) topology.Source {
	source := p.source()
	source.ReachTiles = math.Inf(1)
	for _, v := range contest.variants {
		source.ReachTiles = min(source.ReachTiles, v.technology.ReachTiles())
	}
	return source
}

// planSized enters the shapes of a form that are evaluated whatever the search finds.
func (p *Plan) planSized(f form, contest entry) error {
	shapes, err := f.source.ForSize(f.family, f.need)
	unbuildable, missed := errors.AsType[*topology.UnbuildableError](err)
	if err != nil && !missed {
		return p.at("endpoints", err)
	}
	for _, shape := range shapes {
		if err := p.enter(shape, contest); err != nil {
			return err
		}
		p.jobNamed[shape.String()].searched = false
	}
	if p.sweep.Search == searchAll || p.sweep.Search == searchFront && missed {
		for shape := range p.spaceOf(f) {
			missed = false
			if err := p.enterSearched(shape, contest); err != nil {
				return err
			}
			if p.sweep.Search == searchFront {
				break // one shape is enough for the search to start from
			}
		}
	}
	if missed && f.isPlain() {
		return p.refuse(Result{Topology: f.family, Family: f.family}, unbuildable.Reason, contest)
	}
	return nil
}

func (p *Plan) enterSearched(shape topology.Shape, contest entry) error {
	known := p.jobNamed[shape.String()] != nil
	err := p.enter(shape, contest)
	if !known {
		p.jobNamed[shape.String()].searched = true
	}
	return err
}

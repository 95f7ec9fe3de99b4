package explorer

import (
	"errors"
	"maps"
	"slices"

	"toposweep/costmodel"
)

func (p *Plan) planVariants() error {
	s := &p.sweep
	count := float64(len(s.Technologies) * (len(s.Scenarios) + 1))
	for _, values := range s.Vary {
		count *= float64(len(values))
	}
	if err := p.tooMany(count * float64(p.buffersPerRouting())); err != nil {
		return err
	}
	if err := p.checkScenarios(); err != nil {
		return err
	}
	for _, name := range s.Technologies {
		technology, err := costmodel.Load(s.Dir, name)
		if err != nil {
			return p.at("technologies", err)
		}
		key := "technology " + technology.Name()
		if p.inputs[key] != "" {
			continue
		}
		p.noteInput(key, digest(technology.Text()))
		variants, err := p.variantsOf(technology)
		if err != nil {
			return err
		}
		p.technologies = append(p.technologies, technology)
		p.variants = append(p.variants, variants)
	}
	return nil
}

func (p *Plan) checkScenarios() error {
	for _, name := range slices.Sorted(maps.Keys(p.sweep.Scenarios)) {
		if name == baseScenario {
			return p.at("scenarios."+name, errors.New(`"base" is the scenario that changes nothing; choose another name`))
		}
		for _, key := range slices.Sorted(maps.Keys(p.sweep.Scenarios[name])) {
			if p.sweep.Vary[key] != nil {
				return p.at("scenarios."+name+"."+key, errors.New("it is in [vary] too; a constant is either a design choice or a what-if"))
			}
		}
	}
	return nil
}

// variantsOf returns every choice from [vary], in the base scenario and then in each other.
func (p *Plan) variantsOf(technology costmodel.Technology) ([]*variant, error) {
	s := &p.sweep
	choices := []map[string]string{{}}
	for _, key := range slices.Sorted(maps.Keys(s.Vary)) {
		var wider []map[string]string
		for _, choice := range choices {
			for _, value := range s.Vary[key] {
				next := maps.Clone(choice)
				next[key] = value
				wider = append(wider, next)
			}
		}
		choices = wider
		for _, value := range s.Vary[key] {
			if _, err := technology.With(key, value); err != nil {
				return nil, p.at("vary."+key, err)
			}
		}
	}
	var variants []*variant
	for _, scenario := range append([]string{baseScenario}, slices.Sorted(maps.Keys(s.Scenarios))...) {
		for _, choice := range choices {
			v, err := newVariant(technology, p.conditions.protocol, choice, scenario, p.constantsOf(scenario))
			if err != nil {
				return nil, p.at("scenarios."+scenario, err)
			}
			if err := p.train(v); err != nil {
				return nil, err
			}
			variants = append(variants, v)
		}
	}
	return variants, nil
}

package report

import (
	"toposweep/explorer"
	"toposweep/internal/review"
)

// change is how a scenario's front differs from that of the base scenario.
type change struct {
	base, scenario *review.Answer
	// entered and left are rows of the scenario, but for a design that it does not have.
	entered, left []*explorer.Result
}

// identity is what makes two rows of different scenarios the same design.
type identity struct {
	topology, routing, settings string
	vcs, bufferFlits            int64
}

func identityOf(r *explorer.Result) identity {
	return identity{r.Topology, orZero(r.Routing), orZero(r.Settings), orZero(r.VCs), orZero(r.BufferFlits)}
}

func changesAmong(answers []review.Answer) []change {
	type contest struct {
		target     int64
		technology string
	}
	bases := map[contest]*review.Answer{}
	for i, a := range answers {
		if a.Scenario == review.BaseScenario {
			bases[contest{a.TargetEndpoints, a.Technology}] = &answers[i]
		}
	}
	var changes []change
	for i, a := range answers {
		if base := bases[contest{a.TargetEndpoints, a.Technology}]; base != nil && a.Scenario != review.BaseScenario {
			changes = append(changes, changeBetween(base, &answers[i]))
		}
	}
	return changes
}

// scenariosOf returns the answers to a base answer's question under the what-ifs.
func (r *Report) scenariosOf(base *review.Answer) (scenarios []*review.Answer) {
	for _, c := range r.changes {
		if c.base == base {
			scenarios = append(scenarios, c.scenario)
		}
	}
	return scenarios
}

func changeBetween(base, scenario *review.Answer) change {
	c := change{base: base, scenario: scenario}
	before := make(map[identity]*explorer.Result, len(base.Best))
	for _, r := range base.Best {
		before[identityOf(r)] = r
	}
	for _, r := range scenario.Best {
		if before[identityOf(r)] == nil {
			c.entered = append(c.entered, r)
		}
	}
	for _, r := range scenario.Rows {
		if design := identityOf(r); before[design] != nil {
			before[design] = r
		}
	}
	for _, r := range base.Best {
		if now := before[identityOf(r)]; now == r || !now.Pareto {
			c.left = append(c.left, now)
		}
	}
	return c
}

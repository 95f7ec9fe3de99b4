package search

import (
	"golang.org/x/sync/semaphore"

	"toposweep/internal/distance"
	"toposweep/internal/graph"
	"toposweep/internal/work"
	"toposweep/topology"
)

// survey is what building a shape tells, at a small part of the work of evaluating it.
type survey struct {
	outline outline
	// prices has one for each variant.
	prices []price
}

// surveyOperations is about what a survey takes.
func surveyOperations(c graph.Counts) float64 {
	return 3e4 + 40*float64(c.Channels) + 100*float64(c.Routers) + 5*float64(c.Endpoints)
}

// surveyBytes is about what a survey holds.
func surveyBytes(c graph.Counts) int64 { return 1 + 24*c.Channels + 80*c.Routers + 8*c.Endpoints }

// canSurvey reports whether a shape has a layout of its own. Without one, placing it is much of the work of evaluating it.
func canSurvey(bp *graph.Blueprint) bool { return !bp.Layout.IsNone() }

// Memory is what the surveys of all searches may hold at once.
type Memory struct {
	bytes int64
	free  *semaphore.Weighted
}

// NewMemory returns so many bytes.
func NewMemory(bytes int64) *Memory { return &Memory{bytes, semaphore.NewWeighted(bytes)} }

// surveyAll surveys shapes side by side. One that does not fit the memory, or cannot be placed, is not tried again.
func (r *round) surveyAll(candidates []*candidate) error {
	return work.For(r.budget, len(candidates), func(i int) {
		c := candidates[i]
		if bytes := surveyBytes(c.outline.counts); bytes <= r.memory.bytes && r.memory.free.Acquire(r.budget.Context, bytes) == nil {
			defer r.memory.free.Release(bytes)
			c.survey, _ = r.surveyNamed(r.budget, c)
		}
		c.surveyable = c.survey != nil
	})
}

// SurveyBuilt surveys a shape while its evaluation has it built and placed, which spares a later
// round doing both again. It changes no choice, and may run beside other calls of itself alone.
func (s *Search) SurveyBuilt(b work.Budget, shape topology.Shape, network topology.Network) {
	bp := graph.BlueprintOf(shape)
	if c := s.named.find(bp.Name); !canSurvey(bp) || c != nil && !c.needsSurvey() {
		return
	}
	if found, err := s.surveyOf(b, network, outlineOf(bp)); err == nil && b.Context.Err() == nil {
		s.inPassing.Store(bp.Name, found)
	}
}

func (s *Search) surveyNamed(b work.Budget, c *candidate) (*survey, error) {
	if found, known := s.inPassing.LoadAndDelete(c.name); known {
		return found.(*survey), nil
	}
	network, err := build(s.Source, c.name)
	if err != nil {
		return nil, err
	}
	return s.surveyOf(b, network, c.outline)
}

func (s *Search) surveyOf(b work.Budget, network topology.Network, o outline) (*survey, error) {
	b.Cores = nil
	found := &survey{outline: o}
	if o.guessed {
		b.Effort = work.Quick
		if distances, err := distance.Measure(b, graph.Of(network)); err == nil && distances.Connected {
			found.outline.describeEvenLoad(distances.Mean, float64(distances.Diameter))
		}
	}
	for _, catalogue := range s.catalogues {
		p, err := catalogue.exact(b, network, &o)
		if err != nil {
			return nil, err
		}
		found.prices = append(found.prices, p)
	}
	return found, nil
}

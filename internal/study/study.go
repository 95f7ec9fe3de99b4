// Package study joins the engines on one built network, and keeps what they
// share. Sweeps and the commands for a single design all go through it, so they
// agree on every default.
package study

import (
	"toposweep/costmodel"
	"toposweep/internal/bisection"
	"toposweep/internal/deadlock"
	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
	"toposweep/internal/timing"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
	"toposweep/topology"
)

// Study is a built network with the budget for measuring it. It is for one goroutine.
type Study struct {
	Budget    work.Budget
	Blueprint *graph.Blueprint
	Network   topology.Network
	Graph     *graph.Graph

	// usualPeak is the usual routing's uniform load, without its channels, once that is known.
	usualPeak *traffic.Load
	sparing   bool
}

// Build builds a shape.
func Build(b work.Budget, shape topology.Shape) (*Study, error) {
	network, err := shape.Build()
	if err != nil {
		return nil, err
	}
	return &Study{Budget: b, Blueprint: graph.BlueprintOf(shape), Network: network, Graph: graph.Of(network)}, nil
}

// Of studies a network that no shape names, such as another's with more or less damage.
func Of(b work.Budget, g *graph.Graph) *Study {
	bp := &graph.Blueprint{Name: "this network", Traits: g.Traits, Counts: g.Whole().Count(), Provisional: g.Mask != nil}
	return &Study{Budget: b, Blueprint: bp, Network: graph.Seal[topology.Network](g), Graph: g}
}

// Route is a routing on the study's network, with its deadlock checker.
type Route struct {
	Routing routing.Routing
	Checker *deadlock.ChainChecker
	spec    routing.Spec
}

// Route puts a routing on the network.
func (s *Study) Route(spec routing.Spec) (*Route, error) {
	r, err := spec.New(s.Budget, s.Graph)
	if err != nil {
		return nil, err
	}
	return &Route{Routing: r, Checker: deadlock.NewChecker(s.Budget, s.Graph, r).Under(spec.Protocol()), spec: spec}, nil
}

// VCs returns the number asked for, or for 0 the fewest that are proved safe,
// as Spec.DefaultVCs has it. proved is the fewest, or 0.
func (r *Route) VCs(asked int) (vcs, proved int, err error) {
	proved, _, err = r.Checker.MinVCs()
	if work.IsDeclined(err) {
		proved, err = 0, nil
	}
	if asked == 0 {
		asked = r.spec.DefaultVCs(proved)
	}
	return asked, proved, err
}

// Sparing returns the study for a pattern that is unlikely to matter, whose load gets only a part of the effort.
func (s *Study) Sparing() *Study {
	sparing := *s
	sparing.sparing = true
	return &sparing
}

// Load measures the channel load of one routing under one pattern.
func (s *Study) Load(r routing.Routing, pattern demand.Pattern) (*traffic.Load, error) {
	if err := pattern.Check(s.Blueprint); err != nil {
		return nil, work.Decline("%v", err)
	}
	measure := traffic.Measure
	if s.sparing {
		measure = traffic.MeasureSparingly
	}
	load, err := measure(s.Budget, s.Graph, r, pattern)
	// The domains of rail networks are each on one router, and so take nothing off the channels.
	rails := s.Graph.RailCount()
	if pattern.Name() == demand.Uniform.Name() && pattern.DomainOn(s.Graph) == rails && r.Traits().Name == routing.Usual(s.Blueprint).Name() {
		s.usualPeak = &traffic.Load{}
		if err == nil && len(load.Channel) > 0 {
			s.usualPeak.Max, s.usualPeak.Exact = traffic.Busiest(load.Channel)*float64(rails), load.Exact
		}
	}
	return load, err
}

// Wires lays the network out in a technology, once.
func (s *Study) Wires(technology costmodel.Technology) (*timing.Wires, error) {
	return timing.Of(technology).Place(s.Budget, s.Graph)
}

// Bisection bounds the bisection width of one copy. The bound from routing always uses the
// usual routing, so that it does not depend on what else was evaluated.
func (s *Study) Bisection() (bisection.Result, error) {
	var failure error
	busiest := func() (float64, bool) {
		if s.usualPeak == nil {
			if failure = s.measureUsualPeak(); failure != nil {
				return 0, false
			}
		}
		return s.usualPeak.Max, s.usualPeak.Exact
	}
	result, err := s.bisect(busiest)
	if failure != nil && !work.IsDeclined(failure) {
		return result, failure
	}
	return result, err
}

func (s *Study) bisect(busiest func() (float64, bool)) (bisection.Result, error) {
	if s.Graph.Mask == nil {
		return bisection.Measure(s.Budget, s.Graph, busiest)
	}
	intact := Of(s.Budget, s.Graph.Mask.Intact)
	width, known := bisection.Shortcut(intact.Blueprint)
	if !known {
		var err error
		if width, err = intact.Bisection(); err != nil && !work.IsDeclined(err) {
			return width, err
		}
	}
	return bisection.MeasureDamaged(s.Budget, s.Graph, busiest, width)
}

func (s *Study) measureUsualPeak() error {
	r, err := routing.Usual(s.Blueprint).New(s.Budget, s.Graph)
	if err != nil {
		return err
	}
	_, err = s.Load(r, demand.Uniform)
	return err
}

package main

import (
	"errors"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/internal/routing"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
	"toposweep/topology"
)

// loadTask sets uniform load under minimal routing against edge betweenness.
// They split a flow differently, by hop and by path, but take the same searches
// and add up to the same hops. Both read the graph from one file.
func loadTask(o *options, s *subject) ([]*contender, error) {
	if !s.load || o.python == "" {
		return nil, nil
	}
	minimal, routingErr := routing.Parse("", "minimal")
	uniform, trafficErr := demand.Parse("", "uniform")
	file, err := topology.Parse(s.edges)
	if err != nil {
		return nil, err
	}
	read, err := graph.BlueprintOf(file).Build()
	if err != nil {
		return nil, err
	}
	var meanHops float64
	measure := func() error {
		b, g := work.Alone(work.Exact), graphtest.Bare(read)
		r, err := minimal.New(b, g)
		if err != nil {
			return err
		}
		load, err := traffic.Measure(b, g, r, uniform)
		if err != nil {
			return err
		}
		total := 0.0
		for _, flow := range load.Channel {
			total += flow
		}
		// Each endpoint offers 1, of which the share 1/n is to itself.
		meanHops = total / float64(g.Endpoints()-1)
		return nil
	}
	return []*contender{ours(measure), igraph(o, s, "load", &meanHops)}, errors.Join(routingErr, trafficErr)
}

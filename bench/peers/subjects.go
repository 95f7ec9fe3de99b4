package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"toposweep/internal/graph"
	"toposweep/internal/graph/graphtest"
	"toposweep/topology"
)

// subject is a graph to measure on: simple, two-way and connected.
type subject struct {
	name, topology string
	// lowDiameter puts the graph in the geometric mean for distances.
	lowDiameter bool
	// load and bisection enter it for those tasks.
	load, bisection bool
	// sample, unless 0, is the number of sources from which every bitset search is scaled.
	sample int

	built        *graph.Graph
	edges, metis string
}

var subjects = []subject{
	{name: "random-4096-16", topology: "jellyfish:n=4096,degree=16", load: true},
	{name: "random-16384-16", topology: "jellyfish:n=16384,degree=16", lowDiameter: true, load: true, bisection: true},
	{name: "random-65536-6", topology: "jellyfish:n=65536,degree=6", lowDiameter: true, load: true, bisection: true},
	{name: "random-65536-32", topology: "jellyfish:n=65536,degree=32", lowDiameter: true, load: true},
	{name: "slimfly-61", topology: "slimfly:q=61", lowDiameter: true, load: true, bisection: true},
	{name: "hypercube-16", topology: "hypercube:dim=16", lowDiameter: true},
	{name: "torus-32x32x32", topology: "torus:dims=32x32x32", bisection: true},
	{name: "mesh-128x128", topology: "mesh:dims=128x128", load: true},
	{name: "mesh-256x256", topology: "mesh:dims=256x256", bisection: true},
	{name: "random-1000000-8", topology: "jellyfish:n=1000000,degree=8", sample: 2048},
	{name: "mesh-949x949", topology: "mesh:dims=949x949", sample: 512},
}

// prepare builds the graph with one endpoint a router, and writes the peers' files.
func (s *subject) prepare(dir string) error {
	shape, err := topology.Parse(s.topology + ",p=1")
	if err != nil {
		return err
	}
	if s.built, err = graph.BlueprintOf(shape).Build(); err != nil {
		return err
	}
	var edges, metis bytes.Buffer
	s.built.EachLink(func(_, a, b int32) { fmt.Fprintln(&edges, a, b) })
	if s.bisection {
		fmt.Fprintln(&metis, s.built.Routers(), s.built.Channels()/2)
		for r := range int32(s.built.Routers()) {
			for _, next := range s.built.Neighbours(r) {
				fmt.Fprint(&metis, next+1, " ")
			}
			fmt.Fprintln(&metis)
		}
	}
	s.edges, s.metis = filepath.Join(dir, "subject.edges"), filepath.Join(dir, "subject.graph")
	return errors.Join(os.WriteFile(s.edges, edges.Bytes(), 0o600), os.WriteFile(s.metis, metis.Bytes(), 0o600))
}

// fresh returns the graph as a file gives it: with no traits, and nothing remembered.
func (s *subject) fresh() *graph.Graph { return graphtest.Bare(s.built) }

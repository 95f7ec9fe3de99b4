package main

import (
	_ "embed"
	"strconv"

	"toposweep/internal/distance"
)

//go:embed igraph_peer.py
var igraphScript string

// igraph is the contender for distances or load. Either gives a mean distance,
// which is held against toposweep's mean, or for a sample against its searches
// from the same sources.
func igraph(o *options, s *subject, task string, mean *float64) *contender {
	return sampled(o, s, "igraph", 16, func(c *contender, sources int) (float64, error) {
		printed, err := numbers(2, o.python, "-c", igraphScript, task, s.edges, strconv.Itoa(sources))
		if err != nil {
			return 0, err
		}
		if c.share == 1 {
			c.verdict = "agree"
			return printed[0], agree("mean distance", printed[1], *mean)
		}
		c.verdict = "agree on the sample"
		return printed[0], agree("sample's mean distance", printed[1], s.sampleMean(sources))
	})
}

// sampleMean is the mean distance from the evenly spread sources that the script takes.
func (s *subject) sampleMean(sources int) float64 {
	routers, total := s.built.Routers(), 0
	distances, queue := make([]int32, routers), make([]int32, routers)
	for i := range sources {
		distance.From(s.built, int32(i*routers/sources), distances, queue)
		for _, d := range distances {
			total += int(d)
		}
	}
	return float64(total) / float64(sources*(routers-1))
}

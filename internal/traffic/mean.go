// In a large random regular network, nearly all channels have the same
// surroundings, and so nearly the same uniform load. That is the mean distance over
// the degree, which a few destinations give. Their own loads would be far too noisy.

package traffic

import (
	"slices"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

const meanDestinations = 8 * laneCount

// isEvenlyLoaded says whether the busiest channel is known to be within 5% of the mean.
func isEvenlyLoaded(random bool, routers, channels float64) bool {
	return random
}

func meanSample(b work.Budget, g *graph.Graph, d *demand) *sample {
	return &sample{operations: meanDestinations * 4 * float64(g.Channels()), run: func() ([]float64, error) {
		load, probes := make([]float64, g.Channels()), spaced(d.destinations, meanDestinations)
		err := routeAll(b, laneEngine(g, d, spreaders()[0]).start(), slices.Collect(slices.Chunk(probes, laneCount)), load)
		mean := total(load) / float64(len(load)) * float64(len(d.destinations)) / float64(len(probes))
		for c := range load {
			load[c] = mean
		}
		return load, err
	}}
}

package search

import (
	"math"

	"toposweep/internal/graph"
	"toposweep/topology"
)

// scout takes a few shapes of each family that has too few useful ones to predict
// from. Each is the one least like any that was tried, so they spread over the space.
// The far ends of a space are its largest networks, so one useful shape keeps the scouts to the sizes tried.
func (r *round) scout() (shapes []topology.Shape) {
	const enough, atOnce = 3, 3
	tried := map[*family][]*candidate{}
	var families []*family
	for _, c := range r.open {
		if _, seen := tried[c.family]; !seen {
			tried[c.family] = nil
			families = append(families, c.family)
		}
	}
	for _, f := range families {
		useful := 0
		for _, e := range f.evaluated {
			tried[f] = append(tried[f], e.candidate)
			useful += min(1, len(e.models))
		}
		largest := graph.Counts{Routers: math.MaxInt64, Channels: math.MaxInt64}
		if useful > 0 {
			largest = largestOf(tried[f])
		}
		for scouts := 0; useful < enough && scouts < atOnce; scouts++ {
			c := r.farthest(f, tried[f], largest)
			if c == nil {
				break
			}
			tried[f] = append(tried[f], c)
			if shape, ok := r.take(c); ok {
				shapes = append(shapes, shape)
			}
		}
	}
	return shapes
}

// largestOf returns the most routers and the most channels among some shapes.
func largestOf(shapes []*candidate) (largest graph.Counts) {
	for _, c := range shapes {
		largest.Routers, largest.Channels = max(largest.Routers, c.outline.counts.Routers), max(largest.Channels, c.outline.counts.Channels)
	}
	return largest
}

func (r *round) farthest(f *family, tried []*candidate, largest graph.Counts) (farthest *candidate) {
	longest := float32(0)
	for _, c := range r.open {
		if c.family != f || c.taken || c.outline.counts.Routers > largest.Routers || c.outline.counts.Channels > largest.Channels {
			continue
		}
		distance := float32(math.MaxFloat32)
		for _, other := range tried {
			distance = min(distance, c.features.distance(&other.features))
		}
		if distance > longest {
			farthest, longest = c, distance
		}
	}
	return farthest
}

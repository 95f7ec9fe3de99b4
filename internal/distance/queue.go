package distance

import "toposweep/internal/graph"

// From writes each router's distance from source, or -1 where there is no
// path. Both slices have room for every router. The routers that were reached
// are left at the start of queue, nearest first.
func From(g *graph.Graph, source int32, distances, queue []int32) {
	reach(g, source, distances, queue)
}

// reach is From, and returns the routers that were reached.
func reach(g *graph.Graph, source int32, distances, queue []int32) []int32 {
	distances, queue = distances[:g.Routers()], queue[:g.Routers()]
	for r := range distances {
		distances[r] = -1
	}
	distances[source], queue[0] = 0, source
	offsets, targets, tail := g.Offsets, g.Targets, 1
	for head := 0; head < tail && tail < len(queue); head++ {
		r := queue[head]
		further := distances[r] + 1
		for _, next := range targets[offsets[r]:offsets[r+1]] {
			if distances[next] < 0 {
				distances[next], queue[tail] = further, next
				tail++
			}
		}
	}
	return queue[:tail]
}

// survey is the outcome of one queue search.
type survey struct {
	distances []int32
	// reached lists the routers that have a path, nearest first.
	reached []int32
}

func newSurvey(g *graph.Graph) *survey {
	return &survey{distances: make([]int32, g.Routers()), reached: make([]int32, g.Routers())}
}

func (s *survey) from(g *graph.Graph, source int32) *survey {
	s.reached = reach(g, source, s.distances, s.reached)
	return s
}

// depth returns the greatest distance found.
func (s *survey) depth() int { return int(s.distances[s.reached[len(s.reached)-1]]) }

// widths returns the number of routers at each distance.
func (s *survey) widths() []int32 {
	widths := make([]int32, s.depth()+1)
	for _, r := range s.reached {
		widths[s.distances[r]]++
	}
	return widths
}

// tally adds the pairs of a source of some weight with every endpoint that it reached.
func (s *survey) tally(g *graph.Graph, weight uint64, into *histogram) {
	into.add(s.depth(), 0)
	counts := *into
	for _, r := range s.reached {
		counts[s.distances[r]] += weight * uint64(g.Receivers[r])
	}
}

// queueSearch counts pairs from one source at a time. It is the plain twin of
// bitsetSearch, and the faster for a few sources.
type queueSearch struct {
	*plan
	*survey
}

func (s queueSearch) count(item int, into *histogram) {
	batch := s.batches[item]
	for _, source := range batch.routers {
		s.from(s.g, source).tally(s.g, batch.weight, into)
		for _, r := range s.ownReceivers[source] {
			if distance := s.distances[r]; distance >= 0 {
				(*into)[distance]--
			}
		}
	}
}

func (queueSearch) release() {}

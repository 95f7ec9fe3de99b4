package balance

// Learning an order. Under up*/down* much traffic must pass near the root, and with
// one VC no table avoids that. So descents are first allowed, for a fine. The tables
// are annealed to pay less of it, and after each sweep every channel moves to the rank
// where the least traffic descends into or out of it: a weighted feedback arc set
// of the turns. As the fine rises, the two settle on each other. The turns of one
// spanning tree are pinned, so every router keeps a route with no descent to every other.

import (
	"cmp"
	"context"
	"math"
	"slices"

	"toposweep/internal/graph"
)

const (
	// The fine rises between these multiples of a hop's mean energy.
	firstFine, lastFine = 0.05, 15
	// While learning, the energy has this steepness, and loads jitter by this share of the busiest.
	learningSteepness, learningJitter = 4, 0.02
	// Ranks are drawn with noise of this share of a turn's mean flow, which ends at the progress settling.
	// From then on, a turn that still descends counts stubbornness times as much in each later sweep.
	rankNoise, settling, stubbornness = 1, 0.7, 2
	rankPasses                        = 3

	maxTurns            = 1 << 24
	leastLearningSweeps = 12
)

// canLearn reports whether a network's turns fit in memory, and so many sweeps are enough.
func canLearn(g *graph.Graph, sweeps float64) bool {
	turns := 0
	for _, to := range g.Targets {
		turns += len(g.Neighbours(to))
	}
	return 0 < turns && turns <= maxTurns && sweeps >= leastLearningSweeps
}

// learn anneals the order with the tables. The order must be that of up*/down* from root.
func (a *annealer) learn(ctx context.Context, root int32, s stint) error {
	t := newTurns(a.g, root)
	for progress := range a.phase(s) {
		a.setLevel(learningSteepness, learningJitter*a.busiest())
		a.fine = between(firstFine, lastFine, progress) * a.meanSlope()
		if err := a.sweep(ctx, t.count); err != nil {
			return err
		}
		if progress > settling {
			t.stress(a.order)
		}
		noise := rankNoise * max(0, 1-progress/settling) * t.meanFlow()
		for range rankPasses {
			a.rerank(t, noise)
		}
		clear(t.flow)
	}
	return nil
}

// turns holds a value for every turn, from a channel into one that leaves its far end.
type turns struct {
	g *graph.Graph
	// The turns out of channel c start at first[c].
	first        []int
	flow, weight []float64
	pinned       []bool
}

func newTurns(g *graph.Graph, root int32) *turns {
	t := &turns{g: g, first: make([]int, g.Channels()+1)}
	for c, to := range g.Targets {
		t.first[c+1] = t.first[c] + len(g.Neighbours(to))
	}
	count := t.first[g.Channels()]
	t.flow, t.weight, t.pinned = make([]float64, count), slices.Repeat([]float64{1}, count), make([]bool, count)
	eachPart(g, root, t.pin)
	return t
}

func (t *turns) index(in, out int32) int {
	return t.first[in] + int(out-t.g.Offsets[t.g.Targets[in]])
}

// pin marks the turns of a breadth-first tree, up to its root and down again.
func (t *turns) pin(nearestFirst, hops []int32) {
	g, reverse := t.g, t.g.Incoming()
	up := make(map[int32]int32, len(nearestFirst))
	var top []int32
	for _, r := range nearestFirst[1:] {
		up[r] = g.Offsets[r] + int32(slices.IndexFunc(g.Neighbours(r), func(far int32) bool { return hops[far] < hops[r] }))
		if parent := g.Targets[up[r]]; parent == nearestFirst[0] {
			top = append(top, up[r])
		} else {
			t.pinned[t.index(up[r], up[parent])] = true
			t.pinned[t.index(reverse[up[parent]], reverse[up[r]])] = true
		}
	}
	for _, in := range top {
		for _, other := range top {
			t.pinned[t.index(in, reverse[other])] = true
		}
	}
}

// count adds a column's flows. A route that carries nothing counts a little, as it must be free too.
func (t *turns) count(routes *tree) {
	for _, r := range routes.downward {
		if parent := routes.parent[r]; parent != routes.destination {
			t.flow[t.index(routes.out[r], routes.out[parent])] += float64(routes.flow[r] + 1)
		}
	}
}

// meanFlow is over the turns that are taken.
func (t *turns) meanFlow() float64 {
	sum, taken := 0.0, 0.0
	for _, flow := range t.flow {
		sum += flow
		taken += min(flow, 1)
	}
	return sum / max(1, taken)
}

// stress raises the weight of the descents that are taken.
func (t *turns) stress(o order) {
	const maxWeight = 1e6
	for in, to := range t.g.Targets {
		for out := t.g.Offsets[to]; out < t.g.Offsets[to+1]; out++ {
			if i := t.index(int32(in), out); t.flow[i] > 0 && o[in] > o[out] {
				t.weight[i] = min(maxWeight, t.weight[i]*stubbornness)
			}
		}
	}
}

// hurdle is a channel that shares a turn with the one being ranked, which gains so much by ranking above it.
type hurdle struct{ position, gain float64 }

// rerank moves each channel in turn to its best place among the others, give or take the noise.
func (a *annealer) rerank(t *turns, noise float64) {
	const turnWork, hurdleWork = 4, 60
	g, sources := a.g, a.g.Sources()
	position := make([]float64, len(a.order))
	for c, rank := range a.order {
		position[c] = float64(rank)
	}
	var hurdles []hurdle
	for c := range int32(len(position)) {
		// Pinned turns keep the channel above low and below high.
		low, high := -1.0, float64(len(position))
		hurdles = hurdles[:0]
		for _, in := range a.reverse[g.Offsets[sources[c]]:g.Offsets[sources[c]+1]] {
			if i := t.index(in, c); t.pinned[i] {
				low = max(low, position[in])
			} else if t.flow[i] > 0 {
				hurdles = append(hurdles, hurdle{position[in], t.flow[i] * t.weight[i]})
			}
		}
		for out := g.Offsets[g.Targets[c]]; out < g.Offsets[g.Targets[c]+1]; out++ {
			if i := t.index(c, out); t.pinned[i] {
				high = min(high, position[out])
			} else if t.flow[i] > 0 {
				hurdles = append(hurdles, hurdle{position[out], -t.flow[i] * t.weight[i]})
			}
		}
		a.operations += float64(hurdleWork * (len(hurdles) + 3))
		if place := a.bestPlace(hurdles, low, high, noise); low < place && place < high {
			position[c] = place
		}
	}
	a.order = orderBy(position)
	a.operations += float64(turnWork * len(t.flow))
}

// bestPlace draws a position from the gap between hurdles that has the most gain.
func (a *annealer) bestPlace(hurdles []hurdle, low, high, noise float64) (place float64) {
	const tieBreak = 1e-3
	hurdles = slices.DeleteFunc(hurdles, func(h hurdle) bool { return h.position <= low || h.position >= high })
	slices.SortFunc(hurdles, func(x, y hurdle) int { return cmp.Compare(x.position, y.position) })
	gain, best := 0.0, math.Inf(-1)
	for _, h := range append(hurdles, hurdle{position: high}) {
		if score := gain + float64((noise+tieBreak)*a.random.ExpFloat64()); score > best {
			best, place = score, low+float64((h.position-low)*a.random.Float64())
		}
		low = h.position
		gain += h.gain
	}
	return place
}

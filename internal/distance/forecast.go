package distance

import (
	"math"

	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// Forecast estimates, without building the network, the operations that Measure
// spends and whether it has to sample. It takes a lattice to have a high
// diameter, and any other network to have a low one.
func Forecast(bp *graph.Blueprint, effort work.Effort) (operations float64, sampled bool) {
	if !isSearched(bp) {
		return 0, false
	}
	s := scale{float64(bp.Counts.Routers), float64(bp.Counts.Channels)}
	sources := min(estimateOrbits(bp), float64(bp.Counts.Endpoints))
	perBatch := s.passCost(s.routers) * (s.randomLevels() + 1)
	if axes := float64(len(bp.Layout.Axes)); axes > 0 {
		// A batch fills a cube, and half the levels in which its diagonal passes visit a router.
		perBatch = s.passCost(0) * (2 + axes*math.Pow(batchSize, 1/axes)/2)
	}
	operations = s.queueCost() + min(sources*s.queueCost(), math.Ceil(sources/batchSize)*perBatch)
	if sources > 1 && !(work.Budget{Effort: effort}).Allows(operations) {
		return sampleShare * float64(effort), true
	}
	return operations, false
}

// Memory returns the most bytes that Measure holds beside the graph: once, and for each core.
func Memory(bp *graph.Blueprint) (shared, perCore int64) {
	if !isSearched(bp) {
		return 0, 0
	}
	routers, channels := bp.Counts.Routers, bp.Counts.Channels
	if estimateOrbits(bp) == 1 {
		return 32 * routers, 8 * routers
	}
	return 100*routers + 16*channels, (2*lineBytes+8)*routers + 8*channels
}

func isSearched(bp *graph.Blueprint) bool {
	return !bp.Unequal && bp.Counts.Channels <= graph.MaxChannels && (bp.Provisional || bp.Histogram == nil && !isProduct(&bp.Traits))
}

// estimateOrbits walks the orbits of a few routers. An orbit of more than a
// batch counts for nothing, since the searches for all such are few.
func estimateOrbits(bp *graph.Blueprint) float64 {
	const walks = 8
	routers := int(bp.Counts.Routers)
	orbits := 0.0
	for walk := range walks {
		start := int32(evenly(walks, routers)(walk))
		members, seen := []int32{start}, map[int32]bool{start: true}
		for head := 0; head < len(members) && len(members) <= batchSize; head++ {
			for _, symmetry := range bp.Symmetries {
				if image := symmetry.Map(members[head]); !seen[image] {
					members = append(members, image)
					seen[image] = true
				}
			}
		}
		if len(members) <= batchSize {
			orbits += float64(routers) / float64(walks*len(members))
		}
	}
	return max(1, math.Round(orbits))
}

// randomLevels estimates the levels that a sweep pulls in a random network.
func (s scale) randomLevels() float64 {
	return math.Ceil(1 + math.Log(batchSize/pushShare)/math.Log(max(2, s.channels/s.routers)-0.9))
}

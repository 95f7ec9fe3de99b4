package distance

// Waves want batches of sources that lie close together. Distances to a few
// far-apart landmarks serve as coordinates, and the sources are halved again
// and again along the coordinate in which they vary most.

import (
	"math"
	"slices"
)

const landmarkCount = 8

// cluster returns the classes, reordered so that each run of batchSize lies close together.
func (n *network) cluster(classes []batch) []batch {
	landmarks := n.landmarks()
	clustered := make([]batch, len(classes))
	for i, class := range classes {
		clustered[i] = batch{slices.Clone(class.sources), class.weight}
		halve(clustered[i].sources, make([]int32, len(class.sources)), landmarks)
	}
	return clustered
}

// landmarks returns the distances from routers that are each the farthest from those before.
func (n *network) landmarks() [][]int32 {
	landmarks := make([][]int32, landmarkCount)
	queue := make([]int32, n.g.Routers())
	nearest := slices.Clone(n.probe.distances)
	for i := range landmarks {
		landmarks[i] = make([]int32, len(queue))
		From(n.g, int32(slices.Index(nearest, slices.Max(nearest))), landmarks[i], queue)
		for r, distance := range landmarks[i] {
			if i == 0 || distance < nearest[r] {
				nearest[r] = distance
			}
		}
	}
	return landmarks
}

func halve(sources, spare []int32, landmarks [][]int32) {
	batches := (len(sources) + batchSize - 1) / batchSize
	if batches < 2 {
		return
	}
	var widest []int32
	most := int64(-1)
	for _, distances := range landmarks {
		if v := variation(sources, distances); v > most {
			widest, most = distances, v
		}
	}
	sortByDistance(sources, spare, widest)
	middle := batches / 2 * batchSize
	halve(sources[:middle], spare, landmarks)
	halve(sources[middle:], spare, landmarks)
}

// variation is the sum of the distances' deviations from their mean.
func variation(sources, distances []int32) (deviation int64) {
	var total int64
	for _, r := range sources {
		total += int64(distances[r])
	}
	const scale = 64 // keeps the mean's fraction
	mean := scale * total / int64(len(sources))
	for _, r := range sources {
		d := int64(distances[r])*scale - mean
		deviation += max(d, -d)
	}
	return deviation
}

// sortByDistance is a stable counting sort.
func sortByDistance(sources, spare, distances []int32) {
	low, high := extent(distances, sources)
	starts := make([]int32, high-low+2)
	for _, r := range sources {
		starts[distances[r]-low+1]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	for _, r := range sources {
		place := &starts[distances[r]-low]
		spare[*place] = r
		*place++
	}
	copy(sources, spare)
}

func extent(distances, routers []int32) (low, high int32) {
	low, high = math.MaxInt32, -1
	for _, r := range routers {
		low, high = min(low, distances[r]), max(high, distances[r])
	}
	return low, high
}

// waveProbes returns the distances to a few routers, by which batches are
// judged. They are not the landmarks, whose view the batches were cut to suit.
func (n *network) waveProbes() []*survey {
	reached := n.probe.reached
	var probes []*survey
	for _, percent := range []int{17, 53, 89} {
		probes = append(probes, newSurvey(n.g).from(n.g.Backward(), reached[len(reached)*percent/100]))
	}
	return probes
}

// spread returns for how many levels the sources keep arriving at the probe's
// router. If one never does, the router stays to the end of the search.
func spread(probe *survey, sources []int32) int {
	low, high := extent(probe.distances, sources)
	if low < 0 {
		return probe.depth()
	}
	return int(high - low)
}

package distance

// Waves want batches of sources that lie close together. Distances to a few
// far-apart landmarks serve as coordinates, and the routers are halved again
// and again along the coordinate in which they vary most.

import (
	"math"
	"slices"
)

const landmarkCount = 8

// cluster returns the classes, reordered so that each batch, and each group in it, lies close together.
func (n *network) cluster(classes []batch) []batch {
	landmarks := n.landmarks()
	clustered := make([]batch, len(classes))
	for i, class := range classes {
		clustered[i] = batch{slices.Clone(class.routers), class.weight}
		halve(clustered[i].routers, make([]int32, len(class.routers)), landmarks)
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

func halve(routers, spare []int32, landmarks [][]int32) {
	if len(routers) <= groupSize {
		return
	}
	unit := batchSize
	if len(routers) <= batchSize {
		unit = groupSize
	}
	var widest []int32
	most := int64(-1)
	for _, distances := range landmarks {
		if v := variation(routers, distances); v > most {
			widest, most = distances, v
		}
	}
	sortByDistance(routers, spare, widest)
	middle := (len(routers) + unit - 1) / unit / 2 * unit
	halve(routers[:middle], spare, landmarks)
	halve(routers[middle:], spare, landmarks)
}

// variation sums the deviations from the mean distance, over an even sample of the routers.
func variation(routers, distances []int32) (deviation int64) {
	// An odd stride does not fall in step with a grid of powers of two.
	stride := len(routers)/128 | 1
	var total, count int64
	for i := 0; i < len(routers); i += stride {
		total, count = total+int64(distances[routers[i]]), count+1
	}
	for i := 0; i < len(routers); i += stride {
		d := int64(distances[routers[i]])*count - total
		deviation += max(d, -d)
	}
	return deviation
}

// sortByDistance is a stable counting sort.
func sortByDistance(routers, spare, distances []int32) {
	low, high := extent(distances, routers)
	starts := make([]int32, high-low+2)
	for _, r := range routers {
		starts[distances[r]-low+1]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	for _, r := range routers {
		place := &starts[distances[r]-low]
		spare[*place] = r
		*place++
	}
	copy(routers, spare)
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

// meanSpread returns by how much the routers of one set differ in their distance
// to a probe. If one has no path there, they differ by the whole search.
func meanSpread(probes []*survey, sets []batch) float64 {
	total := 0
	for _, probe := range probes {
		for _, set := range sets {
			if low, high := extent(probe.distances, set.routers); low >= 0 {
				total += int(high - low)
			} else {
				total += probe.depth()
			}
		}
	}
	return float64(total) / float64(len(probes)*len(sets))
}

package distance

// Waves want batches of sources that lie close together. Distances to a few
// far-apart landmarks serve as coordinates, and the routers are halved again
// and again along the coordinate in which they vary most.

import (
	"math"
	"slices"
)

const landmarkCount = 8

// point is a router's distances from the landmarks.
type point [landmarkCount]int32

// cluster returns the classes, reordered so that each batch, and each group in it, lies close together.
func (n *network) cluster(classes []batch) []batch {
	h := halver{points: n.landmarks(), spare: make([]int32, n.g.Routers())}
	clustered := make([]batch, len(classes))
	for i, class := range classes {
		clustered[i] = batch{slices.Clone(class.routers), class.weight}
		h.halve(clustered[i].routers)
	}
	return clustered
}

// landmarks returns the distances from routers that are each the farthest from those before.
func (n *network) landmarks() []point {
	points, s := make([]point, n.g.Routers()), newSurvey(n.g)
	nearest := slices.Clone(n.probe.distances)
	for i := range landmarkCount {
		s.from(n.g, int32(slices.Index(nearest, slices.Max(nearest))))
		if i == 0 {
			copy(nearest, s.distances)
		}
		for r, distance := range s.distances {
			points[r][i], nearest[r] = distance, min(nearest[r], distance)
		}
	}
	return points
}

type halver struct {
	points        []point
	spare, starts []int32
}

func (h *halver) halve(routers []int32) {
	if len(routers) <= groupSize {
		return
	}
	unit := batchSize
	if len(routers) <= batchSize {
		unit = groupSize
	}
	h.sort(routers, h.widestAxis(routers))
	middle := (len(routers) + unit - 1) / unit / 2 * unit
	h.halve(routers[:middle])
	h.halve(routers[middle:])
}

// widestAxis returns the coordinate with the greatest variance, in an even sample of the routers.
func (h *halver) widestAxis(routers []int32) (widest int) {
	samples := 16
	if len(routers) > batchSize {
		samples = 256
	}
	var sums, squares [landmarkCount]int64
	first, count := &h.points[routers[0]], int64(0)
	// An odd stride does not fall in step with a grid of powers of two.
	for i := 0; i < len(routers); i, count = i+(len(routers)/samples|1), count+1 {
		for axis, distance := range &h.points[routers[i]] {
			// The cap keeps the products below within 63 bits.
			d := int64(min(max(distance-first[axis], -1<<20), 1<<20))
			sums[axis], squares[axis] = sums[axis]+d, squares[axis]+d*d
		}
	}
	for axis, sum := range sums {
		squares[axis] = count*squares[axis] - sum*sum
	}
	return slices.Index(squares[:], slices.Max(squares[:]))
}

// sort is a stable counting sort by one coordinate.
func (h *halver) sort(routers []int32, axis int) {
	points := h.points
	low, high := int32(math.MaxInt32), int32(-1)
	for _, r := range routers {
		low, high = min(low, points[r][axis]), max(high, points[r][axis])
	}
	starts := append(h.starts[:0], make([]int32, high-low+2)...)
	for _, r := range routers {
		starts[points[r][axis]-low+1]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	for _, r := range routers {
		place := &starts[points[r][axis]-low]
		h.spare[*place] = r
		*place++
	}
	copy(routers, h.spare)
	h.starts = starts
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

// ballSpread returns the width of the smallest ball about a probe that holds so
// many routers. No batch of them can be expected to spread much less.
func ballSpread(probes []*survey, routers int) float64 {
	radius := int32(math.MaxInt32)
	for _, probe := range probes {
		radius = min(radius, probe.distances[probe.reached[min(routers, len(probe.reached))-1]])
	}
	return 2 * float64(radius)
}

// Uniform traffic on a large random regular network, from a sample of destinations.
//
// A sample cannot give one channel's load: a destination puts far too much on the channels beside
// it. But the channels of a random network are all drawn alike, so their loads are draws from one
// bell-shaped distribution, and the sample gives that. Its mean follows from the hops. Its width
// follows from the last hops, whose flows are exact: the cycles that make a channel carry more or less
// to its own far end do the same at each other place on a path. The busiest of so many channels
// then lies a known number of widths above the mean. Which channel that is stays unknown.

package traffic

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// These are fitted to the exact loads of networks of degree 3 to 64, and tests hold the error on others.
const (
	// The loads' width is that of the last hops, times widening, times the root of the mean hops.
	widening = 0.43
	// The error is leastError, and errorPerExcess of the share by which the busiest channel exceeds the mean.
	// Most of that is for chance: the highest of many draws has a long upper tail.
	leastError, errorPerExcess = 0.005, 0.22
	// With fewer hops than this, too many pairs are neighbours for the fit.
	leastHops = 2.5
)

// The sample grows to mostLastHops, until it leaves the busiest load with a standard error of samplingError.
const (
	mostLastHops  = 4096
	samplingError = 0.0025
)

// expanderSample returns nil unless the network was wired at random, with endpoints on all routers alike.
func expanderSample(b work.Budget, g *graph.Graph, d *demand.Demand) *sample {
	if !g.Random || g.Channels() < mostLastHops || !isEvenlySpread(d) {
		return nil
	}
	operations := expanderOperations(float64(g.Routers()), float64(g.Channels()))
	return &sample{operations: operations, run: func() (carried, error) { return sampleExpander(b, g, d) }}
}

// isEvenlySpread reports whether all routers send and receive alike in a product.
func isEvenlySpread(d *demand.Demand) bool {
	return slices.Min(d.From) == slices.Max(d.From) && slices.Equal(d.From, d.To)
}

// expanderOperations expects fewer last hops in a larger network, whose loads are more even.
func expanderOperations(routers, channels float64) float64 {
	degree := channels / routers
	lastHops := min(mostLastHops, 1e8/routers)
	return float64(math.Ceil(lastHops/degree/laneCount)*(30*channels+200*routers)) + 30*channels
}

// lastHops is a sample of channels, each with the flow that it brings to its own far end, over the mean of those.
type lastHops struct {
	channels []int32
	flows    []float64
	// hops is the mean over all pairs of routers.
	hops float64
}

func sampleExpander(b work.Budget, g *graph.Graph, d *demand.Demand) (carried, error) {
	// top is how many widths above the mean the busiest channel is expected.
	top := distuv.UnitNormal.Quantile(1 - 0.5/float64(g.Channels()))
	s, err := sampleLastHops(b, g, d, top)
	if err != nil {
		return carried{}, err
	}
	width := s.width()
	sampling := leastError + float64(errorPerExcess*top*width)/(1+float64(top*width))
	if s.hops < leastHops || sampling > maxError {
		return carried{}, errUnfit
	}
	mean := s.hops * demand.Total(d.From) * demand.Total(d.To) / float64(g.Channels())
	load := make([]float64, g.Channels())
	for c := range load {
		// Multiples of the golden ratio spread the distribution evenly over any large set of channels.
		_, rank := math.Modf(float64(float64(c+1) * math.Phi))
		load[c] = mean * (1 + float64(width*min(max(distuv.UnitNormal.Quantile(rank), -top), top*(1-1e-3))))
	}
	// The adversary starts from the busiest channel, so let that be one which is known to be busy.
	load[s.channels[slices.Index(s.flows, slices.Max(s.flows))]] = mean * (1 + float64(width*top))
	return roughly(load, d.Scale, byLastHops, sampling), nil
}

func sampleLastHops(b work.Budget, g *graph.Graph, d *demand.Demand, top float64) (*lastHops, error) {
	// A quantile that is one width from the mean has about this standard error, in widths, times the root of the sample's size.
	const quantileError = 1.5
	l, s := newLaneRouter(g, d, kernels()[0]), &lastHops{}
	load := make([]float64, 2*g.Channels())
	l.pulled = load[g.Channels():]
	order, taken := b.Random("last hops", 0).Perm(g.Routers()), 0
	for draws := range slices.Chunk(order, laneCount) {
		batch := make([]int32, len(draws))
		for i, router := range draws {
			batch[i] = int32(router)
		}
		if err := cmp.Or(s.add(l, batch, load), b.Context.Err()); err != nil {
			return nil, err
		}
		taken += len(batch)
		s.hops = demand.Total(load) / (demand.Total(d.From) * d.To[0] * float64(taken))
		if size := len(s.flows); size >= mostLastHops || quantileError*top*s.width() < samplingError*math.Sqrt(float64(size)) {
			break
		}
	}
	return s, nil
}

// add routes a batch, and notes the last hops into it.
func (s *lastHops) add(l *laneRouter, batch []int32, load []float64) error {
	g := l.search.g
	if lost, _ := l.search.run(batch); lost != nobody || l.crowded != nil && l.search.overflowed() {
		return errUnfit
	}
	for index, destination := range batch {
		if index%groupLanes == 0 {
			l.offer(batch[index:min(index+groupLanes, len(batch))])
			l.descend(index/groupLanes, load)
		}
		row := g.Neighbours(destination)
		mean := l.d.From[0] * l.d.To[0] * float64(g.Routers()-1) / float64(len(row))
		for _, neighbour := range row {
			// After the descent, near still has the shares of the destinations' neighbours.
			channel, _ := g.Between(neighbour, destination)
			s.channels, s.flows = append(s.channels, channel), append(s.flows, l.near[neighbour][index%groupLanes]/mean)
		}
	}
	return nil
}

// width is that of the upper side of the loads, as a share of their mean. The rare short cycles lengthen only the lower side.
func (s *lastHops) width() float64 {
	sorted := slices.Sorted(slices.Values(s.flows))
	above := stat.Quantile(distuv.UnitNormal.CDF(1), stat.Empirical, sorted, nil) - 1
	return widening * math.Sqrt(s.hops) * max(0, above)
}

// Bounds on every channel's worst load, from one pass over the receivers. Each is a
// feasible dual: the senders within some hops of the channel pay its greatest share,
// and each receiver pays the greatest share of any sender farther away. In a chart,
// that share is bounded place by place, from the far end down.

package traffic

import (
	"cmp"
	"math"
	"slices"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/work"
)

// covers is the number of duals, whose senders are those less than 0, 1 and 2 hops from a channel's tail.
const covers = 3

// exposure is what reaches a place or a channel. flow counts senders times their shares.
// beyond[i] is at least the share of any one sender that is i or more hops upstream.
type exposure struct {
	flow   float64
	beyond [covers]float64
}

// survey sums exposures over the receivers.
type survey struct {
	g *graph.Graph
	// classes has the sum over each class's channels, and greatest the most of any share on one.
	classOf  []int32
	classes  []exposure
	greatest []float64
	places   []exposure
	graded   bool
}

// add takes a chart that stands for so many endpoints.
func (s *survey) add(c *chart, endpoints float64) {
	s.graded = s.graded && c.graded
	s.places = slices.Grow(s.places[:0], len(c.origins))[:len(c.origins)]
	for place := int32(len(c.origins)) - 1; place >= 0; place-- {
		var flow, upstream, farther, widest float64
		for _, hop := range c.into(place) {
			from := &s.places[hop.from]
			if from.flow == 0 {
				continue
			}
			flow += float64(hop.share * from.flow)
			upstream += float64(hop.share * from.beyond[0])
			farther += float64(hop.share * from.beyond[1])
			if hop.share > widest {
				widest = hop.share
			}
			if hop.channel >= 0 {
				s.count(s.classOf[hop.channel], from, hop.share, endpoints)
			}
		}
		// In a graded chart, a packet passes only one of the places that lead here.
		if !c.graded {
			widest = 1
		}
		upstream = lesser(upstream, widest)
		own := exposure{flow, [covers]float64{upstream, upstream, lesser(farther, upstream)}}
		if start := c.origins[place]; start.share > 0 {
			own.flow += float64(start.share * float64(s.g.Senders[start.router]))
			own.beyond[0] = lesser(1, start.share+upstream)
		}
		s.places[place] = own
	}
}

func (s *survey) count(class int32, from *exposure, share, endpoints float64) {
	if share > s.greatest[class] {
		s.greatest[class] = share
	}
	sum, weight := &s.classes[class], share*endpoints
	sum.flow += float64(weight * from.flow)
	for i := range covers {
		sum.beyond[i] += float64(weight * from.beyond[i])
	}
}

// lesser is min without its care for NaN and signed zeros, which costs branches in a hot loop.
func lesser(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

// surveyAll fills in the search's bounds and estimates.
func (t *chartTargets) surveyAll(b work.Budget, s *search) error {
	g, draw := t.g, t.newCharter()
	sums := &survey{g: g, classOf: t.classOf, classes: make([]exposure, len(t.channels)), greatest: make([]float64, len(t.channels)), graded: true}
	for _, to := range t.receivers {
		orbit := t.orbits.Of[to.router]
		if t.orbits.First[orbit] != to.router {
			continue
		}
		c, err := draw(to)
		if err = cmp.Or(err, b.Context.Err()); err != nil {
			return err
		}
		sums.add(c, float64(t.orbits.Size[orbit])*float64(to.endpoints))
		s.prepared += 2 * c.operations
	}
	sizes := make([]float64, len(t.channels))
	for _, class := range t.classOf {
		sizes[class]++
	}
	nearby := sendersNearby(g)
	for class, channel := range t.channels {
		sum, tail := sums.classes[class], g.Sources()[channel]
		bound := sum.beyond[0] / sizes[class]
		if sums.graded {
			greatest := sums.greatest[class]
			bound = min(bound, float64(greatest*float64(g.Senders[tail]))+sum.beyond[1]/sizes[class])
			bound = min(bound, float64(greatest*nearby[tail])+sum.beyond[2]/sizes[class])
		}
		uniform := sum.flow / sizes[class] / float64(g.Endpoints())
		s.bound[class], s.estimate[class] = bound, math.Sqrt(bound*uniform)
	}
	return nil
}

// sendersNearby counts the endpoints that send from each router, or from one hop before it.
func sendersNearby(g *graph.Graph) []float64 {
	nearby := demand.Weights(g.Senders)
	for r := range int32(g.Routers()) {
		for _, next := range slices.Compact(slices.Clone(g.Neighbours(r))) {
			nearby[next] += float64(g.Senders[r])
		}
	}
	return nearby
}
